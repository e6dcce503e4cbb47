"""Running files and `-e` expressions, where only expressions with a value show one."""

import sys

from schemely.data.errors import Interrupted
from schemely.runtime.results import result_lines
from schemely.session.front_end import FrontEnd
from schemely.session.outcomes import Outcome, OutcomeKind, is_worth_explaining
from schemely.session.session import Session
from schemely.support.terminals import is_terminal


class Batch(FrontEnd):
    """Takes over a session and its console. Errors and interrupts go to stderr."""

    mutes_assignments = True

    def __init__(self, session: Session) -> None:
        super().__init__(session.front_end.output, session.front_end.read_line)
        self.shows_values = True
        self._session = session
        session.attach(self)

    def show(self, outcome: Outcome) -> None:
        machine, error = self._session.machine, outcome.error
        out = machine.console_out
        if outcome.kind is OutcomeKind.VALUE and self.shows_values:
            out.fresh_line()
            for line in result_lines(machine, outcome.value):
                out.write(line + "\n")
        if error is not None and outcome.kind is not OutcomeKind.EXIT:
            from schemely.advice.reports import shown_message

            if is_terminal(self.output):
                # After Ctrl-C, the terminal has echoed ^C.
                out.column += isinstance(error, Interrupted) and is_worth_explaining(error)
                out.fresh_line()
            out.flush()
            print(shown_message(f";{error}", sys.stderr), file=sys.stderr)
            if is_worth_explaining(error):
                self._session.explain(error, sys.stderr)
