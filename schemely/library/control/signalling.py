"""Conditions that a program makes and signals itself, and its hooks for unhandled ones."""

from functools import partial
from typing import NoReturn

from schemely.compiler.convention import Request, checked_call
from schemely.data.conditions import (
    CONDITION_TYPES,
    Condition,
    ConditionHandler,
    ConditionType,
    Restart,
)
from schemely.data.errors import (
    NOISE,
    ORDINALS,
    SchemeError,
    Words,
    bad_argument,
    bad_object,
    bad_range,
    not_a,
    wrong_argument_count,
    wrong_type,
)
from schemely.data.procedures import ProcedureInfo, describe, is_procedure
from schemely.data.types import (
    DEFAULT,
    FALSE,
    NIL,
    UNSPECIFIC,
    Pair,
    Procedure,
    String,
    Symbol,
    Value,
    cons,
    list_items,
    make_list,
)
from schemely.library.control.conditions import checked_condition, checked_type, field_names
from schemely.library.control.control import is_continuation
from schemely.library.control.errors import simple_error
from schemely.library.declare import constant, primitive
from schemely.library.parameters import parameter_procedure
from schemely.runtime.continuations import Parameter
from schemely.runtime.machine import Machine
from schemely.runtime.signals import announce, give_up

_ARITHMETIC = {
    "divide-by-zero": "Division by zero",
    "floating-point-overflow": "Floating-point overflow",
    "floating-point-underflow": "Floating-point underflow",
}


def _about_datum(kind: str, fields: dict[str, Value]) -> SchemeError:
    complaint = "is not the correct type" if "type" in kind else "is not in the correct range"
    if type(noun := fields["type"] if "type" in kind else None) is String and noun.chars:
        complaint = f"is not {'an' if noun.chars[0] in 'aeiou' else 'a'} {noun.chars}"
    operator, operand = fields.get("operator", FALSE), fields.get("operand")
    if type(operator) is not Symbol and not is_procedure(operator):
        return bad_object(fields["datum"], complaint)
    position = operand if type(operand) is int and 0 <= operand < len(ORDINALS) else None
    return bad_argument(fields["datum"], operator, position, complaint, kind)


def _built_in_report(kind: str, fields: dict[str, Value]) -> SchemeError | None:
    match kind:
        case "simple-error" | "simple-warning" | "simple-condition" if not isinstance(
            fields["message"], Condition
        ):
            return simple_error(fields["message"], tuple(list_items(fields["irritants"]) or ()))
        case "wrong-type-datum" | "datum-out-of-range":
            return _about_datum(kind, fields)
        case _ if kind in _ARITHMETIC:
            if fields["operator"] in (FALSE, NIL):
                return SchemeError(_ARITHMETIC[kind])
            return SchemeError(f"{_ARITHMETIC[kind]} signalled by", fields["operator"], Words("."))
        case "unbound-variable" | "unassigned-variable":
            name = fields["location"] if fields["name"] is FALSE else fields["name"]
            return SchemeError(f"{kind.replace('-', ' ').capitalize()}:", name)
        case "no-such-restart":
            return SchemeError("The restart named", fields["name"], Words("is not bound."))
        case "file-operation-error":
            verb, noun, reason = (fields[each] for each in ("verb", "noun", "reason"))
            if all(type(each) is String for each in (verb, noun, reason)):
                because = Words(f"because: {reason.chars[:1].upper()}{reason.chars[1:]}.")
                return SchemeError(
                    f"Unable to {verb.chars} {noun.chars}", fields["filename"], because
                )
    return None


def _error_for(condition_type: ConditionType, fields: dict[str, Value]) -> SchemeError:
    """The error whose message is the report of a condition that the program makes."""
    if type(condition_type.reporter) is String:
        return SchemeError(condition_type.reporter.chars)
    if is_procedure(condition_type.reporter):
        # The reporter runs only once the report is wanted.
        return SchemeError(condition_type.name)
    ancestor: ConditionType | None = condition_type
    while ancestor is not None:
        is_built_in = CONDITION_TYPES.get(ancestor.name) is ancestor
        if is_built_in and (error := _built_in_report(ancestor.name, fields)):
            return error
        ancestor = ancestor.parent
    return SchemeError("undocumented condition", Words("of type"), condition_type)


def _arising(machine: Machine, condition_type: ConditionType, error: SchemeError) -> Condition:
    """Inside an action: the error's condition, with the restarts and continuation in force."""
    driver = machine.driver
    restarts = driver.cell(driver.restarts).value
    made = Condition(condition_type, error.fields, error, restarts, driver.continuation())
    error.payload = made
    return made


def _made(machine: Machine, condition_type: ConditionType, given: dict[str, Value]) -> Condition:
    fields = dict.fromkeys(condition_type.field_names, FALSE) | given
    error = _error_for(condition_type, fields)
    error.fields = fields
    return _arising(machine, condition_type, error)


def _known_fields(condition_type: Value, fields: Value, caller: str) -> tuple[str, ...]:
    known = checked_type(condition_type, caller).field_names
    names = known if fields is DEFAULT else field_names(fields, caller)
    for name in names:
        if name not in known:
            raise bad_range(Symbol(name), caller)
    return names


def _placed(condition: Condition, continuation: Value, restarts: Value, caller: str) -> Condition:
    if not is_continuation(continuation):
        raise not_a(continuation, "a continuation", caller)
    condition.continuation = continuation
    if restarts is not Symbol("bound-restarts"):
        items = list_items(restarts.restarts if isinstance(restarts, Condition) else restarts)
        if items is None or not all(isinstance(each, Restart) for each in items):
            raise not_a(restarts, "a list of restarts", caller)
        condition.restarts = make_list(items)
    return condition


