"""What a session needs of whatever shows it: take output, read a line, show outcomes and pictures.

Nothing here needs a terminal, a thread or a signal.
"""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import TextIO

from schemely.session.outcomes import Outcome
from schemely.session.stops import Stop


class FrontEnd:
    """What shows a session; this one shows nothing. Programs print to `output`, and `read_line`
    gives them their input: one or more whole lines, or "" at the end. Without it, the input is
    empty."""

    # Whether an error opens a new level, with restarts, as at MIT's REPL.
    opens_levels = False
    # Whether a `set!` in tail position gives no value, in place of the old one.
    mutes_assignments = False
    # Whether a Racket file prints its top-level values, which are then no outcome's.
    shows_values = False
    # Whether `show_picture` is of use. If not, pictures are printed as text.
    shows_pictures = False

    def __init__(self, output: TextIO, read_line: Callable[[], str] | None = None) -> None:
        self.output = output
        self.read_line = read_line

    def show(self, outcome: Outcome) -> None:
        """Shows an outcome. That may run Scheme code, whose failure is shown as one more."""

    def show_picture(self, svg: str, text: str) -> None:
        """Shows a picture in place of the text."""

    def show_stop(self, stop: Stop | None) -> None:
        """A program waits in the debugger, which is about to read a line; with None, it no longer
        does. The debugger prints all that it has to say, so this is for marking an editor."""

    def running(self) -> AbstractContextManager[None]:
        """Surrounds the work on one form."""
        return nullcontext()
