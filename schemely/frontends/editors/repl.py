"""What the editors' REPLs share: a person is typing, though no terminal shows it."""

from typing import TextIO

from schemely.data.errors import Interrupted
from schemely.frontends.console.streams import StandardInput
from schemely.session.outcomes import Outcome
from schemely.session.repl import Repl
from schemely.session.session import Session


class EditorRepl(Repl):
    """A REPL that an editor drives, and Ctrl-C never ends. Advice goes with the output, since the
    editor shows both together."""

    def __init__(self, session: Session, output: TextIO) -> None:
        self._input = StandardInput(may_be_file=False)
        super().__init__(session, output, output=output, read_line=self.next_lines)

    def next_lines(self) -> str:
        self.out.flush()
        with self.session.interrupts.waiting():
            return self._input.next_lines()

    def take_turn(self) -> Outcome:
        try:
            return super().take_turn()
        except (Interrupted, KeyboardInterrupt):
            return self.session.fail(Interrupted())
