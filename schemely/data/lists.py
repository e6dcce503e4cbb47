"""The list operations that compiled code calls directly.

Given a bad argument they raise some Python exception, and the primitive of the same name then
reports the error properly. Those that walk a whole list give up on one that may be circular.
"""

from schemely.data.equality import is_equal
from schemely.data.types import (
    FALSE,
    NIL,
    Pair,
    String,
    Symbol,
    Value,
    Vector,
    list_items,
    make_list,
)

# A walk this long stops to check for a cycle. Iterating over a tuple allocates nothing.
_STRIDE = tuple(range(250))


def _require_proper(items: Value) -> list[Value]:
    elements = list_items(items)
    if elements is None:
        raise TypeError
    return elements


def length(items: Value) -> int:
    for count in _STRIDE:
        if items is NIL:
            return count
        items = items.cdr
    return len(_STRIDE) + len(_require_proper(items))


def append_reverse(items: Value, tail: Value) -> Value:
    for _ in _STRIDE:
        if items is NIL:
            return tail
        pair = Pair()
        pair.car = items.car
        pair.cdr = tail
        tail = pair
        items = items.cdr
    return make_list(reversed(_require_proper(items)), tail)


def append(items: Value, tail: Value) -> Value:
    if items is NIL:
        return tail
    head = last = Pair()
    for _ in _STRIDE:
        last.car = items.car
        items = items.cdr
        if items is NIL:
            last.cdr = tail
            return head
        previous = last
        last.cdr = last = Pair()
    previous.cdr = make_list(_require_proper(items), tail)
    return head


def list_tail(items: Value, count: int) -> Value:
    if not 0 <= count < len(_STRIDE):
        return _distant_tail(items, count)
    while count:
        items = items.cdr
        count -= 1
    return items


def _distant_tail(items: Value, count: int) -> Value:
    if count < 0:
        raise IndexError
    landmark, since, stretch = None, 0, 1
    while count:
        if items is landmark:
            count %= since
            landmark = None
            continue
        if since == stretch:
            landmark, since, stretch = items, 0, 2 * stretch
        items = items.cdr
        count -= 1
        since += 1
    return items


def memq(item: Value, items: Value) -> Value:
    """`memq` and `memv` for an item that is the same as another only if identical to it."""
    for _ in _STRIDE:
        if items is NIL:
            return FALSE
        if items.car is item:
            return items
        items = items.cdr
    return search(items, lambda pair: pair.car is item)


def member(item: Value, items: Value) -> Value:
    kind = type(item)
    if kind is Symbol:
        return memq(item, items)
    for _ in _STRIDE:
        if items is NIL:
            return FALSE
        other = items.car
        if type(other) is kind and (other == item if kind is int else is_equal(item, other)):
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
    for _ in _STRIDE:
        if entries is NIL:
            return FALSE
        other = entries.car.car
        if type(other) is kind and (
            other == key
            if kind is int
            else other.chars == key.chars
            if kind is String
            else is_equal(key, other)
        ):
            return entries.car
        entries = entries.cdr
    found = search(entries, lambda pair: is_equal(key, pair.car.car))
    return found if found is FALSE else found.car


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
