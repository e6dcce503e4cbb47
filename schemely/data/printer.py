"""Values to text. Nothing here recurses on a list's length or on the depth of data."""

import re
import sys
import unicodedata
from collections.abc import Callable
from functools import lru_cache
from types import FunctionType

from schemely.data.bit_strings import BitString
from schemely.data.dialect import Dialect
from schemely.data.errors import NOISE, SchemeError, Words, check_size
from schemely.data.numbers import NUMBER_TYPES
from schemely.data.numerals import Cutoff, format_integer, format_number, parse_number
from schemely.data.procedures import info_of
from schemely.data.types import (
    CHARACTER_NAMES,
    FALSE,
    NIL,
    Bytevector,
    Char,
    Constant,
    Opaque,
    Pair,
    Promise,
    String,
    Symbol,
    Transparent,
    Value,
    Vector,
)

# MIT Scheme reads #\page, but writes #\xc.
_NAME_OF_CHARACTER = {
    character: name for name, character in reversed(CHARACTER_NAMES.items()) if name != "page"
}
_ESCAPES = {"\\": "\\\\", "\a": "\\a", "\b": "\\b", "\t": "\\t", "\n": "\\n", "\r": "\\r"}
# The reader takes a typeset minus, dash or ligature for the plain one, unless it is between bars.
_NEEDS_BARS = re.compile(r"""[\s()\[\]{}"';`,|\\#\u2010-\u2013\u2212\ufb00-\ufb04]|^\.?$|^\d""")
# MIT reads these as symbols, but the report's grammar does not.
_NO_IDENTIFIER = r"(?i)[+-]?\.?\d|[+-]\.$|@|[+-](inf|nan)\.0"
_UNICODE_BRACKETS = ("Ps", "Pe", "Pi", "Pf")
# How much of a list the irritants of `error`, `warn` and bad syntax show, in breadth and in depth.
_IRRITANT_LIMIT = 5
_PIECES_BETWEEN_POLLS = 50_000


class HashNumbers:
    """The numbers in `#[compound-procedure 12]` and `;Value 12:`."""

    def __init__(self, first: int) -> None:
        self._next = first
        self._numbers: dict[int, int] = {}
        self._objects: dict[int, Value] = {}
        self._sweep_at = 1000

    def number(self, value: Value) -> int:
        if id(value) not in self._numbers:
            if len(self._objects) >= self._sweep_at:
                self._forget_unreachable()
            self._numbers[id(value)] = self._next
            self._objects[self._next] = value
            self._next += 1
        return self._numbers[id(value)]

    def find(self, number: int) -> Value | None:
        return self._objects.get(number)

    def _forget_unreachable(self) -> None:
        # Pairs cannot be referred to weakly, so old entries that nothing else holds are swept.
        for number in list(self._objects)[:-100]:
            if sys.getrefcount(self._objects[number]) <= 2:
                del self._numbers[id(self._objects.pop(number))]
        self._sweep_at = 1000 + 2 * len(self._objects)


