"""Copies data between two interpreters, so that each sees the other's sharing, cycles and changes.

An object that crosses gets a twin on the other side. When either crosses again, it arrives as the
other, with whatever has been changed in it meanwhile.
"""

from collections.abc import Callable, Collection, Sequence
from operator import is_
from typing import Any, NamedTuple, NoReturn

from schemely.data.conditions import CONDITION_TYPES, Condition
from schemely.data.errors import LimitExceeded, SchemeError, Words
from schemely.data.hashing import eqv_key
from schemely.data.numbers import NUMBER_TYPES
from schemely.data.types import (
    FALSE,
    Bytevector,
    Char,
    Constant,
    Pair,
    String,
    Symbol,
    Value,
    Values,
    Vector,
    make_list,
)
from schemely.library.containers.cells import Cell, WeakPair
from schemely.library.containers.hash_tables import HashTable, store
from schemely.library.containers.property_tables import Table1D
from schemely.library.text.character_sets import CharSet
from schemely.runtime.environment import Environment

# The most that crosses at once, in pairs, elements and characters.
LARGEST_DATUM = 200_000
_LARGEST_INTEGER = 1 << LARGEST_DATUM
# While no more objects than this have crossed, a change to any of them shows at the next call.
# After that, a change shows when the object next crosses.
_MOST_WATCHED = 500

_UNCHANGING = frozenset({*NUMBER_TYPES, Symbol, Char, Constant, CharSet, Words, str, bytes})
PLAIN = frozenset({Pair, Vector, String, Bytevector, Values})


class CrossedError(SchemeError):
    """The twin of an error from the other side."""


class GlobalVariable(NamedTuple):
    """A top-level variable, which can have a twin as an object can."""

    environment: Environment
    name: Symbol


class _Container(NamedTuple):
    """How to take an object apart, put parts into it, and make an empty one like it."""

    parts: Callable[[Any], Sequence[Any]]
    fill: Callable[[Any, Sequence[Any]], None]
    blank: Callable[[Any], Value] = lambda item: object.__new__(type(item))


def _fields(*names: str) -> _Container:
    def fill(item: Value, parts: Sequence[Value]) -> None:
        for name, part in zip(names, parts, strict=True):
            setattr(item, name, part)

    return _Container(lambda item: [getattr(item, name) for name in names], fill)


def _sequence(name: str, make: Callable[[Any], Any]) -> _Container:
    return _Container(
        lambda item: tuple(getattr(item, name)),
        lambda item, parts: setattr(item, name, make(parts)),
    )


def _fill_table(table: HashTable, parts: Sequence[Value]) -> None:
    table.contents, table.originals = {}, {}
    count = len(parts) // 2
    for key, value in zip(parts[:count], parts[count:], strict=True):
        store(1, table, key, value)


def _fill_1d_table(table: Table1D, entries: Sequence[Pair]) -> None:
    table.entries = {eqv_key(entry.car): entry for entry in entries}


def _condition_parts(condition: Condition) -> list[Value]:
    error = condition.error
    raised = error.payload if error.kind == "r7rs-tunnel" else FALSE
    return [raised, *condition.fields.values(), *error.irritants]


def _fill_condition(condition: Condition, parts: Sequence[Value]) -> None:
    error, fields = condition.error, condition.fields
    error.payload = parts[0] if error.kind == "r7rs-tunnel" else condition
    fields.update(zip(list(fields), parts[1:], strict=False))
    error.irritants = tuple(parts[1 + len(fields) :])


def _blank_condition(condition: Condition) -> Condition:
    """A condition to fill in, with no restarts: they would lead back to its home."""
    error = CrossedError(condition.error.message, kind=condition.error.kind)
    error.fields = dict.fromkeys(condition.fields)
    return Condition(CONDITION_TYPES[error.kind], error.fields, error)


_CONTAINERS: dict[type, _Container] = {
    Pair: _fields("car", "cdr"),
    String: _fields("chars")._replace(blank=lambda _: String("")),
    Cell: _fields("contents"),
    WeakPair: _fields("first", "rest"),
    Vector: _sequence("elements", list),
    Bytevector: _sequence("octets", bytearray),
    Values: _sequence("values", tuple),
    Condition: _Container(_condition_parts, _fill_condition, _blank_condition),
    Table1D: _Container(lambda table: [*table.entries.values()], _fill_1d_table),
    HashTable: _Container(
        lambda table: [*table.scheme_keys(list(table.contents)), *table.contents.values()],
        _fill_table,
        lambda table: HashTable(table.key_of),
    ),
    GlobalVariable: _Container(
        lambda variable: [variable.environment.peek(variable.name)],
        lambda variable, parts: variable.environment.define(variable.name, parts[0]),
    ),
}
# These are filled last, since their keys must be whole.
_TABLES = (HashTable, Table1D)


