"""Bit strings. Bit 0 is the least significant, and is written last, as in `#*0001`."""

import operator
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated

from schemely.data.bit_strings import BitString
from schemely.data.errors import SchemeError, bad_range, check_size
from schemely.data.types import FALSE, Value
from schemely.library.declare import Flag, declare_predicate, primitive
from schemely.library.operands import Operands, declare_as, instance_of

_Bits = Annotated[BitString, instance_of(BitString, "bit-string-length", 0)]


def _ones(length: int) -> int:
    return (1 << length) - 1


def _length(operands: Operands) -> int:
    length = operands.index(0, float("inf"))
    check_size(length)
    return length


@primitive("make-bit-string")
def make_bit_string(length: Value, fill: Flag) -> BitString:
    """A bit string of that length: all ones if `fill` is true, and all zeros if not."""
    operands = Operands("make-bit-string", make_bit_string, length, fill)
    return BitString(_length(operands), 0 if fill is FALSE else _ones(length))


@primitive("bit-string-allocate")
def allocate(length: Value) -> BitString:
    """A bit string of that many zeros."""
    return BitString(_length(Operands("bit-string-allocate", allocate, length)), 0)


declare_predicate("bit-string?", BitString, "a bit string")


@primitive("bit-string-length", positional=True)
def length_of(bit_string: BitString) -> int:
    """How many bits there are."""
    return bit_string.length


@primitive("bit-string-copy")
def copy(bit_string: _Bits) -> BitString:
    """A new bit string with the same bits."""
    return BitString(bit_string.length, bit_string.bits)


def _has_bit(name: str, again: Callable[..., bool], bit_string: Value, index: Value) -> bool:
    operands = Operands(name, again, bit_string, index)
    operands.index(1, operands.instance(0, BitString).length - 1)
    return bool(bit_string.bits & (1 << index))


@primitive("bit-string-ref")
def ref(bit_string: Value, index: Value) -> bool:
    """Whether the bit at the index is one."""
    return _has_bit("bit-string-ref", ref, bit_string, index)


@primitive("bit-string-set!")
def set_bit(bit_string: Value, index: Value) -> bool:
    """Makes the bit one, and says whether it was one before."""
    was_set = _has_bit("bit-string-set!", set_bit, bit_string, index)
    bit_string.bits |= 1 << index
    return was_set


@primitive("bit-string-clear!")
def clear_bit(bit_string: Value, index: Value) -> bool:
    """Makes the bit zero, and says whether it was one before."""
    was_set = _has_bit("bit-string-clear!", clear_bit, bit_string, index)
    bit_string.bits &= ~(1 << index)
    return was_set


@primitive("bit-string-fill!", positional=True)
def fill(bit_string: BitString, value: Flag) -> None:
    """Makes every bit one if the value is true, and zero if not."""
    bit_string.bits = 0 if value is FALSE else _ones(bit_string.length)


@primitive("bit-string-zero?", positional=True)
def is_zero(bit_string: BitString) -> bool:
    """Whether every bit is zero."""
    return not bit_string.bits


@primitive("bit-string=?", positional=True)
def are_equal(one: BitString, other: BitString) -> bool:
    """Whether the bit strings have the same length and bits."""
    return one.parts() == other.parts()


@primitive("bit-string-not")
def inverted(bit_string: _Bits) -> BitString:
    """A new bit string with every bit changed."""
    return BitString(bit_string.length, bit_string.bits ^ _ones(bit_string.length))


def _declare_operation(
    name: str, combine: Callable[[int, int], int], what: str, has_copying_form: bool = True
) -> None:
    def change(target: Value, source: Value) -> None:
        operands = Operands(f"bit-string-{name}!", change, target, source)
        if operands.instance(0, BitString).length != operands.instance(1, BitString).length:
            raise operands.refuse(0, bad_range)
        target.bits = combine(target.bits, source.bits) & _ones(target.length)

    def changed(one: _Bits, other: Value) -> BitString:
        result = copy(one)
        with _no_restart():
            change(result, other)
        return result

    declare_as(f"bit-string-{name}!", f"Changes the first bit string to {what}.", change)
    if has_copying_form:
        declare_as(f"bit-string-{name}", f"A new bit string of {what}.", changed)


