"""The Python forms of the Scheme values that Python has no type for."""

from collections.abc import Hashable, Iterator, Mapping
from functools import partial
from reprlib import recursive_repr
from typing import Any

from schemely.data.hashing import eqv_key
from schemely.data.types import Value
from schemely.embedding.crossing import Crossing
from schemely.embedding.pickling import Composite, Copied, DeepList, Recipe, Snapshot
from schemely.support.weak import WeakValues


class Opaque:
    """Hands Scheme an object that it can only hold and pass back. It comes back unwrapped."""

    def __init__(self, value: Any) -> None:
        self.value = value


class Vector(DeepList):
    """A list that is a vector in Scheme."""

    __slots__ = ()

    @recursive_repr()
    def __repr__(self) -> str:
        return f"Vector({super().__repr__()})"


class FrozenVector(tuple[Any, ...]):
    """A vector that is a table's key."""

    __slots__ = ()


class Values(tuple[Any, ...]):
    """A tuple that is multiple values in Scheme."""

    __slots__ = ()

    def __repr__(self) -> str:
        return f"Values({super().__repr__()})"


class Pair(Copied):
    """One pair of a dotted or circular list. It unpacks, as in `key, value = pair`."""

    __slots__ = __match_args__ = ("car", "cdr")

    def __init__(self, car: Any, cdr: Any) -> None:
        self.car = car
        self.cdr = cdr

    def __iter__(self) -> Iterator[Any]:
        return iter((self.car, self.cdr))

    def __eq__(self, other: Any) -> bool:
        if not isinstance(other, Pair):
            return NotImplemented
        this: Any = self
        seen = set()
        while isinstance(this, Pair) and isinstance(other, Pair):
            if (id(this), id(other)) in seen:
                return True
            seen.add((id(this), id(other)))
            if this.car is not other.car and this.car != other.car:
                return False
            this, other = this.cdr, other.cdr
        return this is other or bool(this == other)

    def __hash__(self) -> int:
        return hash((self.car, None if isinstance(self.cdr, Pair) else self.cdr))

    def _recipe(self) -> Recipe:
        return Recipe(partial(Pair, None, None), _fill_pair, (self.car, self.cdr))

    @recursive_repr()
    def __repr__(self) -> str:
        cars: dict[int, str] = {}
        rest: Any = self
        while isinstance(rest, Pair) and id(rest) not in cars:
            cars[id(rest)] = f"Pair({rest.car!r}, "
            rest = rest.cdr
        end = "..." if isinstance(rest, Pair) else repr(rest)
        return "".join(cars.values()) + end + ")" * len(cars)


def _fill_pair(pair: Pair, parts: list[Any]) -> None:
    pair.car, pair.cdr = parts


def frozen(key: Any) -> Any:
    """The converted key of a table, with tuples for lists, so that Python can hash it."""
    if isinstance(key, list):
        return (FrozenVector if isinstance(key, Vector) else tuple)(map(frozen, key))
    if isinstance(key, Pair):
        return Pair(frozen(key.car), frozen(key.cdr))
    return bytes(key) if isinstance(key, bytearray) else key


def public_fields(value: Any) -> list[str] | None:
    """The names of a dataclass's public fields, or None for any other object."""
    from dataclasses import fields, is_dataclass

    if not is_dataclass(type(value)):
        return None
    return [field.name for field in fields(value) if not field.name.startswith("_")]


class SchemeObject:
    """Stands for an object that stays in its interpreter, such as a port."""

    def __init__(self, boundary: Crossing, raw: Value) -> None:
        self._boundary = boundary
        self.raw = raw

    def belongs_to(self, boundary: Crossing) -> bool:
        return self._boundary is boundary

    def __str__(self) -> str:
        return self._boundary.written(self)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self}>"

    def __deepcopy__(self, memo: object) -> "SchemeObject":
        return self

    def __reduce__(self) -> Any:
        raise TypeError(f"{self} cannot be pickled: it lives in its interpreter")


