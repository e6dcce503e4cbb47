"""The count of a program's own checks, such as `check-expect`, and the summary after each file."""

from collections import deque
from functools import partial
from typing import NamedTuple

from schemely.compiler.convention import checked_call
from schemely.data.source import Span
from schemely.data.types import Procedure, Value
from schemely.runtime.continuations import Parameter
from schemely.runtime.machine import Machine
from schemely.support.text import counted, printable


class FailedCheck(NamedTuple):
    span: Span | None
    report: str


class CheckCount:
    """Of all the checks that a machine has met: how many failed, or were put off and never run."""

    def __init__(self, machine: Machine) -> None:
        self.unmet = 0
        # Those that a Python host has yet to hear of.
        self.failures: list[FailedCheck] = []


class Tally:
    """The checks of one file that is running."""

    def __init__(self, machine: Machine, name: str) -> None:
        self._machine = machine
        self._name = name
        self.passed = self.failed = 0
        self.tells_success = True
        # For each check that has reached a `to-do`, the name of what is yet to be written.
        self.unwritten: list[str] = []
        self._postponed = deque[Procedure]()
        self._has_ended = False

    @property
    def is_empty(self) -> bool:
        return not (self.passed or self.failed or self._postponed or self.unwritten)

    def postpone(self, thunk: Procedure) -> bool:
        """Has the thunk run at the end of the file, unless that has come."""
        if not self._has_ended:
            self._postponed.append(thunk)
            self._machine.state(CheckCount).unmet += 1
        return not self._has_ended

    def settle(self, result: Value, depth: int, previous: Value = None) -> Value:
        """An action, given the `result` to end with: runs the postponed checks, and sums up."""
        machine, self._has_ended = self._machine, True
        if self._postponed:
            machine.state(CheckCount).unmet -= 1
            machine.driver.push(partial(self.settle, result))
            return checked_call(depth, self._postponed.popleft())
        if self.failed or (self.passed and self.tells_success):
            machine.console_out.fresh_line()
            machine.console_out.write(f"{printable(self._name)}: {self._summary()}\n")
        if self.unwritten:
            names = ", ".join(dict.fromkeys(self.unwritten))
            machine.console_out.fresh_line()
            machine.console_out.write(printable(f"{self._name}: left to write: {names}") + "\n")
        return result

    def _summary(self) -> str:
        checks = counted(self.passed + self.failed, "check")
        return f"{self.failed:,} of {checks} failed." if self.failed else f"{checks} passed."


def current_tally(machine: Machine) -> Parameter:
    """Holds the running file's `Tally`, or None outside any file."""
    return Parameter(None)


def tally_of(machine: Machine) -> Tally | None:
    tally: Tally | None = machine.driver.cell(machine.state(current_tally)).value
    return tally