def _has_own_keys(item: Value) -> bool:
    """A table that compares keys with a program's own procedures is of use only to that program."""
    return type(item) is HashTable and hasattr(item.key_of, "procedures")


def _same(parts: Sequence[Value], others: Sequence[Value]) -> bool:
    return len(parts) == len(others) and all(map(is_, parts, others))


class Journal:
    """What an interpreter's own objects held when the other side first changed or returned them.
    A rubric may sort a result in place, without knowing that it shares the rubric's own list."""

    def __init__(self) -> None:
        self._earlier: dict[Value, Sequence[Value]] = {}

    def keep(self, item: Value) -> None:
        if item not in self._earlier:
            self._earlier[item] = _CONTAINERS[type(item)].parts(item)

    def changed(self) -> list[Value]:
        earlier = self._earlier.items()
        return [
            item for item, parts in earlier if not _same(_CONTAINERS[type(item)].parts(item), parts)
        ]

    def undo(self) -> None:
        for item in sorted(self.changed(), key=lambda item: type(item) in _TABLES):
            _CONTAINERS[type(item)].fill(item, self._earlier[item])

    def forget(self) -> None:
        self._earlier.clear()


class Side:
    """One interpreter's end. `convert` gives the twin of an object of its that has no parts,
    or is not of the `kinds` that it takes apart."""

    other: "Side"

    def __init__(
        self,
        convert: Callable[[Value], Value],
        journal: Journal | None = None,
        kinds: Collection[type] = _CONTAINERS,
    ) -> None:
        self._kinds = kinds
        self._convert = convert
        self._journal = journal
        # For each object: its twin, whether that is the original, and its parts at the last look.
        self._known: dict[Value, tuple[Value, bool, Sequence[Value]]] = {}
        self._variables: list[GlobalVariable] = []

    def face(self, other: "Side") -> None:
        self.other, other.other = other, self

    def share(self, variable: GlobalVariable, twin: GlobalVariable) -> None:
        """Keeps one of the other side's variables equal to one of this side's."""
        self._known[variable] = twin, False, ()
        self._variables.append(variable)
        self.other._variables.append(twin)
        self.send(variable)

    def forget(self) -> None:
        """Parts all twins."""
        for side in (self, self.other):
            side._known, side._variables = {}, []

    def trim(self) -> None:
        """Bounds the memory that twins take in a long search."""
        if len(self._known) > 2 * LARGEST_DATUM:
            for side in (self, self.other):
                side._known = {each: side._known[each] for each in side._variables}

    def send(self, value: Value, may_change: bool = True) -> Value:
        """The value's twin. Unless it `may_change` the other side's lists, vectors and strings,
        a value in which one of those has changed arrives as a new copy."""
        if type(value) in _UNCHANGING:
            if type(value) is int and abs(value) > _LARGEST_INTEGER:
                too_large()
            return value
        is_unchanged = self.is_unchanged_tree(value)
        twin = self._known[value][0] if is_unchanged else self._walk(value, may_change)
        if twin is None:
            twin = self._walk(value, may_change)
        if journal := self.other._journal:
            self._keep_originals(value, journal)
        return twin

    def _keep_originals(self, value: Value, journal: Journal) -> None:
        waiting, seen = [value], set()
        for item in waiting:
            if item in self._known and item not in seen:
                seen.add(item)
                twin, is_copy, parts = self._known[item]
                if is_copy:
                    journal.keep(twin)
                waiting += [part for part in parts if type(part) not in _UNCHANGING]

    def send_list(self, value: Pair, items: list[Value]) -> Value:
        """A list whose items are twins, but whose own pairs the other side may rearrange."""
        twin = pair = self.send(make_list(items))
        while type(pair) is Pair:
            self.other._known[pair] = value, True, (pair.car, pair.cdr)
            pair, value = pair.cdr, value.cdr
        return twin

    def send_changes(self, may_change: bool = True) -> None:
        """Brings up to date even the twins of objects that are not crossing just now."""
        for item in list(self._known) if len(self._known) <= _MOST_WATCHED else self._variables:
            is_watched = may_change or type(item) not in PLAIN
            if is_watched and not _same(_CONTAINERS[type(item)].parts(item), self._known[item][2]):
                self.send(item)

    def is_unchanged_tree(self, value: Value) -> bool:
        """A quick test for what crosses most: lists that go to and fro. False if in doubt."""
        known, waiting, room = self._known, [value], 10_000
        for item in waiting:
            while type(item) is Pair and room and item in known:
                car, cdr = known[item][2]
                if car is not item.car or cdr is not item.cdr:
                    return False
                if type(car) not in _UNCHANGING:
                    waiting.append(car)
                item = cdr
                room -= 1
            if type(item) not in _UNCHANGING:
                return False
        return True

    def _walk(self, value: Value, may_change: bool) -> Value | None:
        """The value's twin, or None if a change was refused. The plain data is then forgotten, to
        cross as new."""
        known, theirs = self._known, self.other._known
        twins: dict[Value, Value] = {}
        # Plain data comes first. What a table or cell holds may always change, as the table may.
        plain: list[Value] = []
        others: list[Value] = []
        tables: list[tuple[Value, Sequence[Value], list[Value]]] = []

        def reach(item: Value) -> Value:
            if item not in twins:
                if type(item) is Pair:
                    twins[item] = known[item][0] if item in known else Pair()
                    plain.append(item)
                elif type(item) in self._kinds and not _has_own_keys(item):
                    twin = known[item][0] if item in known else _CONTAINERS[type(item)].blank(item)
                    twins[item] = twin
                    (plain if type(item) in PLAIN else others).append(item)
                else:
                    twins[item] = self._convert(item)
            return twins[item]

        result, room, is_refused = reach(value), LARGEST_DATUM, False
        while plain or (others and not is_refused):
            may_change = may_change or not plain
            item = (plain or others).pop()
            twin = twins[item]
            if type(item) is Pair:
                room -= 1
                car, cdr = item.car, item.cdr
                parts: Sequence[Value] = car, cdr
                sent = [
                    car if type(car) in _UNCHANGING else reach(car),
                    cdr if type(cdr) in _UNCHANGING else reach(cdr),
                ]
                if item not in known and room > 0:
                    twin.car, twin.cdr = sent
                    known[item], theirs[twin] = (twin, False, parts), (item, True, sent)
                    continue
            else:
                parts = _CONTAINERS[type(item)].parts(item)
                room -= len(item.chars if type(item) is String else parts) + 1
                sent = [p if type(p) in _UNCHANGING else reach(p) for p in parts[: max(room, 1)]]
            if room <= 0:
                self.forget()
                too_large()
            if item in known and _same(parts, known[item][2]):
                continue
            if item in known and not may_change:
                is_refused = True
            elif type(item) in _TABLES:
                tables.append((item, parts, sent))
            else:
                self._fill(item, twin, parts, sent)
        if is_refused:
            for item in twins:
                if type(item) in PLAIN:
                    del known[item]
            return None
        for item, parts, sent in tables:
            self._fill(item, twins[item], parts, sent)
        return result

    def _fill(self, item: Value, twin: Value, parts: Sequence[Value], sent: list[Value]) -> None:
        kind, journal = _CONTAINERS[type(item)], self.other._journal
        is_copy = item in self._known and self._known[item][1]
        if is_copy and journal:
            journal.keep(twin)
        kind.fill(twin, sent)
        self._known[item] = twin, is_copy, parts
        self.other._known[twin] = item, not is_copy, sent


