"""The system's own lines on the console, such as `;Loading "game.scm"... done`."""

from collections.abc import Callable

from schemely.compiler.convention import Action
from schemely.data.procedures import ProcedureInfo, describe
from schemely.data.types import UNSPECIFIC, Procedure, Value
from schemely.runtime.continuations import Parameter, Wind
from schemely.runtime.machine import Machine


def _nesting(machine: Machine) -> Parameter:
    return Parameter(0)


def _begin(machine: Machine, text: str) -> None:
    nesting = machine.driver.cell(machine.state(_nesting)).value
    machine.console_out.fresh_line()
    machine.console_out.write(f";{'  ' * nesting}{text}")


def notify(machine: Machine, text: str) -> None:
    machine.console_out.fresh_line()
    machine.console_out.write(f";{text}\n")


def with_notice(machine: Machine, text: str, action: Action, depth: int) -> Value:
    """Inside an action: says `text...`, runs `action`, and says how that ended."""
    driver, console = machine.driver, machine.console_out
    written = 0

    def begin() -> None:
        nonlocal written
        _begin(machine, f"{text}...")
        console.flush()
        written = console.length

    def end(outcome: str) -> None:
        if console.length != written:
            _begin(machine, "...")
        console.write(f" {outcome}\n")

    def finish(depth: int, result: Value) -> Value:
        driver.winds, driver.dynamic = wind.outer, wind.dynamic
        end("done")
        return result

    begin()
    wind = Wind(_thunk(begin), _thunk(lambda: end("aborted")), driver.dynamic, driver.winds)
    driver.winds = wind
    nesting = machine.state(_nesting)
    driver.bind(nesting, driver.cell(nesting).value + 1)
    driver.push(finish)
    return action(depth)


def _thunk(function: Callable[[], None]) -> Procedure:
    def thunk(depth: int) -> Value:
        function()
        return UNSPECIFIC

    return describe(thunk, ProcedureInfo(None, 0, 0))
