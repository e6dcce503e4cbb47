"""1D tables, and the one 2D table. Both compare keys with `eqv?`."""

from collections.abc import Hashable

from schemely.data.hashing import eqv_key
from schemely.data.types import DEFAULT, FALSE, Opaque, Pair, Value, cons, make_list
from schemely.library.declare import declare_predicate, primitive
from schemely.library.lists.pairs import reverse
from schemely.runtime.machine import Machine


class Table1D(Opaque):
    """Keeps each key with its value, as a pair."""

    def __init__(self) -> None:
        self.entries: dict[Hashable, Pair] = {}

    def type_name(self) -> str:
        return "|1d-table|"


@primitive("make-1d-table")
def make_table() -> Table1D:
    """A new, empty table, meant for a few keys."""
    return Table1D()


declare_predicate("1d-table?", Table1D, "a 1D table")


@primitive("1d-table/put!", blame="|1d-table/put!|")
def put(table: Table1D, key: Value, value: Value) -> None:
    """Stores the value under the key."""
    table.entries[eqv_key(key)] = cons(key, value)


@primitive("1d-table/get", blame="|1d-table/get|")
def get(table: Table1D, key: Value, default: Value) -> Value:
    """The value stored under the key, or else the default."""
    entry = table.entries.get(eqv_key(key))
    return default if entry is None else entry.cdr


@primitive("1d-table/remove!", blame="|1d-table/remove!|")
def remove(table: Table1D, key: Value) -> Value:
    """Removes the key from the table, and returns the value that it had."""
    entry = table.entries.pop(eqv_key(key), None)
    return DEFAULT if entry is None else entry.cdr


@primitive("1d-table/alist", blame="|1d-table/alist|")
def table_alist(table: Table1D) -> Value:
    """A new list of `(key . value)` pairs, one for each key in the table."""
    return make_list(cons(entry.car, entry.cdr) for entry in table.entries.values())


def _rows(machine: Machine) -> Table1D:
    """The 2D table: for each first key, a table by second key."""
    return Table1D()


def _row(machine: Machine, x: Value) -> Table1D:
    row: Table1D = get(machine.state(_rows), x, None) or Table1D()
    return row


@primitive("2d-put!")
def put_2d(machine: Machine, x: Value, y: Value, value: Value) -> None:
    """Stores the value under two keys, in a table that the whole program shares."""
    row = _row(machine, x)
    put(row, y, value)
    put(machine.state(_rows), x, row)


@primitive("2d-get")
def get_2d(machine: Machine, x: Value, y: Value) -> Value:
    """The value that `2d-put!` stored under the two keys, or `#f`."""
    return get(_row(machine, x), y, FALSE)


@primitive("2d-remove!")
def remove_2d(machine: Machine, x: Value, y: Value) -> bool:
    """Removes what is stored under the two keys, and says whether the first key was in use."""
    row = _row(machine, x)
    was_in_use = bool(row.entries)
    remove(row, y)
    return was_in_use


@primitive("2d-get-alist-x")
def alist_x(machine: Machine, x: Value) -> Value:
    """The `(y . value)` pairs stored with this first key."""
    return reverse(1, table_alist(_row(machine, x)))


@primitive("2d-get-alist-y")
def alist_y(machine: Machine, y: Value) -> Value:
    """The `(x . value)` pairs stored with this second key."""
    rows = reversed(machine.state(_rows).entries.values())
    found = ((row.car, get(row.cdr, y, None)) for row in rows)
    return make_list(cons(x, value) for x, value in found if value is not None)
