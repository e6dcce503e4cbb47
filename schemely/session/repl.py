"""The read-eval-print loop, in MIT's plain console protocol."""

from collections.abc import Iterable
from contextlib import AbstractContextManager, nullcontext, suppress
from typing import NoReturn, TextIO

from schemely.compiler.convention import Action
from schemely.data.conditions import Condition, Restart, offered_restarts
from schemely.data.errors import (
    Aborted,
    EndOfInput,
    Exit,
    InputEndedEarly,
    Interrupted,
    SchemeError,
)
from schemely.data.ports import OutputPort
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
from schemely.frontends.console.streams import columns
from schemely.runtime.continuations import Continuation, Dynamic, Root, Wind
from schemely.runtime.machine import Machine
from schemely.runtime.results import result_lines
from schemely.session.watch import Watch
from schemely.support.terminals import wants_colour
from schemely.syntax.reader import Form

ERROR_STATUS = 14
_ABORTED = Constant("#!aborted")


class Level(Root):
    """One level of the REPL. Each error opens the next, inside the dynamic extent of the error."""

    def __init__(self, outer: "Level | None", winds: Wind | None, dynamic: Dynamic) -> None:
        super().__init__(winds, dynamic, is_level=True)
        self.outer = outer
        self.number: int = outer.number + 1 if outer else 1

    @property
    def prompt(self) -> str:
        return "1 ]=> " if self.number == 1 else f"{self.number} error> "


class _WayBack(Restart):
    """Returns to a level. An error there lists `listed` after its own restarts."""

    listed: list[Restart]


def _exit(depth: int) -> NoReturn:
    raise Exit(0)


def write_details(machine: Machine, error: SchemeError, stream: TextIO) -> None:
    """Writes what follows an error's message, once the message itself is out."""
    from schemely.session.advice import reports

    paint = reports.coloured if wants_colour(stream) else reports.unpainted
    width = columns(stream)
    stream.writelines(f"{line}\n" for line in reports.details(machine, error, paint, width - 1))
    stream.flush()


