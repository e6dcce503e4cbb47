"""Python dictionary keys for Scheme values, and the order of a hash table's entries."""

from collections.abc import Hashable
from functools import cache
from itertools import count
from math import isqrt

from schemely.data.equality import is_equal
from schemely.data.numbers import Complex, Ratio
from schemely.data.types import (
    NIL,
    Bytevector,
    Char,
    Constant,
    Pair,
    String,
    Symbol,
    Transparent,
    Value,
    Vector,
)

# The commonest types whose values serve as their own keys.
OWN_KEYS = frozenset({int, Symbol, Char, Constant})
# How much of a structure is copied into its key. The limit is what makes cycles harmless.
_KEY_STEPS = tuple(range(4000))
_WORD = 0xFFFFFFFF


def eqv_key(value: Value) -> Hashable:
    """A key that equals another just when the values are `eqv?`."""
    kind = type(value)
    if kind is float:
        return float, value.hex()
    if kind is Ratio:
        return Ratio, value.numerator, value.denominator
    if kind is Complex:
        return Complex, eqv_key(value.real), eqv_key(value.imag)
    key: Hashable = value
    return key


def equal_key(value: Value) -> Hashable:
    """A key that equals another just when the values are `equal?`.

    A structure becomes a flat tuple, in prefix order: a pair is its car if that is its own key, and
    otherwise None and then the car's tokens; `()` is `...`; any other end is a tuple.
    """
    kind = type(value)
    if kind is not Pair and kind is not Vector:
        if kind is String:
            return str(value.chars)
        if not isinstance(value, Transparent):
            return bytes(value.octets) if kind is Bytevector else eqv_key(value)
    whole = value
    tokens: list[Hashable] = []
    waiting: list[Value] = []
    for _ in _KEY_STEPS:
        if type(value) is Pair:
            first = value.car
            if type(first) in OWN_KEYS:
                tokens.append(first)
                value = value.cdr
            else:
                tokens.append(None)
                waiting.append(value.cdr)
                value = first
            continue
        if value is NIL:
            tokens.append(...)
        elif type(value) is Vector:
            tokens.append((Vector, len(value.elements)))
            waiting += value.elements[: len(_KEY_STEPS)]
        elif type(value) in OWN_KEYS:
            tokens.append((value,))
        elif isinstance(value, Transparent):
            parts = value.parts()
            tokens.append((Transparent, id(type(value)), len(parts)))
            waiting += parts[: len(_KEY_STEPS)]
        else:
            tokens.append((equal_key(value),))
        if not waiting:
            return tuple(tokens)
        value = waiting.pop()
    return _LargeKey(whole, hash(tuple(tokens)))


class _LargeKey:
    """The key of a large or circular structure: hashed by its beginning, and compared in full."""

    def __init__(self, structure: Value, code: int) -> None:
        self._structure = structure
        self._code = code

    def __hash__(self) -> int:
        return self._code

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _LargeKey) and is_equal(self._structure, other._structure)


def text_hash(text: str) -> int:
    """The 32-bit FNV-1a hash, which MIT Scheme gives strings and symbols."""
    code = 0x811C9DC5
    for octet in text.encode("utf-8", "surrogatepass"):
        code = (code ^ octet) * 0x01000193 & _WORD
    return code


def mit_hash(key: Hashable) -> int | None:
    """The hash that MIT Scheme gives the value with this key, where that is known."""
    if type(key) is int:
        return key & _WORD
    if type(key) is str:
        return text_hash(key)
    if type(key) is Symbol:
        return text_hash(key.name)
    if type(key) is Char:
        return ord(key.character)
    return _list_hash(key) if type(key) is tuple and type(key[0]) is not type else None


def _list_hash(tokens: tuple[Hashable, ...]) -> int | None:
    """A list's hash. A pair's is 31 times its car's, plus its cdr's. Of its atoms, only symbols
    count."""
    code, weight = 0, 1
    outer_weights = []
    for token in tokens:
        if token is None:
            outer_weights.append(weight)
            weight = weight * 31 & _WORD
            continue
        is_end = token is ... or type(token) is tuple
        atom = token[0] if type(token) is tuple else token
        if type(atom) is Symbol:
            code += (weight if is_end else 31 * weight) * text_hash(atom.name)
        elif atom is not ... and type(atom) not in (int, str, Char, Constant):
            return None
        if is_end and outer_weights:
            weight = outer_weights.pop()
    return code & _WORD


def bucket_order(codes: list[int]) -> list[int]:
    """The order in which MIT Scheme visits keys that were added with these hashes, as indexes.

    Its table has a prime number of buckets, and a new key goes to the end of its bucket. When the
    count passes a power of two the table grows, and each key moves to the front of its new bucket.
    """
    order: list[int] = []
    capacity = 4
    while True:
        size = _prime_above(capacity)
        # The key that makes a table grow is added before it does.
        known = codes[: capacity + 1]
        order += range(len(order), len(known))
        order.sort(key=[code % size for code in known].__getitem__)
        if len(codes) <= capacity:
            return order
        order.reverse()
        capacity *= 2


@cache
def _prime_above(number: int) -> int:
    return next(
        candidate
        for candidate in count(number + 1, 2)
        if all(candidate % divisor for divisor in range(3, isqrt(candidate) + 1, 2))
    )
