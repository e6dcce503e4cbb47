"""Lets the judge's interpreter use a student's procedures, which live in another.

The two share nothing that either can change. Data crosses as a copy, a procedure as a stand-in that
calls back across, and any other object as a handle that is good only for passing back.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from types import FunctionType
from typing import NoReturn

from schemely.classroom.submissions import Sink
from schemely.compiler.convention import Request
from schemely.data.equality import is_equal
from schemely.data.errors import Exit, LimitExceeded, SchemeError, Words
from schemely.data.numbers import NUMBER_TYPES
from schemely.data.procedures import ProcedureInfo, describe, info_of
from schemely.data.types import (
    UNASSIGNED,
    Bytevector,
    Char,
    Constant,
    Opaque,
    Pair,
    Procedure,
    String,
    Symbol,
    Value,
    Values,
    Vector,
    make_list,
)
from schemely.runtime.machine import Machine
from schemely.support.text import excerpt

# The most that crosses at once, in pairs, elements and characters. A cycle counts as endless.
LARGEST_DATUM = 200_000
# What a student's call of one of the judge's procedures costs, in steps.
CALLBACK_STEPS = 20

_UNCHANGING = frozenset({*NUMBER_TYPES, Symbol, Char, Constant})
_PLACE_ENDING = " of the submission)"
_LARGEST_INTEGER = 1 << LARGEST_DATUM


def copy(value: Value, convert: Callable[[Value], Value]) -> Value:
    """A copy of data of any depth. `convert` deals with each object that is not plain data."""
    if type(value) in _UNCHANGING:
        if type(value) is int and abs(value) > _LARGEST_INTEGER:
            _too_large()
        return value
    room = LARGEST_DATUM
    root = Pair()
    root.car = value
    # New pairs whose cars are still the old ones. An element or a dotted tail waits in such a pair.
    pairs = [root]
    unfilled: list[tuple[Value, list[Pair]]] = []
    while pairs:
        holder = pairs.pop()
        item = holder.car
        if type(item) is Pair:
            last = holder.car = Pair()
            while True:
                last.car = item.car
                if type(item.car) not in _UNCHANGING:
                    pairs.append(last)
                item = item.cdr
                room -= 1
                if type(item) is not Pair or room < 0:
                    break
                last.cdr = last = Pair()
            last.cdr = item
            if type(item) not in _UNCHANGING:
                tail = make_list([item])
                pairs.append(tail)
                unfilled.append((last, [tail]))
        elif type(item) in (Vector, Values):
            elements = item.elements if type(item) is Vector else item.values
            room -= len(elements) + 1
            holders = [make_list([element]) for element in elements[: max(room, 0)]]
            holder.car = Vector([]) if type(item) is Vector else Values(())
            pairs += [each for each in holders if type(each.car) not in _UNCHANGING]
            unfilled.append((holder.car, holders))
        elif type(item) is String:
            room -= len(item.chars)
            holder.car = String(item.chars)
        elif type(item) is Bytevector:
            room -= len(item.octets)
            holder.car = Bytevector(item.octets[:LARGEST_DATUM])
        else:
            holder.car = convert(item)
        if room < 0:
            _too_large()
    for container, holders in unfilled:
        if type(container) is Pair:
            container.cdr = holders[0].car
        elif type(container) is Vector:
            container.elements = [holder.car for holder in holders]
        else:
            container.values = tuple(holder.car for holder in holders)
    return root.car


def _too_large() -> NoReturn:
    raise LimitExceeded(f"A value is circular, or has more than {LARGEST_DATUM:,} parts")


class _Handle(Opaque):
    def __init__(self, name: str) -> None:
        self._name = name

    def type_name(self) -> str:
        return self._name


class Bridge:
    """Joins a judge to one loading of a submission."""

    def __init__(self, judge: Machine, student: Machine) -> None:
        self._judge = judge
        self._student = student
        # What each stand-in or handle stands for, and the reverse. Neither side can get at these.
        self._twins: dict[int, tuple[Value, Value]] = {}
        self._callbacks_left = 0

    def renew(self, steps: int) -> None:
        """Gives each later call of the student's code this budget."""
        self._student.limits.max_steps = steps
        self._callbacks_left = steps // CALLBACK_STEPS
        stream = self._student.console_out.stream
        if isinstance(stream, Sink):
            stream.written = 0

    @contextmanager
    def allowance(self, steps: int) -> Iterator[None]:
        """All the student's code that runs inside shares one budget."""
        self.renew(steps)
        with self._student.limits.applied():
            yield

    def fetch(self, name: Symbol) -> Value:
        """The value that the submission gave a name, for the judge's use. None if it gave none."""
        student = self._student
        holder = student.environment.holder(name)
        is_own = holder is not None and holder is not student.system
        value = student.environment.peek(name) if is_own else UNASSIGNED
        if value is UNASSIGNED:
            return None
        if type(value) is FunctionType:
            return self._stand_in(value, partial(self._ask_student, name), name)
        return self._to_judge(value)

    def lend(self, name: Symbol) -> None:
        """Replaces one of the submission's definitions with the judge's."""
        self._student.environment.define(name, self._to_student(self._judge.user.lookup(name)))

    def _to_judge(self, value: Value) -> Value:
        return copy(value, partial(self._twin, partial(self._ask_student, None)))

    def _to_student(self, value: Value) -> Value:
        return copy(value, partial(self._twin, self._ask_judge))

    def _twin(self, ask: Callable[..., Value], value: Value) -> Value:
        if id(value) not in self._twins:
            twin: Value
            if type(value) is FunctionType:
                twin = self._stand_in(value, ask, info_of(value).name)
            else:
                twin = _Handle(value.type_name() if isinstance(value, Opaque) else "object")
            self._twins[id(value)] = value, twin
            self._twins[id(twin)] = twin, value
        return self._twins[id(value)][1]

    @staticmethod
    def _stand_in(
        procedure: Procedure, ask: Callable[..., Value], name: Symbol | None
    ) -> Procedure:
        def stand_in(depth: int, *arguments: Value) -> Value:
            return ask(procedure, arguments)

        info = info_of(procedure)
        return describe(stand_in, ProcedureInfo(name, 0, None, info.kind))

    def _ask_student(
        self, name: Symbol | None, procedure: Procedure, arguments: tuple[Value, ...]
    ) -> NoReturn:
        def call(depth: int) -> Value:
            copies = [self._to_student(argument) for argument in arguments]
            result = self._to_judge(_call(self._student, procedure, copies, shows_line=True))
            if name is not None:
                for original, given in zip(arguments, copies, strict=True):
                    self._check_argument(name, original, given)
            return result

        # The judge's stack is saved first, since the student may call back into it.
        raise Request(call)

    def _check_argument(self, name: Symbol, original: Value, given: Value) -> None:
        """By Scheme's custom, only a procedure whose name ends in ! may change its arguments."""
        if type(original) not in (Pair, Vector, String, Bytevector):
            return
        now = self._to_judge(given)
        if is_equal(original, now):
            return
        if not name.name.endswith("!"):
            shown = excerpt(self._judge.printer.write(now))
            raise SchemeError(f"{name} changed its argument into", Words(shown))
        for field in type(original).__slots__:
            setattr(original, field, getattr(now, field))

    def _ask_judge(self, procedure: Procedure, arguments: tuple[Value, ...]) -> Value:
        self._callbacks_left -= 1
        if self._callbacks_left < 0:
            raise LimitExceeded(f"Step limit of {self._student.limits.max_steps} exceeded")
        copies = [self._to_judge(argument) for argument in arguments]
        return self._to_student(_call(self._judge, procedure, copies))


def _call(
    machine: Machine, procedure: Procedure, arguments: list[Value], shows_line: bool = False
) -> Value:
    """An error crosses as text alone, since its irritants and restarts lead back to its home."""
    try:
        return machine.call(procedure, *arguments)
    except Exit:
        failure: SchemeError = LimitExceeded("The program called exit.")
    except SchemeError as error:
        message = excerpt(str(error))
        if shows_line and error.span and not message.endswith(_PLACE_ENDING):
            message += f" (line {error.span.line}{_PLACE_ENDING}"
        failure = SchemeError(message) if error.catchable else LimitExceeded(message)
    raise failure
