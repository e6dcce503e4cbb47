"""Errors, from Scheme to Python and back.

A condition that Scheme still holds must keep its Scheme irritants, so the host receives a copy.
"""

from contextlib import suppress
from functools import partial

from schemely.data.conditions import Condition
from schemely.data.errors import LimitExceeded, SchemeError, Words, from_python
from schemely.embedding.crossing import Crossing
from schemely.runtime.checks import FailedCheck
from schemely.runtime.frames import Stack
from schemely.support.text import counted, exception_text


class UnboundName(SchemeError, KeyError):
    """`interpreter[name]` found no value."""


class ChecksFailed(SchemeError):
    """The program ran to its end, but checks of its own failed. `failures` has their reports."""

    def __init__(self, failures: list[FailedCheck]) -> None:
        self.failures = [each.report for each in failures]
        heading = f"{counted(len(failures), 'check')} failed:"
        super().__init__("\n".join([heading, *self.failures]), span=failures[0].span)


class Details(Exception):
    """Shows an error's notes in a traceback of Python 3.10, which prints none."""

    def __str__(self) -> str:
        return "\n".join(["", *self.args[0]()])


def _details(boundary: Crossing, error: SchemeError) -> list[str]:
    """The place, the backtrace and the hint."""
    from schemely.advice.reports import details

    # The interpreter may be over its limits.
    with suppress(SchemeError):
        return boundary.run(details, boundary.machine, error)
    return [str(error.span)] if error.span else []


def for_host(boundary: Crossing, error: SchemeError) -> SchemeError:
    """The error with Python's values in it."""
    copy = _copy(error)
    copy.args, copy.origin, copy.__cause__ = (str(error),), (boundary, error), error.__cause__
    copy.details = partial(_details, boundary, error)
    stack = error.stack if isinstance(error.stack, Stack) else Stack(error.backtrace, None)
    copy.stack = stack.converted(partial(boundary.run, boundary.converter.to_python))
    vars(copy).pop("backtrace", None)
    objects = [each for each in error.irritants if not isinstance(each, Words)]
    if len(objects) < len(error.irritants) or not error.message:
        # The objects stand inside the sentence, so its start alone would say nothing.
        copy.message = str(error).strip()
    try:
        copy.irritants = tuple(boundary.converter.all_to_python(objects))
    except LimitExceeded:
        copy.irritants = tuple(objects)
    if error.payload is not None and not isinstance(error.payload, Condition):
        copy.payload = copy.irritants[0] if copy.irritants else error.payload
    return copy


def for_scheme(boundary: Crossing, exception: Exception) -> SchemeError:
    """The error to signal for an exception from one of the host's functions."""
    if not isinstance(exception, SchemeError):
        error = from_python(exception) or SchemeError(exception_text(exception, with_name=True))
    elif exception.origin and exception.origin[0] is boundary:
        return exception.origin[1]
    elif exception.report is not None:
        # Another interpreter's error. Its condition, its limit or its exit means nothing here.
        error = SchemeError(exception.report, span=exception.span)
        error.stack = exception.backtrace
    else:
        error = _copy(exception)
        error.fields = {}
        error.irritants = tuple(boundary.converter.all_to_scheme(exception.irritants))
    error.__cause__ = exception
    return error


def _copy(error: SchemeError) -> SchemeError:
    """The same error, without its condition and restarts."""
    copy = Exception.__new__(type(error), *error.args)
    vars(copy).update(vars(error), recoveries=[], retry=None, payload=None)
    vars(copy).pop("__notes__", None)
    return copy
