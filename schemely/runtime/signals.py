"""Turns an error into a condition with restarts, and offers it to the program's handlers."""

from functools import partial

from schemely.convention import checked_call
from schemely.data.conditions import CONDITION_TYPES, Condition, Restart
from schemely.data.errors import Recovery, SchemeError, Words
from schemely.data.printer import Printer
from schemely.data.procedures import ProcedureInfo, describe
from schemely.data.types import NIL, String, Symbol, Value, make_list
from schemely.runtime.continuations import Dynamic
from schemely.runtime.driver import Driver


def signal(driver: Driver, printer: Printer, error: SchemeError, depth: int) -> Value:
    """Calls each handler in turn, innermost first. If all return, the run ends with the error."""
    recoveries, error.recoveries = list(error.recoveries), []
    if error.retry is not None:
        replace = "Specify an argument to use in its place."
        recoveries.append(Recovery("use-value", replace, "New argument", error.retry))
        error.retry = None
    restarts = make_list(
        [_restart(driver, printer, error, recovery) for recovery in recoveries],
        driver.cell(driver.restarts).value,
    )
    driver.bind(driver.restarts, restarts)
    if error.payload is None:
        error.payload = Condition(CONDITION_TYPES[error.kind], _fields(error), error, restarts)
    return _offer(driver, error, driver.dynamic, driver.cell(driver.handlers).value, depth)


def _fields(error: SchemeError) -> dict[str, Value]:
    if error.kind != "simple-error" or error.fields:
        return error.fields
    irritants = [String(each) if isinstance(each, Words) else each for each in error.irritants]
    return {"message": String(error.message), "irritants": make_list(irritants)}


def _restart(driver: Driver, printer: Printer, error: SchemeError, recovery: Recovery) -> Restart:
    continuation = driver.continuation()

    def effector(depth: int, value: Value) -> Value:
        driver.throw(continuation, lambda depth: recovery.recover(value))

    def filled(text: str) -> String:
        return String(
            text.replace("{}", printer.write(error.irritants[0])) if "{}" in text else text
        )

    procedure = describe(effector, ProcedureInfo(None, 1, 1))
    return Restart(
        Symbol(recovery.name), filled(recovery.description), procedure, filled(recovery.prompt)
    )


def _offer(
    driver: Driver,
    error: SchemeError,
    dynamic: Dynamic,
    handlers: Value,
    depth: int,
    declined: Value = None,
) -> Value:
    driver.dynamic = dynamic
    if handlers is NIL:
        return driver.halt(error, depth)
    driver.bind(driver.handlers, handlers.cdr)
    driver.push(partial(_offer, driver, error, dynamic, handlers.cdr))
    return checked_call(depth, handlers.car, error.payload)
