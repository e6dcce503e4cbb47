"""The parts that a rubric is made of, and the Scheme procedures that make them."""

from collections.abc import Callable, Hashable, Iterable
from copy import copy as shallow_copy
from functools import cached_property
from typing import Annotated, Any, TypeVar

from schemely.classroom.grade.visits import assigned_in, names_in
from schemely.classroom.sandbox.bridge import may_change_arguments
from schemely.classroom.sandbox.twins import copy
from schemely.data.dialect import Dialect
from schemely.data.equality import is_equal
from schemely.data.errors import LimitExceeded, SchemeError
from schemely.data.numbers import REAL_TYPES
from schemely.data.printer import Printer
from schemely.data.procedures import info_of
from schemely.data.types import (
    NIL,
    Opaque,
    Pair,
    Procedure,
    String,
    Symbol,
    Value,
    list_items,
    split_list,
)
from schemely.library import declare
from schemely.runtime import prelude
from schemely.runtime.machine import Machine, Parts
from schemely.session.front_end import FrontEnd
from schemely.session.session import Session
from schemely.support.terminals import nowhere
from schemely.support.text import printable

DEFAULT_STEPS = 3_000_000

Positive = Annotated[
    Any, declare.ArgumentCheck(lambda it: type(it) in REAL_TYPES and 0 < it < 10**12)
]
_Fraction = Annotated[Any, declare.ArgumentCheck(lambda it: type(it) in REAL_TYPES and 0 < it <= 1)]
_JUDGES = prelude.folder() / "course" / "assignments" / "judges.scm"


class _Part(Opaque):
    def type_name(self) -> str:
        return type(self).__name__.lower()


Part = TypeVar("Part", bound=_Part)


class Wrong(_Part):
    """A judge's verdict against a result."""

    def __init__(self, expected: str, reason: str = "") -> None:
        self.expected = expected
        self.reason = reason


class Case(_Part):
    """A call to make, and the procedure that judges its result. `call` is a copy of `original`."""

    original: Value = None
    is_in_submission = False
    # Whether `steps` are for each call of the student's procedure, rather than for them all.
    limits_each_call = False
    # For a corner case, what makes it one, which may be left unsaid. None for an ordinary case.
    corner: str | None = None

    def __init__(self, call: Value, judge: Procedure, steps: int, dialect: Dialect) -> None:
        self.call = call
        self.judge = judge
        self.steps = steps
        self.dialect = dialect

    @property
    def key(self) -> Hashable:
        """The same for two cases whose calls must end in the same way."""
        return self.text, self.steps, self.limits_each_call, self.is_in_submission

    def call_to_make(self) -> Value:
        """The rubric's own data, with which a result may then share, as long as that is safe."""
        is_safe = self.original is not None and is_equal(self.original, self.call)
        return self.original if is_safe else self.call

    def must_visit(self, students: Iterable[Symbol]) -> bool:
        """Whether the call has to run in the student's interpreter, whatever they have written."""
        return self.is_in_submission or not self._assigned.isdisjoint(students)

    @cached_property
    def _assigned(self) -> set[Symbol]:
        return assigned_in(self.call)

    @property
    def size(self) -> tuple[float, ...]:
        """The number of parts in the call, and then how large its numbers are."""
        parts, magnitude, waiting = 0, 0.0, [self.call]
        while waiting:
            item = waiting.pop()
            parts += 1
            if type(item) is Pair:
                waiting += split_list(item)[0]
            elif type(item) in REAL_TYPES and abs(item) < 1 << 60:
                magnitude += float(abs(item))
        return parts, magnitude

    @cached_property
    def text(self) -> str:
        """The call as a person would type it."""

        def abbreviate(value: Value) -> str | None:
            is_quotation = type(value) is Pair and value.car is Symbol("quote")
            items = list_items(value) if is_quotation else None
            return "'" + printer.write(items[1]) if items and len(items) == 2 else None

        printer = Printer(self.dialect)
        printer.custom = abbreviate
        return printable(printer.write(self.call))


class FollowUp(Case):
    """The cases that `judge` makes of a call's result. The call uses the student's `name`."""

    name: Symbol


class Check(_Part):
    """Cases that earn their points together, if `share` of them pass. The smallest come first."""

    def __init__(
        self, title: str, weight: float, cases: list[Case], share: Value, is_hidden: bool = False
    ) -> None:
        self.title = title
        self.weight = weight
        self.cases = sorted(cases, key=lambda case: case.size)
        self.share = share
        self.is_hidden = is_hidden


class Option(_Part):
    def __init__(self, name: str, setting: Any) -> None:
        self.name = name
        self.setting = setting
        self.is_used = False


