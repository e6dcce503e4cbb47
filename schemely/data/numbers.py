"""Exact ratios and complex numbers, beside Python's `int` and `float`.

Compiled code applies Python's operators to these directly, so each operator gives Scheme's answer
(a whole ratio is an `int`, which rules out `fractions.Fraction`) or raises.
"""

import math
import operator
from collections.abc import Callable
from typing import Any

from schemely.data.errors import check_size
from schemely.data.types import Value

# The NaN that an undefined operation gives, which MIT Scheme shows as `-nan.0`.
INVALID = math.copysign(math.nan, -1)


class Ratio:
    """An exact fraction in lowest terms, never a whole number. Make one with `ratio`."""

    __slots__ = ("denominator", "numerator")
    numerator: int
    denominator: int

    def __add__(self, other: Value) -> Value:
        if type(other) is Ratio:
            top = self.numerator * other.denominator + other.numerator * self.denominator
            return ratio(top, self.denominator * other.denominator)
        if type(other) is int:
            return _reduced(self.numerator + other * self.denominator, self.denominator)
        return float(self) + other if type(other) is float else NotImplemented

    def __mul__(self, other: Value) -> Value:
        if type(other) is Ratio or type(other) is int:
            return ratio(self.numerator * other.numerator, self.denominator * other.denominator)
        return float(self) * other if type(other) is float else NotImplemented

    __radd__ = __add__
    __rmul__ = __mul__

    def __sub__(self, other: Value) -> Value:
        if type(other) is Ratio:
            top = self.numerator * other.denominator - other.numerator * self.denominator
            return ratio(top, self.denominator * other.denominator)
        return float(self) - other if type(other) is float else self + -other

    def __rsub__(self, other: Value) -> Value:
        return -self + other

    def __neg__(self) -> "Ratio":
        return _reduced(-self.numerator, self.denominator)

    def __pos__(self) -> "Ratio":
        return self

    def __abs__(self) -> "Ratio":
        return _reduced(abs(self.numerator), self.denominator)

    def __pow__(self, power: int) -> Value:
        """The number to a power that is not negative."""
        return _reduced(self.numerator**power, self.denominator**power) if power else 1

    def __float__(self) -> float:
        try:
            return self.numerator / self.denominator
        except OverflowError:
            return math.inf if self.numerator > 0 else -math.inf

    def _compare(self, holds: Callable[[Any, Any], bool], other: Value) -> Any:
        if type(other) is int or type(other) is Ratio:
            return holds(self.numerator * other.denominator, other.numerator * self.denominator)
        if type(other) is float and not math.isfinite(other):
            return holds(0, other)
        if type(other) not in REAL_TYPES:
            return NotImplemented
        top, bottom = other.as_integer_ratio()
        return holds(self.numerator * bottom, top * self.denominator)

    def __eq__(self, other: object) -> Any:
        return self._compare(operator.eq, other)

    def __lt__(self, other: Value) -> Any:
        return self._compare(operator.lt, other)

    def __le__(self, other: Value) -> Any:
        return self._compare(operator.le, other)

    def __gt__(self, other: Value) -> Any:
        return self._compare(operator.gt, other)

    def __ge__(self, other: Value) -> Any:
        return self._compare(operator.ge, other)

    def __hash__(self) -> int:
        return hash((self.numerator, self.denominator))

    def as_integer_ratio(self) -> tuple[int, int]:
        return self.numerator, self.denominator


def _reduced(numerator: int, denominator: int) -> Ratio:
    """The ratio of terms that are known to be its lowest."""
    result = Ratio()
    result.numerator = numerator
    result.denominator = denominator
    return result


def ratio(numerator: int, denominator: int) -> Ratio | int:
    """The exact quotient. `denominator` is not zero."""
    common = math.gcd(numerator, denominator)
    if denominator < 0:
        common = -common
    if common == denominator:
        return numerator // common
    result = Ratio()
    result.numerator = numerator // common
    result.denominator = denominator // common
    return result


