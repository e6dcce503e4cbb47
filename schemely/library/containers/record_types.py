"""Record types that a program makes and examines as it runs."""

from schemely.data.errors import wrong_type
from schemely.data.records import Record, RecordType
from schemely.data.types import FALSE, Procedure, String, Symbol, Value, list_items, make_list
from schemely.library.containers import records
from schemely.library.declare import declare_predicate, primitive
from schemely.runtime.machine import Machine


@primitive("make-record-type")
def make_type(name: Symbol | String, fields: list[Value]) -> RecordType:
    """A new record type, with a list of symbols as its fields."""
    if not all(type(field) is Symbol for field in fields):
        raise wrong_type(make_list(fields), "make-record-type")
    text = name.chars if isinstance(name, String) else name.name
    if text.startswith("<") and text.endswith(">"):
        text = text[1:-1]
    return records.make_record_type(Symbol(text), fields, FALSE)


@primitive("record-constructor")
def constructor_of(machine: Machine, kind: RecordType, fields: Value = FALSE) -> Procedure:
    """A procedure that makes a record from values for the listed fields, or for all of them."""
    if fields is not FALSE and list_items(fields) is None:
        raise wrong_type(fields, "record-constructor")
    return records.record_constructor(machine, kind, Symbol(f"make-{kind.name}"), fields)


@primitive("record-predicate")
def predicate_of(machine: Machine, kind: RecordType) -> Procedure:
    """The predicate that is true of the type's records."""
    return records.record_predicate(machine, kind, Symbol(f"{kind.name}?"))


@primitive("record-accessor")
def accessor_of(kind: RecordType, field: Symbol) -> Procedure:
    """A procedure that reads the field of a record."""
    return records.record_accessor(kind, Symbol(f"{kind.name}-{field}"), field)


@primitive("record-modifier", "record-updater")
def modifier_of(kind: RecordType, field: Symbol) -> Procedure:
    """A procedure that takes a record and a value, and stores the value in the field."""
    return records.record_modifier(kind, Symbol(f"set-{kind.name}-{field}!"), field)


declare_predicate("record-type?", RecordType, "a record type")


@primitive("record-type-descriptor")
def type_of(record: Record) -> RecordType:
    """The record's type."""
    return record.record_type


@primitive("record-type-name")
def name_of(kind: RecordType) -> str:
    """The type's name, as a string."""
    return kind.name


@primitive("record-type-field-names")
def fields_of(kind: RecordType) -> list[Symbol]:
    """A list of the names of the type's fields."""
    return kind.fields
