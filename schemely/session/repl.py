"""MIT's plain console protocol, on which the terminal, transcripts and the checker build."""

from collections.abc import Callable, Iterable
from typing import NoReturn, TextIO

from schemely.compiler.convention import Action
from schemely.data.errors import EndOfInput, Exit, InputEndedEarly, SchemeError
from schemely.data.types import Value
from schemely.runtime.results import result_lines
from schemely.session.front_end import FrontEnd
from schemely.session.levels import Level
from schemely.session.outcomes import Outcome, OutcomeKind, is_worth_explaining
from schemely.session.session import Session
from schemely.session.stops import Breakpoint
from schemely.support.statuses import ERROR_STATUS
from schemely.syntax.reader import Form


def _exit(depth: int) -> NoReturn:
    raise Exit(0)


class Repl(FrontEnd):
    """Takes over a session, with its console unless given `output` or `read_line`.

    An error's place and hints go to `advice`, if given. As in MIT Scheme, a `quiet` REPL shows
    neither prompts nor values until the first error."""

    opens_levels = True

    def __init__(
        self,
        session: Session,
        advice: TextIO | None = None,
        quiet: bool = False,
        output: TextIO | None = None,
        read_line: Callable[[], str] | None = None,
    ) -> None:
        earlier = session.front_end
        super().__init__(output or earlier.output, read_line or earlier.read_line)
        self.session = session
        self.machine = session.machine
        self.out = self.machine.console_out
        self.advice = advice
        self.quiet = quiet
        self._ends_lines = not quiet
        session.attach(self)

    @property
    def level(self) -> Level:
        assert self.session.level is not None
        return self.session.level

    @property
    def is_silent(self) -> bool:
        return self.quiet and self.level.number == 1

    def run(self, first: Iterable[tuple[Action, bool]] = ()) -> int:
        """Reads and evaluates until the input ends or the program exits. Gives the exit status.

        `first` are actions to perform before the first prompt, each with whether its result shows.
        """
        self._ends_lines = False
        errors = (self.session.perform(action, shows).error for action, shows in first)
        error = next(filter(None, errors), None)
        self._ends_lines = not self.quiet
        while not isinstance(error, Exit):
            error = self.take_turn().error
        if isinstance(error, EndOfInput):
            return self.finish()
        if not self.quiet:
            self.out.fresh_line()
        return error.status

    def take_turn(self) -> Outcome:
        self.prompt()
        return self.session.perform(self.session.evaluation(self.read))

    def prompt(self) -> None:
        if not self.is_silent:
            self.out.fresh_line()
            self.out.write("\n" + self.level.prompt)

    def echo(self, text: str) -> None:
        """Shows input as it is read, which MIT Scheme does when that comes from a regular file."""
        if not self.is_silent:
            self.out.write(text)

    def finish(self) -> int:
        """The exit status at the end of the input."""
        if not self.is_silent:
            self.out.fresh_line()
            self.out.write("End of input stream reached.")
        has_failed = self.level.number > 1 or self.machine.limits.has_timed_out
        # An error has left its `dynamic-wind`s open, and their exit thunks are due.
        self.session.perform(_exit)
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

    def show(self, outcome: Outcome) -> None:
        if outcome.error is not None:
            if outcome.kind is not OutcomeKind.EXIT:
                self.report(outcome.error, outcome.restarts)
        elif outcome.kind is OutcomeKind.ABORT:
            self.say(";Abort!")
        elif not self.is_silent:
            self.show_value(outcome.value)

    def show_value(self, value: Value) -> None:
        for line in result_lines(self.machine, value):
            self.say(line)

    def report(self, error: SchemeError, restarts: tuple[str, ...]) -> None:
        if not isinstance(error, Breakpoint):
            self.say_error(f";{error}")
        lines = self.restart_lines(restarts) if error.catchable else []
        for line in lines:
            self.say(line)
        if self.advice is not None and is_worth_explaining(error):
            self._turn_to(self.advice)
            self.explain(error, self.advice, len(lines))

    def restart_lines(self, restarts: tuple[str, ...]) -> list[str]:
        listed = (f"; (RESTART {len(restarts) - at}) => {text}" for at, text in enumerate(restarts))
        return [";To continue, call RESTART with an option number:", *listed]

    def explain(self, error: SchemeError, advice: TextIO, taken: int) -> None:
        self.session.explain(error, advice, taken)

    def warn(self, error: SchemeError) -> None:
        """Reports a problem on which the protocol is silent."""
        if self.advice is not None:
            self._turn_to(self.advice)
            self.advice.write(f";{error}\n")
            self.session.explain(error, self.advice)

    def _turn_to(self, advice: TextIO) -> None:
        # The two streams may share a screen, where the output's line may be unfinished.
        self.out.flush()
        advice.write("\n" if self.out.column else "")

    def say(self, line: str) -> None:
        self.out.fresh_line()
        self.out.write(line + ("\n" if self._ends_lines else ""))

    def say_error(self, line: str) -> None:
        self.say(line)
