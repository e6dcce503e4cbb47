"""The REPL for Emacs's xscheme, which takes an escape character and a letter as a command."""

import io
import signal
import sys
from typing import TextIO, cast

from schemely.data.errors import Interrupted
from schemely.data.ports import ErrorOutput
from schemely.data.types import UNSPECIFIC, Value
from schemely.frontends.editors.repl import EditorRepl
from schemely.runtime.results import result_lines
from schemely.session.outcomes import Outcome, OutcomeKind
from schemely.session.session import Session

_ESCAPE = "\x1b"
# These take a text, which another escape character ends.
_SET_PROMPT, _SHOW_VALUE, _SHOW_MESSAGE = "pvm"
_WAITING, _RUNNING, _SHOW_BUFFER = "sfz"
# Emacs follows SIGQUIT with one of these, to say which of its keys was pressed.
_INTERRUPT_KEYS = ("u", "x", "b")


def _inert(text: str) -> str:
    # One of the commands has Emacs evaluate Lisp.
    return text.replace(_ESCAPE, "^[")


class _Buffer(io.TextIOBase):
    def write(self, text: str) -> int:
        sys.stdout.write(_inert(text))
        if "\n" in text:
            self.flush()
        return len(text)

    def flush(self) -> None:
        sys.stdout.flush()


def _command(letter: str, text: str | None = None) -> None:
    sys.stdout.write(_ESCAPE + letter + ("" if text is None else _inert(text) + _ESCAPE))
    sys.stdout.flush()


class XschemeRepl(EditorRepl):
    def __init__(self, session: Session) -> None:
        buffer = cast(TextIO, _Buffer())
        super().__init__(session, buffer)
        self.machine.error_out = ErrorOutput(buffer, self.out)
        self._top = self.level
        self._keys_due = 0
        self._has_had_quit = False
        if sys.platform != "win32":
            signal.signal(signal.SIGQUIT, self._on_quit)

    def _on_quit(self, number: int, frame: object) -> None:
        self._keys_due += 1
        self._has_had_quit = True
        signal.raise_signal(signal.SIGINT)

    def next_lines(self) -> str:
        _command(_WAITING)
        # A null character follows each interrupt.
        lines = super().next_lines().replace("\0", "")
        _command(_RUNNING)
        while self._keys_due and lines.startswith(_INTERRUPT_KEYS):
            lines, self._keys_due = lines[1:], self._keys_due - 1
        return lines

    def prompt(self) -> None:
        _command(_SET_PROMPT, f"{self.level.number} [Evaluator]")
        self.out.column = 0

    def take_turn(self) -> Outcome:
        self._has_had_quit = False
        outcome = super().take_turn()
        if outcome.kind is OutcomeKind.ERROR:
            _command(_SHOW_BUFFER)
        if isinstance(outcome.error, Interrupted):
            port = self.machine.console_in
            port.index = len(port.buffer)
            if not self._has_had_quit:
                # This is C-c C-c, which returns to the top level.
                self.session.perform(lambda depth: self._top.enter(UNSPECIFIC), shows_result=False)
        return outcome

    def show_value(self, value: Value) -> None:
        """Emacs repeats these in its echo area if the buffer is out of sight."""
        for line in result_lines(self.machine, value):
            if line.startswith(";Value: "):
                _command(_SHOW_VALUE, line.removeprefix(";Value: "))
            else:
                _command(_SHOW_MESSAGE, line.removeprefix(";"))
