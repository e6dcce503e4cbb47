"""Errors, as data. Only the printer turns one into text."""

from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from schemely.data.calls import Activation, portable
from schemely.data.procedures import info_of
from schemely.data.source import Span
from schemely.data.types import FALSE, Constant, Procedure, Symbol, Value, make_list
from schemely.support.memory import is_exhaustion
from schemely.support.text import exception_text

ORDINALS = (
    "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"
)  # fmt: skip
_LONGEST_BACKTRACE = 50


class Words(str):
    """An irritant that is part of the sentence, and prints as it is."""


# The car of an irritant whose cdr is displayed, with no space before it.
NOISE = Constant("#!noise")


class Recovery(NamedTuple):
    """A way to go on from an error, offered as a restart.

    `{}` in the texts stands for the error's first irritant. `recover` takes the user's value and
    gives the failed call's result. With an empty `prompt` no value is asked for.
    """

    name: str
    description: str
    prompt: str
    recover: Callable[[Value], Value]


class SchemeError(Exception):
    """Something that went wrong in a Scheme program.

    `kind` names its condition type, and `fields` holds what `access-condition` reads.
    """

    # Whether Scheme's handlers see it, and if not, whether `dynamic-wind`'s exit thunks still run.
    catchable = True
    runs_exit_thunks = True
    # Whether its `report` already ends with its line.
    reports_place = False
    # In the copy that a Python host receives: where it comes from, and the error itself.
    origin: "tuple[object, SchemeError] | None" = None
    # In that copy too: gives the lines that follow the message in Python's traceback.
    details: Callable[[], list[str]] | None = None

    def __init__(
        self,
        message: str,
        *irritants: Value,
        kind: str = "simple-error",
        fields: dict[str, Value] | None = None,
        span: Span | None = None,
    ) -> None:
        super().__init__(message)
        self.message = message
        self.irritants = irritants
        self.kind = kind
        self.fields = fields or {}
        self.span = span
        # The user's calls that were under way, innermost first. Read only if it is shown.
        self.stack: Iterable[Activation] | None = None
        self.recoveries: list[Recovery] = []
        # Calls the primitive again with another argument in place of the bad one.
        self.retry: Callable[[Value], Value] | None = None
        # What handlers receive: the object given to `raise`, or else a condition.
        self.payload: Value = None
        # The message with its irritants, filled in when the error leaves the interpreter.
        self.report: str | None = None

    @cached_property
    def backtrace(self) -> list[Activation]:
        """The innermost calls on the `stack`."""
        return list(islice(self.stack or (), _LONGEST_BACKTRACE))

    @cached_property
    def __notes__(self) -> list[str]:
        # Most errors are caught and never shown, and a hint takes time to find.
        return self.details() if self.details else []

    def retrying(self, retry: Callable[[Value], Value]) -> "SchemeError":
        """Offers "Specify an argument to use in its place", as MIT's machine primitives do."""
        self.retry = retry
        return self

    def __str__(self) -> str:
        return self.message if self.report is None else self.report

    @property
    def location(self) -> Span | None:
        """Where it happened: `span`, by the name that hosts know."""
        return self.span

    def __reduce__(self) -> tuple[object, ...]:
        """Pickles without what leads back into an interpreter."""
        state: dict[str, object] = vars(self).copy()
        state.update(fields={}, recoveries=[], retry=None, origin=None)
        state.update(stack=self.backtrace, backtrace=self.backtrace)
        state.update(__notes__=self.__notes__, details=None)
        state["irritants"] = tuple(map(portable, self.irritants))
        state["payload"] = portable(self.payload)
        return Exception.__new__, (type(self), *self.args), state


class ReadError(SchemeError):
    """Text that is not a datum."""

    def __init__(self, message: str, *irritants: Value, span: Span | None = None) -> None:
        super().__init__(message, *irritants, kind="parse-error", span=span)


class InputEndedEarly(ReadError):
    """The text stopped inside a datum. `span` is where the unfinished part opens."""


class InternalError(SchemeError):
    """A fault in schemely itself, not in the program that it runs."""

    def __init__(self, cause: BaseException) -> None:
        detail = exception_text(cause, with_name=True)
        super().__init__(f"Internal error in schemely, not in your program: {detail}")
        self.__cause__ = cause


class LimitExceeded(SchemeError):
    """The program ran out of time, steps, depth or memory. Scheme code cannot catch this.

    `limit` is "time", "steps", "depth" or "memory". The grader's own limits have none.
    """

    catchable = False
    runs_exit_thunks = False

    def __init__(self, message: str, limit: str | None = None) -> None:
        super().__init__(message, kind="limit")
        self.limit = limit


class Aborted(LimitExceeded):
    """The program ran out of room. The REPL goes on at the same level."""

    runs_exit_thunks = True

    def __init__(self, reason: str = "maximum recursion depth exceeded") -> None:
        super().__init__(f"Aborting!: {reason}", "depth")


