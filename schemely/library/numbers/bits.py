"""Integers as strings of bits, in two's complement."""

import math
import operator
from collections.abc import Callable

from schemely.data.errors import wrong_type
from schemely.data.numbers import check_bits
from schemely.data.types import Value
from schemely.library.declare import Index, primitive
from schemely.library.operands import Operands, declare_as

Bitwise = Callable[[int, int], int]


def _checked(name: str, combine: Bitwise) -> Callable[[Value, Value], int]:
    def checked(left: Value, right: Value) -> int:
        if type(left) is int is type(right):
            return combine(left, right)
        operands = Operands(f"integer-{name}", checked, left, right)
        raise operands.refuse(int(type(left) is int), wrong_type)

    return checked


def _associative(names: str, combine: Bitwise, identity: int, description: str) -> None:
    checked = _checked(names.split()[0], combine)

    def fold(depth: int, *integers: Value) -> int:
        result = integers[0] if len(integers) > 1 else identity
        for integer in integers[len(integers) > 1 :]:
            result = checked(result, integer)
        return result

    fold.__doc__ = f"The integer whose bits are set where {description}."
    primitive(*names.split())(fold)


_associative("bitwise-and bit-and", operator.and_, -1, "those of all the integers are")
_associative("bitwise-ior bit-or", operator.or_, 0, "those of any of the integers are")
_associative("bitwise-xor bit-xor", operator.xor, 0, "an odd number of the integers have them")
_associative("bitwise-eqv", lambda a, b: ~(a ^ b), -1, "an even number of the integers lack them")

_BINARY: dict[str, tuple[Bitwise, str]] = {
    "nand": (lambda a, b: ~(a & b), "The bits that are not set in both integers."),
    "nor": (lambda a, b: ~(a | b), "The bits that are set in neither integer."),
    "andc1": (lambda a, b: ~a & b, "The bits that are set in the right integer only."),
    "andc2": (lambda a, b: a & ~b, "The bits that are set in the left integer only."),
    "orc1": (lambda a, b: ~a | b, "The bits that are clear on the left or set on the right."),
    "orc2": (lambda a, b: a | ~b, "The bits that are set on the left or clear on the right."),
}
for _name, (_combine, _description) in _BINARY.items():
    declare_as(f"bitwise-{_name}", _description, _checked(f"bitwise-{_name}", _combine))


@primitive("bitwise-not", blame="integer-bitwise-not", positional=True)
def bitwise_not(integer: int) -> int:
    """The integer with every bit flipped."""
    return ~integer


@primitive("bitwise-if")
def bitwise_if(mask: int, where_set: int, where_clear: int) -> int:
    """Takes each bit from one of two integers, as the mask's bit is set or clear."""
    return (mask & where_set) | (~mask & where_clear)


@primitive("shift-left")
def shift_left(integer: Value, count: Value) -> int:
    """The integer times two to the power of the count."""
    if not (type(integer) is int is type(count) and 0 <= count < 1000):
        operands = Operands("integer-shift-left", shift_left, integer, count)
        operands.instance(0, int)
        operands.index(1, math.inf)
        if not integer:
            return 0
        check_bits(integer.bit_length() + count)
    return int(integer << count)


@primitive("shift-right")
def shift_right(integer: Value, count: Value) -> int:
    """The integer divided by two to the power of the count, rounded down."""
    if type(integer) is int is type(count) and count >= 0:
        return integer >> count
    operands = Operands("integer-shift-right", shift_right, integer, count)
    return operands.instance(0, int) >> operands.index(1, math.inf)


@primitive("arithmetic-shift")
def arithmetic_shift(depth: int, integer: Value, count: Value) -> int:
    """Shifts the integer's bits left, or right if the count is negative."""
    if type(count) is not int:
        raise wrong_type(count, "integer-negative?", 0)
    if type(integer) is int and count < 1000:
        return integer << count if count >= 0 else integer >> -count
    return shift_left(integer, count) if count >= 0 else shift_right(integer, -count)


@primitive("bit-count", blame="integer-bit-count", positional=True)
def bit_count(integer: int) -> int:
    """How many of the integer's bits are set; if it is negative, how many are clear."""
    return (integer if integer >= 0 else ~integer).bit_count()


@primitive("integer-length", blame="integer-length-in-bits", positional=True)
def integer_length(integer: int) -> int:
    """How many bits the integer takes, without its sign."""
    return (integer if integer >= 0 else ~integer).bit_length()


@primitive("first-set-bit")
def first_set_bit(integer: int) -> int:
    """The position of the lowest bit that is set, or -1."""
    return (integer & -integer).bit_length() - 1


@primitive("bit-set?")
def is_bit_set(position: Index, integer: int) -> bool:
    """Whether the integer's bit at the position, counted from 0, is set."""
    return bool(integer >> position & 1)


@primitive("bit-mask")
def bit_mask(size: Index, position: Index) -> int:
    """The integer with `size` bits set, from the position upward."""
    return shift_left(shift_left(1, size) - 1, position)
