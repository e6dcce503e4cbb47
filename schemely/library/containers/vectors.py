"""Vectors."""

import math
from typing import Annotated

from schemely.data.errors import ORDINALS, bad_range, check_size, not_a, wrong_type
from schemely.data.types import DEFAULT, FALSE, UNSPECIFIC, Value, Vector, list_items, make_list
from schemely.library.declare import declare_predicate, primitive
from schemely.library.operands import Operands, declare_as, instance_of, span
from schemely.library.text.strings import spelled

Measured = Annotated[Vector, instance_of(Vector, "vector-length", 0)]


declare_predicate("vector?", Vector, "a vector")


@primitive("vector")
def vector(depth: int, *elements: Value) -> Vector:
    """A new vector of the arguments."""
    return Vector(list(elements))


@primitive("make-vector")
def make_vector(depth: int, length: Value, fill: Value = DEFAULT) -> Vector:
    """A new vector of the length, with the same value in every place."""
    if type(length) is not int or not 0 <= length < 1000:
        operands = Operands("vector-cons", lambda new: make_vector(depth, new, fill), length)
        check_size(operands.index(0, math.inf))
    return Vector([FALSE if fill is DEFAULT else fill] * length)


@primitive("vector-length", positional=True)
def vector_length(vector: Vector) -> int:
    """How many elements the vector has."""
    return len(vector.elements)


@primitive("vector-ref")
def vector_ref(vector: Value, index: Value) -> Value:
    """The element at the index, counted from 0."""
    if not (type(vector) is Vector and type(index) is int and 0 <= index < len(vector.elements)):
        operands = Operands("vector-ref", vector_ref, vector, index)
        operands.index(1, len(operands.instance(0, Vector).elements) - 1)
    return vector.elements[index]


@primitive("vector-set!")
def vector_set(vector: Value, index: Value, value: Value) -> None:
    """Changes the element at the index."""
    operands = Operands("vector-set!", vector_set, vector, index, value)
    elements = operands.instance(0, Vector).elements
    elements[operands.index(1, len(elements) - 1)] = value


def _selector(index: int) -> None:
    def select(vector: Value) -> Value:
        return vector_ref(vector, index)

    declare_as(f"vector-{ORDINALS[index]}", f"The vector's {ORDINALS[index]} element.", select)


for _index in range(8):
    _selector(_index)


@primitive("vector-last")
def vector_last(vector: Vector) -> Value:
    """The vector's last element."""
    if not vector.elements:
        raise bad_range(vector, "vector-last")
    return vector.elements[-1]


@primitive("list->vector")
def list_to_vector(depth: int, items: Value) -> Vector:
    """A new vector of the list's elements."""
    if (elements := list_items(items)) is None:
        raise wrong_type(items, "list->vector", 0).retrying(lambda new: list_to_vector(1, new))
    return Vector(elements)


def _end(vector: Vector, end: Value) -> Value:
    return len(vector.elements) if end is None else end


@primitive("vector->list")
def vector_to_list(vector: Measured, start: Value = None, end: Value = None) -> Value:
    """The list of the vector's elements, or of those between the indexes."""
    if start is None and end is None:
        return make_list(vector.elements)
    return subvector_to_list(vector, 0 if start is None else start, _end(vector, end))


@primitive("subvector->list")
def subvector_to_list(vector: Value, start: Value, end: Value) -> Value:
    """The list of the elements from `start` up to, but not including, `end`."""
    operands = Operands("subvector->list", subvector_to_list, vector, start, end)
    elements = operands.instance(0, Vector).elements
    return make_list(elements[operands.span(1, len(elements))])


@primitive("vector->string")
def vector_to_string(vector: Measured, start: Value = 0, end: Value = None) -> str:
    """The string of the vector's characters."""
    chars = vector.elements[span(start, end, len(vector.elements), "vector->string")]
    return spelled(chars, "vector->string")


def _copy(vector: Vector, start: Value, end: Value, caller: str) -> Vector:
    if type(start) is int is type(end) and 0 <= start <= end <= len(vector.elements):
        return Vector(vector.elements[start:end])
    for index in (start, end):
        if type(index) is not int or index < 0:
            raise not_a(index, "a vector index", caller)
    return Vector(vector.elements[span(start, end, len(vector.elements), caller)])


