"""Hash tables, under their present names and their older ones."""

from collections.abc import Callable, Hashable
from operator import is_
from typing import Any

from schemely.data.errors import bad_argument, bad_range, wrong_type
from schemely.data.hashing import (
    OWN_KEYS,
    bucket_order,
    equal_key,
    eqv_key,
    mit_hash,
    text_hash,
)
from schemely.data.procedures import info_of, is_procedure
from schemely.data.types import (
    FALSE,
    TRUE,
    UNSPECIFIC,
    Opaque,
    Procedure,
    String,
    Symbol,
    Value,
    cons,
    make_list,
)
from schemely.library.declare import declare_predicate, primitive
from schemely.library.lists.list_deletion import entries_of
from schemely.runtime.machine import Machine

KeyMaker = Callable[[Value], Hashable]


class HashTable(Opaque):
    """A table whose `contents` map Python keys to values. `key_of` makes the Python key for a
    Scheme one, except that those of the `direct` types stand for themselves. `originals` leads
    back."""

    __slots__ = ("_added", "_order", "contents", "direct", "key_of", "originals")
    is_read_only = False

    def __init__(self, key_of: KeyMaker) -> None:
        self.key_of = key_of
        self.direct = OWN_KEYS if key_of in (equal_key, eqv_key) else frozenset()
        self.contents: dict[Hashable, Value] = {}
        self.originals: dict[Hashable, Value] = {}
        # The keys that were last listed: as they were added, and in MIT's order.
        self._added: list[Hashable] = []
        self._order: list[Hashable] = []

    def type_name(self) -> str:
        return "hash-table"

    @property
    def holds_only_strings(self) -> bool:
        return self.key_of in (_string_key, _folded_string_key)

    def visiting_order(self) -> list[Hashable]:
        """The Python keys in MIT's order, or oldest first where MIT's hashes are not known."""
        keys = list(self.contents)
        if len(keys) == len(self._added) and all(map(is_, keys, self._added)):
            return self._order
        # An `eqv?` table hashes a symbol by its address.
        if self.key_of is not eqv_key or Symbol not in map(type, keys):
            codes: list[Any] = list(map(mit_hash, keys))
            if None not in codes:
                self._order, self._added = [keys[index] for index in bucket_order(codes)], keys
                return self._order
        return keys

    def listing_order(self) -> list[Hashable]:
        return self.visiting_order()[::-1]

    def scheme_keys(self, keys: list[Hashable]) -> list[Value]:
        return list(map(self.originals.get, keys, keys)) if self.originals else keys

    def entries(self) -> list[tuple[Value, Value]]:
        """The keys and values, oldest first."""
        return list(zip(self.scheme_keys([*self.contents]), self.contents.values(), strict=True))

    def key(self, value: Value) -> Hashable:
        return value if type(value) in self.direct else self.key_of(value)

    def ordinary(self) -> "HashTable":
        """The table, or for a view of other data a copy with dicts of its own."""
        return self


def _check_changeable(table: Value, caller: str) -> None:
    if not isinstance(table, HashTable):
        raise wrong_type(table, caller)
    if table.is_read_only:
        raise bad_argument(table, caller, None, "is read-only", "wrong-type-argument")


def _string_key(text: Value) -> Hashable:
    if type(text) is not String:
        raise wrong_type(text, "string->nfc")
    return text.chars


def _folded_string_key(text: Value) -> Hashable:
    return str(_string_key(text)).casefold()


_KEY_MAKERS: dict[str, KeyMaker] = {
    "eq?": eqv_key,
    "eqv?": eqv_key,
    "equal?": equal_key,
    "char=?": eqv_key,
    "string=?": _string_key,
    "string-ci=?": _folded_string_key,
}


def _custom_key_maker(machine: Machine, same: Procedure, hasher: Procedure | None) -> KeyMaker:
    """Keys that ask the program's own procedures. Without a hasher, all share one bucket."""

    class Key:
        procedures = same, hasher

        def __init__(self, original: Value) -> None:
            self.original = original
            self.code = hash(eqv_key(machine.call(hasher, original))) if hasher else 0

        def __hash__(self) -> int:
            return self.code

        def __eq__(self, other: Any) -> bool:
            return not machine.is_false(machine.call(same, other.original, self.original))

    return Key


@primitive("make-hash-table")
def make_hash_table(machine: Machine, same: Value = None, *options: Value) -> HashTable:
    """A new hash table that compares keys with `same`, or `equal?`. A hash procedure may follow."""
    if same is None or type(same) is int:
        return HashTable(equal_key)
    if not is_procedure(same):
        raise bad_range(same, "make-hash-table-type*")
    info = info_of(same)
    if info.kind == "compiled-procedure" and str(info.name) in _KEY_MAKERS:
        return HashTable(_KEY_MAKERS[str(info.name)])
    hasher = options[0] if options and is_procedure(options[0]) else None
    return HashTable(_custom_key_maker(machine, same, hasher))


