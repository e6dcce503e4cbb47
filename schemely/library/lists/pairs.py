"""Pairs, and the basic list procedures."""

from collections.abc import Callable
from itertools import product

from schemely.compiler.convention import checked_call
from schemely.data import lists
from schemely.data.equality import is_eq, is_eqv
from schemely.data.errors import ORDINALS, wrong_type
from schemely.data.types import (
    FALSE,
    NIL,
    TRUE,
    Pair,
    Symbol,
    Value,
    make_list,
    split_list,
)
from schemely.library.declare import Index, primitive
from schemely.runtime.machine import Machine


@primitive("cons")
def cons_(depth: int, first: Value, rest: Value) -> Pair:
    """A new pair. With a list as `rest`, that list with `first` in front."""
    pair = Pair()
    pair.car = first
    pair.cdr = rest
    return pair


@primitive("car")
def car(depth: int, pair: Value) -> Value:
    """The first part of a pair: a list's first element."""
    if type(pair) is not Pair:
        raise wrong_type(pair, "car", 0).retrying(lambda new: car(depth, new))
    return pair.car


@primitive("cdr")
def cdr(depth: int, pair: Value) -> Value:
    """The second part of a pair: a list without its first element."""
    if type(pair) is not Pair:
        raise wrong_type(pair, "cdr", 0).retrying(lambda new: cdr(depth, new))
    return pair.cdr


@primitive("set-car!", positional=True)
def set_car(pair: Pair, value: Value) -> None:
    """Replaces the first part of a pair."""
    pair.car = value


@primitive("set-cdr!", positional=True)
def set_cdr(pair: Pair, value: Value) -> None:
    """Replaces the second part of a pair."""
    pair.cdr = value


def _selector(name: str, steps: list[str], description: str) -> None:
    def select(depth: int, pair: Value) -> Value:
        for step in steps:
            if type(pair) is not Pair:
                raise wrong_type(pair, f"safe-{step}")
            pair = pair.car if step == "car" else pair.cdr
        return pair

    select.__doc__ = description
    primitive(name)(select)


for _path in (path for length in (2, 3, 4) for path in product("ad", repeat=length)):
    _steps = [f"c{letter}r" for letter in _path]
    _selector(f"c{''.join(_path)}r", _steps[::-1], f"The {' of the '.join(_steps)} of a pair.")
for _index, _name in enumerate(ORDINALS):
    _selector(_name, ["cdr"] * _index + ["car"], f"The {_name} element of a list.")


@primitive("pair?")
def is_pair(depth: int, value: Value) -> Value:
    """Whether the value is a pair."""
    return TRUE if type(value) is Pair else FALSE


@primitive("null?")
def is_null(depth: int, value: Value) -> Value:
    """Whether the value is the empty list."""
    return TRUE if value is NIL else FALSE


@primitive("list?")
def is_list(depth: int, value: Value) -> Value:
    """Whether the value is a proper list: one that ends in the empty list."""
    if type(value) is not Pair:
        return TRUE if value is NIL else FALSE
    try:
        lists.length(value)
    except BAD_LIST:
        return FALSE
    return TRUE


# What the functions of `data.lists` raise.
BAD_LIST = (AttributeError, TypeError)


@primitive("list")
def list_(depth: int, *items: Value) -> Value:
    """A new list of the arguments."""
    return make_list(items)


@primitive("cons*")
def cons_star(depth: int, first: Value, *rest: Value) -> Value:
    """Like `list`, but the last argument is the tail."""
    return make_list((first, *rest[:-1]), rest[-1]) if rest else first


@primitive("length")
def length(depth: int, items: Value) -> int:
    """The number of elements in a list."""
    try:
        return lists.length(items)
    except BAD_LIST:
        raise wrong_type(items, "length") from None


@primitive("append")
def append(depth: int, *parts: Value) -> Value:
    """The lists joined into one. The last is shared, not copied, and may be any value."""
    result = parts[-1] if parts else NIL
    for part in parts[-2::-1]:
        if part is not NIL:
            try:
                result = lists.append(part, result)
            except BAD_LIST:
                ends = (split_list(each)[1] for each in parts)
                raise wrong_type(next(end for end in ends if end is not NIL), "append") from None
    return result


@primitive("append-reverse")
def append_reverse(depth: int, items: Value, tail: Value) -> Value:
    """The elements of a list in reverse, followed by `tail`."""
    try:
        return lists.append_reverse(items, tail)
    except BAD_LIST:
        raise wrong_type(split_list(items)[1], "append-reverse") from None


@primitive("reverse")
def reverse(depth: int, items: Value) -> Value:
    """A new list of the elements in reverse."""
    return append_reverse(depth, items, NIL)


@primitive("list-tail", blame="drop")
def list_tail(items: Value, count: Index) -> Value:
    """The list without its first `count` elements."""
    try:
        return lists.TAILS[count](items)
    except BAD_LIST:
        raise wrong_type(split_list(items)[1], "cdr", 0) from None


@primitive("list-ref", blame="drop")
def list_ref(items: Value, index: Index) -> Value:
    """The element of a list at `index`, counting from 0."""
    return car(1, list_tail(items, index))


def _from_bad_entry(entries: Value) -> Value:
    """The rest of an association list, from the first place where it is not one."""
    for entry in split_list(entries)[0]:
        if type(entry) is not Pair:
            break
        entries = entries.cdr
    return entries


def _search(name: str, same: Callable[[Value, Value], bool], sameness: str) -> None:
    def find_tail(depth: int, item: Value, items: Value) -> Value:
        try:
            return lists.search(items, lambda pair: same(item, pair.car))
        except BAD_LIST:
            raise wrong_type(split_list(items)[1], f"mem{name}") from None

    def find_entry(depth: int, key: Value, entries: Value) -> Value:
        try:
            found = lists.search(entries, lambda pair: same(key, pair.car.car))
        except BAD_LIST:
            raise wrong_type(_from_bad_entry(entries), f"ass{name}") from None
        return found if found is FALSE else found.car

    find_tail.__doc__ = (
        f"The list from its first element that is `{sameness}` to the item, or `#f`."
    )
    find_entry.__doc__ = (
        f"The first pair in the list whose car is `{sameness}` to the key, or `#f`."
    )
    primitive(f"mem{name}")(find_tail)
    primitive(f"ass{name}")(find_entry)


_search("q", is_eq, "eq?")
_search("v", is_eqv, "eqv?")


@primitive("member")
def member(depth: int, machine: Machine, item: Value, items: Value, same: Value = None) -> Value:
    """The list from its first element that is `equal?` to the item (or the `same`), or `#f`."""
    if same is not None:
        return checked_call(depth, machine.library.lookup(Symbol("member-by")), item, items, same)
    try:
        return lists.member(item, items)
    except BAD_LIST:
        raise wrong_type(split_list(items)[1], "member") from None


@primitive("assoc")
def assoc(depth: int, machine: Machine, key: Value, entries: Value, same: Value = None) -> Value:
    """The first pair in the list whose car is `equal?` to the key (or the `same`), or `#f`."""
    if same is not None:
        return checked_call(depth, machine.library.lookup(Symbol("assoc-by")), key, entries, same)
    try:
        return lists.assoc(key, entries)
    except BAD_LIST:
        raise wrong_type(_from_bad_entry(entries), "assoc") from None
