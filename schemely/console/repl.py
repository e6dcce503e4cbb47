"""The read-eval-print loop, in MIT's plain console protocol."""

from typing import NoReturn

from schemely.console.results import result_lines
from schemely.convention import Action
from schemely.data.conditions import Restart
from schemely.data.errors import Exit, InputEndedEarly, SchemeError
from schemely.data.ports import OutputPort
from schemely.data.procedures import ProcedureInfo, describe
from schemely.data.types import FALSE, NIL, Constant, String, Symbol, Value, box, cons, list_items
from schemely.runtime.continuations import Continuation, Dynamic, Root, Wind
from schemely.runtime.machine import Machine

ERROR_STATUS = 14
_ABORTED = Constant("#!aborted")


class EndOfInput(Exit):
    def __init__(self) -> None:
        super().__init__(0, runs_exit_thunks=False)


class Level(Root):
    """One level of the REPL. Each error opens the next, inside the dynamic extent of the error."""

    def __init__(self, number: int, winds: Wind | None, dynamic: Dynamic) -> None:
        super().__init__(winds, dynamic, is_level=True)
        self.number = number

    @property
    def prompt(self) -> str:
        return "1 ]=> " if self.number == 1 else f"{self.number} error> "


class Repl:
    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        self.out = machine.console_out
        self.level = self._open_level(1)

    def _open_level(self, number: int) -> Level:
        machine, driver = self.machine, self.machine.driver

        def return_here(depth: int) -> NoReturn:
            here = Continuation(None, level.winds, level.dynamic, level)
            driver.throw(here, lambda depth: _ABORTED)

        restart = Restart(
            Symbol("abort"),
            String(f"Return to read-eval-print level {number}."),
            describe(return_here, ProcedureInfo(None, 0, 0)),
            FALSE,
        )
        dynamic = driver.dynamic | {
            driver.restarts: box(cons(restart, driver.cell(driver.restarts).value)),
            driver.handlers: box(NIL),
            machine.current_input: box(machine.console_in),
            machine.current_output: box(machine.console_out),
        }
        level = Level(number, driver.winds, dynamic)
        return level

    def run(self) -> int:
        """Reads and evaluates until the input ends or the program exits. Gives the exit status."""
        try:
            while True:
                self.out.fresh_line()
                self.out.write("\n" + self.level.prompt)
                self.out.flush()
                self.perform(self._read_and_evaluate)
        except EndOfInput:
            self.say("End of input stream reached.")
            return 0 if self.level.number == 1 else ERROR_STATUS
        except Exit as leaving:
            self.out.fresh_line()
            return leaving.status

    def _read_and_evaluate(self, depth: int) -> Value:
        try:
            form = self.machine.read(self.machine.console_in)
        except InputEndedEarly:
            form = None
        if form is None:
            raise EndOfInput
        return self.machine.evaluation(form)(depth)

    def perform(self, action: Action, shows_result: bool = True) -> bool:
        """Runs an action at the current level and reports how it ended. True if it went well."""
        driver = self.machine.driver
        try:
            result = self.machine.execute(action, self.level)
        except Exit:
            raise
        except SchemeError as error:
            self._follow(driver.root)
            self.report(error)
            return False
        self._follow(driver.root)
        if result is _ABORTED:
            self.say(";Abort!")
        elif shows_result:
            for line in result_lines(self.machine.printer, result):
                self.say(line)
        return True

    def _follow(self, root: Root) -> None:
        # A continuation brings back the level at which it was captured.
        if isinstance(root, Level):
            self.level = root

    def report(self, error: SchemeError) -> None:
        self.say(f";{error}")
        if not error.catchable:
            return
        driver = self.machine.driver
        restarts = list_items(driver.cell(driver.restarts).value) or []
        self.say(";To continue, call RESTART with an option number:")
        for index, restart in enumerate(restarts):
            self.say(f"; (RESTART {len(restarts) - index}) => {self._describe(restart)}")
        self.level = self._open_level(self.level.number + 1)

    def _describe(self, restart: Restart) -> str:
        if isinstance(restart.reporter, String):
            return restart.reporter.chars
        port = OutputPort()
        self.machine.call(restart.reporter, port)
        return port.written() or ""

    def say(self, line: str) -> None:
        self.out.fresh_line()
        self.out.write(line + "\n")
