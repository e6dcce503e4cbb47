"""Racket's division."""

from functools import reduce
from math import copysign, inf, nan

from schemely.data.errors import division_by_zero
from schemely.data.numbers import NUMBER_TYPES, REAL_TYPES
from schemely.data.types import Value
from schemely.library.declare import primitive
from schemely.library.numbers import arithmetic


@primitive("/", layer="racket")
def divide(depth: int, first: Value, *more: Value) -> Value:
    """Dividing by an inexact zero gives an infinity, and by an exact one is always an error."""
    return reduce(_quotient, more, first) if more else _quotient(1, first)


def _quotient(number: Value, divisor: Value) -> Value:
    if type(divisor) is int and not divisor and type(number) in NUMBER_TYPES:
        raise division_by_zero("/", number, divisor)
    if type(divisor) is not float or divisor or type(number) not in REAL_TYPES:
        return arithmetic.divide(1, number, divisor)
    if number > 0 or number < 0:
        return copysign(inf, divisor) * (1 if number > 0 else -1)
    return nan if type(number) is float else 0
