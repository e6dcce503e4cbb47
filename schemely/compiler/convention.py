"""What emitted code and the driver agree on.

A procedure is a Python function whose first argument, `depth`, counts down the Python stack. When
it runs out, or whenever else the driver needs the continuation, an exception unwinds the stack.
The driver then reads the traceback: each frame of emitted code stands at a `Site`, which says where
the frame goes on from and which of its locals matter.

A hand-written function that takes `depth` may call a procedure only as its very last act, since
its frame is not saved. A call with `*` uses the C stack, so it must pass on `spread(depth)`.
"""

from collections.abc import Callable
from types import CodeType, FunctionType
from typing import Any, Protocol, TypeAlias

from schemely.data.calls import Activation
from schemely.data.errors import Recovery, SchemeError, Words, wrong_argument_count
from schemely.data.types import Value, make_list
from schemely.support.weak import WeakValues

# Something for the driver to do next. It takes `depth`, and its result goes to the continuation.
Action: TypeAlias = Callable[[int], Value]
# What a tail call takes from `depth` on a shallow stack; any other call takes 1. Emitted code reads
# it as `hop`.
HOP = 2
# A `depth` for a caller that has none, on which the callee unwinds at its first call.
SPENT = -1000


class Unwind(BaseException):
    """Asks the driver to save the stack as a continuation, and then to carry on."""


class Request(Unwind):
    """Raised by a primitive: saves the stack, then runs `args[0]`, an `Action`, in its place."""


class Escape(BaseException):
    """Throws the stack away, then runs `args[0]`, an `Action`."""


class Point:
    """A place from which a procedure can go on.

    `save(f_locals)` picks out the live variables, and `function(depth, value, saved)` runs the rest
    of the procedure with them.
    """

    __slots__ = ("function", "is_in_prelude", "is_users", "save")
    function: Callable[[int, Value, Any], Value]
    save: Callable[[Any], Any]
    is_in_prelude: bool
    # Whether it stands in code that the user wrote.
    is_users: bool

    def calls(self, saved: Any) -> list[Activation]:
        """A saved frame's lines in a backtrace; none inside the prelude."""
        return []


class Site(Protocol):
    """One line of emitted code."""

    # Whether the line checks every step explicitly, and so cannot fail in Python's own way.
    is_careful: bool

    def calls(self, variables: dict[str, Any]) -> list[Activation]:
        """The lines in a backtrace of a frame with these locals; none inside the prelude."""

    def after(self) -> Point | None:
        """Where to go on once the line's call returns; None for a tail call."""

    def again(self, careful: bool) -> Point:
        """Where to start the line over. That is safe: only its last step has an effect."""


class Listing:
    """The sites of one piece of emitted code, by line number. Lives while that code can run."""

    def __init__(self, sites: list[Site | None]) -> None:
        self.sites = sites
        self.filename = f"<scheme {id(self):x}>"
        _listings[self.filename] = self


_listings: WeakValues[str, Listing] = WeakValues()


def listing_of(code: CodeType) -> Listing | None:
    return _listings.get(code.co_filename) if code.co_filename[0] == "<" else None


def checked_call(depth: int, procedure: Value, *arguments: Value) -> Value:
    """Calls a procedure, with Scheme's errors for a non-procedure or a wrong argument count."""
    if type(procedure) is not FunctionType:
        raise _not_applicable(procedure, arguments)
    info: Any = procedure.__doc__
    if len(arguments) != info.most and not info.accepts(len(arguments)):
        raise wrong_argument_count(procedure, arguments)
    return procedure(spread(depth), *arguments)


def spread(depth: int) -> int:
    """The `depth` for a tail call through C. Even a deep stack has room for only 1,000 of those."""
    return depth - 1 - (depth >> 7)


def _not_applicable(operator: Value, arguments: tuple[Value, ...]) -> SchemeError:
    error = SchemeError(
        "The object",
        operator,
        Words("is not applicable."),
        kind="inapplicable-object",
        fields={"datum": operator, "operands": make_list(arguments)},
    )
    error.recoveries.append(
        Recovery(
            "use-value",
            "Specify a procedure to use in its place.",
            "New procedure",
            lambda procedure: checked_call(SPENT, procedure, *arguments),
        )
    )
    return error
