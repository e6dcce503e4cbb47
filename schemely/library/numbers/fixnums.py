"""Arithmetic on one kind of number only: `fix:` and `int:` for integers, `flo:` for floats."""

import math
import operator
from collections.abc import Callable
from functools import partial
from typing import Any

from schemely.data.errors import SchemeError
from schemely.data.numbers import INVALID, quotient, to_float
from schemely.data.types import Value
from schemely.library.declare import declare_predicate, primitive
from schemely.library.numbers.arithmetic import truncated
from schemely.library.numbers.bits import arithmetic_shift
from schemely.library.numbers.numbers import ROUNDINGS
from schemely.library.numbers.powers import exp, float_power, natural_log
from schemely.library.numbers.trigonometry import FUNCTIONS, atan

_FIXNUM_LIMIT = 1 << 57


@primitive("fix:fixnum?", "fixnum?")
def is_fixnum(value: Value) -> bool:
    """Whether the value is an exact integer that fits in 58 bits."""
    return type(value) is int and -_FIXNUM_LIMIT <= value < _FIXNUM_LIMIT


@primitive("index-fixnum?")
def is_index_fixnum(value: Value) -> bool:
    """Whether the value is a fixnum that is not negative."""
    return is_fixnum(value) and value >= 0


declare_predicate("flo:flonum?", float, "a floating-point number")


def _declare(
    name: str, kind: type, blame: str, operate: Callable[..., Any], arity: int, like: str
) -> None:
    def unary(number: Value) -> Value:
        return operate(number)

    def binary(left: Value, right: Value) -> Value:
        return operate(left, right)

    function = unary if arity == 1 else binary
    function.__annotations__ = dict.fromkeys(("number", "left", "right"), kind)
    operands = "exact integers" if kind is int else "floating-point numbers"
    function.__doc__ = f"Like `{like}`, for {operands} only."
    primitive(name, blame=blame, positional=True)(function)


def _quotient(dividend: int, divisor: int) -> int:
    if not divisor:
        raise SchemeError("Integer division by zero", kind="divide-by-zero")
    return truncated(dividend, divisor)


# Each row: the name after the prefix, its machine primitive, the operation, and its arity.
_Row = tuple[str, str, Callable[..., Any], int]
_SHARED: list[_Row] = [
    ("+", "add", operator.add, 2),
    ("-", "subtract", operator.sub, 2),
    ("*", "multiply", operator.mul, 2),
    ("=", "equal?", operator.eq, 2),
    ("<", "less?", operator.lt, 2),
    (">", "greater?", operator.gt, 2),
    ("<=", "less?", operator.le, 2),
    (">=", "less?", operator.ge, 2),
    ("min", "min", min, 2),
    ("max", "max", max, 2),
    ("zero?", "zero?", operator.not_, 1),
    ("positive?", "positive?", lambda number: number > 0, 1),
    ("negative?", "negative?", lambda number: number < 0, 1),
]
_INTEGER: list[_Row] = [
    ("quotient", "quotient", _quotient, 2),
    ("remainder", "remainder", lambda top, bottom: top - bottom * _quotient(top, bottom), 2),
    ("1+", "add-1", lambda number: number + 1, 1),
    ("-1+", "subtract-1", lambda number: number - 1, 1),
]
_BITWISE: list[_Row] = [
    ("and", "bitwise-and", operator.and_, 2),
    ("or", "bitwise-ior", operator.or_, 2),
    ("xor", "bitwise-xor", operator.xor, 2),
    ("andc", "bitwise-andc2", lambda left, right: left & ~right, 2),
    ("not", "bitwise-not", operator.invert, 1),
    ("lsh", "arithmetic-shift", partial(arithmetic_shift, 1), 2),
    ("gcd", "gcd", math.gcd, 2),
]
_FLOAT: list[_Row] = [
    ("/", "divide", quotient, 2),
    ("abs", "abs", abs, 1),
    ("sqrt", "sqrt", lambda number: INVALID if number < 0 else math.sqrt(number), 1),
    ("log", "log", lambda number: INVALID if number < 0 else natural_log(number), 1),
    ("exp", "exp", partial(exp, 1), 1),
    ("expt", "expt", float_power, 2),
    ("atan", "atan", partial(atan, 1), 1),
    *((name, name, partial(FUNCTIONS[name], 1), 1) for name in ("sin", "cos", "tan")),
    *((name, name, partial(rounded, 1), 1) for name, rounded in ROUNDINGS.items()),
]

for _name, _blame, _operate, _arity in _SHARED + _INTEGER:
    _declare(f"fix:{_name}", int, f"fix:{_name}", _operate, _arity, _name)
    _declare(f"int:{_name}", int, f"integer-{_blame}", _operate, _arity, _name)
for _name, _like, _operate, _arity in _BITWISE:
    _declare(f"fix:{_name}", int, f"fix:{_name}", _operate, _arity, _like)
for _name, _blame, _operate, _arity in _SHARED + _FLOAT:
    _declare(f"flo:{_name}", float, f"flonum-{_blame}", _operate, _arity, _name)
_declare("flo:negate", float, "flonum-negate", operator.neg, 1, "-")
_declare("int:negate", int, "integer-negate", operator.neg, 1, "-")
_declare("int:abs", int, "integer-negative?", abs, 1, "abs")
_declare("int:->flonum", int, "integer->flonum", to_float, 1, "exact->inexact")
