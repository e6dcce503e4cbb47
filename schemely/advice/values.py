"""Values in a few words, for reports and the debugger.

Looking at a value must change nothing, so no print method runs and no hash number is given out.
The time that it takes depends on the room, not on the value, which may be huge or circular.
"""

from collections.abc import Hashable, Iterator
from fractions import Fraction
from itertools import islice

from schemely.data.figures import Figure
from schemely.data.printer import Printer
from schemely.data.procedures import info_of, is_procedure
from schemely.data.records import Record
from schemely.data.types import (
    NIL,
    UNASSIGNED,
    Bytevector,
    Opaque,
    Pair,
    Promise,
    String,
    Symbol,
    Value,
    Values,
    Vector,
)
from schemely.runtime.machine import Machine
from schemely.support.text import printable

ROOM = 60
_CUT = "..."
_DEEPEST = 30
# In characters: values up to this size are compared by their text, and larger ones by identity.
_LARGEST_COMPARED = 1000


def brief(machine: Machine, value: Value, room: int = ROOM) -> str:
    """The value as `write` shows it, cut to about `room` characters. Brackets still match."""
    return _Writer(machine).text(value, room)


def likeness(machine: Machine, value: Value) -> Hashable:
    """The same for two values only if they are `equal?`."""
    writer = _Writer(machine)
    text = writer.text(value, _LARGEST_COMPARED)
    return text if writer.is_whole else id(value)


def board_in(machine: Machine, value: Value) -> Figure | None:
    """The figure of a game's state, or of the state in a node."""
    if type(value) is not Pair:
        return None
    is_node = type(value.car) is Pair and type(value.cdr) is Pair and value.cdr.cdr is NIL
    # Few other lists of two start with a state, but a list of two children does.
    if is_node and machine.parts.figure_of(value.cdr.car) is None:
        return machine.parts.figure_of(value.car)
    return machine.parts.figure_of(value)


class _Dotted:
    """The end of an improper list."""

    def __init__(self, tail: Value) -> None:
        self.tail = tail


def _elements(rest: Value) -> Iterator[Value]:
    while type(rest) is Pair:
        yield rest.car
        rest = rest.cdr
        if type(rest) is Promise:
            rest = rest.heir.content if rest.is_forced else Pair
    if rest is not NIL:
        yield _CUT if rest is Pair else _Dotted(rest)


class _Writer:
    def __init__(self, machine: Machine) -> None:
        self._printer = Printer(machine.dialect)
        self.is_whole = True

    def text(self, value: Value, room: int, depth: int = 0) -> str:
        if type(value) is Pair:
            opening, closing = "{}" if type(value.cdr) is Promise else "()"
            return self._sequence(opening, _elements(value), closing, room, depth)
        if type(value) is Vector:
            return self._sequence("#(", iter(value.elements), ")", room, depth)
        if type(value) is Bytevector:
            return self._sequence("#u8(", iter(value.octets), ")", room, depth)
        if type(value) is Values:
            return self._sequence("#[values ", iter(value.values), "]", room, depth)
        if type(value) is _Dotted:
            return ". " + self.text(value.tail, room - 2, depth)
        if value is _CUT:
            return self._cut()
        if is_procedure(value) or isinstance(value, Opaque):
            return self._object(value, room, depth)
        return "#[unassigned]" if value is UNASSIGNED else self._atom(value, max(room, 20))

    def _cut(self) -> str:
        self.is_whole = False
        return _CUT

    def _sequence(
        self, opening: str, items: Iterator[Value], closing: str, room: int, depth: int
    ) -> str:
        room -= len(opening) + len(closing)
        parts: list[str] = []
        for item in islice(items, max(room, 0) + 2):
            # A list that had room for none of its elements would say nothing.
            needed = 5 if type(item) in (Pair, Vector) else 1
            if room < needed or depth > _DEEPEST:
                parts.append(self._cut())
                break
            parts.append(self.text(item, room, depth + 1))
            room -= len(parts[-1]) + 1
        return opening + " ".join(parts) + closing

    def _object(self, value: Value, room: int, depth: int) -> str:
        self.is_whole = False
        if is_procedure(value):
            info = info_of(value)
            kind = "procedure" if info.kind.endswith("-procedure") else info.kind
            return printable(f"#[{kind} {info.name.name}]" if info.name else f"#[{kind}]")
        opening = printable(f"#[{value.type_name()}")
        if isinstance(value, Record) and (fields := value.field_values()):
            return self._sequence(opening + " ", iter(fields), "]", room, depth)
        return opening + "]"

    def _atom(self, value: Value, room: int) -> str:
        if type(value) is String and len(value.chars) > room:
            return printable(self._printer.write(String(value.chars[:room] + self._cut())))
        if isinstance(value, int | Fraction):
            bits = max(value.numerator.bit_length(), value.denominator.bit_length())
            if bits > 4 * _LARGEST_COMPARED:
                self.is_whole = False
                return f"#[a number of about {round(bits * 0.30103):,} digits]"
        if type(value) is Symbol and not value.is_interned:
            self.is_whole = False
            value = Symbol(value.name)
        text = printable(self._printer.write(value))
        if len(text) <= room or type(value) is String:
            return text
        return text[: room // 2] + self._cut() + text[-room // 2 :]