class _Structure(SchemeObject, Composite):
    """Stands for an object that pickles as a copy of what it holds."""

    def __reduce__(self) -> Any:
        # A pickler keeps its snapshots alive, so that what two structures share stays shared.
        boundary = self._boundary
        known: WeakValues[int, Snapshot] = boundary.snapshots or WeakValues()
        snapshot = known.get(id(self)) or boundary.run(Snapshot, self, known)
        if id(self) not in known:
            for member in snapshot.members:
                known[id(member)] = snapshot
        boundary.snapshots = known
        return snapshot.reduced(self)


class Record(_Structure):
    """Stands for a record."""

    @property
    def type_name(self) -> str:
        name: str = self.raw.type_name()
        return name

    @property
    def fields(self) -> dict[str, Any]:
        """The fields' present values, by name."""
        names = [name.name for name in self.raw.record_type.fields]
        boundary = self._boundary
        values = boundary.run(lambda: boundary.converter.all_to_python(self.raw.field_values()))
        return dict(zip(names, values, strict=True))

    def _recipe(self) -> Recipe:
        fields = self.fields
        return Recipe(
            partial(_RecordCopy, self.type_name, [*fields]), _fill_record, [*fields.values()]
        )


class _RecordCopy(Record):
    """A record that has been pickled, and belongs to no interpreter."""

    type_name: str = ""
    fields: dict[str, Any] = {}  # noqa: RUF012 (this only hides the property)

    def __init__(self, type_name: str, names: list[str]) -> None:
        self.type_name, self.fields = type_name, dict.fromkeys(names)

    def belongs_to(self, boundary: Crossing) -> bool:
        return False

    def __str__(self) -> str:
        return f"#[{self.type_name}]"

    def __repr__(self) -> str:
        return f"<Record {self}>"

    def __reduce__(self) -> Any:
        return Snapshot(self).reduced(self)


def _fill_record(record: Record, values: list[Any]) -> None:
    record.fields.update(zip([*record.fields], values, strict=True))


class HashTable(_Structure, Mapping[Any, Any]):
    """Stands for a hash table, and reads it as it is at each moment. It pickles as a dict."""

    __hash__ = object.__hash__

    def __len__(self) -> int:
        return self._boundary.run(lambda: len(self.raw.contents))

    def __iter__(self) -> Iterator[Any]:
        return iter(self._boundary.run(lambda: self._keys([*self.raw.contents])))

    def _keys(self, slots: list[Hashable]) -> list[Any]:
        keys = self._boundary.converter.all_to_python(self.raw.scheme_keys(slots))
        return list(map(frozen, keys))

    def __getitem__(self, key: Any) -> Any:
        return self._boundary.run(self._look_up, key)

    def _look_up(self, key: Any) -> Any:
        converter, table = self._boundary.converter, self.raw
        is_possible = isinstance(key, str) or not table.holds_only_strings
        slots = [table.key_of(converter.to_scheme(key))] if is_possible else []
        if table.key_of is eqv_key and isinstance(key, str | tuple | list | Pair | bytes):
            # Such a table goes by identity, which a copy does not have.
            pairs = zip([*table.contents], self._keys([*table.contents]), strict=True)
            slots = [slot for slot, each in pairs if each == frozen(key)]
        if not slots or (value := table.contents.get(slots[0])) is None:
            raise KeyError(key)
        return converter.to_python(value)

    def _recipe(self) -> Recipe:
        keys = list(self)
        if len(set(keys)) < len(keys):
            raise ValueError(f"{self} cannot be pickled: two of its keys are equal in Python")
        values = self._boundary.converter.all_to_python([*self.raw.contents.values()])
        return Recipe(dict, _fill_dict, [*keys, *values])


def _fill_dict(table: dict[Any, Any], parts: list[Any]) -> None:
    table.update(zip(parts[: len(parts) // 2], parts[len(parts) // 2 :], strict=True))


class Procedure(SchemeObject):
    """Stands for a Scheme procedure, and calls it."""

    def __call__(self, *arguments: Any) -> Any:
        return self._boundary.call(self.raw, arguments)

    def call_raw(self, *arguments: Any) -> Value:
        """Like a call, but leaves the result as the Scheme object."""
        return self._boundary.call(self.raw, arguments, raw=True)