class OutOfMemory(Aborted):
    def __init__(self) -> None:
        super().__init__("out of memory")
        self.limit = "memory"


class Interrupted(SchemeError):
    """The user pressed Ctrl-C, or the host asked the program to stop."""

    catchable = False

    def __init__(self) -> None:
        super().__init__("Quit!", kind="interrupt")


class Exit(SchemeError):
    """The program called `exit`."""

    catchable = False

    def __init__(self, status: int, runs_exit_thunks: bool = True) -> None:
        super().__init__(f"The program exited with status {status}.", kind="exit")
        self.status = status
        self.runs_exit_thunks = runs_exit_thunks


class EndOfInput(Exit):
    """The console's input ended while the REPL, or a program run from it, was reading."""

    def __init__(self) -> None:
        super().__init__(0, runs_exit_thunks=False)


def from_python(exception: BaseException) -> SchemeError | None:
    """The exception itself if it is Scheme's, or the abort that it stands for, if any."""
    if isinstance(exception, RecursionError):
        return Aborted()
    if is_exhaustion(exception):
        return OutOfMemory()
    return exception if isinstance(exception, SchemeError) else None


def bad_argument(
    datum: Value, caller: Value, position: int | None, complaint: str, kind: str
) -> SchemeError:
    """MIT's sentence about an argument. `caller` is a name or a procedure; positions start at 0."""
    which = "an" if position is None else f"the {ORDINALS[position]}"
    operator = Symbol(caller) if isinstance(caller, str) else caller
    return SchemeError(
        "The object",
        datum,
        Words(f", passed as {which} argument to"),
        Words(caller) if isinstance(caller, str) else caller,
        Words(f", {complaint}."),
        kind=kind,
        fields={
            "datum": datum,
            "operator": operator,
            "operand": operator if position is None else position,
        },
    )


def wrong_type(datum: Value, caller: Value, position: int | None = None) -> SchemeError:
    return bad_argument(datum, caller, position, "is not the correct type", "wrong-type-argument")


def bad_range(datum: Value, caller: Value, position: int | None = None) -> SchemeError:
    complaint = "is not in the correct range"
    return bad_argument(datum, caller, position, complaint, "bad-range-argument")


def not_a(datum: Value, noun: str, caller: Value) -> SchemeError:
    """MIT's complaint about a type that it can name. `noun` comes with its article."""
    return bad_argument(datum, caller, None, f"is not {noun}", "wrong-type-argument")


def bad_object(
    datum: Value, complaint: str = "is not the correct type", kind: str = "wrong-type-argument"
) -> SchemeError:
    """MIT's sentence about an argument whose caller it does not know."""
    fields = {"datum": datum, "operator": FALSE, "operand": FALSE}
    return SchemeError("The object", datum, Words(f"{complaint}."), kind=kind, fields=fields)


def division_by_zero(caller: str, *operands: Value) -> SchemeError:
    fields = {"operator": Symbol(caller), "operands": make_list(operands)}
    message = f"Division by zero signalled by {caller}."
    return SchemeError(message, kind="divide-by-zero", fields=fields)


def wrong_argument_count(procedure: Procedure, arguments: tuple[Value, ...]) -> SchemeError:
    def counted(number: int) -> str:
        return f"{number} argument" + ("" if number == 1 else "s")

    info = info_of(procedure)
    if info.most is None:
        wanted = f"at least {counted(info.least)}"
    elif info.most == info.least:
        wanted = f"exactly {counted(info.least)}"
    else:
        wanted = f"between {info.least} and {info.most} arguments"
    return SchemeError(
        "The procedure",
        procedure,
        Words(f"has been called with {counted(len(arguments))}; it requires {wanted}."),
        kind="wrong-number-of-arguments",
        fields={"datum": procedure, "operands": make_list(arguments)},
    )


def variable_error(problem: str, name: Symbol, *recoveries: Recovery) -> SchemeError:
    """The error for a variable whose `problem` is "Unbound" or "Unassigned"."""
    kind = f"{problem.lower()}-variable"
    fields = {"name": name, "location": name}
    error = SchemeError(f"{problem} variable:", name, kind=kind, fields=fields)
    error.recoveries = list(recoveries)
    return error


USE_INSTEAD = Recovery(
    "use-value",
    "Specify a value to use instead of {}.",
    "Value to use instead of {}",
    lambda value: value,
)


def unassigned_variable(name: Symbol, store: Callable[[Value], Value]) -> SchemeError:
    """The error for a variable with no value, which `store` gives it and returns."""
    set_it = Recovery("store-value", "Set {} to a given value.", "Set {} to", store)
    return variable_error("Unassigned", name, USE_INSTEAD, set_it)


def check_size(cells: int) -> None:
    """Refuses to build an object so large that making it would freeze the process."""
    if cells > LARGEST_OBJECT:
        raise OutOfMemory


# In elements, characters or bytes.
LARGEST_OBJECT = 50_000_000
