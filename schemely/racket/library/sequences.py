"""What a `for` loop walks through.

A list is its own cursor. Any other sequence gives a `Cursor` for each element, and `()` at its end.
"""

from collections.abc import Callable

from schemely.compiler.convention import checked_call
from schemely.data.errors import SchemeError
from schemely.data.types import (
    NIL,
    Char,
    Opaque,
    Pair,
    Procedure,
    String,
    Value,
    Values,
    Vector,
    list_items,
    make_list,
)
from schemely.library.declare import AnyProcedure, Real, primitive
from schemely.racket.library.tables import Table


class Sequence(Opaque):
    """What a `for` walks. `element(index)` is None past the end."""

    def __init__(self, element: Callable[[int], Value | None]) -> None:
        self.element = element

    def type_name(self) -> str:
        return "sequence"


class Producer(Opaque):
    """A sequence whose Scheme thunk gives each cursor in turn."""

    def __init__(self, advance: Procedure) -> None:
        self.advance = advance

    def type_name(self) -> str:
        return "sequence"


class Cursor(Opaque):
    __slots__ = ("index", "sequence", "value")

    def __init__(self, sequence: Sequence | Producer, index: int, value: Value) -> None:
        self.sequence = sequence
        self.index = index
        self.value = value


def _cursor(sequence: Sequence, index: int) -> Value:
    value = sequence.element(index)
    return NIL if value is None else Cursor(sequence, index, value)


def _refusal(value: Value) -> SchemeError:
    message = "A for loop needs a list or another sequence, not"
    return SchemeError(message, value, kind="wrong-type-argument", fields={"datum": value})


@primitive("%first-cursor")
def first_cursor(depth: int, value: Value) -> Value:
    if type(value) is Pair or value is NIL:
        return value
    if isinstance(value, Table):
        return make_list(map(Values, value.entries()))
    if type(value) is Producer:
        return checked_call(depth, value.advance)
    if type(value) is String:
        return make_list(map(Char, value.chars))
    if type(value) is Vector:
        # The loop's body may change the elements that are still to come.
        elements = value.elements
        value = Sequence(lambda index: elements[index] if index < len(elements) else None)
    elif type(value) is int and value >= 0:
        value = in_range(value)
    if type(value) is not Sequence:
        raise _refusal(value)
    return _cursor(value, 0)


@primitive("%cursor-element")
def cursor_element(depth: int, cursor: Value) -> Value:
    if type(cursor) is not Cursor:
        raise _refusal(cursor)
    return cursor.value


@primitive("%next-cursor")
def next_cursor(depth: int, cursor: Value) -> Value:
    if type(cursor.sequence) is Producer:
        return checked_call(depth, cursor.sequence.advance)
    return _cursor(cursor.sequence, cursor.index + 1)


@primitive("%make-producer")
def make_producer(advance: AnyProcedure) -> Producer:
    return Producer(advance)


@primitive("%produced")
def produced(producer: Producer, value: Value) -> Cursor:
    return Cursor(producer, 0, value)


@primitive("in-range", layer="racket")
def in_range(first: Real, end: Real | None = None, step: Real = 1) -> Sequence:
    start, end = (0, first) if end is None else (first, end)

    def element(index: int) -> Value:
        number = start + index * step if index else start
        return number if (number > end if step < 0 else number < end) else None

    return Sequence(element)


@primitive("in-naturals", layer="racket")
def in_naturals(start: int = 0) -> Sequence:
    return Sequence(start.__add__)


@primitive("sequence?", layer="racket")
def is_sequence(value: Value) -> bool:
    is_count = type(value) is int and value >= 0
    is_list = list_items(value) is not None
    return is_count or is_list or isinstance(value, Table | String | Vector | Sequence | Producer)
