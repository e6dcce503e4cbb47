"""Kinds of number, signs, rounding, exactness, and the parts of ratios and complex numbers."""

import math
from collections.abc import Callable

from schemely.data.errors import wrong_type
from schemely.data.numbers import (
    NUMBER_TYPES,
    REAL_TYPES,
    Complex,
    Ratio,
    as_real,
    is_exact,
    parts,
    polar,
    quotient,
    ratio,
    rectangular,
    to_float,
    to_inexact,
)
from schemely.data.types import Procedure, Value
from schemely.library.declare import Number, Real, primitive
from schemely.library.numbers.arithmetic import add, multiply, subtract
from schemely.library.operands import Operands, declare_as, number_operand, real_operand
from schemely.runtime.machine import Machine


def _real_or_none(machine: Machine, value: Value) -> Value | None:
    # To MIT, but not to the report, 1+0.i is real.
    if type(value) is Complex and not machine.dialect.follows_report:
        return as_real(value)
    return value if type(value) in REAL_TYPES else None


@primitive("real?")
def is_real(machine: Machine, value: Value) -> bool:
    """Whether the value is a number with no imaginary part."""
    return _real_or_none(machine, value) is not None


@primitive("rational?")
def is_rational(machine: Machine, value: Value) -> bool:
    """Whether the value is a real number, and neither an infinity nor a NaN."""
    real = _real_or_none(machine, value)
    return math.isfinite(real) if type(real) is float else real is not None


@primitive("integer?")
def is_integer(machine: Machine, value: Value) -> bool:
    """Whether the value is a whole number, exact like `2` or inexact like `2.`."""
    real = _real_or_none(machine, value)
    return type(real) is int or (type(real) is float and real.is_integer())


@primitive("exact-rational?")
def is_exact_rational(value: Value) -> bool:
    """Whether the value is an exact integer or fraction."""
    return type(value) is int or type(value) is Ratio


@primitive("exact-positive-integer?")
def is_exact_positive_integer(value: Value) -> bool:
    """Whether the value is an exact integer, 1 or more."""
    return type(value) is int and value > 0


@primitive("exact?")
def is_exact_number(number: Number) -> bool:
    """Whether the number is exact, as integers and fractions are."""
    return is_exact(number)


@primitive("inexact?", blame="exact?")
def is_inexact_number(number: Number) -> bool:
    """Whether the number is inexact, as those written with a point are."""
    return not is_exact(number)


def _has_part(test: Callable[[float], bool], number: Value) -> bool:
    return any(type(part) is float and test(part) for part in parts(number))


@primitive("nan?")
def is_nan(number: Value) -> bool:
    """Whether the number is a NaN, the result of such questions as `(/ 0. 0.)`."""
    return _has_part(math.isnan, number)


@primitive("infinite?")
def is_infinite(number: Value) -> bool:
    """Whether the number is `+inf.0` or `-inf.0`, or has one as a part."""
    return _has_part(math.isinf, number)


@primitive("finite?")
def is_finite(number: Value) -> bool:
    """Whether the number is neither infinite nor a NaN."""
    return not (is_nan(number) or is_infinite(number))


def _signed(number: Value, name: str, again: Callable[[Value], bool]) -> Value:
    if type(number) not in NUMBER_TYPES:
        raise Operands(f"integer-{name}", again, number).refuse(0, wrong_type)
    return real_operand(number, name)


@primitive("positive?")
def is_positive(number: Value) -> bool:
    """Whether the number is greater than zero."""
    return bool(_signed(number, "positive?", is_positive) > 0)


@primitive("negative?")
def is_negative(number: Value) -> bool:
    """Whether the number is less than zero."""
    return bool(_signed(number, "negative?", is_negative) < 0)


@primitive("abs")
def absolute(depth: int, number: Value) -> Value:
    """The number without its sign."""
    return abs(number if type(number) is int else real_operand(number, "abs", "integer-negative?"))


@primitive("copysign")
def copysign(size: Real, sign: Real) -> Value:
    """The number with the size of the first and the sign of the second."""
    return -abs(size) if math.copysign(1, to_float(sign)) < 0 else abs(size)


@primitive("1+")
def successor(depth: int, number: Value) -> Value:
    """The number plus one."""
    if type(number) not in NUMBER_TYPES:
        raise wrong_type(number, "integer-add-1", 0).retrying(lambda new: successor(depth, new))
    return number + 1


@primitive("-1+")
def predecessor(depth: int, number: Value) -> Value:
    """The number minus one."""
    if type(number) not in NUMBER_TYPES:
        error = wrong_type(number, "integer-subtract-1", 0)
        raise error.retrying(lambda new: predecessor(depth, new))
    return number - 1


@primitive("square")
def square(depth: int, number: Value) -> Value:
    """The number times itself."""
    return multiply(depth, number_operand(number, "integer-zero?"), number)


@primitive("cube")
def cube(depth: int, number: Value) -> Value:
    """The number to the third power."""
    return multiply(depth, number, square(depth, number))


