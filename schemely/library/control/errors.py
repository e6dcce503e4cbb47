"""Raising errors, and R7RS's view of them."""

from functools import partial
from typing import NoReturn

from schemely.compiler.convention import Request
from schemely.data.conditions import CONDITION_TYPES, Condition
from schemely.data.errors import Recovery, SchemeError, Words, bad_argument, bad_object
from schemely.data.procedures import is_compound, is_procedure
from schemely.data.types import DEFAULT, FALSE, String, Symbol, Value, make_list
from schemely.library.declare import primitive
from schemely.runtime.machine import Machine
from schemely.runtime.signals import signal_continuably

_CONTINUE = Recovery(
    "use-value",
    "Continue with a different value.",
    "Value to use (an expression to evaluate)",
    lambda value: value,
)


def simple_error(
    message: Value, irritants: tuple[Value, ...], kind: str = "simple-error"
) -> SchemeError:
    """The error that `error` makes of its arguments."""
    if isinstance(message, Condition):
        return message.error
    fields = {"message": message, "irritants": make_list(irritants)}
    if type(message) is String:
        return SchemeError(message.chars, *irritants, kind=kind, fields=fields)
    return SchemeError("", message, *irritants, kind=kind, fields=fields)


@primitive("error")
def error(message: Value, *irritants: Value) -> NoReturn:
    """Signals an error, which shows the message and then the irritants."""
    raise simple_error(message, irritants)


def raised(payload: Value) -> SchemeError:
    """The error that stands for raising an object."""
    if isinstance(payload, Condition):
        return payload.error
    error = SchemeError(
        "The object", payload, Words("was raised."), kind="r7rs-tunnel", fields={"payload": payload}
    )
    error.payload = payload
    return error


@primitive("raise")
def raise_(payload: Value) -> NoReturn:
    """Passes any object to the current exception handler, which must not return."""
    raise raised(payload)


@primitive("raise-continuable")
def raise_continuable(machine: Machine, payload: Value) -> NoReturn:
    """Passes any object to the current exception handler, and returns what that returns."""
    error = raised(payload)
    if not isinstance(payload, Condition):
        error.recoveries.append(_CONTINUE)
    raise Request(partial(signal_continuably, machine.driver, machine.printer, error))


def _complaint(datum: Value, caller: Value, complaint: str, kind: str) -> SchemeError:
    if type(caller) is Symbol or is_procedure(caller):
        culprit = caller.name if type(caller) is Symbol else caller
        error = bad_argument(datum, culprit, None, complaint, kind)
        error.fields["operand"] = FALSE
        return error
    return bad_object(datum, complaint, kind)


@primitive("error:wrong-type-argument")
def error_wrong_type(datum: Value, expected: Value, caller: Value = DEFAULT) -> NoReturn:
    """Signals that an argument of the caller, which is named last, has the wrong type. A string
    before that names the type expected."""
    noun = "the correct type"
    if caller is DEFAULT:
        caller = expected
    elif type(expected) is String and expected.chars:
        noun = ("an " if expected.chars[0] in "aeiou" else "a ") + expected.chars
    raise _complaint(datum, caller, f"is not {noun}", "wrong-type-argument")


@primitive("error:bad-range-argument")
def error_bad_range(datum: Value, caller: Value) -> NoReturn:
    """Signals that an argument of the caller is out of range."""
    raise _complaint(datum, caller, "is not in the correct range", "bad-range-argument")


@primitive("error:not-a")
def error_not_a(
    machine: Machine, predicate: Value, datum: Value, caller: Value = FALSE
) -> NoReturn:
    """Signals that an argument of the caller does not satisfy the predicate."""
    noun = "the correct type"
    if is_compound(predicate):
        noun = f"an object satisfying {machine.printer.write(predicate)}"
    raise _complaint(datum, caller, f"is not {noun}", "wrong-type-argument")


@primitive("error-object?", "error?")
def is_error_object(value: Value) -> bool:
    """Whether the value is a condition that stands for an error."""
    return isinstance(value, Condition) and value.is_error


def _is_of_type(value: Value, name: str) -> bool:
    return isinstance(value, Condition) and value.type.is_a(CONDITION_TYPES[name])


@primitive("read-error?")
def is_read_error(value: Value) -> bool:
    """Whether the value is the condition for text that `read` could not understand."""
    return _is_of_type(value, "parse-error")


@primitive("file-error?")
def is_file_error(value: Value) -> bool:
    """Whether the value is the condition for a file that could not be used."""
    return _is_of_type(value, "file-error")
