"""The four operations, and comparisons.

Which of its own primitives MIT Scheme blames for an operand that is no number depends on the other
operand's type. It offers a restart only if that primitive's result would have been the call's.
"""

import operator
from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise

from schemely.data.errors import SchemeError, bad_range, division_by_zero, not_a, wrong_type
from schemely.data.numbers import (
    NUMBER_TYPES,
    REAL_TYPES,
    Complex,
    Ratio,
    as_real,
    product,
    quotient,
    to_float,
    to_inexact,
)
from schemely.data.types import FALSE, TRUE, Value
from schemely.library.declare import declare_predicate, primitive
from schemely.library.operands import Operands, declare_as, real_operand

Binary = Callable[[Value, Value], Value]
# For the other operand's type, the primitive that is blamed instead of the usual one.
Blames = dict[type, str]

_EXACT_REALS = frozenset({int, Ratio})
_SUM_BLAMES: Blames = {float: "integer->flonum", Ratio: "integer-multiply"}
_PRODUCT_BLAMES: Blames = {float: "integer-zero?", Ratio: "integer-remainder"}
_ORDER_BLAMES: Blames = {float: "integer-multiply", Ratio: "integer-multiply"}


def _complaint(name: str, blames: Blames, left: Value, right: Value, again: Binary) -> SchemeError:
    position = int(type(left) in NUMBER_TYPES)
    bad, other = (right, left) if position else (left, right)
    if type(other) in blames:
        return wrong_type(bad, blames[type(other)], 0)
    if type(other) is Complex:
        return wrong_type(bad, name, position)
    return Operands(name, again, left, right).refuse(position, wrong_type)


def _without_restart(error: SchemeError) -> SchemeError:
    error.retry = None
    return error


def _binary(name: str, blames: Blames, operate: Binary) -> Binary:
    def checked(left: Value, right: Value) -> Value:
        if type(left) not in NUMBER_TYPES and operate is product:
            raise wrong_type(left, "integer-zero?", 0)
        if type(left) not in NUMBER_TYPES or type(right) not in NUMBER_TYPES:
            raise _complaint(name, blames, left, right, checked)
        try:
            return operate(left, right)
        except OverflowError:
            return operate(to_inexact(left), to_inexact(right))

    return checked


_add = _binary("integer-add", _SUM_BLAMES, operator.add)
_subtract = _binary("integer-subtract", _SUM_BLAMES, operator.sub)
_multiply = _binary("integer-multiply", _PRODUCT_BLAMES, product)


def _combine(operate: Binary, numbers: Sequence[Value]) -> Value:
    result = numbers[0]
    try:
        for number in numbers[1:]:
            result = operate(number, result)
    except SchemeError as error:
        raise _without_restart(error) from None
    return result


def _sum_or_product(name: str, operate: Binary, numbers: Sequence[Value]) -> Value:
    if len(numbers) == 2:
        return operate(*numbers)
    if len(numbers) == 1 and type(numbers[0]) not in NUMBER_TYPES:
        raise not_a(numbers[0], "a number", name)
    return _combine(operate, numbers)


@primitive("+")
def add(depth: int, *numbers: Value) -> Value:
    """The sum of the numbers."""
    total = 0
    for number in numbers:
        if type(number) is not int:
            return _sum_or_product("+", _add, numbers)
        total += number
    return total


@primitive("*")
def multiply(depth: int, *numbers: Value) -> Value:
    """The product of the numbers."""
    total = 1
    for number in numbers:
        if type(number) is not int:
            return _sum_or_product("*", _multiply, numbers)
        total *= number
    return total


@primitive("-")
def subtract(depth: int, first: Value, *rest: Value) -> Value:
    """The first number less the sum of the others. Of one number, its negative."""
    if rest:
        return _subtract(first, rest[0] if len(rest) == 1 else _combine(_add, rest))
    if type(first) not in NUMBER_TYPES:
        raise wrong_type(first, "integer-negate", 0).retrying(lambda new: subtract(depth, new))
    return -first


def _divide(left: Value, right: Value) -> Value:
    if type(right) not in NUMBER_TYPES:
        raise wrong_type(right, "integer->flonum" if type(left) is float else "integer-zero?", 0)
    if type(left) not in NUMBER_TYPES:
        raise wrong_type(left, "integer-zero?" if type(right) is float else "integer-remainder", 0)
    try:
        return quotient(left, right)
    except OverflowError:
        return quotient(to_inexact(left), to_inexact(right))
    except ZeroDivisionError:
        raise division_by_zero("/", left, right) from None


@primitive("/")
def divide(depth: int, first: Value, *rest: Value) -> Value:
    """The first number divided by the product of the others. Of one number, its reciprocal."""
    if rest:
        return _divide(first, _combine(_multiply, rest))
    if type(first) not in NUMBER_TYPES:
        raise wrong_type(first, "integer-positive?", 0)
    return _divide(1, first)


def _ordered(name: str, left: Value, right: Value, again: Binary) -> list[Value]:
    """The operands as reals, for `name` to order."""
    reals = [real_operand(each, name) if type(each) is Complex else each for each in (left, right)]
    if not REAL_TYPES.issuperset(map(type, reals)):
        raise _complaint("integer-less?", _ORDER_BLAMES, reals[0], reals[1], again)
    return reals


def _sole_real(number: Value, name: str) -> Value:
    if type(number) not in NUMBER_TYPES or as_real(number) is None:
        raise not_a(number, "a real number", name)
    return number


