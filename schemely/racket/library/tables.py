"""Racket's hash tables, which may be immutable, and boxes. Both are `equal?` by their contents."""

from collections.abc import Callable, Hashable
from typing import Annotated

from schemely.data.errors import SchemeError
from schemely.data.hashing import OWN_KEYS, equal_key, eqv_key
from schemely.data.numbers import REAL_TYPES
from schemely.data.records import RecordType
from schemely.data.types import (
    FALSE,
    TRUE,
    Char,
    Constant,
    String,
    Symbol,
    Transparent,
    Value,
    cons,
    make_list,
)
from schemely.library.containers.cells import Cell
from schemely.library.containers.hash_tables import HashTable, KeyMaker, clear, delete, store
from schemely.library.declare import ArgumentCheck, constant, primitive
from schemely.library.lists.list_deletion import entries_of

Entries = dict[Hashable, Value]


class Table(HashTable, Transparent):
    """A mutable table. Its entries stay in the order in which they came."""

    __slots__ = ()

    def visiting_order(self) -> list[Hashable]:
        return list(self.contents)

    def parts(self) -> list[Value]:
        def rank(key: Hashable) -> tuple[int, str]:
            return hash(key), repr(key)

        keys = sorted(self.contents, key=rank)
        kind = int(self.key_of is equal_key)
        return [kind, *self.scheme_keys(keys), *map(self.contents.get, keys)]


class Version(Table):
    """An immutable table. Those made from one another share their dicts, which hold the entries of
    the one last used; each of the others knows a neighbour and how it differs from that. So a
    change costs no copy."""

    __slots__ = ("_dicts", "_difference")
    is_read_only = True

    def __init__(self, key_of: KeyMaker, dicts: tuple[Entries, Entries]) -> None:
        self.key_of, self.direct = key_of, OWN_KEYS
        self._dicts = dicts
        # The neighbour, a Python key, and what each dict holds for that key here, if anything.
        self._difference: tuple[Version, Hashable, Value, Value] | None = None

    contents = property(lambda self: self._current()[0])
    originals = property(lambda self: self._current()[1])

    def _current(self) -> tuple[Entries, Entries]:
        steps, version = [], self
        while (difference := version._difference) is not None:
            steps.append((version, *difference))
            version = difference[0]
        for version, neighbour, made, value, key in reversed(steps):
            neighbour._hand_over(version, made, value, key)
        return self._dicts

    def _hand_over(self, heir: "Version", made: Hashable, value: Value, key: Value) -> None:
        contents, originals = self._dicts
        self._difference = heir, made, contents.get(made), originals.get(made)
        for entries, item in ((contents, value), (originals, key)):
            if item is None:
                entries.pop(made, None)
            else:
                entries[made] = item
        heir._difference = None

    def changed(self, key: Value, value: Value) -> "Version":
        """The table with that value for the key, or for None without the key."""
        made, twin = self.key(key), Version(self.key_of, self._current())
        self._hand_over(twin, made, value, None if value is None or made is key else key)
        return twin


def _table_check(kind: type[Table], problem: str) -> ArgumentCheck:
    def error(value: Value) -> SchemeError:
        message = problem if isinstance(value, HashTable) else "A hash table is needed, not"
        return SchemeError(message, value, kind="wrong-type-argument", fields={"datum": value})

    return ArgumentCheck(lambda value: type(value) is kind, error=error)


_Mutable = Annotated[Table, _table_check(Table, "Only a mutable table or set can be changed, not")]
_Immutable = Annotated[Version, _table_check(Version, "Use the procedure ending in ! to change")]


SET = RecordType("set", [Symbol("table")], is_transparent=True)
MUTABLE_PAIR = RecordType("mcons", [Symbol("car"), Symbol("cdr")], is_transparent=True)
constant("%set-type")(lambda machine: SET)
constant("%mpair-type")(lambda machine: MUTABLE_PAIR)


class RacketBox(Cell, Transparent):
    __slots__ = ()

    def parts(self) -> list[Value]:
        return [self.contents]


@primitive("box", "box-immutable", layer="racket")
def make_box(contents: Value) -> RacketBox:
    return RacketBox(contents)


@primitive("box?", layer="racket")
def is_box(value: Value) -> bool:
    return type(value) is RacketBox


@primitive("%make-table")
def make_table(entries: Value, by_identity: Value, is_mutable: Value) -> Table:
    table = Table(eqv_key if by_identity is TRUE else equal_key)
    for entry in entries_of(entries, "make-hash"):
        store(1, table, entry.car, entry.cdr)
    return table if is_mutable is TRUE else Version(table.key_of, (table.contents, table.originals))


@primitive("immutable?", layer="racket")
def is_immutable(value: Value) -> bool:
    return type(value) is Version


@primitive("hash-has-key?", layer="racket")
def has_key(table: HashTable, key: Value) -> bool:
    return table.key(key) in table.contents


@primitive("hash-set!", layer="racket")
def put(table: _Mutable, key: Value, value: Value) -> None:
    store(1, table, key, value)


@primitive("hash-remove!", layer="racket")
def remove(table: _Mutable, key: Value) -> None:
    delete(table, key)


@primitive("hash-clear!", layer="racket")
def remove_all(table: _Mutable) -> None:
    clear(table)


@primitive("hash-set", layer="racket")
def with_entry(table: _Immutable, key: Value, value: Value) -> Table:
    return table.changed(key, value)


@primitive("hash-remove", layer="racket")
def without_entry(table: _Immutable, key: Value) -> Table:
    return table.changed(key, None)


@primitive("hash-clear", layer="racket")
def without_entries(table: _Immutable) -> Table:
    return Version(table.key_of, ({}, {}))


@primitive("hash-copy", layer="racket")
def mutable_copy(table: HashTable) -> Table:
    table = table.ordinary()
    twin = Table(table.key_of)
    twin.contents, twin.originals = table.contents.copy(), table.originals.copy()
    return twin


@primitive("hash-count", layer="racket")
def count(table: HashTable) -> int:
    return len(table.contents)


@primitive("hash->list", layer="racket")
def to_list(table: HashTable, in_order: Value = FALSE) -> Value:
    entries = table.entries() if in_order is FALSE else sorted_entries(table)
    return make_list(cons(*entry) for entry in entries)


def sorted_entries(table: HashTable) -> list[tuple[Value, Value]]:
    """The entries, in the order of the keys where those are all atoms that have one."""
    entries = table.entries()
    if all(type(key) in _ORDERS for key, _ in entries):
        entries.sort(key=lambda entry: _ORDERS[type(entry[0])](entry[0]))
    return entries


_ORDERS: dict[type, Callable[[Value], tuple[int, Value]]] = {
    Constant: lambda key: (0, key.spelling),
    Char: lambda key: (1, key.character),
    **dict.fromkeys(REAL_TYPES, lambda key: (2, key)),
    Symbol: lambda key: (4, key.name),
    String: lambda key: (3, key.chars),
}