@contextmanager
def _no_restart() -> Iterator[None]:
    """Offers no restart, since another argument would finish only a part of the work."""
    try:
        yield
    except SchemeError as error:
        error.retry = None
        raise


_declare_operation("and", operator.and_, "the bits that are one in both")
_declare_operation("or", operator.or_, "the bits that are one in either")
_declare_operation("xor", operator.xor, "the bits that are one in just one of the two")
_declare_operation("andc", lambda a, b: a & ~b, "the bits that are one in the first alone")
_declare_operation("move", lambda a, b: b, "the second's bits", has_copying_form=False)
_declare_operation("movec", lambda a, b: ~b, "the second's bits, changed", has_copying_form=False)


@primitive("bit-substring-move-right!")
def move(source: Value, start: Value, end: Value, target: Value, at: Value) -> None:
    """Copies the bits from `start` up to `end` into the target, from its index `at` up."""
    operands = Operands("bit-substring-move-right!", move, source, start, end, target, at)
    operands.span(1, operands.instance(0, BitString).length)
    operands.index(4, operands.instance(3, BitString).length - (end - start))
    mask = _ones(end - start)
    target.bits = target.bits & ~(mask << at) | (source.bits >> start & mask) << at


@primitive("bit-substring-extend")
def extended(bit_string: Value, start: Value, end: Value, length: Value) -> BitString:
    """The bits from `start` up to `end`, with zeros above them to make up the length."""
    with _no_restart():
        result = allocate(length)
        move(bit_string, start, end, result, 0)
    return result


@primitive("bit-substring")
def substring(bit_string: Value, start: int, end: int) -> BitString:
    """A new bit string of the bits from `start` up to `end`."""
    return extended(bit_string, start, end, end - start)


@primitive("bit-string-append")
def append(low: _Bits, high: _Bits) -> BitString:
    """A new bit string, with the second's bits above the first's."""
    check_size(low.length + high.length)
    return BitString(low.length + high.length, high.bits << low.length | low.bits)


@primitive("bit-string-append-reversed")
def append_reversed(high: _Bits, low: _Bits) -> BitString:
    """A new bit string, with the first's bits above the second's."""
    return append(low, high)


@primitive("bit-substring-find-next-set-bit")
def next_set_bit(bit_string: Value, start: Value, end: Value) -> Value:
    """The index of the first one from `start` up to `end`, or #f."""
    operands = Operands("bit-substring-find-next-set-bit", next_set_bit, bit_string, start, end)
    operands.span(1, operands.instance(0, BitString).length)
    bits = bit_string.bits >> start & _ones(end - start)
    return start + (bits & -bits).bit_length() - 1 if bits else FALSE


@primitive("unsigned-integer->bit-string")
def from_unsigned(length: Value, integer: Value) -> BitString:
    """The integer in binary, in that many bits."""
    operands = Operands("unsigned-integer->bit-string", from_unsigned, length, integer)
    return BitString(length, operands.index(1, _ones(_length(operands))))


@primitive("signed-integer->bit-string")
def from_signed(length: Value, integer: int) -> BitString:
    """The integer in two's complement, in that many bits."""
    with _no_restart():
        result = allocate(length)
    if integer and max(integer, ~integer).bit_length() >= length:
        raise SchemeError(
            f"Integer too {'small' if integer < 0 else 'large'} to be encoded", integer
        )
    result.bits = integer & _ones(length)
    return result


@primitive("bit-string->unsigned-integer", positional=True)
def to_unsigned(bit_string: BitString) -> int:
    """The number that the bits spell in binary."""
    return bit_string.bits


@primitive("bit-string->signed-integer")
def to_signed(bit_string: _Bits) -> int:
    """The number that the bits spell in two's complement."""
    with _no_restart():
        is_negative = ref(bit_string, bit_string.length - 1)
    return bit_string.bits - (is_negative << bit_string.length)