def _equal(left: Value, right: Value) -> Value:
    if type(left) in NUMBER_TYPES and type(right) in NUMBER_TYPES:
        return TRUE if left == right else FALSE
    for bad, other in ((left, right), (right, left)):
        if type(other) in NUMBER_TYPES and type(other) is not int:
            raise wrong_type(bad, "=")
    raise _complaint("integer-equal?", {}, left, right, _equal)


def _less(left: Value, right: Value) -> Value:
    if type(left) not in REAL_TYPES or type(right) not in REAL_TYPES:
        left, right = _ordered("<", left, right, _less)
    return TRUE if left < right else FALSE


def _at_least(left: Value, right: Value) -> Value:
    if type(left) not in REAL_TYPES or type(right) not in REAL_TYPES:
        try:
            left, right = _ordered("<", left, right, _at_least)
        except SchemeError as error:
            raise _without_restart(error) from None
    return TRUE if left >= right else FALSE


def _comparison(name: str, holds: Binary, checked: Binary, description: str) -> None:
    def compare(depth: int, left: Value = None, right: Value = None, *more: Value) -> Value:
        if type(left) is int and type(right) is int and not more:
            return TRUE if holds(left, right) else FALSE
        if right is not None and not more:
            return checked(left, right)
        numbers = [number for number in (left, right, *more) if number is not None]
        if len(numbers) == 1 and name != "=":
            _sole_real(numbers[0], name)
        elif len(numbers) == 1 and type(numbers[0]) not in NUMBER_TYPES:
            raise not_a(numbers[0], "a complex number", name)
        try:
            for left, right in pairwise(numbers):
                if checked(left, right) is FALSE:
                    return FALSE
        except SchemeError as error:
            raise _without_restart(error) from None
        return TRUE

    declare_as(name, f"Whether each number is {description} the next.", compare)


_comparison("=", operator.eq, _equal, "equal to")
_comparison("<", operator.lt, _less, "less than")
_comparison(">", operator.gt, lambda left, right: _less(right, left), "greater than")
_comparison("<=", operator.le, lambda left, right: _at_least(right, left), "no greater than")
_comparison(">=", operator.ge, _at_least, "no less than")


@primitive("number?", "complex?")
def is_number(value: Value) -> bool:
    """Whether the value is a number."""
    return type(value) in NUMBER_TYPES


declare_predicate("exact-integer?", int, "an exact integer")


@primitive("exact-nonnegative-integer?")
def is_natural(value: Value) -> bool:
    """Whether the value is an exact integer, 0 or more."""
    return type(value) is int and value >= 0


@primitive("zero?")
def is_zero(depth: int, number: Value) -> Value:
    """Whether the number is zero."""
    if type(number) not in NUMBER_TYPES:
        raise wrong_type(number, "integer-zero?", 0).retrying(lambda new: is_zero(depth, new))
    return FALSE if number else TRUE


def _extreme(name: str, beats: Binary, description: str) -> None:
    def choose(depth: int, first: Value, *rest: Value) -> Value:
        best = first if rest else _sole_real(first, name)
        for number in rest:
            if type(best) in _EXACT_REALS and type(number) in _EXACT_REALS:
                best = number if beats(number, best) else best
            else:
                best = choose_one(best, number)
        return best

    def choose_one(left: Value, right: Value) -> Value:
        if type(left) not in REAL_TYPES or type(right) not in REAL_TYPES:
            try:
                left, right = _ordered(name, left, right, choose_one)
            except SchemeError as error:
                raise _without_restart(error) from None
        # A NaN, which is not equal to itself, loses to any number.
        chosen = right if beats(right, left) or left != left else left
        return to_float(chosen) if type(left) is float or type(right) is float else chosen

    declare_as(name, f"The {description} of the numbers; inexact if any of them is.", choose)


_extreme("max", operator.gt, "greatest")
_extreme("min", operator.lt, "least")


def _integer_division(name: str, blame: str, divide: Binary, description: str) -> None:
    def checked(depth: int, dividend: Value, divisor: Value) -> Value:
        if type(dividend) is int and type(divisor) is int and divisor:
            return divide(dividend, divisor)
        reals = [real_operand(x, blame) if type(x) is Complex else x for x in (dividend, divisor)]
        for real in reals:
            if type(real) is float and not real.is_integer():
                raise not_a(real, "an integer", blame)
        wholes = [int(real) if type(real) is float else real for real in reals]
        is_inexact = float in map(type, reals)
        operands = Operands(f"integer-{blame}", partial(checked, depth), *wholes)
        try:
            top, bottom = operands.instance(0, int), operands.instance(1, int)
            if not bottom:
                raise operands.refuse(1, bad_range)
        except SchemeError as error:
            raise (_without_restart(error) if is_inexact or name != blame else error) from None
        return to_float(divide(top, bottom)) if is_inexact else divide(top, bottom)

    declare_as(name, description, checked)


def truncated(dividend: int, divisor: int) -> int:
    return dividend // divisor if (dividend < 0) == (divisor < 0) else -(-dividend // divisor)


_integer_division("quotient", "quotient", truncated, "Integer division, rounded toward zero.")
_integer_division(
    "remainder",
    "remainder",
    lambda dividend, divisor: dividend - divisor * truncated(dividend, divisor),
    "What `quotient` leaves over; it has the dividend's sign.",
)
_integer_division("modulo", "remainder", operator.mod, "The remainder that has the divisor's sign.")
