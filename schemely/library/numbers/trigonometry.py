"""Sines, cosines, tangents and their inverses, in radians."""

import cmath
import math
from collections.abc import Callable

from schemely.data.numbers import INVALID, Complex, rectangular, to_float, to_python_complex
from schemely.data.types import DEFAULT, Procedure, Value
from schemely.library.declare import primitive
from schemely.library.operands import declare_as, number_operand, real_operand


def _function(name: str, blame: str, exact_point: tuple[int, int]) -> Procedure:
    """The primitive. `exact_point` is its one exact argument with an exact result, and that
    result."""
    of_float, of_complex = getattr(math, name), getattr(cmath, name)
    has_branch_cut = name in ("asin", "acos")

    def evaluate(depth: int, number: Value) -> Value:
        if type(number) is int and number == exact_point[0]:
            return exact_point[1]
        if type(number_operand(number, blame)) is Complex:
            result = _of_complex(of_complex, to_python_complex(number))
            is_imaginary = type(number.real) is int and number.real == 0
            return rectangular(result.real or 0, result.imag or 0) if is_imaginary else result
        real = to_float(number)
        if has_branch_cut and abs(real) > 1:
            result = _of_complex(of_complex, complex(real, math.copysign(0, -real)))
            return Complex(result.real or 0, result.imag)
        return INVALID if math.isinf(real) and name != "atan" else of_float(real)

    return evaluate


def _of_complex(function: Callable[[complex], complex], number: complex) -> Complex:
    try:
        result = function(number)
    except (OverflowError, ValueError):
        if function is cmath.atan:
            return Complex(0, math.copysign(math.inf, number.imag))
        return Complex(math.nan, math.nan)
    return Complex(result.real, result.imag)


FUNCTIONS: dict[str, Procedure] = {}
for _name, _blame, _exact_point, _description in (
    ("sin", "integer-zero?", (0, 0), "The sine of an angle in radians."),
    ("cos", "integer-zero?", (0, 1), "The cosine of an angle in radians."),
    ("tan", "integer-zero?", (0, 0), "The tangent of an angle in radians."),
    ("asin", "integer-less?", (0, 0), "The angle whose sine is the number."),
    ("acos", "integer-less?", (1, 0), "The angle whose cosine is the number."),
):
    FUNCTIONS[_name] = _function(_name, _blame, _exact_point)
    declare_as(_name, _description, FUNCTIONS[_name])

_arctangent = _function("atan", "integer-zero?", (0, 0))


@primitive("atan")
def atan(depth: int, y: Value, x: Value = DEFAULT) -> Value:
    """The angle whose tangent is y. Given x too, the direction of the point (x, y)."""
    if x is DEFAULT:
        return _arctangent(depth, y)
    y, x = (real_operand(each, "atan", "integer-zero?") for each in (y, x))
    if type(y) is int and y == 0 and type(x) is not float and x >= 0:
        return 0
    return math.atan2(to_float(y), to_float(x))
