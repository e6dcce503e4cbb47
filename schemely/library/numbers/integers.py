"""Parity, common divisors, and the many ways to divide integers."""

import math
import operator
from collections.abc import Callable

from schemely.data.errors import bad_range, not_a, wrong_type
from schemely.data.numbers import Complex, check_bits, to_float
from schemely.data.types import Pair, Value, cons
from schemely.library.declare import Index, primitive
from schemely.library.numbers.arithmetic import divide, multiply, subtract, truncated
from schemely.library.numbers.numbers import ROUNDINGS, nearest
from schemely.library.operands import Operands, declare_as, number_operand, real_operand

Division = Callable[[int, int], int]


def _whole(number: Value, caller: str, blame: str, position: int = 0) -> int:
    """An integer of either exactness, as an exact one."""
    real = real_operand(number, caller) if type(number) is Complex else number
    if type(real) is int or (type(real) is float and real.is_integer()):
        return int(real)
    if type(real) is float:
        raise not_a(number, "an integer", caller)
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


def _divided_generally(rounding: str, dividend: Value, divisor: Value) -> tuple[Value, Value]:
    """Like MIT, this takes any numbers, not only integers."""
    number_operand(dividend, "integer-remainder")
    exact_quotient = divide(1, dividend, number_operand(divisor, "integer-zero?"))
    if rounding == "euclidean":
        rounding = "floor" if real_operand(divisor, "euclidean/") > 0 else "ceiling"
    whole = ROUNDINGS[rounding](1, exact_quotient)
    return whole, subtract(1, dividend, multiply(1, whole, divisor))


def _family(rounding: str, division: Division, direction: str) -> None:
    def both(dividend: Value, divisor: Value) -> tuple[Value, Value]:
        if type(dividend) is not int or type(divisor) is not int:
            return _divided_generally(rounding, dividend, divisor)
        if not divisor:
            raise bad_range(0, "integer-remainder", 1)
        whole = division(dividend, divisor)
        return whole, dividend - whole * divisor

    def part(index: int, name: str) -> Callable[[Value, Value], Value]:
        def select(dividend: Value, divisor: Value) -> Value:
            if type(dividend) is int is type(divisor) and not divisor:
                raise Operands(f"integer-{name}", select, dividend, 0).refuse(1, bad_range)
            return both(dividend, divisor)[index]

        return select

    def of_integers(dividend: Value, divisor: Value) -> Value:
        top = _whole(dividend, f"integer-{rounding}", "integer-divide")
        bottom = _whole(divisor, f"integer-{rounding}", "integer-divide", 1)
        if not bottom:
            raise bad_range(0, "integer-divide", 1)
        return _like(division(top, bottom), dividend, divisor)

    quotient, remainder = f"{rounding}-quotient", f"{rounding}-remainder"
    summary = f"Integer division, rounded {direction}."
    declare_as(f"{rounding}/", f"Two values: the `{quotient}` and the `{remainder}`.", both)
    declare_as(quotient, summary, part(0, "quotient"))
    declare_as(remainder, f"What `{quotient}` leaves over.", part(1, "remainder"))
    if rounding == "truncate":
        declare_as("integer-truncate", summary, part(0, "quotient"))
    elif rounding != "euclidean":
        declare_as(f"integer-{rounding}", summary, of_integers)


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