class Printer:
    """One interpreter's way of showing values."""

    def __init__(self, dialect: Dialect) -> None:
        self.dialect = dialect
        self.hashes = HashNumbers(dialect.first_hash_number)
        # Gives the text of an object for which the program has its own print method, else None.
        self.custom: Callable[[Value], str | None] | None = None
        # The program's settings. Each is connected when the program first names it.
        self.flonum_cutoff: Callable[[], Cutoff | None] = lambda: None
        self.list_limits: Callable[[], tuple[int | None, int | None]] | None = None
        # Raises if the program must stop: shared structure can take exponential time to print.
        self.poll: Callable[[], None] = lambda: None

    def display(self, value: Value) -> str:
        """The value as plain text. A symbol on its own gives its name, never with bars."""
        if type(value) is String:
            return value.chars
        if type(value) is Symbol:
            return value.name
        return self.write(value, readable=False)

    def write(
        self,
        value: Value,
        *,
        readable: bool = True,
        label_shared: bool = False,
        breadth: int | None = None,
        depth: int | None = None,
        pieces: list[str] | None = None,
    ) -> str:
        """The value's text. `breadth` and `depth` limit how much of nested lists and vectors shows.
        A list given as `pieces` is left with the brackets, atoms and spaces of a compound value of
        usual size."""
        if type(value) in _ATOMS and (atom := self._atom(value, readable)) is not None:
            return atom
        if self.list_limits is not None:
            breadth, depth = map(_tighter, (breadth, depth), self.list_limits())
        labelled = _needing_labels(value, label_shared)
        labels: dict[int, int] = {}
        pieces = [] if pieces is None else pieces
        # Holds values still to print, text to copy, and None where a nested structure ends.
        waiting = [value]
        level = length = 0
        finished: list[str] = []
        while waiting:
            if len(pieces) > _PIECES_BETWEEN_POLLS:
                finished.append("".join(pieces))
                pieces.clear()
                length += len(finished[-1])
                check_size(length)
                self.poll()
            item = waiting.pop()
            if type(item) is str:
                pieces.append(item)
            elif type(item) is int:
                pieces.append(format_integer(item))
            elif item is None:
                level -= 1
            elif id(item) in labels:
                pieces.append(f"#{labels[id(item)]}#")
            elif (text := self._atom(item, readable)) is not None:
                pieces.append(text)
            elif depth is not None and level >= depth and type(item) in (Pair, Vector):
                pieces.append("...")
            else:
                if id(item) in labelled:
                    pieces.append(f"#{len(labels)}=")
                    labels[id(item)] = len(labels)
                level += 1
                waiting.append(None)
                waiting.extend(reversed(self._parts(item, labelled, breadth)))
        return "".join(finished + pieces)

    def report(self, error: SchemeError) -> str:
        """An error's message, followed by its irritants."""
        text = error.message
        is_abridged = error.kind.startswith(("simple-", "ill-formed-"))
        limit = _IRRITANT_LIMIT if is_abridged else None
        for irritant in error.irritants:
            if isinstance(irritant, Words):
                text += irritant if irritant.startswith((",", ".", ";")) else " " + irritant
            elif type(irritant) is Pair and irritant.car is NOISE:
                text += self.display(irritant.cdr)
            else:
                text += " " + self.write(irritant, breadth=limit, depth=limit)
        return text

    def _atom(self, value: Value, readable: bool) -> str | None:
        kind = type(value)
        if kind is Symbol:
            # MIT Scheme's `display` keeps the bars too.
            is_bare = not readable and self.dialect.follows_report
            return value.name if is_bare else self._symbol(value)
        if kind is int:
            return format_integer(value)
        if kind in NUMBER_TYPES:
            return format_number(value, 10, self.flonum_cutoff(), self.dialect.follows_report)
        if kind is Constant:
            is_empty = value is FALSE and self.dialect.false_is_empty
            return "()" if is_empty else str(value.spelling)
        if kind is String:
            return _quoted(value.chars, '"') if readable else value.chars
        if kind is Char:
            return "#\\" + character_name(value.character) if readable else value.character
        if kind is Bytevector:
            return f"#u8({' '.join(map(str, value.octets))})"
        if kind is BitString:
            return str(value)
        return self.custom(value) if self.custom else None

    def _symbol(self, symbol: Symbol) -> str:
        text = _symbol_text(symbol.name, self.dialect.folds_case, self.dialect.follows_report)
        if symbol.is_interned:
            return text
        return f"#[uninterned-symbol {self.hashes.number(symbol)} {text}]"

    def _parts(self, value: Value, labelled: set[int], breadth: int | None) -> list[Value]:
        """The text and the values that make up a compound value, in order."""
        if type(value) is Vector:
            return _bracket("#(", value.elements, ")", breadth)
        if type(value) is not Pair:
            opaque: Opaque = info_of(value) if type(value) is FunctionType else value
            heading = f"#[{opaque.type_name()} {self.hashes.number(value)}"
            return _bracket("", [heading, *opaque.details()], "]", None)
        is_stream = type(value.cdr) is Promise
        items = []
        while True:
            items.append(value.car)
            value = value.cdr
            if is_stream and type(value) is Promise:
                if not value.is_forced:
                    return _bracket("{", [*items, "..."], "}", breadth)
                value = value.heir.content
            if type(value) is not Pair or id(value) in labelled:
                break
        opening, closing = "{}" if is_stream else "()"
        if value is not NIL and (breadth is None or len(items) <= breadth):
            return _bracket(opening, [*items, ".", value], closing, None)
        return _bracket(opening, items, closing, breadth)


