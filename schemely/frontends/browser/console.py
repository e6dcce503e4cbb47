"""The REPL in the page: the terminal's lines, sent as events."""

import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple, TextIO, cast

from schemely.data.errors import Interrupted, ReadError, SchemeError
from schemely.data.source import Source
from schemely.data.types import Pair
from schemely.frontends.browser.course import Data
from schemely.session.levels import Level
from schemely.session.outcomes import Outcome, OutcomeKind, is_worth_explaining
from schemely.session.repl import Repl
from schemely.session.session import Session
from schemely.session.stops import Breakpoint, Stop
from schemely.syntax import outline
from schemely.syntax.files import NOTE_LISTENER
from schemely.syntax.reader import Form


class Browser(NamedTuple):
    """The page. `read_line` waits for the user, and gives None if they stop the program, or ""
    where the page cannot wait."""

    send: Callable[[Data], None]
    read_line: Callable[[], str | None]


class Output(io.TextIOBase):
    def __init__(self, host: Browser) -> None:
        self._send = host.send
        self.look = "plain"

    def write(self, text: str) -> int:
        self._send({"type": "text", "text": text, "look": self.look})
        return len(text)


class PageRepl(Repl):
    """The page shows the prompt and what is typed after it."""

    shows_pictures = True

    def __init__(self, session: Session, host: Browser) -> None:
        self._host = host
        self._output = Output(host)
        self._failed: Form | None = None
        # The level that was running the file, if a breakpoint or an error has broken that off.
        self._unfinished: Level | None = None
        super().__init__(session, output=cast(TextIO, self._output), read_line=self._next_line)
        self._homework_hears, session.on_reading = session.on_reading, self._on_reading

    def _on_reading(self, texts: list[Source], files: list[Source]) -> None:
        """Tells the page which files have been loaded, so that it can say when they change."""
        self._homework_hears(texts, files)
        for file in files:
            self._host.send({"type": "loaded", "file": Path(file.name).name})

    def load(self, name: str, text: str) -> None:
        """Runs a file as `schemely FILE` does: only expressions with a value show one."""
        with self._turn():
            self._run_file(partial(self.session.run_file, text, name))

    def _run_file(self, run: Callable[[], Outcome]) -> None:
        self.mutes_assignments = self.shows_values = True
        level = self.level
        try:
            with self.session.interrupts.timing():
                if run().error is None:
                    self.session.let_threads_run()
            self._unfinished = None if self.level is level else level
        finally:
            self.mutes_assignments = self.shows_values = False

    def enter(self, text: str) -> None:
        """Runs what was typed at the prompt. A program that reads gets what follows its form."""
        self._host.send({"type": "typed", "prompt": self.level.prompt, "text": text})
        port, typed = self.machine.console_in, [text + "\n"]
        port.index, port.next_line = len(port.buffer), typed.pop
        port.fill()
        port.next_line = self.read_line
        with self._turn():
            while any(each.type != "CLOSE" for each in outline.tokens(port.buffer, port.index)):
                outcome = self.take_turn()
                if outcome.kind is OutcomeKind.EXIT or isinstance(
                    outcome.error, Interrupted | ReadError
                ):
                    return
                if self.level is self._unfinished:
                    # The form has been continued to its end, or a restart has abandoned it.
                    self._unfinished = None
                    if outcome.kind is not OutcomeKind.ABORT:
                        self._run_file(self.session.resume_file)
            self.session.let_threads_run()

    @contextmanager
    def _turn(self) -> Iterator[None]:
        listening = NOTE_LISTENER.set(self.note)
        try:
            with self.session.interrupts.handling_interrupts():
                yield
        finally:
            NOTE_LISTENER.reset(listening)
            self.out.fresh_line()

    def prompt(self) -> None:
        pass

    def _next_line(self) -> str:
        with self.session.interrupts.waiting():
            line = self._host.read_line()
            if line is None:
                raise KeyboardInterrupt
        if line:
            self.out.column = 0
        else:
            self.note("No input can be typed here, since this page has no shared memory.")
        return line

    def show(self, outcome: Outcome) -> None:
        if isinstance(outcome.error, Interrupted):
            self._host.send({"type": "stopped"})
        self._failed = None if outcome.is_definition else outcome.form
        if outcome.kind is OutcomeKind.EXIT:
            self.note("The program has exited. Its definitions are still here.")
        elif not (
            self.mutes_assignments
            and outcome.kind in (OutcomeKind.DEFINITION, OutcomeKind.NO_VALUE)
        ):
            super().show(outcome)
        if outcome.kind is OutcomeKind.VALUE and type(outcome.value) is Pair:
            from schemely.course.catalogue import picture_of

            if picture := picture_of(self.machine, outcome):
                self.show_picture(picture, "A picture of this value")

    def show_picture(self, svg: str, text: str) -> None:
        self._host.send({"type": "picture", "svg": svg, "text": text})

    def say(self, line: str) -> None:
        self._say("value", line)

    def note(self, text: str) -> None:
        self._say("note", text)

    def _say(self, look: str, line: str) -> None:
        self.out.fresh_line()
        self._output.look = look
        try:
            self.out.write(line + "\n")
        finally:
            self._output.look = "plain"

    def report(self, error: SchemeError, restarts: tuple[str, ...]) -> None:
        """Shows an error. A breakpoint has already been shown as a stop."""
        if not isinstance(error, Breakpoint):
            self._say("error", f";{error}")
            if is_worth_explaining(error):
                from schemely.frontends.browser.debugging import error_event

                self._host.send(error_event(self.machine, error, restarts, self._failed))

    def show_stop(self, stop: Stop | None) -> None:
        from schemely.frontends.browser.debugging import pause_event

        self._host.send({"type": "resumed"} if stop is None else pause_event(stop))
