"""Deleting from lists and association lists, by one of the built-in kinds of sameness."""

from collections.abc import Callable

from schemely.data.equality import is_eq, is_equal, is_eqv
from schemely.data.errors import wrong_type
from schemely.data.hashing import equal_key
from schemely.data.lists import without_atom
from schemely.data.types import NIL, Pair, Symbol, Value, cons, list_items, make_list
from schemely.library.declare import primitive
from schemely.library.lists.lists import elements_of
from schemely.library.lists.pairs import BAD_LIST

Sameness = Callable[[Value, Value], bool]


def _entries(alist: Value) -> list[Pair] | None:
    entries = list_items(alist)
    return entries if entries is not None and set(map(type, entries)) <= {Pair} else None


def entries_of(alist: Value, caller: str) -> list[Pair]:
    """The pairs in what must be an association list."""
    entries = _entries(alist)
    if entries is None:
        raise wrong_type(alist, caller)
    return entries


def _relink(items: Value, kept: list[Value]) -> Value:
    """Unlinks from a list all but the `kept` elements, which are in the list's order."""
    head = last = Pair()
    for element in kept:
        while items.car is not element:
            items = items.cdr
        last.cdr = last = items
        items = items.cdr
    last.cdr = NIL
    return head.cdr


def _without(item: Value, items: Value, same: Sameness, caller: str) -> list[Value]:
    return [each for each in elements_of(items, caller) if not same(item, each)]


def _without_key(key: Value, alist: Value, same: Sameness, caller: str) -> list[Value]:
    return [entry for entry in entries_of(alist, caller) if not same(key, entry.car)]


def _declare(
    name: str, survivors: Callable[[Value, Value, Sameness, str], list[Value]], sameness: str
) -> None:
    same = {"eq?": is_eq, "eqv?": is_eqv, "equal?": is_equal}[sameness]
    caller = name.lstrip("%")

    def copying(depth: int, item: Value, items: Value) -> Value:
        if type(item) is int or type(item) is Symbol:
            try:
                return without_atom(item, items, survivors is _without_key)
            except BAD_LIST:
                pass
        return make_list(survivors(item, items, same, caller))

    def in_place(depth: int, item: Value, items: Value) -> Value:
        return _relink(items, survivors(item, items, same, caller + "!"))

    which = "elements that are" if survivors is _without else "pairs whose car is"
    copying.__doc__ = f"A new list, without the {which} `{sameness}` to the item."
    in_place.__doc__ = f"Like `{caller}`, but reuses the list's pairs. Use the result."
    primitive(name)(copying)
    primitive(name + "!")(in_place)


_declare("delq", _without, "eq?")
_declare("delv", _without, "eqv?")
_declare("%delete", _without, "equal?")
_declare("del-assq", _without_key, "eq?")
_declare("del-assv", _without_key, "eqv?")
_declare("del-assoc", _without_key, "equal?")


@primitive("%delete-duplicates")
def delete_duplicates(depth: int, items: Value) -> Value:
    firsts: dict[object, Value] = {}
    for element in elements_of(items, "delete-duplicates"):
        firsts.setdefault(equal_key(element), element)
    return make_list(firsts.values())


@primitive("alist?")
def is_alist(value: Value) -> bool:
    """Whether the value is a list of pairs."""
    return _entries(value) is not None


@primitive("alist-cons")
def alist_cons(depth: int, key: Value, value: Value, alist: Value) -> Value:
    """The association list with a new pair in front."""
    return cons(cons(key, value), alist)


@primitive("alist-copy")
def alist_copy(alist: Value) -> Value:
    """A copy of an association list, and of each pair in it."""
    entries = list_items(alist)
    if entries is None:
        raise wrong_type(alist, "alist-copy")
    return make_list(cons(each.car, each.cdr) if type(each) is Pair else each for each in entries)