@primitive("make-equal-hash-table")
def make_equal_table(size: Value = None) -> HashTable:
    """A new hash table that compares keys with `equal?`. The size is ignored."""
    return HashTable(equal_key)


@primitive(
    "make-strong-eqv-hash-table",
    "make-eqv-hash-table",
    "make-eq-hash-table",
    "make-strong-eq-hash-table",
    "make-weak-eqv-hash-table",
    "make-key-weak-eqv-hash-table",
    "make-weak-eq-hash-table",
    "make-key-weak-eq-hash-table",
    "make-symbol-hash-table",
)
def make_eqv_table(size: Value = None) -> HashTable:
    """A new hash table that compares keys with `eqv?`. The size is ignored."""
    return HashTable(eqv_key)


@primitive("make-string-hash-table")
def make_string_table(size: Value = None) -> HashTable:
    """A new hash table whose keys are strings. The size is ignored."""
    return HashTable(_string_key)


@primitive("make-string-ci-hash-table")
def make_folded_string_table(size: Value = None) -> HashTable:
    """A new hash table whose keys are strings, compared without regard to case."""
    return HashTable(_folded_string_key)


_KEY_PROCEDURES: dict[KeyMaker, tuple[str, str]] = {
    eqv_key: ("eqv?", "eqv-hash"),
    equal_key: ("equal?", "equal-hash"),
    _string_key: ("string=?", "string-hash"),
    _folded_string_key: ("string-ci=?", "string-ci-hash"),
}


def _key_procedures(machine: Machine, table: HashTable) -> list[Value]:
    key_of: Any = table.ordinary().key_of
    if key_of in _KEY_PROCEDURES:
        return [machine.library.lookup(Symbol(name)) for name in _KEY_PROCEDURES[key_of]]
    return [procedure or FALSE for procedure in key_of.procedures]


@primitive("hash-table-equivalence-function")
def equivalence_of(machine: Machine, table: HashTable) -> Value:
    """The procedure that the table compares keys with."""
    return _key_procedures(machine, table)[0]


@primitive("hash-table-hash-function")
def hasher_of(machine: Machine, table: HashTable) -> Value:
    """The procedure that the table hashes keys with, or `#f` if it has none."""
    return _key_procedures(machine, table)[1]


@primitive("alist->hash-table")
def alist_to_table(machine: Machine, alist: Value, *options: Value) -> HashTable:
    """A new hash table of the list's pairs. The options are those of `make-hash-table`."""
    table = make_hash_table(machine, *options)
    for entry in entries_of(alist, "alist->hash-table"):
        store(1, table, entry.car, entry.cdr)
    return table


declare_predicate("hash-table?", HashTable, "a hash table")


@primitive("hash-table-set!", "hash-table/put!")
def store(depth: int, table: Value, key: Value, value: Value, *more: Value) -> Value:
    """Stores the value under the key. Further keys and values may follow."""
    if type(table) is not HashTable:
        _check_changeable(table, "hash-table-set!")
    if type(key) in table.direct:
        table.contents[key] = value
    else:
        made = table.key_of(key)
        table.contents[made] = value
        table.originals.setdefault(made, key)
    if more:
        if len(more) % 2:
            raise bad_range(make_list(more), "hash-table-set!")
        for index in range(0, len(more), 2):
            store(depth, table, more[index], more[index + 1])
    return UNSPECIFIC


@primitive("hash-table-ref/default", "hash-table/get")
def fetch(depth: int, table: Value, key: Value, default: Value) -> Value:
    """The value stored under the key, or else the default."""
    if not isinstance(table, HashTable):
        raise wrong_type(table, "hash-table-ref/default")
    made = key if type(key) in table.direct else table.key_of(key)
    return table.contents.get(made, default)


@primitive("%table-lookup")
def lookup(depth: int, table: Value, key: Value, default: Value, caller: Value) -> Value:
    if not isinstance(table, HashTable):
        raise wrong_type(table, caller.name)
    made = key if type(key) in table.direct else table.key_of(key)
    return table.contents.get(made, default)


@primitive("hash-table-contains?", "hash-table-exists?")
def contains(depth: int, table: Value, key: Value) -> Value:
    """Whether anything is stored under the key."""
    if not isinstance(table, HashTable):
        raise wrong_type(table, "hash-table-contains?")
    made = key if type(key) in table.direct else table.key_of(key)
    return TRUE if made in table.contents else FALSE


