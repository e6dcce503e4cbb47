"""MIT's conditions, their types, and restarts. Making one is in signalling.py."""

from schemely.compiler.convention import checked_call
from schemely.data.conditions import (
    CONDITION_TYPES,
    Condition,
    ConditionHandler,
    ConditionType,
    Restart,
    offered_restarts,
)
from schemely.data.errors import (
    bad_range,
    not_a,
    wrong_type,
)
from schemely.data.procedures import ProcedureInfo, describe, is_procedure
from schemely.data.types import (
    FALSE,
    NIL,
    Procedure,
    String,
    Symbol,
    Value,
    boolean,
    list_items,
)
from schemely.library.control.control import continuation_procedure
from schemely.library.declare import AnyProcedure, Flag, constant, declare_predicate, primitive
from schemely.runtime.continuations import Continuation
from schemely.runtime.machine import Machine


def _declare_type(condition_type: ConditionType) -> None:
    def value(machine: Machine) -> ConditionType:
        return condition_type

    value.__doc__ = f"The type of {condition_type.name} conditions."
    constant(f"condition-type:{condition_type.name}")(value)


for _type in CONDITION_TYPES.values():
    _declare_type(_type)


def checked_condition(value: Value, caller: str) -> Condition:
    if not isinstance(value, Condition):
        raise not_a(value, "a condition", caller)
    return value


def checked_type(value: Value, caller: str) -> ConditionType:
    if not isinstance(value, ConditionType):
        raise not_a(value, "a condition type", caller)
    return value


def _restart(value: Value, caller: str) -> Restart:
    if not isinstance(value, Restart):
        raise not_a(value, "a restart", caller)
    return value


def _is_reporter(value: Value) -> bool:
    return type(value) is String or is_procedure(value)


declare_predicate("condition?", Condition, "a condition")


@primitive("condition/type")
def type_of_condition(condition: Value) -> ConditionType:
    """The condition's type."""
    return checked_condition(condition, "condition/type").type


@primitive("condition/restarts")
def restarts_of_condition(condition: Value) -> Value:
    """The restarts that were in force when the condition arose, innermost first."""
    return checked_condition(condition, "condition/restarts").restarts


@primitive("condition/continuation")
def continuation_of_condition(machine: Machine, condition: Value) -> Value:
    """The continuation in which the condition arose."""
    held = checked_condition(condition, "condition/continuation").continuation
    return continuation_procedure(machine.driver, held) if type(held) is Continuation else held


@primitive("condition-of-type?")
def is_of_type(value: Value, condition_type: Value) -> bool:
    """Whether the value is a condition of the type, or of a more special one."""
    wanted = checked_type(condition_type, "condition-of-type?")
    return isinstance(value, Condition) and value.type.is_a(wanted)


declare_predicate("condition-type?", ConditionType, "a type of condition")


@primitive("condition-type/name")
def type_name(condition_type: Value) -> str:
    """The type's name, as a string."""
    return checked_type(condition_type, "condition-type/name").name


@primitive("condition-type/field-names")
def type_fields(condition_type: Value) -> list[Symbol]:
    """The names of the fields that conditions of the type have, the inherited ones first."""
    return list(map(Symbol, checked_type(condition_type, "condition-type/field-names").field_names))


@primitive("condition-type/generalizations")
def generalizations(condition_type: Value) -> list[ConditionType]:
    """The type's parent, that one's parent, and so on."""
    line = [checked_type(condition_type, "condition-type/generalizations")]
    while (parent := line[-1].parent) is not None:
        line.append(parent)
    return line[1:]


@primitive("condition-type/error?")
def is_error_type(condition_type: Value) -> bool:
    """Whether conditions of the type are errors."""
    return checked_type(condition_type, "condition-type/error?").is_a(CONDITION_TYPES["error"])


@primitive("condition/error?")
def condition_is_error(condition: Value) -> bool:
    """Whether the condition is an error."""
    return checked_condition(condition, "condition/error?").is_error


@primitive("access-condition")
def access_condition(condition: Value, field: Value) -> Value:
    """A field of the condition, such as `message`, `irritants`, `datum` or `name`."""
    names = checked_condition(condition, "access-condition").type.field_names
    if type(field) is not Symbol or field.name not in names:
        raise bad_range(field, "condition-accessor")
    return condition.fields.get(field.name, FALSE)


@primitive("%simple-field")
def simple_field(condition: Value, field: Symbol, caller: Symbol) -> Value:
    """The message or irritants of a condition made as `error` makes them, else #f."""
    names = checked_condition(condition, caller.name).type.field_names
    is_simple = "message" in names and "irritants" in names
    return condition.fields.get(field.name, FALSE) if is_simple else FALSE


