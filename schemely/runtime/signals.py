"""Turns an error into a condition with restarts, and offers it to the program's handlers.

R7RS's handlers and MIT's share one list. The first kind receives the object that was raised; the
second always receives a condition, and alone hears of warnings.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from schemely.compiler.convention import Action, checked_call
from schemely.data.conditions import CONDITION_TYPES, Condition, ConditionHandler, Restart
from schemely.data.errors import Recovery, SchemeError, Words
from schemely.data.ports import OutputPort
from schemely.data.printer import Printer
from schemely.data.procedures import ProcedureInfo, describe, is_procedure
from schemely.data.types import FALSE, NIL, UNSPECIFIC, String, Symbol, Value, cons, make_list
from schemely.runtime.continuations import Dynamic, Parameter
from schemely.runtime.driver import Driver

_IN_DEFAULT_HANDLER = Parameter(False)


def signal(driver: Driver, printer: Printer, error: SchemeError, depth: int) -> Value:
    """Calls each handler in turn, innermost first. If all return, the run ends with the error."""
    condition = _condition(driver, printer, error)
    returned = partial(_handler_returned, error) if printer.dialect.follows_report else None
    unhandled = partial(give_up, driver, condition)
    return _Offer(driver, condition, driver.dynamic, unhandled, returned).start(depth)


def signal_continuably(driver: Driver, printer: Printer, error: SchemeError, depth: int) -> Value:
    """Like `signal`, but the value of the first R7RS handler is the result."""
    outer = driver.dynamic

    def returned(depth: int, value: Value) -> Value:
        driver.dynamic = outer
        return value

    condition = _condition(driver, printer, error)
    unhandled = partial(give_up, driver, condition)
    return _Offer(driver, condition, driver.dynamic, unhandled, returned).start(depth)


def announce(driver: Driver, condition: Condition, depth: int) -> Value:
    """Shows a condition to the handlers that take it, and then carries on."""
    return _Offer(driver, condition, driver.dynamic, lambda depth: UNSPECIFIC, None).start(depth)


def give_up(driver: Driver, condition: Condition, depth: int) -> Value:
    """Ends the run with a condition, unless the program's hook finds a way out."""
    if driver.last_resort is None:
        return _end_with(driver, condition, depth)
    driver.push(lambda depth, value: _end_with(driver, condition, depth))
    return driver.last_resort(condition, depth)


def _end_with(driver: Driver, condition: Condition, depth: int) -> Value:
    """A condition of the program's own type first writes its report."""
    error, reporter = condition.error, condition.type.reporter
    if not is_procedure(reporter):
        return driver.halt(error, depth)
    port = OutputPort()

    def reported(depth: int, value: Value) -> Value:
        error.message = port.written() or ""
        return driver.halt(error, depth)

    driver.push(reported)
    return checked_call(depth, reporter, condition, port)


def _handler_returned(error: SchemeError, depth: int, value: Value) -> Value:
    payload = error.payload
    if isinstance(payload, Condition):
        # Raising the same condition again keeps its message, for the outer handlers and the user.
        raise error
    raise SchemeError("The handler returned from a non-continuable raise of", payload)


def _condition(driver: Driver, printer: Printer, error: SchemeError) -> Condition:
    """Binds the error's restarts, and gives its condition."""
    recoveries, error.recoveries = list(error.recoveries), []
    if error.retry is not None:
        replace = "Specify an argument to use in its place."
        recoveries.append(Recovery("use-value", replace, "New argument", error.retry))
        error.retry = None
    restarts = driver.cell(driver.restarts).value
    for recovery in reversed(recoveries):
        restarts = cons(restart_for(driver, _about(printer, error, recovery)), restarts)
    driver.bind(driver.restarts, restarts)
    if isinstance(error.payload, Condition):
        return error.payload
    kind = CONDITION_TYPES[error.kind]
    condition = Condition(kind, _fields(error), error, restarts, driver.continuation())
    if error.payload is None:
        error.payload = condition
    return condition


def _fields(error: SchemeError) -> dict[str, Value]:
    if error.kind != "simple-error" or error.fields:
        return error.fields
    irritants = [String(each) if isinstance(each, Words) else each for each in error.irritants]
    return {"message": String(error.message), "irritants": make_list(irritants)}


def _about(printer: Printer, error: SchemeError, recovery: Recovery) -> Recovery:
    """The recovery, with the error's first irritant put into its texts."""
    if "{}" not in recovery.description + recovery.prompt:
        return recovery
    subject = printer.write(error.irritants[0])
    return recovery._replace(
        description=recovery.description.replace("{}", subject),
        prompt=recovery.prompt.replace("{}", subject),
    )


def restart_for(driver: Driver, recovery: Recovery) -> Restart:
    """Inside an action: a restart that gives the recovery's value as the action's result."""
    continuation = driver.continuation()

    def effector(depth: int, value: Value = UNSPECIFIC) -> Value:
        driver.throw(continuation, lambda depth: recovery.recover(value))

    count = 1 if recovery.prompt else 0
    return Restart(
        Symbol(recovery.name),
        String(recovery.description),
        describe(effector, ProcedureInfo(None, count, count)),
        String(recovery.prompt) if recovery.prompt else FALSE,
    )


class _Offer(NamedTuple):
    """A condition on its way through the handlers. Each runs with only the outer ones in force.

    `returned` takes over when an R7RS handler returns. Without it, returning declines.
    """

    driver: Driver
    condition: Condition
    dynamic: Dynamic
    unhandled: Action
    returned: Callable[[int, Value], Value] | None

    def start(self, depth: int) -> Value:
        return self._offer_to(self.driver.cell(self.driver.handlers).value, depth)

    def _offer_to(self, handlers: Value, depth: int, declined: Value = None) -> Value:
        driver = self.driver
        driver.dynamic = self.dynamic
        while handlers is not NIL and not self._interests(handlers.car):
            handlers = handlers.cdr
        if handlers is NIL:
            return self._offer_to_defaults(driver.default_handlers, depth)
        handler, onward = handlers.car, partial(self._offer_to, handlers.cdr)
        driver.bind(driver.handlers, handlers.cdr)
        if isinstance(handler, ConditionHandler):
            driver.push(onward)
            return checked_call(depth, handler.procedure, self.condition)
        driver.push(self.returned or onward)
        return checked_call(depth, handler, self.condition.error.payload)

    def _offer_to_defaults(self, handlers: Value, depth: int, declined: Value = None) -> Value:
        driver = self.driver
        driver.dynamic = self.dynamic
        while handlers is not NIL and not self._interests(handlers.car):
            handlers = handlers.cdr
        if handlers is NIL or driver.cell(_IN_DEFAULT_HANDLER).value:
            return self.unhandled(depth)
        driver.bind(driver.handlers, NIL)
        driver.bind(_IN_DEFAULT_HANDLER, True)
        driver.push(partial(self._offer_to_defaults, handlers.cdr))
        return checked_call(depth, handlers.car.procedure, self.condition)

    def _interests(self, handler: Value) -> bool:
        if isinstance(handler, ConditionHandler):
            return handler.takes(self.condition)
        return self.condition.is_error