class Complex:
    """A number whose imaginary part is not an exact zero. Make one with `rectangular`."""

    __slots__ = ("imag", "real")

    def __init__(self, real: Value, imag: Value) -> None:
        self.real = real
        self.imag = imag

    def __add__(self, other: Value) -> Value:
        # A real operand leaves the imaginary part alone, and with it the sign of a zero.
        imag = self.imag + other.imag if type(other) is Complex else self.imag
        return rectangular(self.real + parts(other)[0], imag)

    def __mul__(self, other: Value) -> Value:
        if type(other) is not Complex:
            return rectangular(product(self.real, other), product(self.imag, other))
        real, imag = other.real, other.imag
        return rectangular(
            product(self.real, real) - product(self.imag, imag),
            product(self.real, imag) + product(self.imag, real),
        )

    __radd__ = __add__
    __rmul__ = __mul__

    def __sub__(self, other: Value) -> Value:
        return self + -other

    def __rsub__(self, other: Value) -> Value:
        return -self + other

    def __neg__(self) -> "Complex":
        return Complex(-self.real, -self.imag)

    def __pos__(self) -> "Complex":
        return self

    def __bool__(self) -> bool:
        return bool(self.real or self.imag)

    def __eq__(self, other: object) -> bool:
        return type(other) in NUMBER_TYPES and (self.real, self.imag) == parts(other)

    def __hash__(self) -> int:
        return hash((self.real, self.imag))


REAL_TYPES = frozenset({int, float, Ratio})
NUMBER_TYPES = REAL_TYPES | {Complex}


def rectangular(real: Value, imag: Value) -> Value:
    return real if type(imag) is int and imag == 0 else Complex(real, imag)


def parts(number: Value) -> tuple[Value, Value]:
    return (number.real, number.imag) if type(number) is Complex else (number, 0)


def to_float(real: Value) -> float:
    """The nearest float, which for a huge integer is an infinity."""
    try:
        return float(real)
    except OverflowError:
        return math.inf if real > 0 else -math.inf


def to_inexact(number: Value) -> Value:
    if type(number) is Complex:
        return Complex(to_float(number.real), to_float(number.imag))
    return to_float(number)


def to_python_complex(number: Complex) -> complex:
    return complex(to_float(number.real), to_float(number.imag))


def is_exact(number: Value) -> bool:
    real, imag = parts(number)
    return type(real) is not float and type(imag) is not float


def as_real(number: Value) -> Value | None:
    """The number's real part if its imaginary part is zero, exact or not; otherwise None."""
    real, imag = parts(number)
    return None if imag else real


def polar(size: Value, angle: Value) -> Value:
    if type(angle) is int and angle == 0:
        return size
    turn = to_float(angle) if math.isfinite(to_float(angle)) else INVALID
    length = to_float(size) if size else size
    return rectangular(product(length, math.cos(turn)), product(length, math.sin(turn)))


def check_bits(bits: float) -> None:
    """Refuses an integer so long that multiplying it, which nothing interrupts, takes seconds."""
    check_size(math.ceil(bits) * 5)


def product(left: Value, right: Value) -> Value:
    """`left * right`, except that an exact zero times a finite number stays exact."""
    return left * right or (0 if type(left) is type(right) is int else _zero_product(left, right))


def _zero_product(left: Value, right: Value) -> Value:
    has_exact_zero = (type(left) is int and left == 0) or (type(right) is int and right == 0)
    return 0 if has_exact_zero else left * right


def quotient(left: Value, right: Value) -> Value:
    """`left / right` for any numbers. Raises ZeroDivisionError if both are exact and right is 0."""
    if type(left) is int and type(right) is int and right:
        return ratio(left, right)
    if type(right) is Complex:
        scale = product(right.real, right.real) + product(right.imag, right.imag)
        return quotient(left * Complex(right.real, -right.imag), scale)
    if type(left) is Complex:
        return rectangular(quotient(left.real, right), quotient(left.imag, right))
    if type(left) is float or type(right) is float:
        if type(left) is int and left == 0:
            return 0
        top, bottom = to_float(left), to_float(right)
        return top / bottom if bottom else top * math.copysign(math.inf, bottom)
    if not right:
        raise ZeroDivisionError
    return ratio(left.numerator * right.denominator, left.denominator * right.numerator)
