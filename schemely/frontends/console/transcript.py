"""`--transcript`: a session in which files do the typing."""

import io
from collections import deque
from collections.abc import Iterable
from contextlib import ExitStack
from typing import TextIO

from schemely.data.errors import EndOfInput, InputEndedEarly, ReadError, SchemeError
from schemely.data.ports import InputPort
from schemely.runtime.loading import running_file
from schemely.session.outcomes import Outcome
from schemely.session.repl import Repl
from schemely.session.session import Session
from schemely.session.stops import Breakpoint
from schemely.support.statuses import ERROR_STATUS
from schemely.syntax import outline
from schemely.syntax.reader import Form, StrayClose


class Transcript(Repl):
    """Shows each form of the `inputs` behind a prompt, and then what the REPL says to it."""

    def __init__(
        self, session: Session, advice: TextIO, inputs: Iterable[InputPort], shows_replies: bool
    ) -> None:
        self._next_lines = session.front_end.read_line
        self._replies = deque[str]()
        super().__init__(session, advice, read_line=self._shown_reply if shows_replies else None)
        self._inputs = iter(inputs)
        self._port: InputPort | None = None
        self._has_failed = False
        self._is_evaluating = False
        self._separator = ""
        self._current_file = ExitStack()
        self._move_on()

    def _move_on(self) -> None:
        self._current_file.close()
        self._port = next(self._inputs, None)
        if self._port is not None:
            self._current_file.enter_context(running_file(self.machine, self._port.source.name))

    def _shown_reply(self) -> str:
        """Has each line that a program reads appear, as it would if typed at a terminal."""
        if not self._replies and self._next_lines is not None:
            self._replies.extend(io.StringIO(self._next_lines(), newline="\n"))
        line = self._replies.popleft() if self._replies else ""
        if line and self._is_evaluating:
            self.out.write(line.removesuffix("\n") + "\n")
        return line

    def prompt(self) -> None:
        """Writes nothing: the prompt goes with its form, once there is known to be one."""

    def take_turn(self) -> Outcome:
        try:
            return super().take_turn()
        finally:
            self._is_evaluating = False

    def read(self) -> Form:
        while (port := self._port) is not None:
            start = port.offset
            try:
                form = self.machine.read(port)
            except (InputEndedEarly, StrayClose) as error:
                # The REPL passes over these in silence, so the transcript has no place for them.
                self._has_failed = True
                self.warn(error)
                continue
            except ReadError:
                text = port.source.between(start, port.offset)
                self._type(text[next(outline.tokens(text)).start :])
                raise
            if form is not None:
                self._type(form.span.text if form.span else "")
                self._is_evaluating = True
                return form
            self._move_on()
        raise EndOfInput

    def _type(self, text: str) -> None:
        self.out.fresh_line()
        self.out.write(f"{self._separator}{self.level.prompt}{text}\n")
        self._separator = "\n"

    def report(self, error: SchemeError, restarts: tuple[str, ...]) -> None:
        self._has_failed |= not isinstance(error, Breakpoint)
        super().report(error, restarts)

    def finish(self) -> int:
        self.out.fresh_line()
        return ERROR_STATUS if self._has_failed else 0
