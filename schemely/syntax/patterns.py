"""The patterns of `syntax-rules`, and how a form is matched against one."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

from schemely.data.equality import is_equal
from schemely.data.types import NIL, Pair, Value, Vector, make_list, split_list
from schemely.support.tasks import Task, complete
from schemely.syntax.budget import ExpansionBudget
from schemely.syntax.keywords import ill_formed
from schemely.syntax.scope import (
    Closure,
    Identifier,
    Scope,
    close,
    is_identifier,
    same_meaning,
    strip,
)


class Hole:
    """A pattern variable. `repeats` are the ellipses that it stands under, outermost first."""

    def __init__(self, repeats: tuple[object, ...]) -> None:
        self.repeats = repeats


class _Literal(NamedTuple):
    identifier: Identifier


class _Datum(NamedTuple):
    datum: Value


class _List(NamedTuple):
    """`(before ... repeated <ellipsis> after ... . tail)`. `holes` are those of `repeated`."""

    before: list[Any]
    repeated: Any
    holes: list[Hole]
    after: list[Any]
    tail: Any


class _Vector(NamedTuple):
    items: _List


_ANYTHING = object()
_END = _Datum(NIL)

# What each hole matched. Under an ellipsis that is a Scheme list of matches, so that a template
# can share the tail of a form instead of copying it.
Matches: TypeAlias = dict[Hole, Value]


class Pattern:
    """A rule's pattern. `role(identifier)` is "literal", "...", "_" or None for a variable."""

    def __init__(
        self,
        source: Pair,
        role: Callable[[Value], str | None],
        scope: Scope,
        budget: ExpansionBudget,
    ) -> None:
        self.holes: dict[Identifier, Hole] = {}
        self._made: list[Hole] = []
        self._source = source
        self._role = role
        self._scope = scope
        self._budget = budget
        self._operands = complete(self._parse(source.cdr, ()))

    def _parse(self, form: Value, repeats: tuple[object, ...]) -> Task[Any]:
        self._budget.spend(10)
        if type(form) is Vector:
            return _Vector((yield self._parse(make_list(form.elements), repeats)))
        if type(form) is Pair:
            return (yield self._parse_list(form, repeats))
        if not is_identifier(form):
            return _END if form is NIL else _Datum(strip(form))
        role = self._role(form)
        if role == "...":
            raise ill_formed(self._source, "Misplaced ellipsis in pattern:")
        if role is not None:
            return _ANYTHING if role == "_" else _Literal(form)
        if form in self.holes:
            raise ill_formed(self._source, "Duplicate vars in pattern:")
        self.holes[form] = Hole(repeats)
        self._made.append(self.holes[form])
        return self.holes[form]

    def _parse_list(self, form: Pair, repeats: tuple[object, ...]) -> Task[_List]:
        items, tail = split_list(form)
        marks = [index for index, item in enumerate(items) if index and self._role(item) == "..."]
        if len(marks) > 1:
            raise ill_formed(self._source, "Only one ellipsis allowed in pattern:")
        parts, holes = [], []
        for index, item in enumerate(items):
            first = len(self._made)
            if index + 1 in marks:
                parts.append((yield self._parse(item, (*repeats, object()))))
                holes = self._made[first:]
            elif index not in marks:
                parts.append((yield self._parse(item, repeats)))
        end = yield self._parse(tail, repeats)
        if not marks:
            return _List(parts, None, [], [], end)
        return _List(parts[: marks[0] - 1], parts[marks[0] - 1], holes, parts[marks[0] :], end)

    def match(self, use: Pair, scope: Scope, budget: ExpansionBudget) -> Matches | None:
        matches: Matches = {}
        waiting: list[tuple[Any, Value, Matches]] = [(self._operands, use.cdr, matches)]
        while waiting:
            pattern, form, found = waiting.pop()
            kind = type(pattern)
            if kind is Hole:
                found[pattern] = form
            elif kind is _List:
                if not _take_apart(pattern, _opened(form), found, waiting, budget):
                    return None
            elif kind is list:
                # Every repetition has now been matched.
                for hole in pattern:
                    found[hole] = make_list([each[hole] for each in form])
            elif kind is _Vector:
                if type(form) is not Vector:
                    return None
                waiting.append((pattern.items, make_list(form.elements), found))
            elif kind is _Literal:
                meaning = self._scope.lookup(pattern.identifier)
                if not (is_identifier(form) and same_meaning(scope.lookup(form), meaning)):
                    return None
            elif kind is _Datum and form is not pattern.datum and not is_equal(pattern.datum, form):
                return None
        return matches


def _opened(form: Value) -> Value:
    """A closed list as a list of closed forms, so that a pattern can look inside it."""
    if type(form) is not Closure or type(form.form) is not Pair:
        return form
    items, tail = split_list(form.form)
    return make_list(
        [close(item, form.scope, form.free or ()) for item in items],
        close(tail, form.scope, form.free or ()),
    )


def _take_apart(
    pattern: _List, form: Value, found: Matches, waiting: list[Any], budget: ExpansionBudget
) -> bool:
    """Queues the parts of a list for matching, unless it has the wrong length."""
    for part in pattern.before:
        if type(form) is not Pair:
            return False
        waiting.append((part, form.car, found))
        form = form.cdr
    if type(pattern.repeated) is Hole and not pattern.after and pattern.tail is _END:
        found[pattern.repeated] = form
        return budget.is_proper(form)
    if pattern.repeated is not None:
        items, form = split_list(form)
        count = len(items) - len(pattern.after)
        if count < 0 or type(form) is Pair:
            return False
        budget.spend(len(items) * (2 + len(pattern.holes)))
        repetitions: list[Matches] = [{} for _ in range(count)]
        waiting.append((pattern.holes, repetitions, found))
        waiting += [
            (pattern.repeated, item, each) for item, each in zip(items, repetitions, strict=False)
        ]
        waiting += [
            (part, item, found) for part, item in zip(pattern.after, items[count:], strict=True)
        ]
    waiting.append((pattern.tail, form, found))
    return True
