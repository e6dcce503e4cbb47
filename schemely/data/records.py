"""Record types and their instances."""

from itertools import count
from typing import ClassVar

from schemely.data.types import Opaque, Symbol, Transparent, Value

_serials = count()


class Record(Opaque):
    """The base of the class that each record type makes for its instances."""

    __slots__ = ()
    record_type: ClassVar["RecordType"]

    def type_name(self) -> str:
        return self.record_type.name

    def field_values(self) -> list[Value]:
        return [getattr(self, slot) for slot in self.record_type.slots]


class _TransparentRecord(Record, Transparent):
    __slots__ = ()

    def parts(self) -> list[Value]:
        return self.field_values()

    details = parts


class RecordType(Opaque):
    """A record type. Its slots are named uniquely, so reading one is also the type check."""

    __slots__ = ("fields", "instance_class", "name", "slots")

    def __init__(
        self,
        name: str,
        fields: list[Symbol],
        parent: "RecordType | None" = None,
        is_transparent: bool = False,
    ) -> None:
        """A parent's fields come before the type's own."""
        serial = next(_serials)
        own = tuple(f"field{index}_of{serial}" for index in range(len(fields)))
        self.name = name
        self.fields: list[Symbol] = parent.fields + fields if parent else fields
        self.slots: tuple[str, ...] = parent.slots + own if parent else own
        base = parent.instance_class if parent else _TransparentRecord if is_transparent else Record
        members = {"__slots__": own, "record_type": self}
        self.instance_class: type[Record] = type(f"Record{serial}", (base,), members)

    def type_name(self) -> str:
        return "record-type"

    def details(self) -> list[Value]:
        return [self.name]
