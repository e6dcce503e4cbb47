"""Running files and `-e` expressions, where only expressions with a value show one."""

import sys

from schemely.data.errors import Interrupted
from schemely.runtime.results import result_lines
from schemely.session.front_end import FrontEnd
from schemely.session.outcomes import Kind, Outcome
from schemely.session.repl import write_details
from schemely.session.session import Session
from schemely.support.terminals import is_terminal, painter_for


class Batch(FrontEnd):
    """Takes over a session and its console. Errors go to stderr, and an interrupt too if the
    session `goes_on` afterwards."""

    mutes_assignments = True

    def __init__(self, session: Session, goes_on: bool = False) -> None:
        super().__init__(session.front_end.output, session.front_end.read_line)
        self.shows_values = True
        self._session = session
        self._goes_on = goes_on
        session.attach(self)

    def show(self, outcome: Outcome) -> None:
        machine, error = self._session.machine, outcome.error
        out = machine.console_out
        if outcome.kind is Kind.VALUE and self.shows_values:
            out.fresh_line()
            for line in result_lines(machine, outcome.value):
                out.write(line + "\n")
        is_reported = self._goes_on or not isinstance(error, Interrupted)
        if error is not None and outcome.kind is not Kind.EXIT and is_reported:
            if is_terminal(self.output):
                out.fresh_line()
            out.flush()
            print(painter_for(sys.stderr)("message", f";{error}"), file=sys.stderr)
            write_details(self._session, error, sys.stderr)
