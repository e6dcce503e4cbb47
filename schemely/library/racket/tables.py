"""Racket's hash tables, which may be immutable, and are `equal?` if their entries are."""

from collections.abc import Callable, Hashable
from typing import Annotated

from schemely.data.errors import SchemeError, wrong_type
from schemely.data.hashing import equal_key, eqv_key
from schemely.data.numbers import REAL_TYPES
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
from schemely.library.containers.hash_tables import HashTable, KeyMaker
from schemely.library.declare import Check, primitive
from schemely.library.lists.list_deletion import entries_of


class Table(HashTable, Transparent):
    """Its entries stay in the order in which they came."""

    __slots__ = ("is_mutable",)

    def __init__(self, key_of: KeyMaker, is_mutable: bool) -> None:
        super().__init__(key_of)
        self.is_mutable = is_mutable

    def entries(self) -> list[tuple[Value, Value]]:
        return list(zip(self.scheme_keys([*self.contents]), self.contents.values(), strict=True))

    def parts(self) -> list[Value]:
        def rank(key: Hashable) -> tuple[int, str]:
            return hash(key), repr(key)

        keys = sorted(self.contents, key=rank)
        kind = 2 * self.is_mutable + (self.key_of is equal_key)
        return [kind, *self.scheme_keys(keys), *map(self.contents.get, keys)]

    def key(self, value: Value) -> Hashable:
        return value if type(value) in self.direct else self.key_of(value)

    def store(self, key: Value, value: Value) -> None:
        made = self.key(key)
        self.contents[made] = value
        if made is not key:
            self.originals.setdefault(made, key)

    def remove(self, key: Value) -> None:
        self.contents.pop(made := self.key(key), None)
        self.originals.pop(made, None)

    def copy(self, is_mutable: bool) -> "Table":
        twin = Table(self.key_of, is_mutable)
        twin.contents, twin.originals = self.contents.copy(), self.originals.copy()
        return twin


def _table_check(is_mutable: bool, problem: str) -> Check:
    def error(value: Value) -> SchemeError:
        message = problem if type(value) is Table else "A hash table is needed, not"
        return SchemeError(message, value, kind="wrong-type-argument", fields={"datum": value})

    return Check(lambda value: type(value) is Table and value.is_mutable is is_mutable, error=error)


_Mutable = Annotated[Table, _table_check(True, "Only a table from make-hash can be changed, not")]
_Immutable = Annotated[Table, _table_check(False, "Use hash-set! or hash-remove! to change")]


@primitive("%make-table")
def make_table(entries: Value, by_identity: Value, is_mutable: Value) -> Table:
    table = Table(eqv_key if by_identity is TRUE else equal_key, is_mutable is TRUE)
    for entry in entries_of(entries, "make-hash"):
        table.store(entry.car, entry.cdr)
    return table


@primitive("hash?", layer="racket")
def is_table(value: Value) -> bool:
    return type(value) is Table


@primitive("immutable?", layer="racket")
def is_immutable(value: Value) -> bool:
    return type(value) is Table and not value.is_mutable


@primitive("%table-ref")
def fetch(depth: int, table: Value, key: Value, default: Value) -> Value:
    if type(table) is not Table:
        raise wrong_type(table, "hash-ref", 0)
    return table.contents.get(table.key(key), default)


@primitive("hash-has-key?", layer="racket")
def has_key(table: Table, key: Value) -> bool:
    return table.key(key) in table.contents


@primitive("hash-set!", layer="racket")
def store(table: _Mutable, key: Value, value: Value) -> None:
    table.store(key, value)


@primitive("hash-remove!", layer="racket")
def remove(table: _Mutable, key: Value) -> None:
    table.remove(key)


@primitive("hash-clear!", layer="racket")
def clear(table: _Mutable) -> None:
    table.contents.clear()
    table.originals.clear()


@primitive("hash-set", layer="racket")
def with_entry(table: _Immutable, key: Value, value: Value) -> Table:
    twin = table.copy(is_mutable=False)
    twin.store(key, value)
    return twin


@primitive("hash-remove", layer="racket")
def without_entry(table: _Immutable, key: Value) -> Table:
    twin = table.copy(is_mutable=False)
    twin.remove(key)
    return twin


@primitive("hash-copy", layer="racket")
def mutable_copy(table: Table) -> Table:
    return table.copy(is_mutable=True)


@primitive("hash-count", layer="racket")
def count(table: Table) -> int:
    return len(table.contents)


@primitive("hash->list", layer="racket")
def to_list(table: Table, in_order: Value = FALSE) -> Value:
    entries = table.entries() if in_order is FALSE else sorted_entries(table)
    return make_list(cons(*entry) for entry in entries)


def sorted_entries(table: Table) -> list[tuple[Value, Value]]:
    """In the order of the keys, where those are all atoms that have one."""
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
