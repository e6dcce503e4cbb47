"""Sets of characters."""

import sys
from collections.abc import Callable, Iterable
from functools import cached_property, reduce

from schemely.data.errors import wrong_type
from schemely.data.types import Char, Opaque, Pair, String, Value, char_of, make_list
from schemely.library.declare import constant, declare_predicate, primitive
from schemely.library.operands import Letter, Text
from schemely.library.text.characters import CLASSES
from schemely.runtime.machine import Machine

_CODES = range(sys.maxunicode + 1)


class CharSet(Opaque):
    """The characters `listed`, or if `is_inverted`, all the others."""

    is_inverted = False

    def __init__(self, listed: Iterable[str], is_inverted: bool = False) -> None:
        self.listed = frozenset(listed)
        self.is_inverted = is_inverted

    def type_name(self) -> str:
        return "char-set"

    def contains(self, character: str) -> bool:
        return (character in self.listed) != self.is_inverted

    def __invert__(self) -> "CharSet":
        return CharSet(self.listed, not self.is_inverted)

    def __and__(self, other: "CharSet") -> "CharSet":
        if self.is_inverted and other.is_inverted:
            return CharSet(self.listed | other.listed, is_inverted=True)
        if self.is_inverted:
            return other & self
        return CharSet(filter(other.contains, self.listed))

    def __or__(self, other: "CharSet") -> "CharSet":
        return ~(~self & ~other)


class CharClass(CharSet):
    """A set that a test defines. Listing it takes a pass over all of Unicode, so that waits."""

    def __init__(self, test: Callable[[str], bool]) -> None:
        self.test = test

    def contains(self, character: str) -> bool:
        return self.test(character)

    @cached_property
    def listed(self) -> frozenset[str]:  # type: ignore[override]
        return frozenset(filter(self.test, map(chr, _CODES)))


def _named_set(name: str, test: Callable[[str], bool], description: str) -> None:
    def make(machine: Machine) -> CharSet:
        return CharClass(test)

    make.__doc__ = f"The set of every character that is {description}."
    constant(f"char-set:{name}")(make)


for _name, _class in CLASSES.items():
    _named_set(_name, *_class)
_named_set("letter", *CLASSES["alphabetic"])
_named_set("digit", *CLASSES["numeric"])


def _characters_of(part: Value) -> Iterable[str] | None:
    match part:
        case Char():
            return part.character
        case String():
            return part.chars
        case int() if part in _CODES:
            return chr(part)
        case Pair(car=int(start), cdr=int(end)) if 0 <= start <= end <= len(_CODES):
            return map(chr, range(start, end))
    return None


@primitive("char-set")
def char_set(*parts: Value) -> CharSet:
    """The set made of characters, strings, codes, `(start . end)` ranges and other sets."""
    characters: set[str] = set()
    for part in parts:
        if not isinstance(part, CharSet):
            more = _characters_of(part)
            if more is None:
                raise wrong_type(make_list(parts), "char-set*")
            characters.update(more)
    return union(CharSet(characters), *(part for part in parts if isinstance(part, CharSet)))


@primitive("list->char-set")
def list_to_char_set(parts: list[Value]) -> CharSet:
    """Like `char-set`, but takes a list."""
    return char_set(*parts)


@primitive("string->char-set")
def string_to_char_set(text: Text) -> CharSet:
    """The set of the string's characters."""
    return CharSet(text)


declare_predicate("char-set?", CharSet, "a set of characters")


@primitive("char-in-set?")
def is_char_in_set(char: Letter, characters: CharSet) -> bool:
    """Whether the character is in the set."""
    return characters.contains(char)


@primitive("char-set-contains?", "char-set-member?")
def char_set_contains(characters: CharSet, char: Letter) -> bool:
    """Whether the set has the character."""
    return characters.contains(char)


@primitive("char-set-invert", "char-set-complement")
def invert(characters: CharSet) -> CharSet:
    """The set of all the other characters."""
    return ~characters


@primitive("char-set-union")
def union(*sets: CharSet) -> CharSet:
    """The set of the characters that are in any of the sets."""
    return reduce(CharSet.__or__, sets) if sets else CharSet("")


@primitive("char-set-intersection")
def intersection(*sets: CharSet) -> CharSet:
    """The set of the characters that are in all the sets."""
    return reduce(CharSet.__and__, sets, ~CharSet(""))


@primitive("char-set-difference")
def difference(characters: CharSet, *others: CharSet) -> CharSet:
    """The set of the first set's characters that are in none of the others."""
    return characters & ~union(*others)


@primitive("char-set-size")
def size(characters: CharSet) -> int:
    """How many characters the set has."""
    count = len(characters.listed)
    return len(_CODES) - count if characters.is_inverted else count


@primitive("char-set->list")
def char_set_to_list(characters: CharSet) -> Value:
    """The set's characters, in order."""
    candidates = map(chr, _CODES) if characters.is_inverted else sorted(characters.listed)
    return make_list(map(char_of, filter(characters.contains, candidates)))