@primitive("subvector")
def subvector(vector: Vector, start: Value, end: Value) -> Vector:
    """A new vector of the elements from `start` up to, but not including, `end`."""
    return _copy(vector, start, end, "subvector")


@primitive("vector-head", blame="subvector")
def vector_head(vector: Vector, end: Value) -> Vector:
    """A new vector of the elements before the index."""
    return subvector(vector, 0, end)


@primitive("vector-tail")
def vector_tail(vector: Vector, start: Value) -> Vector:
    """A new vector of the elements from the index on."""
    return subvector(vector, start, len(vector.elements))


@primitive("vector-copy")
def vector_copy(depth: int, vector: Value, start: Value = DEFAULT, end: Value = DEFAULT) -> Vector:
    """A new vector with the same elements, or those between the indexes."""
    if type(vector) is not Vector:
        raise wrong_type(vector, "vector-length", 0)
    if start is DEFAULT and end is DEFAULT:
        return Vector(vector.elements[:])
    end = len(vector.elements) if end is DEFAULT else end
    return _copy(vector, 0 if start is DEFAULT else start, end, "vector-copy")


@primitive("vector-append")
def vector_append(depth: int, *vectors: Value) -> Vector:
    """A new vector of all the vectors' elements."""
    joined: list[Value] = []
    for each in vectors:
        if type(each) is not Vector:
            raise wrong_type(each, "vector-append")
        check_size(len(joined) + len(each.elements))
        joined += each.elements
    return Vector(joined)


@primitive("vector-grow")
def vector_grow(vector: Vector, length: Value) -> Vector:
    """A longer vector that starts with this one's elements."""
    if type(length) is not int or length < 0:
        raise not_a(length, "a vector length", "vector-grow")
    if length < len(vector.elements):
        raise bad_range(length, "vector-grow")
    check_size(length)
    return Vector(vector.elements + [FALSE] * (length - len(vector.elements)))


@primitive("vector-fill!")
def vector_fill(vector: Measured, fill: Value, start: Value = 0, end: Value = None) -> None:
    """Changes every element, or those between the indexes, to the value."""
    if type(start) is int and not start and end is None:
        vector.elements[:] = [fill] * len(vector.elements)
    else:
        subvector_fill(vector, start, _end(vector, end), fill)


@primitive("subvector-fill!")
def subvector_fill(vector: Value, start: Value, end: Value, fill: Value) -> None:
    """Changes the elements from `start` up to, but not including, `end` to the value."""
    operands = Operands("subvector-fill!", subvector_fill, vector, start, end, fill)
    elements = operands.instance(0, Vector).elements
    part = operands.span(1, len(elements))
    elements[part] = [fill] * (end - start)


def _move(operands: Operands) -> tuple[list[Value], range, list[Value], range]:
    """The source and target of a move, each with the indexes that it touches."""
    source = operands.instance(0, Vector).elements
    part = operands.span(1, len(source))
    target = operands.instance(3, Vector).elements
    length = part.stop - part.start
    at = operands.index(4, len(target) - length)
    return source, range(part.start, part.stop), target, range(at, at + length)


def _mover(side: str, direction: int) -> None:
    name = f"subvector-move-{side}!"

    def move(source: Value, start: Value, end: Value, target: Value, at: Value) -> None:
        old, reads, new, writes = _move(Operands(name, move, source, start, end, target, at))
        for read, write in zip(reads[::direction], writes[::direction], strict=True):
            new[write] = old[read]

    declare_as(
        name, f"Copies elements of the source over the target's, the {side}most first.", move
    )


_mover("left", 1)
_mover("right", -1)


@primitive("vector-copy!")
def vector_copy_into(
    target: Value, at: Value, source: Measured, start: Value = 0, end: Value = None
) -> Value:
    """Copies the source's elements, or those between the indexes, over the target's from `at`."""
    return _copy_into(source, start, _end(source, end), target, at)


def _copy_into(*arguments: Value) -> Value:
    source, reads, target, writes = _move(Operands("subvector-move-left!", _copy_into, *arguments))
    target[writes.start : writes.stop] = source[reads.start : reads.stop]
    return UNSPECIFIC
