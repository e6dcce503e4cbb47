"""Making lists, taking them apart and joining them."""

from itertools import repeat

from schemely.compiler.convention import checked_call
from schemely.data import lists
from schemely.data.errors import (
    LARGEST_OBJECT,
    OutOfMemory,
    SchemeError,
    Words,
    check_size,
    wrong_type,
)
from schemely.data.types import (
    DEFAULT,
    FALSE,
    NIL,
    UNSPECIFIC,
    Pair,
    Symbol,
    Value,
    cons,
    make_list,
    split_list,
)
from schemely.library.declare import Index, Number, primitive
from schemely.library.lists.pairs import BAD_LIST
from schemely.library.numbers.arithmetic import add, multiply

# A longer walk first checks for a cycle.
_SHORT = 250
# A pair takes the room of several elements of a vector.
_CELLS_PER_PAIR = 4


def not_a_list(items: Value, caller: str) -> SchemeError:
    """The complaint about an improper list, which names what the list ends in."""
    end = split_list(items)[1]
    return wrong_type(items if type(end) is Pair else end, caller)


def elements_of(items: Value, caller: str) -> list[Value]:
    """The elements of what must be a proper list."""
    elements, end = split_list(items)
    if end is not NIL:
        raise not_a_list(items, caller)
    return elements


def _pairs_in(items: Value, caller: str) -> int:
    """The length of a list that may be dotted, but not circular."""
    try:
        return lists.length(items)
    except BAD_LIST:
        elements, end = split_list(items)
    if type(end) is Pair:
        raise wrong_type(items, caller)
    return len(elements)


def _check_count(count: Value, caller: str) -> None:
    if type(count) is not int or count < 0:
        raise wrong_type(count, caller)


@primitive("%reversed")
def reversed_for(depth: int, items: Value, caller: Value) -> Value:
    try:
        return lists.append_reverse(items, NIL)
    except BAD_LIST:
        raise not_a_list(items, caller.name) from None


