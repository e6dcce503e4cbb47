"""Characters."""

import operator
import re
import sys
from collections.abc import Callable
from itertools import pairwise
from typing import Annotated

from schemely.data.errors import bad_range
from schemely.data.numerals import DIGITS
from schemely.data.printer import character_name
from schemely.data.types import CHARACTER_NAMES, FALSE, Char, String, Value
from schemely.library.declare import ArgumentCheck, Index, declare_predicate, primitive
from schemely.library.operands import Letter, Operands, Text, declare_as

Radix = Annotated[int, ArgumentCheck(lambda value: type(value) is int and 2 <= value <= 36)]

# The five comparisons of characters and of strings.
ORDERS: dict[str, tuple[Callable[[str, str], bool], str]] = {
    "=?": (operator.eq, "is the same as"),
    "<?": (operator.lt, "comes before"),
    ">?": (operator.gt, "comes after"),
    "<=?": (operator.le, "does not come after"),
    ">=?": (operator.ge, "does not come before"),
}


def in_order(holds: Callable[[str, str], bool], *texts: str) -> bool:
    return all(holds(*each) for each in pairwise(texts))


def _is_whitespace(character: str) -> bool:
    # Python also counts four separator codes that Unicode does not.
    return character.isspace() and not "\x1c" <= character <= "\x1f"


def _is_alphabetic(character: str) -> bool:
    return character.isalpha() or character.isupper() or character.islower()


# The kinds of character, each with a predicate and a character set named after it.
CLASSES: dict[str, tuple[Callable[[str], bool], str]] = {
    "alphabetic": (_is_alphabetic, "a letter"),
    "numeric": (str.isdecimal, "a digit"),
    "alphanumeric": (lambda each: _is_alphabetic(each) or each.isdecimal(), "a letter or a digit"),
    "whitespace": (_is_whitespace, "a space, tab, line break or the like"),
    "upper-case": (str.isupper, "a capital letter"),
    "lower-case": (str.islower, "a small letter"),
}


def _class_predicate(name: str, belongs: Callable[[str], bool], description: str) -> None:
    def test(char: Letter) -> bool:
        return belongs(char)

    declare_as(f"char-{name}?", f"Whether the character is {description}.", test)


for _name, _class in CLASSES.items():
    _class_predicate(_name, *_class)


def _one_for_one(character: str, full: str, simple: str) -> str:
    """The character in the other case, or as it is if it would become several."""
    return full if len(full) == 1 else simple if len(simple) == 1 else character


def fold_case(character: str) -> str:
    return _one_for_one(character, character.casefold(), character.lower())


def _comparisons(suffix: str, holds: Callable[[str, str], bool], description: str) -> None:
    def compare(first: Letter, second: Letter, *more: Letter) -> bool:
        return holds(first, second) if not more else in_order(holds, first, second, *more)

    def compare_folded(first: Letter, second: Letter, *more: Letter) -> bool:
        return compare(*map(fold_case, (first, second, *more)))

    declare_as(f"char{suffix}", f"Whether each character {description} the next.", compare)
    declare_as(f"char-ci{suffix}", f"Like `char{suffix}`, but ignores case.", compare_folded)


for _name, _order in ORDERS.items():
    _comparisons(_name, *_order)


declare_predicate("char?", Char, "a character")


@primitive("char-ascii?")
def is_ascii(char: Letter) -> bool:
    """Whether the character's code is below 128."""
    return char.isascii()


@primitive("char->integer", "char-code", "char->ascii", positional=True)
def char_to_integer(char: Char) -> int:
    """The character's Unicode code."""
    return ord(char.character)


@primitive("integer->char", "ascii->char")
def integer_to_char(code: Value) -> Char:
    """The character with this Unicode code."""
    if type(code) is not int or not 0 <= code <= sys.maxunicode:
        Operands("integer->char", integer_to_char, code).index(0, sys.maxunicode)
    return Char(chr(code))


@primitive("char-upcase")
def char_upcase(char: Letter) -> Char:
    """The character as a capital letter, if it has such a form."""
    return Char(_one_for_one(char, char.upper(), char.title()))


@primitive("char-downcase")
def char_downcase(char: Letter) -> Char:
    """The character as a small letter, if it has such a form."""
    return Char(char.lower()[0])


@primitive("char-foldcase")
def char_foldcase(char: Letter) -> Char:
    """The form of the character that comparisons use when they ignore case."""
    return Char(fold_case(char))


@primitive("digit-value")
def digit_value(char: Letter) -> Value:
    """The value of a decimal digit, or `#f` for any other character."""
    return int(char) if char.isdecimal() else FALSE


@primitive("char->digit")
def char_to_digit(char: Letter, radix: Radix = 10) -> Value:
    """The character's value as a digit in the radix, or `#f`."""
    if not (char.isdecimal() or (char.isascii() and char.isalpha())):
        return FALSE
    digit = int(char, 36)
    return digit if digit < radix else FALSE


@primitive("digit->char")
def digit_to_char(digit: Index, radix: Radix = 10) -> Value:
    """The character for a digit in the radix, or `#f` if the digit is too large."""
    return Char(DIGITS[digit]) if digit < radix else FALSE


@primitive("char->name")
def char_to_name(char: Letter) -> str:
    """What follows `#\\` when the character is written."""
    return character_name(char)


@primitive("name->char")
def name_to_char(name: Text) -> Char:
    """The character with this name, such as `"space"`, `"a"` or `"x41"`."""
    if len(name) == 1 or name.lower() in CHARACTER_NAMES:
        return Char(CHARACTER_NAMES.get(name.lower(), name))
    code = re.fullmatch(r"(?:x|u\+)([0-9a-f]+)", name.lower())
    if code is None or int(code[1], 16) > sys.maxunicode:
        raise bad_range(String(name), "name->char")
    return Char(chr(int(code[1], 16)))


@primitive("char->string")
def char_to_string(char: Char) -> str:
    """The string of just this character."""
    return char.character
