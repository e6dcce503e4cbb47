"""How the work on one form ended, as data."""

from enum import Enum, auto
from typing import NamedTuple

from schemely.data.errors import Interrupted, SchemeError
from schemely.data.types import UNSPECIFIC, Value
from schemely.syntax.reader import Form


class OutcomeKind(Enum):
    VALUE = auto()
    DEFINITION = auto()
    NO_VALUE = auto()
    # A condition that no handler took.
    ERROR = auto()
    # The `error` is a `Breakpoint`, which has opened a level.
    BREAKPOINT = auto()
    # A limit or an interrupt, which is then the `error`; or a return to an earlier level.
    ABORT = auto()
    # The `error` is an `Exit`.
    EXIT = auto()


class Outcome(NamedTuple):
    """A form `is_definition` if it set out to define or assign, even where that failed.
    `restarts` describe the ways on from an error that has opened a level, from the last to 1."""

    kind: OutcomeKind
    value: Value = UNSPECIFIC
    error: SchemeError | None = None
    form: Form | None = None
    is_definition: bool = False
    restarts: tuple[str, ...] = ()


def is_worth_explaining(error: SchemeError) -> bool:
    """Whether it is anything but a Ctrl-C that has interrupted nothing, as at a prompt."""
    return not isinstance(error, Interrupted) or (error.span is not None and error.stack != ())