def sort_parts(
    caller: str, given: Iterable[Value], kind: type[Part], allowed: tuple[str, ...] = ()
) -> tuple[list[Part], dict[str, Any]]:
    """The parts of one kind, and the options, out of arguments that may be nested in lists."""
    parts: list[Part] = []
    options: dict[str, Any] = {}
    waiting = list(given)[::-1]
    while waiting:
        item = waiting.pop()
        if isinstance(item, kind):
            parts.append(item)
        elif isinstance(item, Option) and item.name in allowed:
            item.is_used = True
            # A second list of forbidden names adds to the first.
            earlier = options.get(item.name, []) if item.name == "forbid" else None
            options[item.name] = item.setting if earlier is None else earlier + item.setting
        elif split_list(item)[1] is NIL:
            waiting += split_list(item)[0][::-1]
        else:
            raise SchemeError(f"{caller} takes {kind.__name__.lower()}s, and cannot use", item)
    if not parts:
        raise SchemeError(f"{caller} needs at least one {kind.__name__.lower()}.")
    return parts, options


def _check(title: str, weight: Positive, *parts: Value) -> Check:
    cases, options = sort_parts("check", parts, Case, ("at-least", "hidden"))
    return Check(title, float(weight), cases, options.get("at-least", 1), "hidden" in options)


def _verify(machine: Machine, call: Value, judge: declare.AnyProcedure) -> Case:
    if type(call) not in (Pair, Symbol):
        raise SchemeError("A case needs a quoted call, such as '(square 3), not", call)
    if not info_of(judge).accepts(1):
        raise SchemeError("A judge must take one argument, the call's result:", judge)
    case = Case(copy(call), judge, DEFAULT_STEPS, machine.dialect)
    if not any(map(may_change_arguments, names_in(call))):
        case.original = call
    return case


def _copy_of_expected(value: Value) -> Value:
    try:
        return copy(value)
    except LimitExceeded:
        # No student's procedure can be handed anything so large.
        return value


def _wrong(machine: Machine, expected: Value, reason: str | None = None) -> Wrong:
    shown = expected.chars if type(expected) is String else Printer(machine.dialect).write(expected)
    return Wrong(shown, reason or "")


def _changed(caller: str, parts: Iterable[Value], **settings: object) -> list[Value]:
    cases = [shallow_copy(case) for case in sort_parts(caller, parts, Case)[0]]
    for case in cases:
        vars(case).update(settings)
    return cases


def _within_steps(steps: Positive, *parts: Value) -> list[Value]:
    return _changed("within-steps", parts, steps=int(steps))


def _within_steps_a_call(steps: Positive, *parts: Value) -> list[Value]:
    return _changed("within-steps-a-call", parts, steps=int(steps), limits_each_call=True)


def _in_submission(*parts: Value) -> list[Value]:
    return _changed("in-submission", parts, is_in_submission=True)


def _corner(first: Value, *parts: Value) -> list[Value]:
    if type(first) is String:
        return _changed("corner", parts, corner=printable(first.chars))
    return _changed("corner", [first, *parts], corner="")


def _follow_up(machine: Machine, name: Symbol, call: Value, make: declare.AnyProcedure) -> Case:
    case = FollowUp(_verify(machine, call, make).call, make, DEFAULT_STEPS, machine.dialect)
    case.name = name
    return case


def _at_least(share: _Fraction) -> Option:
    return Option("at-least", share)


def _together_with(*names: Symbol) -> Option:
    return Option("together-with", list(names))


def _relies_on(*names: Symbol) -> Option:
    return Option("relies-on", list(names))


def _if_it_takes(count: declare.Index, note: str, *parts: Value) -> Option:
    return Option("if-it-takes", (count, note, sort_parts("if-it-takes", parts, Check)[0]))


def judging_session(parts: Parts, dialect: str, **settings: Any) -> Session:
    """A session that has the solutions and a rubric's words, and shows no output."""
    scheme = Session(parts, FrontEnd(nowhere()), dialect, **settings)
    words = (_check, _verify, _wrong, _within_steps, _at_least, _together_with, _relies_on)
    define_words(scheme.machine, *words, _if_it_takes, _in_submission, _copy_of_expected)
    define_words(scheme.machine, _within_steps_a_call, _corner, _follow_up)
    judges = scheme.forms(_JUDGES.read_text(encoding="utf-8"), _JUDGES.name)
    if error := scheme.run_all(judges).error:
        raise error
    return scheme


def define_words(machine: Machine, *functions: Callable[..., Any]) -> None:
    """Makes functions into primitives of one interpreter, under their own names."""
    for function in functions:
        name = function.__name__.strip("_").replace("_", "-")
        word = declare.Primitive(name, function, None, False)
        machine.user.define(Symbol(name), word.instantiate(machine))