@primitive("make-condition")
def make_condition(
    machine: Machine, condition_type: Value, continuation: Value, restarts: Value, fields: Value
) -> Condition:
    """A condition, not yet signalled. `restarts` is a list, another condition or the symbol
    `bound-restarts`. `fields` is a list of names, each followed by its value."""
    items = list_items(fields)
    if items is None or len(items) % 2:
        raise wrong_type(fields, "make-condition")
    names = _known_fields(condition_type, make_list(items[::2]), "make-condition")
    made = _made(machine, condition_type, dict(zip(names, items[1::2], strict=True)))
    return _placed(made, continuation, restarts, "make-condition")


@primitive("condition-constructor")
def condition_constructor(
    machine: Machine, condition_type: Value, fields: Value = DEFAULT
) -> Procedure:
    """A procedure that takes a continuation, restarts and values for the fields, and does as
    `make-condition` does."""
    names = _known_fields(condition_type, fields, "condition-constructor")

    def construct(depth: int, *values: Value) -> Value:
        if len(values) != len(names) + 2:
            raise wrong_argument_count(construct, values)
        made = _made(machine, condition_type, dict(zip(names, values[2:], strict=True)))
        return _placed(made, values[0], values[1], "condition-constructor")

    return describe(construct, ProcedureInfo(None, len(names) + 2, len(names) + 2))


@primitive("condition-signaller")
def condition_signaller(
    machine: Machine, condition_type: Value, fields: Value, default_handler: Value
) -> Procedure:
    """A procedure that takes values for the fields and signals a condition of the type. If every
    handler declines, it calls the default handler, usually `standard-error-handler`."""
    names = _known_fields(condition_type, fields, "condition-constructor")

    def signal(values: tuple[Value, ...], depth: int) -> Value:
        condition = _made(machine, condition_type, dict(zip(names, values, strict=True)))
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
    checked = checked_condition(condition, "signal-condition")
    raise Request(partial(announce, machine.driver, checked))


@primitive("standard-error-handler")
def standard_error_handler(machine: Machine, condition: Value) -> NoReturn:
    """Stops the program with the condition, as an error that nothing handled."""
    checked = checked_condition(condition, "write-condition-report")
    raise Request(partial(give_up, machine.driver, checked))


@primitive("%make-warning")
def make_warning(machine: Machine, message: Value, irritants: list[Value]) -> Condition:
    if isinstance(message, Condition):
        return message
    error = simple_error(message, tuple(irritants), "simple-warning")
    warning = CONDITION_TYPES["simple-warning"]
    raise Request(lambda depth: _arising(machine, warning, error))


@primitive("%derived-error")
def derived_error(noun: str, source: Value, condition: Condition, report: str) -> NoReturn:
    fields = {"filename" if noun == "file" else noun: source, "condition": condition}
    words = Words("signalled an error"), condition, cons(NOISE, String(f":\n{report}"))
    error = SchemeError(f"The {noun}", source, *words, kind=f"derived-{noun}-error", fields=fields)
    error.span, error.stack = condition.error.span, condition.error.stack
    raise error


@primitive("error-irritant/noise")
def noise(text: Value) -> Pair:
    """An irritant that a report shows as `display` would, with no space before it."""
    return cons(NOISE, text)


class _Hooks:
    """The standard hooks, each with a variable and a parameter. The variable wins, if it holds a
    procedure."""

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self.parameters = {kind: Parameter(FALSE, settable=True) for kind in ("error", "warning")}
        machine.driver.last_resort = self._call_error_hook

    def find(self, kind: str) -> Value:
        variable = self._machine.system.peek(Symbol(f"standard-{kind}-hook"))
        parameter = self._machine.driver.cell(self.parameters[kind]).value
        return next(filter(is_procedure, (variable, parameter)), FALSE)

    def _call_error_hook(self, condition: Condition, depth: int) -> Value:
        driver, hook = self._machine.driver, self.find("error")
        outer = driver.dynamic
        # An error in the hook must not come back to it.
        if hook is FALSE or driver.cell(_IN_HOOK).value:
            return UNSPECIFIC

        def restore(depth: int, value: Value) -> Value:
            driver.dynamic = outer
            return value

        driver.push(restore)
        driver.bind(_IN_HOOK, True)
        return checked_call(depth, hook, condition)


_IN_HOOK = Parameter(False)


def _declare_hook(kind: str, when: str) -> None:
    def variable(machine: Machine) -> Value:
        machine.state(_Hooks)
        return DEFAULT

    def parameter(machine: Machine) -> Procedure:
        return parameter_procedure(machine, machine.state(_Hooks).parameters[kind])

    variable.__doc__ = f"If this is a procedure, it is called with {when}."
    parameter.__doc__ = f"A parameter that does as `standard-{kind}-hook` does."
    constant(f"standard-{kind}-hook")(variable)
    constant(f"param:standard-{kind}-hook")(parameter)


_declare_hook("error", "an error that no handler took, before that is reported")
_declare_hook("warning", "each warning that no handler took, in place of its report")


@primitive("%warning-hook")
def warning_hook(machine: Machine) -> Value:
    return machine.state(_Hooks).find("warning")


@primitive("%add-default-handler!")
def add_default_handler(machine: Machine, handler: ConditionHandler) -> None:
    machine.driver.default_handlers = cons(handler, machine.driver.default_handlers)