@primitive("hash-table-delete!", "hash-table/remove!")
def delete(table: HashTable, *keys: Value) -> int:
    """Removes the keys from the table, and returns how many of them were there."""
    _check_changeable(table, "hash-table-delete!")
    before = len(table.contents)
    for made in map(table.key_of, keys):
        table.contents.pop(made, None)
        table.originals.pop(made, None)
    return before - len(table.contents)


@primitive("hash-table-clear!", "hash-table/clear!")
def clear(table: HashTable) -> None:
    """Removes everything from the table."""
    _check_changeable(table, "hash-table-clear!")
    table.contents.clear()
    table.originals.clear()


@primitive("hash-table-size", "hash-table/count")
def size(table: HashTable) -> int:
    """The number of keys in the table."""
    return len(table.contents)


@primitive("hash-table-empty?")
def is_empty(table: HashTable) -> bool:
    """Whether the table has no keys."""
    return not table.contents


@primitive("hash-table-keys", "hash-table/key-list")
def keys_of(table: HashTable) -> Value:
    """A new list of the table's keys."""
    return make_list(table.scheme_keys(table.listing_order()))


@primitive("hash-table-values", "hash-table/datum-list")
def values_of(table: HashTable) -> Value:
    """A new list of the table's values."""
    return make_list(map(table.contents.get, table.listing_order()))


@primitive("hash-table-entries")
def keys_and_values(table: HashTable) -> tuple[Value, Value]:
    """Two values: a list of the table's keys, and a list of their values."""
    return keys_of(table), values_of(table)


@primitive("hash-table->alist")
def table_to_alist(table: HashTable) -> Value:
    """A new list of `(key . value)` pairs, one for each key in the table."""
    keys = table.listing_order()
    return make_list(map(cons, table.scheme_keys(keys), map(table.contents.get, keys)))


@primitive("%table-slots")
def slots_of(table: Value, caller: Symbol) -> Value:
    """The Python keys, in the order of visiting. They find even a key that has been changed."""
    if not isinstance(table, HashTable):
        raise wrong_type(table, caller.name)
    return make_list(table.visiting_order())


@primitive("%table-entry")
def entry_at(depth: int, table: Value, slot: Value) -> Value:
    value = table.contents.get(slot)
    return FALSE if value is None else cons(table.scheme_keys([slot])[0], value)


@primitive("hash-table-empty-copy")
def empty_copy(table: HashTable) -> HashTable:
    """A new, empty table that compares keys as this one does."""
    return HashTable(table.ordinary().key_of)


@primitive("hash-table-copy")
def copy(table: HashTable, mutable: Value = TRUE) -> HashTable:
    """A new table with the same keys and values."""
    table = table.ordinary()
    twin = HashTable(table.key_of)
    twin.contents.update(table.contents)
    twin.originals.update(table.originals)
    return twin


def _reduced(code: int, modulus: Value, caller: str) -> int:
    if modulus is None or modulus is FALSE:
        return code
    if type(modulus) is not int or modulus <= 0:
        raise wrong_type(modulus, caller)
    return code % modulus


def _hash_code(key: Hashable) -> int:
    code = mit_hash(key)
    return hash(key) & 0xFFFFFFFF if code is None else code


@primitive("equal-hash", "hash")
def equal_hash(value: Value, modulus: Value = None) -> int:
    """A number, below the modulus if there is one, that is the same for `equal?` values."""
    return _reduced(_hash_code(equal_key(value)), modulus, "equal-hash")


@primitive("eqv-hash", "eq-hash", "hash-by-identity")
def eqv_hash(value: Value, modulus: Value = None) -> int:
    """A number, below the modulus if there is one, that is the same for `eqv?` values."""
    return _reduced(_hash_code(eqv_key(value)), modulus, "eqv-hash")


@primitive("string-hash")
def string_hash(text: str, modulus: Value = None) -> int:
    """A number, below the modulus if there is one, that depends on the string's characters."""
    return _reduced(text_hash(text), modulus, "string-hash")


@primitive("string-ci-hash")
def string_ci_hash(text: str, modulus: Value = None) -> int:
    """Like `string-hash`, but ignores case."""
    return string_hash(text.casefold(), modulus)


@primitive("symbol-hash")
def symbol_hash(symbol: Symbol, modulus: Value = None) -> int:
    """The `string-hash` of the symbol's name."""
    return string_hash(symbol.name, modulus)


@primitive("hash-object", "object-hash")
def hash_object(machine: Machine, value: Value) -> int:
    """The object's own number: the one in `#[compound-procedure 12]`."""
    return 0 if value is FALSE else machine.printer.hashes.number(value)


@primitive("unhash-object", "object-unhash")
def unhash_object(machine: Machine, number: int) -> Value:
    """The object to which `hash-object` gave the number."""
    found = machine.printer.hashes.find(number) if number else FALSE
    if found is None:
        raise bad_range(number, "unhash-object")
    return found
