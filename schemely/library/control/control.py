"""`apply`, continuations, multiple values and parameters."""

from types import FunctionType
from typing import NoReturn

from schemely.compiler.convention import Request, checked_call
from schemely.data.errors import wrong_type
from schemely.data.procedures import ProcedureInfo, info_of, is_procedure
from schemely.data.types import (
    FALSE,
    Opaque,
    Procedure,
    Symbol,
    Value,
    Values,
)
from schemely.library.declare import Flag, constant, primitive
from schemely.library.parameters import parameter_procedure
from schemely.runtime.continuations import (
    SWAPPING,
    Continuation,
    Dynamic,
    FluidWind,
    Parameter,
    Wind,
)
from schemely.runtime.driver import Driver
from schemely.runtime.machine import Machine
from schemely.runtime.progress import Progress


@primitive("values")
def values(depth: int, *results: Value) -> Value:
    """Returns all its arguments at once, to `call-with-values` or `receive`."""
    return results[0] if len(results) == 1 else Values(results)


@primitive("%apply-values")
def apply_values(depth: int, consumer: Value, result: Value) -> Value:
    if type(result) is Values:
        return checked_call(depth - 1, consumer, *result.values)
    return checked_call(depth - 1, consumer, result)


class ContinuationInfo(ProcedureInfo):
    name, least, most, kind = None, 0, None, "continuation"

    def __init__(self, continuation: Continuation) -> None:
        self.continuation = continuation


def continuation_procedure(driver: Driver, continuation: Continuation) -> Procedure:
    def resume(depth: int, *results: Value) -> NoReturn:
        result = results[0] if len(results) == 1 else Values(results)
        raise driver.escape(continuation, lambda depth: result)

    # Not `describe`, which would cost every `call/cc` one more call.
    resume.__doc__ = ContinuationInfo(continuation)  # type: ignore[assignment]
    return resume


@primitive("call-with-current-continuation", "call/cc", "call-with-escape-continuation")
def call_cc(machine: Machine, receiver: Value) -> NoReturn:
    """Calls the receiver with a procedure that makes this call return, at any time and any number
    of times."""
    driver = machine.driver

    def capture(depth: int) -> Value:
        resume = continuation_procedure(driver, driver.continuation())
        if type(receiver) is FunctionType and info_of(receiver).most == 1:
            return receiver(depth, resume)
        return checked_call(depth, receiver, resume)

    raise Request(capture)


@primitive("continuation?")
def is_continuation(value: Value) -> bool:
    """Whether the value came from `call/cc`."""
    return is_procedure(value) and isinstance(info_of(value), ContinuationInfo)


@primitive("within-continuation")
def within_continuation(machine: Machine, continuation: Value, thunk: Value) -> NoReturn:
    """Goes to the continuation, and there calls the thunk for the value to return."""
    info = info_of(continuation) if is_procedure(continuation) else None
    if not isinstance(info, ContinuationInfo):
        raise wrong_type(continuation, "within-continuation")
    machine.driver.throw(info.continuation, lambda depth: checked_call(depth, thunk))


@primitive("%enter-wind!")
def enter_wind(machine: Machine, before: Value, after: Value) -> None:
    driver = machine.driver
    driver.winds = Wind(before, after, driver.dynamic, driver.winds)


@primitive("%begin-swap!")
def begin_swap(machine: Machine) -> Value:
    outer = machine.driver.dynamic
    machine.driver.dynamic = outer | SWAPPING
    return _DynamicState(outer)


@primitive("%enter-fluid-wind!")
def enter_fluid_wind(machine: Machine, swap: Value, outer: Value) -> None:
    driver = machine.driver
    driver.winds = FluidWind(swap, swap, driver.dynamic, driver.winds)
    driver.dynamic = outer.dynamic


@primitive("%leave-fluid-wind!")
def leave_fluid_wind(machine: Machine) -> None:
    if wind := machine.driver.winds:
        machine.driver.winds, machine.driver.dynamic = wind.outer, wind.dynamic


@primitive("%leave-wind!")
def leave_wind(machine: Machine) -> None:
    driver = machine.driver
    driver.winds = driver.winds and driver.winds.outer


def _parameter(procedure: Value) -> Parameter:
    info = info_of(procedure) if is_procedure(procedure) else None
    if not isinstance(info, Parameter):
        raise wrong_type(procedure, "parameterize*")
    return info


@primitive("%make-parameter")
def make_parameter(machine: Machine, value: Value, converter: Value, settable: Flag) -> Procedure:
    return parameter_procedure(machine, Parameter(value, converter, settable is not FALSE))


@primitive("%parameter-converter")
def parameter_converter(parameter: Value) -> Value:
    return _parameter(parameter).converter


class _DynamicState(Opaque):
    def __init__(self, dynamic: Dynamic) -> None:
        self.dynamic = dynamic


@primitive("%dynamic-state")
def dynamic_state(machine: Machine) -> _DynamicState:
    return _DynamicState(machine.driver.dynamic)


@primitive("%restore-dynamic-state!")
def restore_dynamic_state(machine: Machine, state: _DynamicState) -> None:
    machine.driver.dynamic = state.dynamic


@primitive("%bind-parameter!")
def bind_parameter(machine: Machine, parameter: Value, value: Value) -> None:
    machine.driver.bind(_parameter(parameter), value)


@constant("%handlers")
def handlers(machine: Machine) -> Procedure:
    return parameter_procedure(machine, machine.driver.handlers)


@constant("%restarts")
def restarts(machine: Machine) -> Procedure:
    return parameter_procedure(machine, machine.driver.restarts)


@primitive("%show-progress")
def show_progress(machine: Machine, counter: Value) -> None:
    machine.state(Progress).counter = counter if is_procedure(counter) else None


@primitive("%user-value")
def user_value(machine: Machine, name: Symbol) -> Value:
    return machine.user_value(name.name)
