"""The levels of a REPL. Each error opens the next, inside the dynamic extent of the error."""

from typing import NoReturn

from schemely.data.conditions import Condition, Restart
from schemely.data.errors import SchemeError
from schemely.data.procedures import ProcedureInfo, describe
from schemely.data.types import (
    FALSE,
    NIL,
    Constant,
    String,
    Symbol,
    Value,
    box,
    list_items,
    make_list,
)
from schemely.runtime.checks import current_tally
from schemely.runtime.continuations import Continuation, Root
from schemely.runtime.machine import Machine
from schemely.session.stops import Breakpoint

# What a level receives when a restart returns to it.
ABORTED = Constant("#!aborted")


class _WayBack(Restart):
    """Returns to a level. An error there lists `listed` after its own restarts."""

    listed: list[Restart]


class Level(Root):
    """One prompt of the REPL. `restarts` are those that the error has listed, which `(restart n)`
    chooses from.

    A level that a `breakpoint` has opened evaluates among the variables there, and so do those
    inside it. `failure` is what `(debug)` looks at.
    """

    def __init__(
        self,
        machine: Machine,
        outer: "Level | None",
        restarts: list[Restart],
        cause: SchemeError | None = None,
    ) -> None:
        driver = self._driver = machine.driver
        self.outer = outer
        self.number: int = outer.number + 1 if outer else 1
        self.breakpoint: Breakpoint | None = outer.breakpoint if outer else None
        self.failure: SchemeError | None = outer.failure if outer else None
        self._word = "error"
        if isinstance(cause, Breakpoint):
            self.breakpoint, self.failure, self._word = cause, cause, cause.word
        elif cause is not None:
            self.note(cause)
        self.is_at_breakpoint = self.breakpoint is not None
        text = String(f"Return to read-eval-print level {self.number}.")
        effector = describe(lambda depth: self.enter(ABORTED), ProcedureInfo(None, 0, 0))
        # The level's own way back has a number only once there is something to come back from.
        numbered, own = (
            _WayBack(Symbol("abort"), text, effector, FALSE, is_offered)
            for is_offered in (True, outer is None)
        )
        earlier = [each for each in restarts if isinstance(each, _WayBack)]
        own.listed = numbered.listed = [numbered, *earlier]
        dynamic = driver.dynamic | {
            driver.restarts: box(make_list([own, *restarts, *self._ways_on()])),
            driver.handlers: box(NIL),
            machine.state(current_tally): box(None),
            machine.current_input: box(machine.console_in),
            machine.current_output: box(machine.console_out),
        }
        super().__init__(driver.winds, dynamic, is_level=True)

    def note(self, failure: SchemeError) -> None:
        """Keeps the failure for `(debug)`, unless it is a slip at the prompt while another is
        kept."""
        is_slip = not any(call.procedure or call.is_anonymous for call in failure.backtrace)
        if self.failure is None or not (is_slip and failure.catchable):
            self.failure = failure

    def _ways_on(self) -> list[Restart]:
        """The unlisted restart by which `(continue)` works from any level inside a breakpoint's."""
        if (stopped := self.breakpoint) is None:
            return []
        effector = describe(lambda depth: stopped.resume(), ProcedureInfo(None, 0, 0))
        return [Restart(Symbol("continue"), String("Continue."), effector, FALSE, is_offered=False)]

    @property
    def prompt(self) -> str:
        return "1 ]=> " if self.number == 1 else f"{self.number} {self._word}> "

    def enter(self, result: Value) -> NoReturn:
        """Inside an action: leaves for this level, running the exit thunks on the way."""
        self._driver.throw(Continuation(None, self.winds, self.dynamic, self), lambda depth: result)


def restarts_of(machine: Machine, error: SchemeError) -> list[Restart]:
    """An error's own restarts and the ways back to each level, but not earlier errors'."""
    driver, condition = machine.driver, error.payload
    bound = list_items(driver.cell(driver.restarts).value) or []
    remembered = list_items(condition.restarts) if isinstance(condition, Condition) else None
    for restarts in (remembered or [], bound):
        for index, restart in enumerate(restarts):
            if isinstance(restart, _WayBack):
                return [*restarts[:index], *restart.listed]
    return bound
