"""Roots, powers, exponentials and logarithms. Results are exact where they can be."""

import cmath
import math
from collections.abc import Callable

from schemely.data.errors import division_by_zero, wrong_type
from schemely.data.numbers import (
    INVALID,
    NUMBER_TYPES,
    Complex,
    Ratio,
    check_bits,
    is_exact,
    parts,
    polar,
    product,
    quotient,
    ratio,
    rectangular,
    to_float,
    to_inexact,
    to_python_complex,
)
from schemely.data.types import DEFAULT, Value
from schemely.library.declare import primitive, under_report
from schemely.library.numbers.arithmetic import add, divide, multiply
from schemely.library.operands import number_operand


def _integer_root(number: int, degree: int) -> int | None:
    """The exact root of a number that is not negative, if it has one."""
    if degree == 2 or number < 2:
        root = math.isqrt(number)
        return root if root * root == number else None
    if degree >= number.bit_length():
        return None
    # Newton's method, from a floating-point guess that is a little too large.
    size = math.log2(number) / degree
    shift = max(0, int(size) - 40)
    root = (int(2 ** (size - shift) * (1 + 1e-6)) + 1) << shift
    while (better := ((degree - 1) * root + number // root ** (degree - 1)) // degree) < root:
        root = better
    return root if root**degree == number else None


def _exact_root(number: Value, degree: int) -> Value | None:
    top, bottom = (_integer_root(term, degree) for term in number.as_integer_ratio())
    return None if top is None or bottom is None else ratio(top, bottom)


@primitive("sqrt")
def sqrt(depth: int, number: Value) -> Value:
    """The square root; exact if the number is the square of an exact one."""
    if type(number) is float and number >= 0:
        return math.sqrt(number)
    if type(number) is int and 0 <= number < 1 << 52:
        root = math.sqrt(number)
        return int(root) if root.is_integer() and int(root) ** 2 == number else root
    if type(number_operand(number, "integer-negative?")) is Complex:
        return _complex_sqrt(number)
    if number < 0:
        return rectangular(0, sqrt(depth, -number))
    if type(number) is float:
        return number
    exact = _exact_root(number, 2)
    return _inexact_sqrt(number) if exact is None else exact


@under_report("sqrt")
def principal_sqrt(depth: int, number: Value) -> Value:
    root = sqrt(depth, number)
    # The report wants a positive real part, or else an imaginary part that is not negative.
    return Complex(root.real, abs(root.imag)) if type(root) is Complex and not root.real else root


def _inexact_sqrt(number: Value) -> float:
    rounded = to_float(number)
    if 1e-300 < rounded < math.inf:
        return math.sqrt(rounded)
    # The root may fit in a float although the number does not.
    top, bottom = number.as_integer_ratio()
    return to_float(ratio(math.isqrt(top * bottom << 128), bottom << 64))


def _complex_sqrt(number: Complex) -> Value:
    size = magnitude(number)
    if is_exact(size):
        real, imag = (sqrt(1, quotient(size + each, 2)) for each in (number.real, -number.real))
        if is_exact(real) and is_exact(imag):
            return rectangular(real, imag if number.imag > 0 else -imag)
    root = cmath.sqrt(to_python_complex(number))
    return Complex(root.real, root.imag)


@primitive("magnitude")
def magnitude(number: Value) -> Value:
    """The number's distance from zero."""
    if type(number_operand(number, "integer-negative?")) is not Complex:
        return abs(number)
    if is_exact(number):
        return sqrt(1, number.real * number.real + number.imag * number.imag)
    return math.hypot(to_float(number.real), to_float(number.imag))


@primitive("angle")
def angle(number: Value) -> Value:
    """The number's direction from zero, in radians between -pi and pi."""
    real, imag = parts(number_operand(number, "integer-negative?"))
    if type(number) is not Complex and is_exact(number) and number >= 0:
        return 0
    return math.atan2(to_float(imag), to_float(real))


def _float_exp(power: float, function: Callable[[float], float] = math.exp) -> float:
    try:
        return function(power)
    except OverflowError:
        return math.inf


@primitive("exp")
def exp(depth: int, number: Value) -> Value:
    """e to the power of the number."""
    real, imag = parts(number_operand(number, "integer-zero?"))
    size = 1 if type(real) is int and real == 0 else _float_exp(to_float(real))
    return polar(size, imag)


def natural_log(number: Value) -> Value:
    if type(number_operand(number, "integer-negative?")) is Complex or number < 0:
        return rectangular(natural_log(magnitude(number)), angle(number))
    if type(number) is int and number == 1:
        return 0
    if not number:
        return -math.inf
    if type(number) is Ratio and not 1e-300 < float(number) < math.inf:
        return math.log(number.numerator) - math.log(number.denominator)
    return math.log(number)


@primitive("log")
def log(depth: int, number: Value, base: Value = DEFAULT) -> Value:
    """The logarithm of the number; the natural one unless a base is given."""
    if base is DEFAULT:
        return natural_log(number)
    return divide(depth, natural_log(number), natural_log(base))


@under_report("log")
def log_of_signed_zero(depth: int, number: Value, base: Value = DEFAULT) -> Value:
    is_minus_zero = type(number) is float and not number and math.copysign(1, number) < 0
    return log(depth, Complex(number, 0.0) if is_minus_zero else number, base)


@primitive("log2")
def log2(number: Value) -> Value:
    """The logarithm of the number to base 2."""
    return log(1, number, 2)


@primitive("log10")
def log10(number: Value) -> Value:
    """The logarithm of the number to base 10."""
    return log(1, number, 10)


@primitive("log1p")
def log1p(number: Value) -> Value:
    """The logarithm of one plus the number, accurate even near zero."""
    if type(number) in (float, Ratio) and to_float(number) > -1:
        return math.log1p(to_float(number))
    return natural_log(add(1, number, 1))


@primitive("expm1")
def expm1(number: Value) -> Value:
    """`(exp number)` less one, accurate even near zero."""
    if type(number) in (float, Ratio):
        return _float_exp(to_float(number), math.expm1)
    return exp(1, number) - 1


@primitive("expt")
def expt(depth: int, base: Value, power: Value) -> Value:
    """The base raised to the power."""
    if type(base) is int is type(power) and 0 <= power < 1000 and base.bit_length() < 1000:
        return base**power
    number_operand(base, "integer-zero?")
    if type(power) not in NUMBER_TYPES:
        is_float = type(base) is float
        raise (
            wrong_type(power, "integer->flonum", 0) if is_float else wrong_type(power, "numerator")
        )
    if not base:
        return _power_of_zero(base, power)
    if type(power) is int:
        return _integer_power(base, power)
    if type(base) is not Complex and type(power) is not Complex:
        if type(power) is Ratio and type(base) is not float and base > 0:
            root = _exact_root(base, power.denominator) if power.numerator == 1 else None
            if root is not None:
                return root
        if not base < 0 or to_float(power).is_integer():
            return float_power(to_float(base), to_float(power))
    return exp(depth, multiply(depth, natural_log(base), power))


def _power_of_zero(zero: Value, power: Value) -> Value:
    if not power:
        return 1 if is_exact(power) else 1.0
    real = parts(power)[0]
    if real <= 0:
        raise division_by_zero("expt", zero, power)
    if type(power) is int:
        return _integer_power(zero, power)
    return abs(parts(zero)[0]) if real > 0 else real


def float_power(base: float, power: float) -> float:
    try:
        return math.pow(base, power)
    except (OverflowError, ValueError):
        if base < 0 and not power.is_integer():
            return INVALID
        return math.copysign(math.inf, base) if power % 2 == 1 else math.inf


def _integer_power(base: Value, power: int) -> Value:
    if power < 0 and type(base) is float and abs(base) >= 1:
        return float_power(base, to_float(power))
    if power < 0:
        return divide(1, _integer_power(base, -power))
    if not is_exact(base):
        return to_inexact(_by_squaring(to_inexact(base), power))
    if base in (0, 1, -1, Complex(0, 1), Complex(0, -1)):
        return _by_squaring(base, power and (power % 4 or 4))
    terms = [abs(term) for part in parts(base) for term in part.as_integer_ratio()]
    # A complex power takes more products, and with fractions each must be reduced, which is slow.
    cost = 1 if type(base) is not Complex else 100 if Ratio in map(type, parts(base)) else 4
    check_bits(min(power, 1 << 64) * math.log2(max(2, *terms)) * cost)
    if type(base) is Complex:
        return _by_squaring(base, power)
    return base**power


def _by_squaring(base: Value, power: int) -> Value:
    """The power, rounded for floats as MIT Scheme does, which `pow` would not."""
    digits = f"{power:b}"
    result = base if power & 1 else 1
    for digit in reversed(digits[:-1]):
        base = product(base, base)
        if digit == "1":
            result = product(result, base)
    return result
