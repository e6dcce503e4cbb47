"""`eq?`, `eqv?` and `equal?`."""

import math

from schemely.data.numbers import NUMBER_TYPES, Complex
from schemely.data.types import Bytevector, Pair, String, Symbol, Transparent, Value, Vector

# Data is assumed to be free of cycles for this many steps, which spares most calls the bookkeeping.
_UNWATCHED_STEPS = range(2000)
_RUN = tuple(range(16))


def is_eq(left: Value, right: Value) -> bool:
    return left is right or (type(left) is int and type(right) is int and left == right)


def is_eqv(left: Value, right: Value) -> bool:
    if left is right:
        return True
    kind = type(left)
    if kind is not type(right) or kind not in NUMBER_TYPES:
        return False
    if kind is float:
        same = left == right or (math.isnan(left) and math.isnan(right))
        return bool(same and math.copysign(1, left) == math.copysign(1, right))
    if kind is Complex:
        return is_eqv(left.real, right.real) and is_eqv(left.imag, right.imag)
    return bool(left == right)


def is_equal(left: Value, right: Value) -> bool:
    """Compares structure of any depth, and ends on cycles."""
    if left is right:
        return True
    kind = type(left)
    if kind is not type(right):
        return False
    if kind is String:
        return bool(left.chars == right.chars)
    if kind is not Pair:
        if kind is Symbol or kind is int:
            return bool(left == right)
        has_parts = kind in _STRUCTURES or isinstance(left, Transparent)
        return _structures_equal([(left, right)]) if has_parts else is_eqv(left, right)
    # Most lists compared are short and flat, and need no stack.
    for _ in _UNWATCHED_STEPS:
        first, second = left.car, right.car
        if first is not second:
            kind = type(first)
            if kind is int:
                if first != second or type(second) is not int:
                    return False
            elif kind is Pair or kind is Vector:
                break
            elif not is_equal(first, second):
                return False
        left, right = left.cdr, right.cdr
        if left is right:
            return True
        if type(left) is not Pair or type(right) is not Pair:
            return is_equal(left, right)
    return _structures_equal([(left, right)])


_STRUCTURES = (Vector, Bytevector)


def _structures_equal(waiting: list[tuple[Value, Value]]) -> bool:
    unwatched = len(_UNWATCHED_STEPS)
    assumed: set[tuple[int, int]] = set()
    while waiting:
        left, right = waiting.pop()
        while left is not right:
            kind = type(left)
            if kind is not type(right):
                return False
            if kind is not Pair and kind is not Vector and not isinstance(left, Transparent):
                if not (
                    left.octets == right.octets if kind is Bytevector else is_equal(left, right)
                ):
                    return False
                break
            if unwatched:
                unwatched -= 1
            elif (id(left), id(right)) in assumed:
                break
            else:
                assumed.add((id(left), id(right)))
            if kind is not Pair:
                parts = (
                    (left.elements, right.elements)
                    if kind is Vector
                    else (left.parts(), right.parts())
                )
                if len(parts[0]) != len(parts[1]):
                    return False
                waiting.extend(zip(*parts, strict=True))
                break
            # A board's rows are mostly the same symbols.
            for _ in _RUN:
                if left.car is not right.car or not type(left.cdr) is Pair is type(right.cdr):
                    break
                left, right = left.cdr, right.cdr
            if left.car is right.car:
                left, right = left.cdr, right.cdr
            else:
                waiting.append((left.cdr, right.cdr))
                left, right = left.car, right.car
    return True
