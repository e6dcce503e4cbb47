"""The four operations, and comparisons."""

import operator
from collections.abc import Callable
from itertools import pairwise

from schemely.data.errors import SchemeError, bad_argument, bad_range, division_by_zero, wrong_type
from schemely.data.numbers import (
    NUMBER_TYPES,
    REAL_TYPES,
    Complex,
    product,
    quotient,
    to_float,
    to_inexact,
)
from schemely.data.types import FALSE, TRUE, Value
from schemely.primitives.declare import primitive

Binary = Callable[[Value, Value], Value]


def _complaint(name: str, left: Value, right: Value, again: Binary) -> SchemeError:
    """MIT's error for two operands, one of them no number. `name` is its integer primitive."""
    if type(left) in NUMBER_TYPES:
        bad, other, position, retry = right, left, 1, lambda new: again(left, new)
    else:
        bad, other, position, retry = left, right, 0, lambda new: again(new, right)
    if type(other) is float:
        return wrong_type(bad, "integer->flonum", 0)
    return wrong_type(bad, name, position).retrying(retry)


def _binary(name: str, operate: Binary) -> Binary:
    def checked(left: Value, right: Value) -> Value:
        if type(left) not in NUMBER_TYPES or type(right) not in NUMBER_TYPES:
            raise _complaint(name, left, right, checked)
        try:
            return operate(left, right)
        except OverflowError:
            return operate(to_inexact(left), to_inexact(right))

    return checked


_add = _binary("integer-add", operator.add)
_subtract = _binary("integer-subtract", operator.sub)
_multiply = _binary("integer-multiply", product)


def _sole(number: Value, name: str) -> Value:
    if type(number) not in NUMBER_TYPES:
        raise bad_argument(number, name, None, "is not a number", "wrong-type-argument")
    return number


def _fold(operate: Binary, numbers: tuple[Value, ...]) -> Value:
    result = numbers[0]
    for number in numbers[1:]:
        result = operate(result, number)
    return result


@primitive("+")
def add(depth: int, *numbers: Value) -> Value:
    """The sum of the numbers."""
    total = 0
    for number in numbers:
        if type(number) is not int:
            return _fold(_add, numbers) if len(numbers) > 1 else _sole(number, "+")
        total += number
    return total


@primitive("*")
def multiply(depth: int, *numbers: Value) -> Value:
    """The product of the numbers."""
    if len(numbers) > 1:
        return _fold(_multiply, numbers)
    return _sole(numbers[0], "*") if numbers else 1


@primitive("-")
def subtract(depth: int, first: Value, *rest: Value) -> Value:
    """The first number less the others. Of one number, its negative."""
    if rest:
        return _fold(_subtract, (first, *rest))
    if type(first) not in NUMBER_TYPES:
        raise wrong_type(first, "integer-negate", 0).retrying(lambda new: subtract(depth, new))
    return -first


def _divide(left: Value, right: Value) -> Value:
    for number in (left, right):
        if type(number) not in NUMBER_TYPES:
            raise wrong_type(number, "integer-remainder", 0)
    try:
        return quotient(left, right)
    except ZeroDivisionError:
        raise division_by_zero("/", left, right) from None


@primitive("/")
def divide(depth: int, first: Value, *rest: Value) -> Value:
    """The first number divided by the others. Of one number, its reciprocal."""
    return _fold(_divide, (first, *rest) if rest else (1, first))


def _comparison(name: str, holds: Binary, swaps: bool, description: str) -> None:
    """MIT Scheme orders numbers by `integer-less?` alone, for which it `swaps` some operands."""
    kinds = NUMBER_TYPES if name == "=" else REAL_TYPES
    primitive_name = "integer-equal?" if name == "=" else "integer-less?"

    def compare_two(left: Value, right: Value) -> Value:
        if type(left) in kinds and type(right) in kinds:
            return TRUE if holds(left, right) else FALSE
        if type(left) in NUMBER_TYPES and type(right) in NUMBER_TYPES:
            raise wrong_type(left if type(left) is Complex else right, name)
        if swaps:
            error = _complaint(primitive_name, right, left, lambda a, b: compare_two(b, a))
        else:
            error = _complaint(primitive_name, left, right, compare_two)
        if name in ("<=", ">="):
            error.retry = None
        raise error

    def compare(depth: int, *numbers: Value) -> Value:
        if len(numbers) == 2:
            left, right = numbers
            if type(left) is int and type(right) is int:
                return TRUE if holds(left, right) else FALSE
            return compare_two(left, right)
        if len(numbers) == 1:
            _sole(numbers[0], name)
        return FALSE if any(compare_two(*each) is FALSE for each in pairwise(numbers)) else TRUE

    compare.__doc__ = f"Whether each number is {description} the next."
    primitive(name)(compare)


_comparison("=", operator.eq, False, "equal to")
_comparison("<", operator.lt, False, "less than")
_comparison(">", operator.gt, True, "greater than")
_comparison("<=", operator.le, True, "no greater than")
_comparison(">=", operator.ge, False, "no less than")


@primitive("number?", "complex?")
def is_number(value: Value) -> bool:
    """Whether the value is a number."""
    return type(value) in NUMBER_TYPES


@primitive("exact-integer?")
def is_exact_integer(value: Value) -> bool:
    """Whether the value is an exact integer."""
    return type(value) is int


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
        best = first if rest else _sole(first, name)
        for number in rest:
            if type(best) is int and type(number) is int:
                best = number if beats(number, best) else best
                continue
            for position, each in enumerate((best, number)):
                if type(each) not in REAL_TYPES:
                    raise wrong_type(each, "integer-less?", position)
            chosen = number if beats(number, best) else best
            best = to_float(chosen) if float in (type(best), type(number)) else chosen
        return best

    choose.__doc__ = f"The {description} of the numbers; inexact if any of them is."
    primitive(name)(choose)


_extreme("max", operator.gt, "greatest")
_extreme("min", operator.lt, "least")


def _integer_division(name: str, blame: str, divide: Binary, description: str) -> None:
    def checked(depth: int, dividend: Value, divisor: Value) -> Value:
        for position, number in enumerate((dividend, divisor)):
            if type(number) not in NUMBER_TYPES:
                raise wrong_type(number, f"integer-{blame}", position)
            if type(number) is not int and not (type(number) is float and number.is_integer()):
                raise bad_argument(number, blame, None, "is not an integer", "wrong-type-argument")
        if not divisor:
            error = bad_range(divisor, f"integer-{blame}", 1)
            raise error.retrying(lambda new: checked(1, dividend, new)) if name == blame else error
        result = divide(int(dividend), int(divisor))
        return result if type(dividend) is type(divisor) is int else to_float(result)

    checked.__doc__ = description
    primitive(name)(checked)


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
