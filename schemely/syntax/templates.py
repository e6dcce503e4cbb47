"""The templates of `syntax-rules`, and how one is filled in with what a pattern matched."""

from collections.abc import Callable
from typing import Any, NamedTuple

from schemely.data.types import NIL, Pair, Value, Vector, make_list, split_list
from schemely.support.tasks import Task, complete
from schemely.syntax.budget import FORM_COST, ExpansionBudget
from schemely.syntax.keywords import ill_formed
from schemely.syntax.patterns import Hole, Matches
from schemely.syntax.scope import Closure, Identifier, Scope, is_identifier


class _Use:
    """One occurrence of a pattern variable, under the template's `repeats`, outermost first."""

    def __init__(self, hole: Hole, repeats: tuple["_Repeat", ...]) -> None:
        self.hole = hole
        self.repeats = repeats


class _Repeat:
    """An ellipsis: `item` is filled in once for each match of the `drivers`."""

    item: Any

    def __init__(self) -> None:
        self.drivers: list[_Use] = []
        # The pattern's ellipses that the drivers stand under.
        self.sources: set[object] = set()


class _Inserted(NamedTuple):
    identifier: Identifier


class _List(NamedTuple):
    items: list[Any]
    tail: Any


class _Vector(NamedTuple):
    items: Any


class Template:
    def __init__(
        self,
        source: Value,
        holes: dict[Identifier, Hole],
        is_ellipsis: Callable[[Value], bool],
        budget: ExpansionBudget,
    ) -> None:
        self._source = source
        self._holes = holes
        self._is_ellipsis = is_ellipsis
        self._budget = budget
        self._uses: list[_Use] = []
        self._repeats: list[_Repeat] = []
        self._root = complete(self._parse(source, (), is_escaped=False))
        for use in sorted(self._uses, key=lambda use: len(use.repeats) - len(use.hole.repeats)):
            self._attach(use)
        if not all(repeat.drivers for repeat in self._repeats):
            raise ill_formed(source, "Mismatched ellipsis depth in template:")

    def _parse(self, form: Value, repeats: tuple[_Repeat, ...], is_escaped: bool) -> Task[Any]:
        self._budget.spend(FORM_COST)
        if is_identifier(form):
            if form not in self._holes:
                return _Inserted(form)
            self._uses.append(_Use(self._holes[form], repeats))
            return self._uses[-1]
        if type(form) is Vector:
            return _Vector((yield self._parse(make_list(form.elements), repeats, is_escaped)))
        if type(form) is not Pair:
            return form
        forms, tail = split_list(form)
        if not is_escaped and self._is_ellipsis(forms[0]):
            if len(forms) != 2 or tail is not NIL:
                raise ill_formed(self._source, "Misplaced ellipsis in template:")
            return (yield self._parse(forms[1], repeats, is_escaped=True))
        items = []
        while forms:
            own = []
            while not is_escaped and self._is_ellipsis(forms[-1]):
                forms.pop()
                own.append(_Repeat())
            item = yield self._parse(forms.pop(), (*repeats, *own), is_escaped)
            for repeat in reversed(own):
                repeat.item, item = item, repeat
            self._repeats += own
            items.append(item)
        return _List(items[::-1], (yield self._parse(tail, repeats, is_escaped)))

    def _attach(self, use: _Use) -> None:
        """Chooses the ellipses that step through a variable's matches.

        Where there are more than it needs, it keeps step with the variables that it was matched
        beside. Failing that, it takes the innermost.
        """
        sources = use.hole.repeats
        spare = len(use.repeats) - len(sources)
        if spare < 0:
            raise ill_formed(self._source, "Mismatched ellipsis depth in template:")
        chosen = list(zip(use.repeats, sources, strict=False))
        innermost = list(zip(use.repeats[spare:], sources, strict=True))
        is_needed_inside = any(not repeat.drivers for repeat, _ in innermost)
        if is_needed_inside or not all(source in repeat.sources for repeat, source in chosen):
            chosen = innermost
        for repeat, source in chosen:
            repeat.drivers.append(use)
            repeat.sources.add(source)

    def fill(self, matches: Matches, scope: Scope, budget: ExpansionBudget) -> Value:
        """The expansion. Each name that it inserts is renamed, to mean what it does in `scope`."""
        renamed: dict[Identifier, Closure] = {}
        result = Pair()
        # Each entry says what to put in one field of a pair.
        waiting = [(self._root, {use: matches[use.hole] for use in self._uses}, result, "car")]
        vectors: list[Vector] = []
        contents: list[Pair] = []
        while waiting:
            part, values, pair, field = waiting.pop()
            kind = type(part)
            if kind is _Use:
                part = values[part]
            elif kind is _Inserted:
                name = part.identifier
                part = renamed.get(name) or renamed.setdefault(name, Closure(name, scope))
            elif kind is _Vector:
                contents.append(Pair())
                waiting.append((part.items, values, contents[-1], "car"))
                part = Vector([])
                vectors.append(part)
            elif kind is _List:
                self._lay_out(part, values, pair, field, waiting, budget)
                continue
            setattr(pair, field, part)
        for vector, holder in zip(vectors, contents, strict=True):
            vector.elements = split_list(holder.car)[0]
        return result.car

    def _lay_out(
        self,
        template: _List,
        values: dict[_Use, Value],
        pair: Pair,
        field: str,
        waiting: list[Any],
        budget: ExpansionBudget,
    ) -> None:
        """Makes the pairs of a list, and queues their contents."""
        items, tail = template
        if tail is NIL and type(items[-1]) is _Repeat and _is_plain(items[-1]):
            items, tail = items[:-1], items[-1].item
        parts = [(item, values) for item in reversed(items)]
        budget.spend(2 * len(parts))
        while parts:
            item, own = parts.pop()
            if type(item) is _Repeat:
                parts += reversed(self._repetitions(item, own, budget))
            else:
                following = Pair()
                setattr(pair, field, following)
                pair, field = following, "cdr"
                waiting.append((item, own, pair, "car"))
        waiting.append((tail, values, pair, field))

    def _repetitions(
        self, repeat: _Repeat, values: dict[_Use, Value], budget: ExpansionBudget
    ) -> list[tuple[Any, dict[_Use, Value]]]:
        columns = [split_list(values[use])[0] for use in repeat.drivers]
        if len(set(map(len, columns))) > 1:
            raise ill_formed(self._source, "Mismatched ellipses in template:")
        if _is_plain(repeat):
            budget.spend(2 * len(columns[0]))
            return [(form, values) for form in columns[0]]
        budget.spend(len(columns[0]) * (2 + len(columns)))
        return [
            (repeat.item, values | dict(zip(repeat.drivers, row, strict=True)))
            for row in zip(*columns, strict=True)
        ]


def _is_plain(repeat: _Repeat) -> bool:
    """Whether this is just `variable ...`, whose matches are already the list that is wanted."""
    return type(repeat.item) is _Use
