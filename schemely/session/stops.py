"""What a front end is told when a program stands still, and what the debugger knows of it."""

from collections.abc import Callable
from typing import NamedTuple, NoReturn

from schemely.data.errors import SchemeError
from schemely.data.figures import Figure
from schemely.data.source import Span
from schemely.runtime.frames import Stack


class VariableView(NamedTuple):
    """A variable in a report. `figure` draws the value if it is a game's state, or a node that
    holds one. A variable `is_hidden` by an inner one of the same name."""

    name: str
    text: str
    figure: Figure | None = None
    is_hidden: bool = False


class CallView(NamedTuple):
    """A call in a report. `title` is "in f", "in a lambda" or "at top level". The innermost call
    has the `number` 0. `folded` calls are left out after this one; `folded_names` are their
    procedures."""

    title: str
    procedure: str | None
    span: Span
    variables: list[VariableView]
    number: int = 0
    folded: int = 0
    folded_names: tuple[str, ...] = ()


class Stop(NamedTuple):
    """The program waits for the user, at a "step", "bkpt" or "break", or in "debug".

    `span` is the current expression, and `pending` the call that it is about to make, with its
    operands' values. `moves` gives the line to type for each of "step", "next", "finish" and
    "continue"; it is empty if the program cannot go on.
    """

    reason: str
    span: Span | None
    calls: list[CallView]
    moves: dict[str, str]
    pending: str | None = None


class Breakpoint(SchemeError):
    """Opens a level of the REPL as an error does, but no handler sees it. `word` is for the prompt.
    Inside an action, `resume` goes on with the program."""

    def __init__(self, word: str, stack: Stack, resume: Callable[[], NoReturn]) -> None:
        super().__init__("Breakpoint", kind="breakpoint")
        self.word = word
        self.stack = stack
        self.call = next(iter(stack), None)
        self.span = self.call and self.call.span
        self.resume = resume
