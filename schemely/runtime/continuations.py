"""What a continuation holds: frames, the dynamic state, and where it ends."""

from typing import NamedTuple, TypeAlias

from schemely.data.procedures import ProcedureInfo
from schemely.data.types import FALSE, Box, Procedure, Symbol, Value, box
from schemely.runtime.frames import Frames


class Parameter(ProcedureInfo):
    """A parameter object. `converter` is a procedure or `#f`."""

    def __init__(
        self,
        value: Value,
        converter: Value = FALSE,
        settable: bool = False,
        name: str | None = None,
    ) -> None:
        super().__init__(None if name is None else Symbol(name), 0, int(settable), "parameter")
        self.outermost = box(value)
        self.converter = converter


# The parameters that are bound just now. Binding another makes a new dict.
Dynamic: TypeAlias = dict[Parameter, Box]


class Wind:
    """One `dynamic-wind` in progress."""

    __slots__ = ("after", "before", "dynamic", "height", "outer")

    def __init__(
        self, before: Procedure, after: Procedure, dynamic: Dynamic, outer: "Wind | None"
    ) -> None:
        self.before = before
        self.after = after
        self.dynamic = dynamic
        self.outer = outer
        self.height: int = outer.height + 1 if outer else 1


class FluidWind(Wind):
    """One `fluid-let` in progress. Both thunks swap its variables' inner and outer values."""

    __slots__ = ()


# Part of the dynamic state while such a thunk runs, when no other thread may have a turn.
SWAPPING: Dynamic = {Parameter(False): box(True)}


class Root:
    """The far end of a continuation: a level of the REPL, or a call from Python.

    A root `is_nested` if that call came from Python code that Scheme had called. At a REPL level,
    an error leaves the dynamic state as it was, for the next level to run in.
    """

    # Whether a program waits here, or at a level further out, to be continued.
    is_at_breakpoint = False

    def __init__(
        self, winds: Wind | None, dynamic: Dynamic, is_nested: bool = False, is_level: bool = False
    ) -> None:
        self.winds = winds
        self.dynamic = dynamic
        self.is_nested = is_nested
        self.is_level = is_level
        self.has_returned = False


class Continuation(NamedTuple):
    frames: Frames
    winds: Wind | None
    dynamic: Dynamic
    root: Root


def route(start: Wind | None, end: Wind | None) -> list[tuple[Procedure, Wind]]:
    """The thunks to run on the way from one dynamic extent to another, each with its wind."""
    leaving, entering = [], []
    while start is not end:
        if start is not None and (end is None or start.height >= end.height):
            leaving.append((start.after, start))
            start = start.outer
        elif end is not None:
            entering.append((end.before, end))
            end = end.outer
    return leaving + entering[::-1]
