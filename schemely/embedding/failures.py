"""Errors, from Scheme to Python and back.

A condition that Scheme still holds must keep its Scheme irritants, so the host receives a copy.
"""

from functools import partial

from schemely.data.conditions import Condition
from schemely.data.errors import LimitExceeded, SchemeError, Words, from_python
from schemely.embedding.crossing import Crossing
from schemely.runtime.frames import Stack
from schemely.support.text import exception_text


class UnboundName(SchemeError, KeyError):
    """`interpreter[name]` found no value."""


def for_host(boundary: Crossing, error: SchemeError) -> SchemeError:
    """The error with Python's values in it."""
    copy = _copy(error)
    copy.args, copy.origin, copy.__cause__ = (str(error),), (boundary, error), error.__cause__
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
    if isinstance(exception, SchemeError):
        if exception.origin and exception.origin[0] is boundary:
            return exception.origin[1]
        error = _copy(exception)
        error.fields, error.origin = {}, None
        if exception.report is not None:
            # Another interpreter's error, whose condition means nothing here.
            error.message, error.irritants = exception.report, ()
            error.kind = "simple-error" if error.catchable else error.kind
        else:
            error.irritants = tuple(boundary.converter.all_to_scheme(exception.irritants))
    else:
        error = from_python(exception) or SchemeError(exception_text(exception, with_name=True))
    error.__cause__ = exception
    return error


def _copy(error: SchemeError) -> SchemeError:
    """The same error, without its condition and restarts."""
    copy = Exception.__new__(type(error), *error.args)
    vars(copy).update(vars(error), recoveries=[], retry=None, payload=None)
    return copy
