"""What `struct`, and a procedure with keyword parameters, need when they run."""

from typing import NoReturn

from schemely.data.errors import SchemeError, Words, wrong_type
from schemely.data.languages import is_marker
from schemely.data.records import Record, RecordType
from schemely.data.types import DEFAULT, TRUE, Symbol, Value, make_list
from schemely.library.control.errors import raised
from schemely.library.declare import Index, primitive


@primitive("%make-struct-type", blame="struct")
def make_struct_type(name: Symbol, fields: list[Value], parent: Value, shows: Value) -> RecordType:
    if len(set(fields)) < len(fields):
        raise wrong_type(make_list(fields), "struct")
    inherited = parent if type(parent) is RecordType else None
    return RecordType(name.name, fields, inherited, is_transparent=shows is TRUE)


@primitive("%struct-ref", layer="racket")
def struct_ref(record: Record, index: Index) -> Value:
    return getattr(record, record.record_type.slots[index])


@primitive("%struct-fits?", layer="racket")
def struct_fits(record: Record, name: Symbol, count: int) -> bool:
    """For a pattern that names the record's type, or one that that extends."""
    kinds = (getattr(each, "record_type", None) for each in type(record).__mro__)
    if not any(kind and len(kind.fields) == count for kind in kinds):
        raise SchemeError(f"match: the pattern needs one part for each field of a {name}.")
    return True


@primitive("%struct-copy", layer="racket", blame="struct-copy")
def struct_copy(kind: RecordType, record: Record, *changes: Value) -> Record:
    if not isinstance(record, kind.instance_class):
        raise wrong_type(record, "struct-copy")
    twin, slots = kind.instance_class(), dict(zip(kind.fields, kind.slots, strict=True))
    for slot in kind.slots:
        setattr(twin, slot, getattr(record, slot))
    for change in changes:
        if change.car not in slots:
            raise SchemeError(f"A {kind.name} has no field", change.car)
        setattr(twin, slots[change.car], change.cdr)
    return twin


@primitive("%part-arguments")
def part_arguments(arguments: list[Value], wanted: list[Value], caller: Symbol) -> Value:
    """A list of the arguments by position, and then the one for each keyword, or `#!default`.
    `wanted` pairs each keyword with 1 if it is required."""
    found = {each.car: DEFAULT for each in wanted}
    others = []
    given = iter(arguments)
    for argument in given:
        if not is_marker(argument):
            others.append(argument)
        elif argument in found:
            found[argument] = next(given, DEFAULT)
        else:
            raise _complaint(caller, "takes no keyword", argument)
    for each in wanted:
        if each.cdr and found[each.car] is DEFAULT:
            raise _complaint(caller, "needs the keyword", each.car)
    return make_list([make_list(others), *found.values()])


def _complaint(caller: Symbol, problem: str, keyword: Value) -> SchemeError:
    return SchemeError(caller.name, Words(problem), keyword, kind="wrong-number-of-arguments")


@primitive("%contract-error")
def contract_error(message: str) -> NoReturn:
    raise SchemeError(message, kind="illegal-datum")


@primitive("%raise-as")
def raise_as(payload: Value, report: str) -> NoReturn:
    error = raised(payload)
    error.message, error.irritants = report, ()
    raise error
