"""MIT's conditions, their types, and restarts. The rest is in conditions.scm and restarts.scm."""

from functools import partial
from typing import NoReturn

from schemely.compiler.convention import Request, checked_call
from schemely.data.conditions import (
    CONDITION_TYPES,
    Condition,
    ConditionHandler,
    ConditionType,
    Restart,
    offered_restarts,
)
from schemely.data.errors import (
    SchemeError,
    Words,
    bad_range,
    division_by_zero,
    not_a,
    wrong_argument_count,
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
from schemely.library.control.errors import simple_error
from schemely.library.declare import AnyProcedure, Flag, constant, primitive
from schemely.runtime.machine import Machine
from schemely.runtime.signals import announce, give_up


def _declare_type(condition_type: ConditionType) -> None:
    def value(machine: Machine) -> ConditionType:
        return condition_type

    value.__doc__ = f"The type of {condition_type.name} conditions."
    constant(f"condition-type:{condition_type.name}")(value)


for _type in CONDITION_TYPES.values():
    _declare_type(_type)


def _condition(value: Value, caller: str) -> Condition:
    if not isinstance(value, Condition):
        raise not_a(value, "a condition", caller)
    return value


def _condition_type(value: Value, caller: str) -> ConditionType:
    if not isinstance(value, ConditionType):
        raise not_a(value, "a condition type", caller)
    return value


def _restart(value: Value, caller: str) -> Restart:
    if not isinstance(value, Restart):
        raise not_a(value, "a restart", caller)
    return value


def _is_reporter(value: Value) -> bool:
    return type(value) is String or is_procedure(value)


@primitive("condition?")
def is_condition(value: Value) -> bool:
    """Whether the value is a condition."""
    return isinstance(value, Condition)


@primitive("condition/type")
def type_of_condition(condition: Value) -> ConditionType:
    """The condition's type."""
    return _condition(condition, "condition/type").type


@primitive("condition/restarts")
def restarts_of_condition(condition: Value) -> Value:
    """The restarts that were in force when the condition arose, innermost first."""
    return _condition(condition, "condition/restarts").restarts


@primitive("condition/error?")
def condition_is_error(condition: Value) -> bool:
    """Whether the condition is an error."""
    return _condition(condition, "condition/error?").is_error


@primitive("access-condition")
def access_condition(condition: Value, field: Value) -> Value:
    """A field of the condition, such as `message`, `irritants`, `datum` or `name`."""
    names = _condition(condition, "access-condition").type.field_names
    if type(field) is not Symbol or field.name not in names:
        raise bad_range(field, "condition-accessor")
    return condition.fields.get(field.name, FALSE)


@primitive("%simple-field")
def simple_field(condition: Value, field: Symbol, caller: Symbol) -> Value:
    """The message or irritants of a condition made as `error` makes them, else #f."""
    names = _condition(condition, caller.name).type.field_names
    is_simple = "message" in names and "irritants" in names
    return condition.fields.get(field.name, FALSE) if is_simple else FALSE


@primitive("%condition-reporter")
def condition_reporter(machine: Machine, condition: Value) -> Value:
    """The report itself, or a procedure that writes it."""
    reporter = _condition(condition, "write-condition-report").type.reporter
    return reporter if is_procedure(reporter) else machine.printer.report(condition.error)


def _field_names(fields: Value, caller: str) -> tuple[str, ...]:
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
    general = None if parent is FALSE or parent is NIL else _condition_type(parent, caller)
    names = _field_names(fields, caller)
    if reporter is not FALSE and not _is_reporter(reporter):
        raise not_a(reporter, "a condition-type reporter", caller)
    return ConditionType(machine.printer.display(name), general, names, reporter)


@primitive("condition-predicate")
def condition_predicate(condition_type: Value) -> Procedure:
    """A procedure that tells whether a value is a condition of the type."""
    wanted = _condition_type(condition_type, "condition-predicate")

    def test(depth: int, value: Value) -> Value:
        return boolean(isinstance(value, Condition) and value.type.is_a(wanted))

    return describe(test, ProcedureInfo(None, 1, 1))


@primitive("condition-accessor")
def condition_accessor(condition_type: Value, field: Symbol) -> Procedure:
    """A procedure that reads a field from a condition of the type."""
    wanted = _condition_type(condition_type, "condition-accessor")
    if field.name not in wanted.field_names:
        raise bad_range(field, "condition-accessor")

    def read(depth: int, condition: Value) -> Value:
        if not (isinstance(condition, Condition) and condition.type.is_a(wanted)):
            raise wrong_type(condition, "condition-accessor")
        return condition.fields.get(field.name, FALSE)

    return describe(read, ProcedureInfo(None, 1, 1))


def _error_for(condition_type: ConditionType, fields: dict[str, Value]) -> SchemeError:
    """The error whose message is the report of a condition that the program makes."""

    def is_a(name: str) -> bool:
        return condition_type.is_a(CONDITION_TYPES[name])

    if type(condition_type.reporter) is String:
        return SchemeError(condition_type.reporter.chars)
    if is_procedure(condition_type.reporter):
        # The reporter runs only once the report is wanted.
        return SchemeError(condition_type.name)
    if is_a("simple-error") or is_a("simple-warning"):
        irritants = list_items(fields.get("irritants", NIL)) or ()
        message = fields.get("message", FALSE)
        if not isinstance(message, Condition):
            return simple_error(message, tuple(irritants))
    if is_a("divide-by-zero") and type(fields.get("operator")) is Symbol:
        return division_by_zero(fields["operator"].name)
    return SchemeError("undocumented condition", Words("of type"), condition_type)


def _with_condition(
    machine: Machine, condition_type: ConditionType, error: SchemeError
) -> Condition:
    restarts = machine.driver.cell(machine.driver.restarts).value
    condition = error.payload = Condition(condition_type, error.fields, error, restarts)
    return condition


@primitive("condition-signaller")
def condition_signaller(
    machine: Machine, condition_type: Value, fields: Value, default_handler: Value
) -> Procedure:
    """A procedure that takes values for the fields and signals a condition of the type. If every
    handler declines, it calls the default handler, usually `standard-error-handler`."""
    _condition_type(condition_type, "condition-constructor")
    names = _field_names(fields, "condition-constructor")
    for name in names:
        if name not in condition_type.field_names:
            raise bad_range(Symbol(name), "condition-constructor")

    def signal(values: tuple[Value, ...], depth: int) -> Value:
        given = dict(zip(names, values, strict=True))
        error = _error_for(condition_type, given)
        error.fields = given
        condition = _with_condition(machine, condition_type, error)
        machine.driver.push(lambda depth, _: checked_call(depth, default_handler, condition))
        return announce(machine.driver, condition, depth)

    def signaller(depth: int, *values: Value) -> NoReturn:
        if len(values) != len(names):
            raise wrong_argument_count(signaller, values)
        raise Request(partial(signal, values))

    return describe(signaller, ProcedureInfo(None, len(names), len(names)))


@primitive("signal-condition")
def signal_condition(machine: Machine, condition: Value) -> NoReturn:
    """Shows the condition to the handlers that take it, and returns if they all do."""
    raise Request(partial(announce, machine.driver, _condition(condition, "signal-condition")))


@primitive("standard-error-handler")
def standard_error_handler(machine: Machine, condition: Value) -> NoReturn:
    """Stops the program with the condition, as an error that nothing handled."""
    raise Request(partial(give_up, machine.driver, _condition(condition, "write-condition-report")))


@primitive("%make-warning")
def make_warning(machine: Machine, message: Value, irritants: list[Value]) -> Condition:
    if isinstance(message, Condition):
        return message
    error = simple_error(message, tuple(irritants), "simple-warning")
    return _with_condition(machine, CONDITION_TYPES["simple-warning"], error)


@primitive("%condition-handler", blame="bind-condition-handler")
def condition_handler(types: list[Value], handler: AnyProcedure) -> ConditionHandler:
    checked = [_condition_type(each, "bind-condition-handler") for each in types]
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


@primitive("restart?")
def is_restart(value: Value) -> bool:
    """Whether the value is a restart."""
    return isinstance(value, Restart)


@primitive("restart/name")
def restart_name(restart: Value) -> Value:
    """The symbol by which `find-restart` knows the restart."""
    return _restart(restart, "restart/name").name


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