@primitive("%rows")
def rows(depth: int, columns: Value, caller: Value, of_tails: Value = None) -> Value:
    """The lists' first elements as one row, their second elements as the next, until one ends.
    Rows `of_tails` hold the pairs that have those elements."""
    tails = split_list(columns)[0]
    done: list[Value] = []
    start = Pair()
    for _ in range(LARGEST_OBJECT // _CELLS_PER_PAIR // (len(tails) + 1)):
        last = start
        rests = []
        for tail in tails:
            if type(tail) is not Pair:
                if tail is NIL:
                    return make_list(done)
                raise wrong_type(tail, caller.name)
            last.cdr = last = Pair()
            last.car = tail if of_tails else tail.car
            rests.append(tail.cdr)
        last.cdr = NIL
        done.append(start.cdr)
        tails = rests
    # Every list is circular.
    raise OutOfMemory


@primitive("%apply-to-cars")
def apply_to_cars(depth: int, procedure: Value, pairs: Value, *more: Value) -> Value:
    arguments = []
    while pairs is not NIL:
        arguments.append(pairs.car.car)
        pairs = pairs.cdr
    return checked_call(depth - 1, procedure, *arguments, *more)


@primitive("make-list")
def make_list_(length: Index, fill: Value = DEFAULT) -> Value:
    """A new list of that length, with `fill` as every element."""
    check_size(length * _CELLS_PER_PAIR)
    return make_list(repeat(fill, length))


@primitive("iota")
def iota(count: Index, start: Number = 0, step: Number = 1) -> Value:
    """A list of `count` numbers, from `start` (or 0) in steps of `step` (or 1)."""
    check_size(count * _CELLS_PER_PAIR)
    if type(start) is int and type(step) is int and step:
        return make_list(range(start, start + count * step, step))
    return make_list(add(1, start, multiply(1, index, step)) for index in range(count))


@primitive("xcons")
def xcons(depth: int, rest: Value, first: Value) -> Value:
    """`cons` with its arguments exchanged."""
    return cons(first, rest)


@primitive("circular-list")
def circular_list(*items: Value) -> Value:
    """A list that repeats the arguments for ever."""
    if not items:
        return NIL
    start = cons(items[0], NIL)
    start.cdr = make_list(items[1:], start)
    return start


@primitive("make-circular-list")
def make_circular_list(length: Index, fill: Value = DEFAULT) -> Value:
    """A ring of `length` pairs, with `fill` as every element."""
    check_size(length * _CELLS_PER_PAIR)
    return circular_list(*repeat(fill, length))


@primitive("list-copy")
def list_copy(depth: int, items: Value) -> Value:
    """A new list of the same elements."""
    return _copy(items, "list-copy")


def _copy(items: Value, caller: str) -> Value:
    try:
        return NIL if items is NIL else lists.append(items, NIL)
    except BAD_LIST:
        _pairs_in(items, caller)
        return make_list(*split_list(items))


@primitive("tree-copy")
def tree_copy(depth: int, tree: Value) -> Value:
    """A copy of a list, and of every list inside it."""
    root = cons(tree, NIL)
    # Each entry is a new pair whose car is still the original, and how deep it lies.
    waiting = [(root, 0)] if type(tree) is Pair else []
    path: dict[Pair, None] = {}
    size = 0
    while waiting:
        parent, level = waiting.pop()
        original = parent.car
        while len(path) > level:
            path.popitem()
        if original in path:
            raise wrong_type(tree, "tree-copy")
        path[original] = None
        parent.car = pair = _copy(original, "tree-copy")
        while type(pair) is Pair:
            if type(pair.car) is Pair:
                waiting.append((pair, level + 1))
            pair = pair.cdr
            size += _CELLS_PER_PAIR
        check_size(size)
    return root.car


@primitive("proper-list?")
def is_proper(value: Value) -> bool:
    """Whether the value is a list that ends in the empty list."""
    return split_list(value)[1] is NIL


@primitive("circular-list?")
def is_circular(value: Value) -> bool:
    """Whether the value is a list that never ends."""
    return type(split_list(value)[1]) is Pair


@primitive("dotted-list?")
def is_dotted(value: Value) -> bool:
    """Whether following the value's cdrs ends in something other than the empty list."""
    end = split_list(value)[1]
    return end is not NIL and type(end) is not Pair


@primitive("not-pair?")
def is_not_pair(value: Value) -> bool:
    """Whether the value is anything but a pair."""
    return type(value) is not Pair


@primitive("null-list?")
def is_null_list(items: Value, caller: Value = FALSE) -> bool:
    """Like `null?`, but anything other than a pair or the empty list is an error."""
    if items is NIL or type(items) is Pair:
        return items is NIL
    if type(caller) is Symbol:
        raise wrong_type(items, caller.name)
    error = wrong_type(items, "null-list?")
    error.irritants = (items, Words("is not the correct type."))
    raise error


@primitive("length+")
def length_plus(items: Value) -> Value:
    """The length of a list, or `#f` if it is circular."""
    return FALSE if is_circular(items) else len(elements_of(items, "length+"))


@primitive("car+cdr")
def car_and_cdr(pair: Value) -> tuple[Value, Value]:
    """Both parts of a pair, as two values."""
    if type(pair) is not Pair:
        raise wrong_type(pair, "car", 0)
    return pair.car, pair.cdr


@primitive("take", "list-head")
def take(depth: int, items: Value, count: Value) -> Value:
    """A new list of the first `count` elements."""
    _check_count(count, "take")
    if count > _SHORT and is_circular(items):
        check_size(count * _CELLS_PER_PAIR)
    head = last = Pair()
    try:
        for _ in range(count):
            last.cdr = last = Pair()
            last.car = items.car
            items = items.cdr
    except AttributeError:
        raise wrong_type(items, "car", 0) from None
    last.cdr = NIL
    return head.cdr


@primitive("drop")
def drop(depth: int, items: Value, count: Value) -> Value:
    """The list without its first `count` elements."""
    _check_count(count, "drop")
    try:
        return lists.TAILS[count](items)
    except BAD_LIST:
        raise wrong_type(split_list(items)[1], "cdr", 0) from None


@primitive("sublist")
def sublist(items: Value, start: Index, end: Index) -> Value:
    """A new list of the elements from index `start` up to, but not including, `end`."""
    return take(1, drop(1, items, start), end - start)


@primitive("list-set!")
def list_set(depth: int, items: Value, index: Value, value: Value) -> Value:
    """Replaces the element of a list at `index`, counting from 0."""
    pair = drop(depth, items, index)
    if type(pair) is not Pair:
        raise wrong_type(pair, "set-car!", 0).retrying(lambda new: list_set(1, new, 0, value))
    pair.car = value
    return UNSPECIFIC


@primitive("take!")
def take_in_place(items: Value, count: Index) -> Value:
    """Cuts the list short after `count` elements, and returns it."""
    if count == 0:
        return NIL
    pair = drop(1, items, count - 1)
    if type(pair) is not Pair:
        raise wrong_type(pair, "set-cdr!", 0)
    pair.cdr = NIL
    return items


def _length_without(items: Value, count: Value, caller: str) -> int:
    return _pairs_in(drop(1, items, count), caller)


@primitive("take-right")
def take_right(items: Value, count: Value) -> Value:
    """The last `count` elements of a list."""
    return drop(1, items, _length_without(items, count, "take-right"))


@primitive("drop-right")
def drop_right(items: Value, count: Value) -> Value:
    """A new list of all but the last `count` elements."""
    return take(1, items, _length_without(items, count, "drop-right"))


@primitive("drop-right!")
def drop_right_in_place(items: Value, count: Value) -> Value:
    """Cuts the last `count` elements off a list, and returns it."""
    return take_in_place(items, _length_without(items, count, "drop-right!"))


@primitive("split-at")
def split_at(items: Value, count: Index) -> tuple[Value, Value]:
    """Two values: the first `count` elements, and the rest."""
    return take(1, items, count), drop(1, items, count)


@primitive("split-at!")
def split_at_in_place(items: Value, count: Index) -> tuple[Value, Value]:
    """Like `split-at`, but cuts the list in two."""
    rest = drop(1, items, count)
    return take_in_place(items, count), rest


@primitive("last-pair")
def last_pair(depth: int, items: Value) -> Value:
    """The last pair of a list that is not empty."""
    if type(items) is not Pair:
        raise wrong_type(items, "last-pair")
    return lists.TAILS[_pairs_in(items, "last-pair") - 1](items)


@primitive("last")
def last(depth: int, items: Value) -> Value:
    """The last element of a list that is not empty."""
    return last_pair(depth, items).car


@primitive("except-last-pair")
def except_last_pair(items: Pair) -> Value:
    """A new list of all but the last element."""
    return take(1, items, _pairs_in(items.cdr, "except-last-pair"))


@primitive("except-last-pair!")
def except_last_pair_in_place(items: Pair) -> Value:
    """Cuts the last element off a list, and returns the list."""
    return take_in_place(items, _length_without(items, 1, "except-last-pair!"))


@primitive("append!")
def append_in_place(depth: int, *parts: Value) -> Value:
    """Like `append`, but joins the lists by changing their last pairs."""
    result = parts[-1] if parts else NIL
    for part in parts[-2::-1]:
        if part is not NIL:
            if type(part) is not Pair:
                raise wrong_type(part, "append!")
            last_pair(depth, part).cdr = result
            result = part
    return result


@primitive("append-reverse!")
def append_reverse_in_place(depth: int, items: Value, tail: Value) -> Value:
    """Like `append-reverse`, but reuses the list's pairs."""
    # Checking first leaves a bad list as it was.
    try:
        lists.length(items)
    except BAD_LIST:
        raise not_a_list(items, "append-reverse!") from None
    while items is not NIL:
        rest = items.cdr
        items.cdr = tail
        tail = items
        items = rest
    return tail


@primitive("reverse!")
def reverse_in_place(depth: int, items: Value) -> Value:
    """Like `reverse`, but reuses the list's pairs. Use the result, not the old list."""
    return append_reverse_in_place(depth, items, NIL)
