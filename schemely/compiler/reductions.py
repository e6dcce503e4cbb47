"""What `(apply + items)` and its like give, without spreading the list into arguments.

Each takes a short, proper list of the usual values, and gives None for any other.
"""

from schemely.data.lists import append
from schemely.data.numbers import Ratio
from schemely.data.types import NIL, Pair, Value

_SHORT_LIST = tuple(range(1000))


def sum_of(items: Value) -> Value | None:
    """The sum, if all are exact: only those can be added in any order."""
    total = 0
    for _ in _SHORT_LIST:
        if type(items) is not Pair:
            return total if items is NIL else None
        number = items.car
        if type(number) is not int and type(number) is not Ratio:
            break
        total += number
        items = items.cdr
    return None


def extreme_of(items: Value, is_greatest: bool) -> Value | None:
    best = None
    for _ in _SHORT_LIST:
        if type(items) is not Pair:
            return best if items is NIL else None
        number = items.car
        if type(number) is not int:
            break
        if best is None or (number > best if is_greatest else number < best):
            best = number
        items = items.cdr
    return None


def flattened(lists: Value) -> Value | None:
    parts: list[Value] = []
    for _ in _SHORT_LIST:
        if type(lists) is not Pair:
            break
        part, lists = lists.car, lists.cdr
        if lists is NIL:
            while parts:
                part = append(parts.pop(), part)
            return part
        if part is not NIL:
            parts.append(part)
    return None
