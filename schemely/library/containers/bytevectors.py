"""Bytevectors, and their conversion to and from text."""

import math
from typing import Annotated

from schemely.data.errors import SchemeError, bad_range, check_size, wrong_type
from schemely.data.types import Bytevector, String, Value, make_list
from schemely.library.declare import declare_predicate, primitive
from schemely.library.operands import Operands, Text, instance_of, span

Measured = Annotated[Bytevector, instance_of(Bytevector, "bytevector-length", 0)]


declare_predicate("bytevector?", Bytevector, "a bytevector")


@primitive("byte?")
def is_byte(value: Value) -> bool:
    """Whether the value is an exact integer from 0 to 255."""
    return type(value) is int and 0 <= value <= 255


def _within(value: Value, most: float, blame: str, position: int) -> int:
    if type(value) is not int:
        raise wrong_type(value, blame, position)
    if not 0 <= value <= most:
        raise bad_range(value, blame, position)
    return value


@primitive("bytevector")
def bytevector(*bytes_: Value) -> Bytevector:
    """A new bytevector of the arguments."""
    return Bytevector(bytearray(_within(each, 255, "bytevector-u8-set!", 2) for each in bytes_))


@primitive("list->bytevector")
def list_to_bytevector(bytes_: list[Value]) -> Bytevector:
    """A new bytevector of the list's elements."""
    return bytevector(*bytes_)


@primitive("bytevector->list")
def bytevector_to_list(bytevector: Measured, start: Value = 0, end: Value = None) -> Value:
    """The list of the bytes, or of those between the indexes."""
    octets = bytevector.octets
    return make_list(octets[span(start, end, len(octets), "bytevector->list")])


@primitive("make-bytevector")
def make_bytevector(length: Value, fill: Value = 0) -> Bytevector:
    """A new bytevector of the length, with the same byte in every place."""
    check_size(_within(length, math.inf, "allocate-bytevector", 0))
    return Bytevector(bytearray([_within(fill, 255, "bytevector-fill!", 1)]) * length)


@primitive("bytevector-length", positional=True)
def bytevector_length(bytevector: Bytevector) -> int:
    """How many bytes the bytevector has."""
    return len(bytevector.octets)


@primitive("bytevector-u8-ref")
def byte_ref(bytevector: Value, index: Value) -> int:
    """The byte at the index, counted from 0."""
    if (
        type(bytevector) is Bytevector
        and type(index) is int
        and 0 <= index < len(bytevector.octets)
    ):
        return bytevector.octets[index]
    operands = Operands("bytevector-u8-ref", byte_ref, bytevector, index)
    octets = operands.instance(0, Bytevector).octets
    return octets[operands.index(1, len(octets) - 1)]


@primitive("bytevector-u8-set!")
def byte_set(bytevector: Value, index: Value, byte: Value) -> None:
    """Changes the byte at the index."""
    operands = Operands("bytevector-u8-set!", byte_set, bytevector, index, byte)
    octets = operands.instance(0, Bytevector).octets
    operands.index(1, len(octets) - 1)
    octets[index] = operands.index(2, 255)


def _end(bytevector: Bytevector, end: Value) -> Value:
    return len(bytevector.octets) if end is None else end


@primitive("bytevector-copy")
def bytevector_copy(bytevector: Measured, start: Value = 0, end: Value = None) -> Bytevector:
    """A new bytevector with the same bytes, or those between the indexes."""
    operands = Operands(
        "bytevector-copy", bytevector_copy, bytevector, start, _end(bytevector, end)
    )
    return Bytevector(bytevector.octets[operands.span(1, len(bytevector.octets))])


@primitive("bytevector-copy!")
def bytevector_copy_into(
    target: Value, at: Value, source: Measured, start: Value = 0, end: Value = None
) -> int:
    """Copies bytes of the source over the target's, and gives the index after the last."""
    end = _end(source, end)
    operands = Operands("bytevector-copy!", bytevector_copy_into, target, at, source, start, end)
    octets = operands.instance(0, Bytevector).octets
    room = len(octets) - operands.index(1, len(octets))
    copied = source.octets[operands.span(3, len(source.octets))]
    if len(copied) > room:
        raise operands.refuse(4, bad_range)
    octets[at : at + len(copied)] = copied
    return int(at) + len(copied)


@primitive("bytevector-fill!")
def bytevector_fill(bytevector: Measured, fill: Value, start: Value = 0, end: Value = None) -> None:
    """Changes every byte, or those between the indexes, to the given one."""
    end = _end(bytevector, end)
    operands = Operands("bytevector-fill!", bytevector_fill, bytevector, fill, start, end)
    byte, part = operands.index(1, 255), operands.span(2, len(bytevector.octets))
    bytevector.octets[part] = bytes([byte]) * (end - start)


@primitive("bytevector-append")
def bytevector_append(*bytevectors: Measured) -> Bytevector:
    """A new bytevector of all the bytevectors' bytes."""
    check_size(sum(len(each.octets) for each in bytevectors))
    return Bytevector(bytearray().join(each.octets for each in bytevectors))


@primitive("bytevector=?")
def bytevectors_equal(left: Measured, right: Measured) -> bool:
    """Whether the two have the same bytes."""
    return left.octets == right.octets


@primitive("utf8->string")
def utf8_to_string(bytevector: Measured, start: Value = 0, end: Value = None) -> str:
    """The string that the bytes encode in UTF-8."""
    octets = bytevector.octets[span(start, end, len(bytevector.octets), "utf8->string")]
    try:
        return octets.decode()
    except UnicodeDecodeError as fault:
        sequence = Bytevector(octets[fault.start : fault.end])
        raise SchemeError("Ill-formed UTF-8 sequence:", sequence) from None


@primitive("string->utf8")
def string_to_utf8(string: Text, start: Value = 0, end: Value = None) -> Bytevector:
    """The bytes that encode the string in UTF-8."""
    try:
        return Bytevector(bytearray(string[span(start, end, len(string), "string->utf8")], "utf-8"))
    except UnicodeEncodeError:
        raise bad_range(String(string), "string->utf8") from None