@lru_cache(maxsize=1024)
def _symbol_text(name: str, folds_case: bool, follows_report: bool) -> str:
    needs_bars = (
        _NEEDS_BARS.search(name)
        or not name.isprintable()
        or (folds_case and name != name.casefold())
        or any(unicodedata.category(each) in _UNICODE_BRACKETS for each in name)
        or (name[0] in "+-." and parse_number(name) is not None)
        or (follows_report and re.match(_NO_IDENTIFIER, name))
    )
    return _quoted(name, "|") if needs_bars else name


def _tighter(first: int | None, second: int | None) -> int | None:
    return second if first is None else first if second is None else min(first, second)


def _bracket(opening: str, items: list[Value], closing: str, breadth: int | None) -> list[Value]:
    if breadth is not None and len(items) > breadth:
        items = [*items[:breadth], "..."]
    spaced: list[Value] = [" "] * (2 * len(items) - 1)
    spaced[::2] = items
    return [opening, *spaced, closing]


def _children(value: Value) -> list[Value]:
    if type(value) is Pair:
        return [value.cdr, value.car]
    if isinstance(value, Transparent):
        return value.parts()[::-1]
    if type(value) is Vector:
        return value.elements[::-1]
    return [value.heir.content] if value.is_forced else []


_ATOMS = NUMBER_TYPES | {Symbol, String, Char, Constant}
_CONTAINERS = Pair, Vector, Promise, Transparent


def has_cycle(value: Value) -> bool:
    return bool(_needing_labels(value, label_shared=False))


def _needing_labels(value: Value, label_shared: bool) -> set[int]:
    """The ids of the objects that contain themselves, or with `label_shared`, that occur twice."""
    found: set[int] = set()
    is_open: dict[int, bool] = {}
    # Holds containers to visit, and for each list or vector in progress, the ids to close after it.
    waiting: list[Value] = [value] if isinstance(value, _CONTAINERS) else []
    while waiting:
        item = waiting.pop()
        if type(item) is list:
            is_open.update(dict.fromkeys(item, False))
        elif id(item) not in is_open:
            opened = [id(item)]
            is_open[id(item)] = True
            while type(item) is Pair and _is_plain_link(item, is_open):
                item = item.cdr
                opened.append(id(item))
                is_open[id(item)] = True
            waiting.append(opened)
            waiting += [child for child in _children(item) if isinstance(child, _CONTAINERS)]
        elif label_shared or is_open[id(item)]:
            found.add(id(item))
    return found


def _is_plain_link(pair: Pair, seen: dict[int, bool]) -> bool:
    """Whether the only way on from the pair is its cdr, to a pair not yet seen."""
    return (
        not isinstance(pair.car, _CONTAINERS)
        and type(pair.cdr) is Pair
        and id(pair.cdr) not in seen
    )


def character_name(character: str) -> str:
    """What follows `#\\` when the character is written."""
    if character in _NAME_OF_CHARACTER:
        return _NAME_OF_CHARACTER[character]
    return character if character.isprintable() else f"x{ord(character):x}"


def _quoted(text: str, quote: str) -> str:
    def escape(character: str) -> str:
        if character == quote:
            return "\\" + quote
        if character in _ESCAPES:
            return _ESCAPES[character]
        if character.isprintable() or unicodedata.category(character) == "Zs":
            return character
        return f"\\x{ord(character):x};"

    if not text.isprintable() or quote in text or "\\" in text:
        text = "".join(map(escape, text))
    return quote + text + quote
