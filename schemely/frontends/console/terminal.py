"""The REPL for a person at a terminal."""

import sys
from contextlib import AbstractContextManager
from functools import partial
from typing import TextIO

from schemely.data.errors import EndOfInput, Interrupted, ReadError, SchemeError
from schemely.data.types import UNSPECIFIC, Value
from schemely.frontends.console.layout import laid_out
from schemely.frontends.console.pastes import typed_part
from schemely.frontends.console.screen import Screen
from schemely.frontends.console.streams import StandardInput
from schemely.runtime.results import result_lines
from schemely.session.outcomes import Outcome, OutcomeKind
from schemely.session.repl import Repl
from schemely.session.session import Session
from schemely.session.stops import Breakpoint
from schemely.support.terminals import columns, is_capable, is_terminal, painter_for
from schemely.syntax import outline
from schemely.syntax.reader import Form


class TerminalRepl(Repl):
    """The REPL on a terminal. If that cannot move its cursor, there is no editor or progress."""

    def __init__(self, session: Session, screen: Screen) -> None:
        self._input = StandardInput()
        self._screen = screen
        self._editor = None
        # Where the form that is being read starts; None while a program runs.
        self._form_start: int | None = None
        if is_capable(sys.stdout):
            from schemely.frontends.console.editor import Editor

            self._editor = Editor(session.machine)
        super().__init__(session, sys.stderr, read_line=self._next_line)

    def prompt(self) -> None:
        """The editor draws the prompt."""

    def take_turn(self) -> Outcome:
        try:
            return self._take_turn()
        except (Interrupted, KeyboardInterrupt):
            return self.session.fail(Interrupted())

    def _take_turn(self) -> Outcome:
        outcome, outer = super().take_turn(), self.level.outer
        if outcome.error is None:
            return outcome._replace(error=self.session.let_threads_run())
        if not isinstance(outcome.error, EndOfInput):
            return outcome
        if self._form_start is None:
            # The program wanted input, and Ctrl-D said that there is none.
            self.say(";Quit!")
            return Outcome(OutcomeKind.ABORT)
        if outer is None:
            return outcome
        return self.session.perform(lambda depth: outer.enter(UNSPECIFIC), shows_result=False)

    def finish(self) -> int:
        self.out.fresh_line()
        return 0

    def running(self) -> AbstractContextManager[None]:
        return self._screen.busy()

    def read(self) -> Form:
        self._form_start = self.machine.console_in.offset
        form = super().read()
        self._form_start = None
        return form

    def _next_line(self) -> str:
        with self._screen.idle(), self.session.interrupts.waiting():
            return self._reply() if self._form_start is None else self._entry(self._form_start)

    def _entry(self, start: int) -> str:
        """What the user types at the REPL's prompt."""
        port = self.machine.console_in
        so_far = outline.tokens(port.source.between(start, port.offset))
        is_new = all(token.type == "CLOSE" for token in so_far)
        if is_new:
            self.out.fresh_line()
            self.out.write("\n")
        typed = self._forms_after(self.level.prompt if is_new else "")
        if not (is_new and typed):
            return typed
        while (forms := typed_part(typed)) is None:
            typed += self._forms_after("") or "\n"
        return forms

    def _forms_after(self, prompt: str) -> str:
        if self._editor is None:
            self.out.write(prompt)
            return self._typed_line()
        self.out.flush()
        typed = self._editor.edit_forms(prompt, is_error=self.level.number > 1)
        return self._transcribed(typed, prompt)

    def _reply(self) -> str:
        """What the user types for a running program."""
        if self._editor is None:
            return self._typed_line()
        if len(self._screen.line) >= columns(sys.stdout):
            self.out.fresh_line()
        # The editor draws the program's prompt again, over the one that is there.
        prompt = self._screen.line
        self.out.write("\r")
        self.out.flush()
        self._screen.line, self.out.column = "", 0
        return self._transcribed(self._editor.edit_reply(prompt))

    def _typed_line(self) -> str:
        self.out.flush()
        line = self._input.next_lines()
        if line.endswith("\n") and is_terminal(sys.stdout):
            self.out.column = 0
        return self._transcribed(line)

    def _transcribed(self, typed: str, prompt: str = "") -> str:
        """Adds to a `transcript-on` file what the screen got from others than the console."""
        if self.out.transcript is not None:
            self.out.transcript(prompt + typed)
        return typed

    def show_value(self, value: Value) -> None:
        lay_out = partial(laid_out, self.machine.printer, columns(sys.stdout))
        for line in result_lines(self.machine, value, lay_out if is_terminal(sys.stdout) else None):
            self.say(line)

    def report(self, error: SchemeError, restarts: tuple[str, ...]) -> None:
        if isinstance(error, Interrupted | ReadError):
            # What is left of a paste, or of a broken form, would only make more errors.
            port = self.machine.console_in
            port.index = len(port.buffer)
        if isinstance(error, Interrupted):
            # The terminal has echoed ^C.
            self.out.write("\n")
        super().report(error, restarts)

    def restart_lines(self, restarts: tuple[str, ...]) -> list[str]:
        """The ways back to the levels in between are left out, since each error adds one."""
        lines = super().restart_lines(restarts)
        if (between := self.level.number - 3) > 1:
            lines[-1 - between : -1] = ["; ..."]
        return lines

    def explain(self, error: SchemeError, advice: TextIO, taken: int) -> None:
        # The offer takes a row, as does the ^C that a terminal echoes.
        super().explain(error, advice, taken + 1 + isinstance(error, Interrupted))
        if not isinstance(error, Breakpoint) and any(call.procedure for call in error.backtrace):
            offer = "(debug) shows all the calls and variables, and evaluates among them."
            print(painter_for(advice)("dim", offer), file=advice)

    def say_error(self, line: str) -> None:
        from schemely.advice.reports import shown_message

        self.say(shown_message(line, sys.stdout))
