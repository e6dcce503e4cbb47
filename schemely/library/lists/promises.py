"""Promises and streams: the parts that force nothing. The rest is in the prelude."""

from typing import Any, NoReturn

from schemely.compiler.convention import checked_call
from schemely.data.errors import ORDINALS, SchemeError, Words, bad_argument, wrong_type
from schemely.data.procedures import ProcedureInfo, describe
from schemely.data.types import DEFAULT, FALSE, NIL, TRUE, Pair, Promise, Symbol, Value
from schemely.library.declare import Index, constant, primitive
from schemely.runtime.machine import Machine


def _promise(deferred: Value, content: Any) -> Promise:
    promise = Promise()
    promise.deferred = deferred
    promise.content = content
    return promise


def _call(depth: int, thunk: Value) -> Value:
    return checked_call(depth, thunk)


_CALL = describe(_call, ProcedureInfo(None, 1, 1))


@primitive("make-unforced-promise")
def make_unforced(depth: int, thunk: Value) -> Value:
    """A promise to call the thunk."""
    return _promise(_CALL, thunk)


@primitive("%delay")
def delay(depth: int, thunk: Value, *captured: Value) -> Value:
    # A lifted thunk comes with its variables, which it takes as one argument.
    if not captured:
        return _promise(_CALL, thunk)
    return _promise(thunk, captured if len(captured) > 1 else captured[0])


@primitive("%delay-force")
def delay_force(depth: int, thunk: Value) -> Value:
    return _promise(DEFAULT, thunk)


@primitive("make-promise")
def make_promise(machine: Machine, value: Value) -> Promise:
    """A promise that is already forced, with this value."""
    if type(value) is Promise and machine.dialect.follows_report:
        return value
    return _promise(TRUE, value)


@primitive("promise?")
def is_promise(depth: int, value: Value) -> Value:
    """Whether the value is a promise."""
    return TRUE if type(value) is Promise else FALSE


@primitive("promise-forced?")
def is_forced(promise: Promise) -> bool:
    """Whether the promise has its value already."""
    return promise.is_forced


@primitive("%deferred")
def deferred(depth: int, promise: Value) -> Value:
    return promise.deferred


@primitive("%content")
def content(depth: int, promise: Value) -> Value:
    return promise.content


@primitive("%force-other")
def force_other(machine: Machine, value: Value) -> Value:
    if machine.dialect.follows_report:
        return value
    raise wrong_type(value, "force")


@primitive("%fulfil!")
def fulfil(depth: int, promise: Value, value: Value) -> Value:
    # The promise's own expression may have forced it meanwhile, and the first value stands.
    promise = promise.heir
    if promise.deferred is not TRUE:
        promise.deferred, promise.content = TRUE, value
    return promise.content


@primitive("%settle!")
def settle(depth: int, promise: Value, value: Value) -> Value:
    promise.deferred, promise.content = TRUE, value
    return value


@primitive("%forward!")
def forward(depth: int, promise: Value, successor: Value) -> Value:
    # Taking over the successor's work lets a chain of any length run in constant space.
    promise = promise.heir
    if promise.deferred is not TRUE:
        if type(successor) is not Promise:
            raise wrong_type(successor, "force")
        successor = successor.heir
        promise.deferred, promise.content = successor.deferred, successor.content
        if successor is not promise and successor.deferred is not TRUE:
            successor.deferred, successor.content = NIL, promise
    return promise


@constant("the-empty-stream", "stream-nil")
def the_empty_stream(machine: Machine) -> Value:
    """The stream with no elements, which is the empty list."""
    return NIL


@primitive("stream-pair?")
def is_stream_pair(depth: int, value: Value) -> Value:
    """Whether the value is a stream with at least one element."""
    return TRUE if type(value) is Pair and type(value.cdr) is Promise else FALSE


@primitive("stream-null?", "empty-stream?")
def is_stream_null(depth: int, value: Value) -> Value:
    """Whether the value is the empty stream."""
    return TRUE if value is NIL else FALSE


def _not_a_stream_pair(value: Value, caller: str) -> SchemeError:
    error = wrong_type(value, caller)
    complaint = Words(", is not an object satisfying")
    error.irritants = (*error.irritants[:-1], complaint, _STREAM_PAIR, Words("."))
    return error


_STREAM_PAIR = describe(is_stream_pair, ProcedureInfo(Symbol("stream-pair?"), 1, 1))


@primitive("stream-car", "stream-first", "head")
def stream_car(depth: int, stream: Value) -> Value:
    """The first element of a stream."""
    if type(stream) is Pair and type(stream.cdr) is Promise:
        return stream.car
    raise _not_a_stream_pair(stream, "stream-car")


@primitive("%tail-deferred")
def tail_deferred(depth: int, stream: Value) -> Value:
    if type(stream) is Pair and type(stream.cdr) is Promise:
        return stream.cdr.deferred
    raise _not_a_stream_pair(stream, "stream-cdr")


@primitive("%not-a-stream")
def not_a_stream(value: Value, caller: Symbol, position: Index) -> NoReturn:
    place = position if position < len(ORDINALS) else None
    raise bad_argument(value, caller.name, place, "is not a stream", "wrong-type-argument")