class Repl:
    """An error's place and hints go to `advice`, if given. As in MIT Scheme, a `quiet` REPL shows
    neither prompts nor values until the first error."""

    def __init__(
        self,
        machine: Machine,
        advice: TextIO | None = None,
        watch: Watch | None = None,
        quiet: bool = False,
    ) -> None:
        self.machine = machine
        self.out = machine.console_out
        self.advice = advice
        self.watch = watch
        self.quiet = quiet
        self._ends_lines = not quiet
        self._form: Form | None = None
        self.level = self._open_level(None, [])

    @property
    def is_silent(self) -> bool:
        return self.quiet and self.level.number == 1

    def _open_level(self, outer: Level | None, restarts: list[Restart]) -> Level:
        """`restarts` are those that the error has listed, which `(restart n)` chooses from."""
        machine, driver = self.machine, self.machine.driver

        def return_here(depth: int) -> NoReturn:
            self.return_to(level, _ABORTED)

        level = Level(outer, driver.winds, driver.dynamic)
        text = String(f"Return to read-eval-print level {level.number}.")
        effector = describe(return_here, ProcedureInfo(None, 0, 0))
        # The level's own way back has a number only once there is something to come back from.
        numbered, own = (
            _WayBack(Symbol("abort"), text, effector, FALSE, is_offered)
            for is_offered in (True, outer is None)
        )
        earlier = [each for each in restarts if isinstance(each, _WayBack)]
        own.listed = numbered.listed = [numbered, *earlier]
        level.dynamic = driver.dynamic | {
            driver.restarts: box(make_list([own, *restarts])),
            driver.handlers: box(NIL),
            machine.current_input: box(machine.console_in),
            machine.current_output: box(machine.console_out),
        }
        return level

    def return_to(self, level: Level, result: Value) -> NoReturn:
        """Inside an action: leaves for a level, running the exit thunks on the way."""
        there = Continuation(None, level.winds, level.dynamic, level)
        self.machine.driver.throw(there, lambda depth: result)

    def run(self, first: Iterable[tuple[Action, bool]] = ()) -> int:
        """Reads and evaluates until the input ends or the program exits. Gives the exit status.

        `first` are actions to perform before the first prompt, each with whether its result shows.
        """
        try:
            self._ends_lines = False
            all(self.perform(action, shows_result) for action, shows_result in first)
            self._ends_lines = not self.quiet
            while True:
                self.take_turn()
        except EndOfInput:
            return self.finish()
        except Exit as leaving:
            if not self.quiet:
                self.out.fresh_line()
            return leaving.status

    def take_turn(self) -> None:
        """Prompts, and deals with one form."""
        if not self.is_silent:
            self.out.fresh_line()
            self.out.write("\n" + self.level.prompt)
        self.perform(self.read_and_evaluate)

    def echo(self, text: str) -> None:
        """Shows input as it is read, which MIT Scheme does when that comes from a regular file."""
        if not self.is_silent:
            self.out.write(text)

    def finish(self) -> int:
        """The exit status at the end of the input."""
        if not self.is_silent:
            self.out.fresh_line()
            self.out.write("End of input stream reached.")
        has_failed = self.level.number > 1 or (self.watch and self.watch.has_timed_out)
        # An error has left its `dynamic-wind`s open, and their exit thunks are due.
        with suppress(Exit):
            self.perform(_exit)
        if not self.quiet:
            self.out.fresh_line()
        return ERROR_STATUS if has_failed else 0

    def read(self) -> Form:
        try:
            form = self.machine.read(self.machine.console_in)
        except InputEndedEarly as error:
            self.warn(error)
            form = None
        if form is None:
            raise EndOfInput
        return form

    def read_and_evaluate(self, depth: int) -> Value:
        self._form = self.read()
        return self.machine.evaluation(self._form)(depth)

    def perform(self, action: Action, shows_result: bool = True) -> bool:
        """Runs an action at the current level and reports how it ended. True if it went well."""
        self._form = None
        try:
            with self.running():
                try:
                    result = self.machine.execute(action, self.level)
                finally:
                    # A continuation brings back the level at which it was captured.
                    if isinstance(root := self.machine.driver.root, Level):
                        self.level = root
                if result is _ABORTED:
                    self.say(";Abort!")
                elif shows_result and not self.is_silent:
                    self.show(result)
        except Exit:
            raise
        except MemoryError:
            self.report(Aborted("out of memory"))
            return False
        except SchemeError as error:
            error.span = error.span or (self._form.span if self._form else None)
            self.report(error)
            return False
        return True

    def running(self) -> AbstractContextManager[None]:
        """What surrounds the work on one form."""
        return self.watch.timing() if self.watch else nullcontext()

    def show(self, result: Value) -> None:
        for line in result_lines(self.machine, result):
            self.say(line)

    def report(self, error: SchemeError) -> None:
        self.say_error(";" + (error.report or self.machine.printer.report(error)))
        if error.catchable:
            restarts = self._restarts_of(error)
            offered = offered_restarts(make_list(restarts))
            self.say(";To continue, call RESTART with an option number:")
            for index, restart in enumerate(offered):
                self.say(f"; (RESTART {len(offered) - index}) => {self._describe(restart)}")
            self.level = self._open_level(self.level, restarts)
        if self.advice is not None and not isinstance(error, Interrupted):
            self._turn_to(self.advice)
            write_details(self.machine, error, self.advice)

    def _restarts_of(self, error: SchemeError) -> list[Restart]:
        """An error's own restarts and the ways back to each level, but not earlier errors'."""
        driver, condition = self.machine.driver, error.payload
        bound = list_items(driver.cell(driver.restarts).value) or []
        remembered = list_items(condition.restarts) if isinstance(condition, Condition) else None
        for restarts in (remembered or [], bound):
            for index, restart in enumerate(restarts):
                if isinstance(restart, _WayBack):
                    return [*restarts[:index], *restart.listed]
        return bound

    def warn(self, error: SchemeError) -> None:
        """Reports a problem on which the protocol is silent."""
        if self.advice is not None:
            self._turn_to(self.advice)
            self.advice.write(f";{error}\n")
            write_details(self.machine, error, self.advice)

    def _turn_to(self, advice: TextIO) -> None:
        # The two streams may share a screen, where the output's line may be unfinished.
        self.out.flush()
        advice.write("\n" * bool(self.out.column))

    def _describe(self, restart: Restart) -> str:
        if isinstance(restart.reporter, String):
            return restart.reporter.chars
        port = OutputPort()
        # A restart whose own description fails is still worth listing.
        with suppress(SchemeError), self.running():
            self.machine.call(restart.reporter, port)
        return port.written() or ""

    def say(self, line: str) -> None:
        self.out.fresh_line()
        self.out.write(line + "\n" * self._ends_lines)

    def say_error(self, line: str) -> None:
        self.say(line)
