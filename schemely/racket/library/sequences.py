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
from schemely.library.containers.hash_tables import HashTable
from schemely.library.declare import AnyProcedure, Real, primitive
from schemely.racket.library.tables import SET, Version


class Sequence(Opaque):
    """What a `for` walks. `element(index)` is None past the end."""

    def __init__(self, element: Callable[[int], Value | None]) -> None:
        self.element = element

    def type_name(self) -> str:
        return "sequence"


class Producer(Opaque):
    """A sequence whose Scheme thunk gives its first cursor."""

    def __init__(self, start: Procedure) -> None:
        self.start = start

    def type_name(self) -> str:
        return "sequence"


class Cursor(Opaque):
    """An element. The next cursor comes from a Scheme thunk, or else from the sequence."""

    __slots__ = ("index", "source", "value")

    def __init__(self, source: Sequence | Procedure, index: int, value: Value) -> None:
        self.source = source
        self.index = index
        self.value = value


def _cursor(sequence: Sequence, index: int) -> Value:
    value = sequence.element(index)
    return NIL if value is None else Cursor(sequence, index, value)


def _live(value: String | Vector | HashTable) -> Sequence:
    """Its elements, each read when its turn comes, since the loop's body may change it."""
    if isinstance(value, String):
        return Sequence(lambda at: Char(value.letters[at]) if at < len(value.letters) else None)
    if isinstance(value, Vector):
        return Sequence(lambda at: value.elements[at] if at < len(value.elements) else None)
    keys = zip([*value.contents], value.scheme_keys([*value.contents]), strict=True)
    entries = (Values((key, value.contents[made])) for made, key in keys if made in value.contents)
    return Sequence(lambda at: next(entries, None))


def _refusal(value: Value) -> SchemeError:
    message = "A for loop needs a list or another sequence, not"
    return SchemeError(message, value, kind="wrong-type-argument", fields={"datum": value})


@primitive("%first-cursor")
def first_cursor(depth: int, value: Value) -> Value:
    if type(value) is Pair or value is NIL:
        return value
    if type(value) is SET.instance_class:
        return make_list(key for key, _ in value.parts()[0].entries())
    if type(value) is Version:
        return make_list(map(Values, value.entries()))
    if type(value) is Producer:
        return checked_call(depth, value.start)
    if isinstance(value, String | Vector | HashTable):
        value = _live(value)
    elif type(value) is int and value >= 0:
        value = in_range(value)
    if type(value) is not Sequence:
        raise _refusal(value)
    return _cursor(value, 0)


@primitive("%cursor-element")
def cursor_element(depth: int, cursor: Value) -> Value:
    if type(cursor) is Cursor:
        return cursor.value
    if type(cursor) is not Pair:
        raise _refusal(cursor)
    return cursor.car


@primitive("%next-cursor")
def next_cursor(depth: int, cursor: Value) -> Value:
    if type(cursor) is Pair:
        return cursor.cdr
    if type(cursor.source) is Sequence:
        return _cursor(cursor.source, cursor.index + 1)
    return checked_call(depth, cursor.source)


@primitive("%make-producer")
def make_producer(start: AnyProcedure) -> Producer:
    return Producer(start)


@primitive("%produced")
def produced(value: Value, advance: AnyProcedure) -> Cursor:
    return Cursor(advance, 0, value)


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
    kinds = HashTable, String, Vector, Sequence, Producer, SET.instance_class
    is_count = type(value) is int and value >= 0
    return is_count or isinstance(value, kinds) or list_items(value) is not None
