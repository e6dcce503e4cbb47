"""Promises and streams: the parts that force nothing. The rest is in the prelude."""

from typing import NoReturn

from schemely.data.errors import ORDINALS, SchemeError, Words, bad_argument, wrong_type
from schemely.data.procedures import ProcedureInfo, describe
from schemely.data.types import DEFAULT, FALSE, NIL, TRUE, Pair, Promise, Symbol, Value, cons
from schemely.library.declare import Index, constant, primitive
from schemely.runtime.machine import Machine

# Skipping `__init__` matters in a stream, which makes a promise for every element.
_allocate = object.__new__


@primitive("%delay", "make-unforced-promise")
def delay(depth: int, thunk: Value) -> Value:
    """A promise to call the thunk."""
    promise = _allocate(Promise)
    promise.state = state = Pair()
    state.car = FALSE
    state.cdr = thunk
    return promise


@primitive("%delay-force")
def delay_force(depth: int, thunk: Value) -> Value:
    return Promise(cons(DEFAULT, thunk))


@primitive("make-promise")
def make_promise(machine: Machine, value: Value) -> Promise:
    """A promise that is already forced, with this value."""
    if type(value) is Promise and machine.dialect.follows_report:
        return value
    return Promise(cons(TRUE, value))


@primitive("promise?")
def is_promise(depth: int, value: Value) -> Value:
    """Whether the value is a promise."""
    return TRUE if type(value) is Promise else FALSE


@primitive("promise-forced?")
def is_forced(promise: Promise) -> bool:
    """Whether the promise has its value already."""
    return promise.is_forced


@primitive("%promise-state")
def promise_state(depth: int, promise: Value) -> Value:
    return promise.state if type(promise) is Promise else FALSE


@primitive("%force-other")
def force_other(machine: Machine, value: Value) -> Value:
    if machine.dialect.follows_report:
        return value
    raise wrong_type(value, "force")


@primitive("%fulfil!")
def fulfil(depth: int, promise: Value, value: Value) -> Value:
    # The promise's own expression may have forced it meanwhile, and the first value stands.
    state = promise.state
    if state.car is not TRUE:
        state.car = TRUE
        state.cdr = value
    return state.cdr


@primitive("%forward!")
def forward(depth: int, promise: Value, successor: Value) -> Value:
    # Taking over the successor's state lets a chain of any length run in constant space.
    state = promise.state
    if state.car is not TRUE:
        if type(successor) is not Promise:
            raise wrong_type(successor, "force")
        state.car, state.cdr = successor.state.car, successor.state.cdr
        successor.state = state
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


@primitive("%tail-state")
def tail_state(depth: int, stream: Value) -> Value:
    if type(stream) is Pair and type(stream.cdr) is Promise:
        return stream.cdr.state
    raise _not_a_stream_pair(stream, "stream-cdr")


@primitive("%not-a-stream")
def not_a_stream(value: Value, caller: Symbol, position: Index) -> NoReturn:
    place = position if position < len(ORDINALS) else None
    raise bad_argument(value, caller.name, place, "is not a stream", "wrong-type-argument")
