"""Parity, common divisors, and the many ways to divide integers."""

import math
import operator
from collections.abc import Callable

from schemely.data.errors import bad_range, wrong_type
from schemely.data.numbers import NUMBER_TYPES, as_real, check_bits, to_float
from schemely.data.types import Pair, Value, cons
from schemely.primitives.arithmetic import truncated
from schemely.primitives.declare import Index, primitive
from schemely.primitives.numbers import nearest
from schemely.primitives.operands import Operands, not_a

Division = Callable[[int, int], int]


def _whole(number: Value, caller: str, blame: str, position: int = 0) -> int:
    """An integer of either exactness, as an exact one."""
    real = as_real(number) if type(number) in NUMBER_TYPES else None
    if type(real) is int or (type(real) is float and real.is_integer()):
        return int(real)
    if type(real) is float:
        raise not_a("an integer", number, caller)
    raise wrong_type(number, blame, position)


def _like(result: int, *operands: Value) -> Value:
    """The result, inexact if any of the operands was."""
    return result if all(type(each) is int for each in operands) else to_float(result)


@primitive("even?")
def is_even(integer: Value) -> bool:
    """Whether the integer is a multiple of two."""
    if type(integer) is float and not integer.is_integer():
        raise wrong_type(integer, "even?")
    return not _whole(integer, "even?", "integer-remainder") & 1


@primitive("odd?")
def is_odd(integer: Value) -> bool:
    """Whether the integer is not a multiple of two."""
    return not is_even(integer)


@primitive("gcd")
def gcd(depth: int, *integers: Value) -> Value:
    """The greatest common divisor of the integers."""
    if len(integers) == 2 and type(integers[0]) is int is type(integers[1]):
        return math.gcd(*integers)
    wholes = [
        _whole(each, "gcd", "integer-remainder" if position else "integer-zero?")
        for position, each in enumerate(integers)
    ]
    return _like(math.gcd(*wholes), *integers)


@primitive("lcm")
def lcm(*integers: Value) -> Value:
    """The least common multiple of the integers."""
    result = 1
    for each in integers:
        result = math.lcm(result, _whole(each, "lcm", "integer-zero?"))
        check_bits(result.bit_length())
    return _like(result, *integers)


@primitive("exact-integer-sqrt")
def exact_integer_sqrt(integer: Index) -> tuple[int, int]:
    """Two values: the greatest integer whose square fits in the given one, and what is left."""
    root = math.isqrt(integer)
    return root, integer - root * root


def _divider(
    divide: Division, caller: str, blame: str, retries: bool, parts: int | slice
) -> Callable[[Value, Value], Value]:
    """The procedure that gives `parts` of the quotient and remainder."""

    def divided(dividend: Value, divisor: Value) -> Value:
        top, bottom = dividend, divisor
        if type(top) is not int or type(bottom) is not int:
            top, bottom = _whole(top, caller, blame), _whole(bottom, caller, blame, 1)
        if not bottom:
            error = Operands(blame, divided, dividend, 0).refuse(1, bad_range)
            raise error if retries else bad_range(0, blame, 1)
        whole = divide(top, bottom)
        if type(dividend) is int is type(divisor):
            return (whole, top - whole * bottom)[parts]
        return (to_float(whole), to_float(top - whole * bottom))[parts]

    return divided


def _family(name: str, divide: Division, rounding: str) -> None:
    members: list[tuple[str, str, int | slice, str]] = [
        (f"{name}/", "remainder", slice(2), f"Two values: `{name}-quotient`, `{name}-remainder`."),
        (f"{name}-quotient", "quotient", 0, f"Integer division, rounded {rounding}."),
        (f"{name}-remainder", "remainder", 1, f"What `{name}-quotient` leaves over."),
    ]
    if name != "euclidean":
        blame = "quotient" if name == "truncate" else "divide"
        members.append((f"integer-{name}", blame, 0, f"Integer division, rounded {rounding}."))
    for member, blame, parts, description in members:
        retries = blame != "divide" and type(parts) is int
        procedure = _divider(divide, member, f"integer-{blame}", retries, parts)
        procedure.__doc__ = description
        primitive(member)(procedure)


_family("floor", operator.floordiv, "down")
_family("ceiling", lambda top, bottom: -(-top // bottom), "up")
_family("truncate", truncated, "toward zero")
_family("round", nearest, "to the nearest integer, or else the even one")
_family(
    "euclidean",
    lambda top, bottom: top // bottom if bottom > 0 else -(top // -bottom),
    "so that the remainder is not negative",
)


@primitive("integer-divide", positional=True)
def integer_divide(dividend: int, divisor: int) -> Pair:
    """The quotient and remainder together, for `integer-divide-quotient` and its twin."""
    if not divisor:
        raise Operands("integer-divide", _divide_again, dividend, divisor).refuse(1, bad_range)
    whole = truncated(dividend, divisor)
    return cons(whole, dividend - whole * divisor)


def _divide_again(dividend: int, divisor: Value) -> Pair:
    operands = Operands("integer-divide", _divide_again, dividend, divisor)
    return integer_divide(dividend, operands.instance(1, int))


@primitive("integer-divide-quotient", blame="car", positional=True)
def integer_divide_quotient(result: Pair) -> Value:
    """The quotient in a result of `integer-divide`."""
    return result.car


@primitive("integer-divide-remainder", blame="cdr", positional=True)
def integer_divide_remainder(result: Pair) -> Value:
    """The remainder in a result of `integer-divide`."""
    return result.cdr
