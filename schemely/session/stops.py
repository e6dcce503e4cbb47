"""What a front end is told when a program stands still, and what the debugger knows of it."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple, NoReturn

from schemely.data.errors import SchemeError
from schemely.data.source import Span
from schemely.runtime.frames import Stack
from schemely.runtime.machine import Machine

if TYPE_CHECKING:
    from schemely.session.advice.calls import CallView


class Stop(NamedTuple):
    """The program waits for the user, at a "step", "bkpt" or "break", or in "debug".

    `span` is the current expression, and `pending` the call that it is about to make, with its
    operands' values. `moves` gives the line to type for each of "step", "next", "finish" and
    "continue"; it is empty if the program cannot go on.
    """

    reason: str
    span: Span | None
    calls: list["CallView"]
    moves: dict[str, str]
    pending: str | None = None


class Arrival(NamedTuple):
    """While stepping: an `expression`, which stands at `span`, has given a `value`."""

    span: Span | None
    expression: str
    value: str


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


class Scene:
    """How the debugger's primitives, which have only the machine, reach its session."""

    show_stop: Callable[[Stop | None], None]
    show_arrival: Callable[[Arrival], None]

    def __init__(self, machine: Machine) -> None:
        # What `(debug)` looks at.
        self.failure: SchemeError | None = None
