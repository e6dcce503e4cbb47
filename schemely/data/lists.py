"""The list operations that compiled code calls directly.

Given a bad argument they raise some Python exception, and the primitive of the same name then
reports the error properly. Those that walk a whole list give up on one that may be circular.
"""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import repeat
from typing import Any

from schemely.data.equality import is_equal
from schemely.data.types import FALSE, NIL, Pair, String, Symbol, Value, Vector

# A walk this long stops to check for a cycle. Iterating over a tuple allocates nothing.
_STRIDE = tuple(range(250))
_LONGEST_STEP = 64


def length(items: Value) -> int:
    for count in _STRIDE:
        if items is NIL:
            return count
        items = items.cdr
    # Brent's method: a cycle comes back to the landmark once the stretch is long enough.
    passed = len(_STRIDE)
    while True:
        landmark = items
        for count in range(passed, 2 * passed):
            if items is NIL:
                return count
            items = items.cdr
            if items is landmark:
                raise TypeError
        passed *= 2


def append_reverse(items: Value, tail: Value, steps: Iterable[Any] = _STRIDE) -> Value:
    for _ in steps:
        if items is NIL:
            return tail
        pair = Pair()
        pair.car = items.car
        pair.cdr = tail
        tail = pair
        items = items.cdr
    return append_reverse(items, tail, repeat(None, length(items) + 1))


def append(items: Value, tail: Value, steps: Iterable[Any] = _STRIDE) -> Value:
    """A copy of `items`, which is not empty, that ends in the tail."""
    head = last = Pair()
    last.car = items.car
    items = items.cdr
    if items is not NIL:
        for _ in steps:
            last.cdr = last = Pair()
            last.car = items.car
            items = items.cdr
            if items is NIL:
                break
        else:
            tail = append(items, tail, repeat(None, length(items)))
    last.cdr = tail
    return head


class _Tails(dict[int, Callable[[Value], Value]]):
    """For each count, what gives a list without that many elements."""

    def __missing__(self, count: int) -> Callable[[Value], Value]:
        if not 0 <= count <= _LONGEST_STEP:
            return partial(_distant_tail, count)
        # Written out, the steps are several times as fast as in a loop.
        return self.setdefault(count, eval("lambda items: items" + ".cdr" * count))


TAILS = _Tails()


def _distant_tail(count: int, items: Value) -> Value:
    if count < 0:
        raise IndexError
    step, (steps, rest) = TAILS[_LONGEST_STEP], divmod(count, _LONGEST_STEP)
    landmark, since, stretch = None, 0, 1
    while steps:
        if items is landmark:
            steps %= since
            landmark = None
            continue
        if since == stretch:
            landmark, since, stretch = items, 0, 2 * stretch
        items = step(items)
        steps -= 1
        since += 1
    return TAILS[rest](items)


def memq(item: Value, items: Value) -> Value:
    """`memq` and `memv` for an item that is the same as another only if identical to it."""
    for _ in _STRIDE:
        if items is NIL:
            return FALSE
        if items.car is item:
            return items
        items = items.cdr
    return search(items, lambda pair: pair.car is item)


def _plain_first(pair: Pair) -> Value | None:
    """A first element that `==` can compare. It tells most unequal lists apart without a call."""
    return pair.car if type(pair.car) in (int, Symbol) else None


def member(item: Value, items: Value) -> Value:
    kind = type(item)
    if kind is Symbol:
        return memq(item, items)
    if kind is int:
        for _ in _STRIDE:
            if items is NIL:
                return FALSE
            if items.car == item and type(items.car) is int:
                return items
            items = items.cdr
    first = _plain_first(item) if kind is Pair else None
    for _ in _STRIDE:
        if items is NIL:
            return FALSE
        other = items.car
        if type(other) is kind and (
            other.chars == item.chars
            if kind is String
            else (first is None or first == other.car) and is_equal(item, other)
        ):
            return items
        items = items.cdr
    return search(items, lambda pair: is_equal(item, pair.car))


def assq(key: Value, entries: Value) -> Value:
    """`assq` and `assv` for a key that is the same as another only if identical to it."""
    for _ in _STRIDE:
        if entries is NIL:
            return FALSE
        if entries.car.car is key:
            return entries.car
        entries = entries.cdr
    found = search(entries, lambda pair: pair.car.car is key)
    return found if found is FALSE else found.car


def assoc(key: Value, entries: Value) -> Value:
    kind = type(key)
    if kind is Symbol:
        return assq(key, entries)
    if kind is int:
        for _ in _STRIDE:
            if entries is NIL:
                return FALSE
            if entries.car.car == key and type(entries.car.car) is int:
                return entries.car
            entries = entries.cdr
    first = _plain_first(key) if kind is Pair else None
    for _ in _STRIDE:
        if entries is NIL:
            return FALSE
        other = entries.car.car
        if type(other) is kind and (
            other.chars == key.chars
            if kind is String
            else (first is None or first == other.car) and is_equal(key, other)
        ):
            return entries.car
        entries = entries.cdr
    found = search(entries, lambda pair: is_equal(key, pair.car.car))
    return found if found is FALSE else found.car


def without_atom(atom: Value, items: Value, by_car: bool, steps: Iterable[Any] = _STRIDE) -> Value:
    """A copy of a list, less the elements that are an integer or a symbol, or whose car is."""
    head = last = Pair()
    for _ in steps:
        if items is NIL:
            last.cdr = NIL
            return head.cdr
        key = items.car.car if by_car else items.car
        if key != atom or type(key) is not type(atom):
            last.cdr = last = Pair()
            last.car = items.car
        items = items.cdr
    last.cdr = without_atom(atom, items, by_car, repeat(None, length(items) + 1))
    return head.cdr


def search(items: Value, matches: Value) -> Value:
    """The first pair of a long list that `matches`."""
    slow = items
    while items is not NIL:
        for _ in range(2):
            if items is NIL:
                return FALSE
            if matches(items):
                return items
            items = items.cdr
        slow = slow.cdr
        if slow is items:
            raise TypeError
    return FALSE


def unify_false(datum: Value) -> Value:
    """The datum with `()` for each `#f`. Its pairs and vectors are changed in place."""
    waiting, seen = [datum], set()
    while waiting:
        item = waiting.pop()
        if type(item) in (Pair, Vector) and item not in seen:
            seen.add(item)
            if type(item) is Pair:
                item.car, item.cdr = parts = [_unified(item.car), _unified(item.cdr)]
            else:
                item.elements[:] = parts = list(map(_unified, item.elements))
            waiting += parts
    return _unified(datum)


def _unified(value: Value) -> Value:
    return NIL if value is FALSE else value
