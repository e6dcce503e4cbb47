"""The host's objects as Scheme holds them, and what it may read of them."""

from collections.abc import Hashable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from schemely.data.errors import SchemeError, Words, not_a
from schemely.data.hashing import equal_key
from schemely.data.procedures import info_of, is_procedure
from schemely.data.types import Opaque, String, Symbol, Value
from schemely.embedding.callbacks import HostProcedureInfo
from schemely.embedding.crossing import Crossing
from schemely.embedding.failures import for_scheme
from schemely.embedding.values import frozen, public_fields
from schemely.library.containers.hash_tables import HashTable, store
from schemely.library.declare import primitive


class HostObject(Opaque):
    """A Python object that Scheme can hold and hand back."""

    def __init__(self, boundary: Crossing, held: Any, is_hidden: bool = False) -> None:
        self.boundary = boundary
        self.held = held
        self.is_hidden = is_hidden
        self._kept: dict[Hashable, tuple[Any, Value]] = {}

    def type_name(self) -> str:
        return "python-object"

    def details(self) -> list[Value]:
        return [type(self.held).__name__]

    @contextmanager
    def reading(self) -> Iterator[Any]:
        """Gives the object. An exception from its own code is an error that Scheme can handle."""
        try:
            yield self.held
        except Exception as exception:
            raise for_scheme(self.boundary, exception)  # noqa: B904 (it sets the cause)

    def part(self, key: Hashable, value: Any) -> Value:
        """A value inside the object, converted. An iterator can be drawn only once, so its list is
        kept, as is whatever may lead to one."""
        if key in self._kept and self._kept[key][0] is value:
            return self._kept[key][1]
        converted = self.boundary.converter.to_scheme(value)
        if isinstance(value, Iterator) or isinstance(converted, HostObject | HostTable):
            self._kept[key] = value, converted
        return converted


class _Contents(Mapping[Hashable, Value]):
    """A host's mapping as it is at each moment, with Scheme's values under Python's keys."""

    def __init__(self, host: HostObject) -> None:
        self._host = host

    def __getitem__(self, key: Hashable) -> Value:
        with self._host.reading() as mapping:
            # To ask a `defaultdict` outright would add the key.
            if key in mapping:
                return self._host.part(key, mapping[key])
        raise KeyError(key)

    def __iter__(self) -> Iterator[Hashable]:
        with self._host.reading() as mapping:
            return iter(list(mapping))

    def __len__(self) -> int:
        with self._host.reading() as mapping:
            return len(mapping)


class HostTable(HashTable):
    """A host's mapping, as a table that Scheme can only read."""

    is_read_only = True

    def __init__(self, boundary: Crossing, held: Mapping[Any, Any]) -> None:
        self.held, self._converter = held, boundary.converter
        self.key_of, self.direct = lambda key: frozen(self._converter.to_python(key)), frozenset()
        self.contents = _Contents(HostObject(boundary, held))  # type: ignore[assignment]

    def listing_order(self) -> list[Hashable]:
        return list(self.contents)

    visiting_order = listing_order

    def scheme_keys(self, keys: list[Hashable]) -> list[Value]:
        return self._converter.all_to_scheme(keys)

    def ordinary(self) -> HashTable:
        table = HashTable(equal_key)
        for key, value in self.entries():
            store(1, table, key, value)
        return table


@primitive("python-field")
def python_field(instance: Value, name: Symbol | String) -> Value:
    """A public field of a dataclass that a Python host has handed over. A name with capitals can
    be given as a string."""
    host = instance
    if is_procedure(instance) and isinstance(info := info_of(instance), HostProcedureInfo):
        host = HostObject(info.boundary, info.function)
    is_open = type(host) is HostObject and not host.is_hidden
    if not is_open or (fields := public_fields(host.held)) is None:
        raise not_a(instance, "a Python dataclass", "python-field")
    spelling = name.name if isinstance(name, Symbol) else name.chars
    if spelling not in fields:
        known = Words(f"among the public fields of {type(host.held).__name__}:")
        listed = Words(", ".join(fields) or "there are none")
        raise SchemeError("There is no", name, known, listed, kind="bad-range-argument")
    with host.reading() as held:
        return host.part(spelling, getattr(held, spelling))