def copy(
    value: Value, convert: Callable[[Value], Value] = lambda other: other, has_tables: bool = False
) -> Value:
    """A copy of lists, vectors and strings of any depth, and if asked, of tables and cells too.
    `convert` deals with every other object."""
    side = Side(convert, kinds=_CONTAINERS if has_tables else PLAIN)
    side.face(Side(convert))
    return side.send(value)


def has_cycle(value: Value) -> bool:
    """Refuses a value whose shared parts, when written out, are too many."""
    enclosing: set[Value] = set()
    room = LARGEST_DATUM
    waiting = [(value, False)] if type(value) in (Pair, Vector) else []
    while waiting:
        item, is_done = waiting.pop()
        if is_done:
            enclosing.remove(item)
        elif item in enclosing:
            return True
        elif (room := room - 1) < 0:
            too_large()
        else:
            enclosing.add(item)
            waiting.append((item, True))
            parts = (item.car, item.cdr) if type(item) is Pair else item.elements
            waiting += [(part, False) for part in parts if type(part) in (Pair, Vector)]
    return False


def is_finite_data(value: Value) -> bool:
    """Whether a value holds no cycle, and nothing that leads to the other side's code."""
    parts = [value]
    for part in parts:
        if len(parts) > 4 * LARGEST_DATUM:
            return False
        if type(part) in PLAIN:
            parts += _CONTAINERS[type(part)].parts(part)
        elif type(part) not in _UNCHANGING:
            return False
    return True


def too_large() -> NoReturn:
    raise LimitExceeded(f"A value has more than {LARGEST_DATUM:,} parts")