@primitive("%condition-reporter")
def condition_reporter(machine: Machine, condition: Value) -> Value:
    """The report itself, or a procedure that writes it."""
    reporter = checked_condition(condition, "write-condition-report").type.reporter
    return reporter if is_procedure(reporter) else machine.printer.report(condition.error)


def field_names(fields: Value, caller: str) -> tuple[str, ...]:
    items = list_items(fields)
    if items is None or any(type(item) is not Symbol for item in items):
        raise wrong_type(fields, caller)
    return tuple(item.name for item in items)


@primitive("make-condition-type")
def make_condition_type(
    machine: Machine, name: Value, parent: Value, fields: Value, reporter: Flag
) -> ConditionType:
    """A new type of condition. `parent` is a type or #f. The reporter is a string, a procedure of
    a condition and a port, or #f for the parent's."""
    caller = "make-condition-type"
    general = None if parent is FALSE or parent is NIL else checked_type(parent, caller)
    names = field_names(fields, caller)
    if reporter is not FALSE and not _is_reporter(reporter):
        raise not_a(reporter, "a condition-type reporter", caller)
    return ConditionType(machine.printer.display(name), general, names, reporter)


@primitive("condition-predicate")
def condition_predicate(condition_type: Value) -> Procedure:
    """A procedure that tells whether a value is a condition of the type."""
    wanted = checked_type(condition_type, "condition-predicate")

    def test(depth: int, value: Value) -> Value:
        return boolean(isinstance(value, Condition) and value.type.is_a(wanted))

    return describe(test, ProcedureInfo(None, 1, 1))


@primitive("condition-accessor")
def condition_accessor(condition_type: Value, field: Symbol) -> Procedure:
    """A procedure that reads a field from a condition of the type."""
    wanted = checked_type(condition_type, "condition-accessor")
    if field.name not in wanted.field_names:
        raise bad_range(field, "condition-accessor")

    def read(depth: int, condition: Value) -> Value:
        if not (isinstance(condition, Condition) and condition.type.is_a(wanted)):
            raise wrong_type(condition, "condition-accessor")
        return condition.fields.get(field.name, FALSE)

    return describe(read, ProcedureInfo(None, 1, 1))


@primitive("%condition-handler", blame="bind-condition-handler")
def condition_handler(types: list[Value], handler: AnyProcedure) -> ConditionHandler:
    checked = [checked_type(each, "bind-condition-handler") for each in types]
    return ConditionHandler(checked, handler)


@primitive("%make-restart", blame="with-restart")
def make_restart(name: Symbol, reporter: Value, effector: Value, interactor: Flag) -> Restart:
    if not _is_reporter(reporter):
        raise not_a(reporter, "a reporter", "with-restart")
    if not is_procedure(effector):
        raise not_a(effector, "an effector", "with-restart")
    if interactor is not FALSE and not is_procedure(interactor):
        raise not_a(interactor, "an interactor", "with-restart")
    return Restart(name, reporter, effector, interactor, is_offered=interactor is not FALSE)


declare_predicate("restart?", Restart, "a restart")


@primitive("restart/name")
def restart_name(restart: Value) -> Value:
    """The symbol by which `find-restart` knows the restart."""
    return _restart(restart, "restart/name").name


@primitive("restart/effector")
def effector_of(restart: Value) -> Value:
    """The procedure that `invoke-restart` calls."""
    return _restart(restart, "restart/effector").effector


@primitive("restart/interactor")
def interactor_of(machine: Machine, restart: Value) -> Value:
    """The thunk that asks the user for the effector's arguments, or #f."""
    interactor = _restart(restart, "restart/interactor").interactor
    if type(interactor) is not String:
        return interactor
    ask = machine.library.lookup(Symbol("prompt-for-value"))
    return describe(lambda depth: checked_call(depth, ask, interactor), ProcedureInfo(None, 0, 0))


@primitive("%restart-effector")
def restart_effector(restart: Value) -> Value:
    return _restart(restart, "invoke-restart").effector


@primitive("%restart-interactor")
def restart_interactor(restart: Value) -> Value:
    return _restart(restart, "invoke-restart-interactively").interactor


@primitive("%restart-reporter")
def restart_reporter(restart: Value) -> Value:
    return _restart(restart, "write-restart-report").reporter


@primitive("%offered-restarts")
def offered(machine: Machine) -> list[Restart]:
    return offered_restarts(machine.driver.cell(machine.driver.restarts).value)
