"""Record types, and the procedures that `define-record-type` makes for one."""

from collections.abc import Callable
from copy import copy
from functools import cached_property
from operator import attrgetter
from typing import Any

from schemely.compiler import inline
from schemely.data.errors import SchemeError, Words, wrong_type
from schemely.data.procedures import describe
from schemely.data.records import Record, RecordType
from schemely.data.types import (
    DEFAULT,
    FALSE,
    TRUE,
    UNSPECIFIC,
    Procedure,
    Symbol,
    Value,
    Vector,
    list_items,
    make_list,
)
from schemely.library.declare import declare_predicate, primitive
from schemely.runtime.machine import Machine


class _RecordProcedure(inline.Inlinable):
    def __init__(self, name: Symbol, count: int, make: Callable[[], inline.Template]) -> None:
        super().__init__(name, count, count, "compound-procedure")
        self._make = make

    @cached_property
    def template(self) -> inline.Template:  # type: ignore[override]
        return self._make()


def _class_name(machine: Machine, kind: RecordType) -> str:
    """The name by which emitted code knows the type's class, which from now on is kept alive."""
    name = kind.instance_class.__name__
    machine.library.registry.builtins.update({name: kind.instance_class, "isinstance": isinstance})
    return name


def _slot(kind: RecordType, field: Value) -> str:
    # A type's own field hides a parent's of the same name.
    for name, slot in zip(reversed(kind.fields), reversed(kind.slots), strict=True):
        if name is field:
            return slot
    raise SchemeError("No slot named", field, Words("in records of type"), kind, Words("."))


declare_predicate("record?", Record, "an instance of a type from `define-record-type`")


@primitive("%make-record-type", blame="make-record-type")
def make_record_type(name: Symbol, fields: list[Value], parent: Value) -> RecordType:
    if len(set(fields)) < len(fields):
        raise wrong_type(make_list(fields), "make-record-type")
    if parent is not FALSE and type(parent) is not RecordType:
        raise wrong_type(parent, "make-record-type")
    return RecordType(name.name, fields, parent if type(parent) is RecordType else None)


@primitive("%record-constructor")
def record_constructor(
    machine: Machine, kind: RecordType, name: Symbol, fields: Value
) -> Procedure:
    names = list_items(fields)
    taken = kind.slots if names is None else [_slot(kind, field) for field in names]
    if len(set(taken)) < len(taken):
        raise wrong_type(fields, "record-constructor")
    operands = {slot: f"{{{index}}}" for index, slot in enumerate(taken)}
    stores = "".join(f"; {{result}}.{slot} = {operands.get(slot, 'FALSE')}" for slot in kind.slots)
    parameters = [f"a{index}" for index in range(len(taken))]
    namespace: dict[str, Any] = {"Instance": kind.instance_class, "FALSE": FALSE}
    exec(
        f"def construct(depth, {', '.join(parameters)}):\n"
        f" record = Instance(){stores.format(*parameters, result='record')}; return record",
        namespace,
    )

    def template() -> inline.Template:
        return inline.statement(f"{{result}} = {_class_name(machine, kind)}(){stores}")

    constructor: Procedure = namespace["construct"]
    return describe(constructor, _RecordProcedure(name, len(taken), template))


@primitive("%record-predicate")
def record_predicate(machine: Machine, kind: RecordType, name: Symbol) -> Procedure:
    instance_class = kind.instance_class

    def predicate(depth: int, value: Value) -> Value:
        return TRUE if isinstance(value, instance_class) else FALSE

    def template() -> inline.Template:
        return inline.test(f"isinstance({{0}}, {_class_name(machine, kind)})")

    return describe(predicate, _RecordProcedure(name, 1, template))


@primitive("%record-accessor")
def record_accessor(
    kind: RecordType, name: Symbol, field: Symbol, blame: str | None = None
) -> Procedure:
    slot = _slot(kind, field)
    read = attrgetter(slot)

    def accessor(depth: int, record: Value) -> Value:
        try:
            return read(record)
        except AttributeError:
            raise _not_an_instance(accessor, blame, record) from None

    return describe(accessor, _RecordProcedure(name, 1, lambda: inline.value(f"{{0}}.{slot}")))


@primitive("%record-modifier")
def record_modifier(
    kind: RecordType, name: Symbol, field: Symbol, blame: str | None = None
) -> Procedure:
    slot, instance_class = _slot(kind, field), kind.instance_class

    def modifier(depth: int, record: Value, value: Value) -> Value:
        if not isinstance(record, instance_class):
            raise _not_an_instance(modifier, blame, record, value)
        setattr(record, slot, value)
        return UNSPECIFIC

    # Reading first rejects objects, such as functions, that accept any attribute.
    template = inline.effect(f"{{0}}.{slot}; {{0}}.{slot} = {{1}}")
    return describe(modifier, _RecordProcedure(name, 2, lambda: template))


def _not_an_instance(
    procedure: Procedure, blame: str | None, value: Value, *rest: Value
) -> SchemeError:
    if blame is None:
        return wrong_type(value, procedure)
    return wrong_type(value, blame, 0).retrying(lambda new: procedure(1, new, *rest))


@primitive("copy-record", "record-copy")
def copy_record(record: Record) -> Record:
    """A new record with the same type and contents."""
    return copy(record)


@primitive("%keyword-values")
def keyword_values(given: list[Value], fields: list[Value], caller: Symbol) -> Vector:
    """Each field's value in a list of keywords and values, or `#!default` if it has none."""
    keywords = given[::2]
    if len(given) % 2 or not all(type(each) is Symbol and each in fields for each in keywords):
        raise wrong_type(make_list(given), caller.name)
    values: dict[Symbol, Value] = {}
    for keyword, value in zip(keywords, given[1::2], strict=True):
        if keyword in values:
            raise SchemeError("Duplicate keyword:", keyword)
        values[keyword] = value
    return Vector([values.get(field, DEFAULT) for field in fields])