def nearest(numerator: int, denominator: int) -> int:
    """The integer nearest to a quotient; of two as near, the even one."""
    whole, rest = divmod(numerator, denominator)
    excess = abs(2 * rest) - abs(denominator)
    return whole + (excess > 0 or (excess == 0 and whole % 2 == 1))


ROUNDINGS: dict[str, Procedure] = {}


def _rounding(name: str, of_float: Callable[[float], int], description: str) -> None:
    def of_ratio(number: Ratio) -> int:
        if name == "round":
            return nearest(number.numerator, number.denominator)
        # Any fraction between the same two integers rounds alike.
        below = number.numerator // number.denominator
        return below + (of_float(0.5) if below >= 0 else of_float(-0.5) + 1)

    def rounded(depth: int, number: Value) -> Value:
        if type(number) is not float:
            number = real_operand(number, name)
        if type(number) is float:
            return math.copysign(of_float(number), number) if math.isfinite(number) else number
        return number if type(number) is int else of_ratio(number)

    def rounded_exactly(depth: int, number: Value) -> Value:
        whole = rounded(depth, real_operand(number, exactly) if type(number) is Complex else number)
        if type(whole) is float and not math.isfinite(whole):
            error = wrong_type(whole, f"flonum-{name}->exact", 0)
            raise error.retrying(lambda new: rounded_exactly(depth, new))
        return int(whole)

    exactly = f"{name}->exact"
    ROUNDINGS[name], ROUNDINGS[exactly] = rounded, rounded_exactly
    declare_as(name, description, rounded)
    declare_as(exactly, f"Like `{name}`, but the result is always exact.", rounded_exactly)


_rounding("floor", math.floor, "The greatest integer that is no greater than the number.")
_rounding("ceiling", math.ceil, "The least integer that is no less than the number.")
_rounding("truncate", math.trunc, "The number without its fractional part.")
_rounding("round", round, "The nearest integer; of two as near, the even one.")


@primitive("exact->inexact", "inexact")
def inexact(depth: int, number: Value) -> Value:
    """The nearest floating-point number."""
    if type(number) in REAL_TYPES:
        return to_float(number)
    return to_inexact(number_operand(number, "integer->flonum"))


@primitive("inexact->exact", "exact")
def exact(depth: int, number: Value) -> Value:
    """The integer or fraction that has the number's value."""
    if type(number) is float:
        if not math.isfinite(number):
            raise wrong_type(number, "flonum-normalize", 0)
        return ratio(*number.as_integer_ratio())
    if type(number) is Complex:
        return rectangular(exact(depth, number.real), exact(depth, number.imag))
    return number_operand(number, "inexact->exact", None)


def _term(number: Value, name: str) -> Value:
    real = real_operand(number_operand(number, name, None), name)
    term = getattr(exact(1, real), name)
    return to_float(term) if type(real) is float else term


@primitive("numerator")
def numerator(number: Value) -> Value:
    """The top of the number, as a fraction in lowest terms."""
    return _term(number, "numerator")


@primitive("denominator")
def denominator(number: Value) -> Value:
    """The bottom of the number, as a fraction in lowest terms."""
    return _term(number, "denominator")


@primitive("rationalize")
def rationalize(machine: Machine, number: Value, tolerance: Value) -> Value:
    """The simplest fraction that differs from the number by no more than the tolerance."""
    middle, radius = (
        real_operand(each, "rationalize", "integer-add") for each in (number, tolerance)
    )
    if not is_finite(radius):
        return 0.0 if is_finite(middle) and is_infinite(radius) else math.nan
    if not is_finite(middle):
        return middle
    size, reach = abs(exact(1, middle)), abs(exact(1, radius))
    simplest = _simplest(machine, size - reach, size + reach) if size > reach else 0
    simplest = subtract(1, simplest) if middle < 0 else simplest
    return simplest if is_exact(middle) and is_exact(radius) else to_float(simplest)


def _simplest(machine: Machine, low: Value, high: Value) -> Value:
    """Follows the continued fractions of two positive bounds until they part."""
    wholes = []
    while type(low) is not int and (whole := low.numerator // low.denominator) + 1 > high:
        machine.poll()
        wholes.append(whole)
        low, high = quotient(1, high - whole), quotient(1, low - whole)
    result = -(-low.numerator // low.denominator)
    for whole in reversed(wholes):
        result = add(1, whole, quotient(1, result))
    return result


@primitive("make-rectangular")
def make_rectangular(real: Real, imaginary: Real) -> Value:
    """The complex number with these real and imaginary parts."""
    return rectangular(real, imaginary)


@primitive("make-polar")
def make_polar(magnitude: Value, angle: Value) -> Value:
    """The complex number with this magnitude, and this angle in radians."""
    return polar(*(real_operand(x, "make-polar", "integer-zero?") for x in (magnitude, angle)))


@primitive("real-part")
def real_part(number: Number) -> Value:
    """The number's real part."""
    return parts(number)[0]


@primitive("imag-part")
def imag_part(number: Number) -> Value:
    """The number's imaginary part."""
    return parts(number)[1]


@primitive("conjugate")
def conjugate(number: Number) -> Value:
    """The number with its imaginary part negated."""
    real, imaginary = parts(number)
    return rectangular(real, -imaginary)
