"""What a program's text shows about its variables."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import islice
from typing import NamedTuple, TypeAlias

from schemely.advice.lint.survey import UNKNOWN, Survey, built_in_name
from schemely.compiler.analyse import is_unassigned
from schemely.data.equality import is_equal
from schemely.data.source import Span
from schemely.data.types import Symbol, Value
from schemely.syntax import core, outline
from schemely.syntax.core import Expression, children, tails, within
from schemely.syntax.standard_libraries import STANDARD_LIBRARIES

Reference: TypeAlias = core.LocalRef | core.GlobalRef

# The thunks that are given to these may be meant to fail.
_CATCHERS = re.compile("call-guarded|.*-handlers?|ignore-errors|.*check-(error|exn).*")
# Those that no unseen file is likely to define in its own way.
_STANDARD = frozenset(STANDARD_LIBRARIES["scheme r5rs"].split())


class BuiltIn(NamedTuple):
    name: str


# Where a value comes from: a built-in variable, or an expression that is not a variable.
Origin: TypeAlias = BuiltIn | Expression

_ANYTHING = core.Quote(UNKNOWN)
# How many origins are followed for one question. The bound keeps lint's time linear.
_MOST_FOLLOWED = 100


def reached(start: Origin, step: Callable[[Origin], Sequence[Origin]]) -> Iterator[Origin]:
    """The start, and all that steps lead to from there. An unknown value stands for too many."""
    waiting, seen = [start], {start}
    while waiting:
        yield (origin := waiting.pop())
        following = step(origin)
        if len(seen) + len(following) > _MOST_FOLLOWED:
            yield _ANYTHING
            return
        waiting += [each for each in dict.fromkeys(following) if each not in seen]
        seen.update(following)


def name_of(reference: Reference) -> Symbol:
    is_local = isinstance(reference, core.LocalRef)
    return reference.variable.name if is_local else reference.name.symbol  # type: ignore[union-attr]


def written_at(expression: Expression) -> Span | None:
    """The place of a variable or call that the text spells out, and no macro has inserted."""
    if isinstance(expression, core.Call):
        return expression.span if written_at(expression.operator) else None
    if isinstance(expression, Reference) and (span := expression.span):
        name = name_of(expression).name
        if span.end - span.start == len(name) and span.text.lower() == name.lower():
            return span
    return None


@lru_cache(maxsize=16, typed=True)
def mention_of(atom: Value, span: Span) -> Span | None:
    """An atom in a clause or a binding has only the place of the whole form: this narrows it."""
    wanted = Symbol(atom.name.lower()) if type(atom) is Symbol else atom
    mentions = [
        (bool(stack) and not stack[-1].items, len(stack), token.start, token.end)
        for token, stack in outline.walk(span.text)
        if token.type == "ATOM" and is_equal(token.value, wanted)
    ]
    *_, start, end = min(mentions, default=(0, 0))
    return Span(span.source, span.start + start, span.start + end) if mentions else None


def place_of(expression: Expression) -> Span | None:
    """Where the text spells out a variable, a constant or a call."""
    if isinstance(expression, Reference):
        return expression.span and mention_of(name_of(expression), expression.span)
    if not isinstance(expression, core.Quote):
        return written_at(expression)
    if expression.span is None or expression.span.text.startswith("'"):
        return expression.span
    return mention_of(expression.value, expression.span) or expression.span


class Program:
    def __init__(self, survey: Survey) -> None:
        self.survey = survey
        self.parents: dict[Expression, Expression] = {}
        # Every expression, with the number of its top-level form.
        self.order: dict[Expression, int] = {}
        # For each variable: what it is given, where it is read, and the form that first defines it.
        self.values: defaultdict[object, list[Expression]] = defaultdict(list)
        self.uses: defaultdict[object, list[Reference]] = defaultdict(list)
        self.defined_in: dict[object, int] = {}
        self.parameters: dict[object, core.Lambda] = {}
        # What stands in a procedure, and so may run after later definitions.
        self.deferred: set[Expression] = set()
        self._origins: dict[Expression, list[Origin]] = {}
        for number, root in enumerate(survey.expressions):
            for expression in within(root):
                self.order[expression] = number
                self.parents.update(dict.fromkeys(children(expression), expression))
                if type(expression) is core.Lambda or expression in self.deferred:
                    self.deferred.update(children(expression))
                self._note(expression, number)

    def _note(self, expression: Expression, number: int) -> None:
        if isinstance(expression, Reference):
            self.uses[self.variable(expression)].append(expression)
        elif isinstance(expression, core.Lambda):
            self.parameters.update(dict.fromkeys(expression.parameters, expression))
        elif isinstance(expression, core.Let):
            for variable, value in zip(expression.variables, expression.values, strict=True):
                self.values[variable].append(value)
        elif isinstance(expression, core.Letrec):
            for name, value in expression.bindings:
                self.values[name].append(value)
        elif isinstance(expression, core.LocalSet | core.GlobalSet | core.GlobalDefine):
            self.values[self.variable(expression)].append(expression.value)
            if isinstance(expression, core.GlobalDefine):
                self.defined_in.setdefault(self.variable(expression), number)

    def variable(
        self, use: Reference | core.LocalSet | core.GlobalSet | core.GlobalDefine
    ) -> object:
        """The same for all the uses of one variable."""
        if isinstance(use, core.LocalRef | core.LocalSet):
            return use.variable
        return use.name.environment.origin(use.name.symbol)

    def ancestors(self, expression: Expression) -> Iterator[Expression]:
        while (parent := self.parents.get(expression)) is not None:
            yield (expression := parent)

    def calls_of(self, variable: object) -> Iterator[core.Call]:
        for use in self.uses.get(variable, ()):
            if isinstance(call := self.parents.get(use), core.Call) and call.operator is use:
                yield call

    def asked_by(self, variable: object) -> set[str | None]:
        """The built-in procedures that are given the variable."""
        return {self.built_in_called(self.parents.get(use)) for use in self.uses[variable]}

    @cached_property
    def arguments(self) -> dict[object, list[Expression]]:
        """What the calls in sight pass for each required parameter."""
        given = defaultdict[object, list[Expression]](list)
        for call in self.order:
            if isinstance(call, core.Call):
                for callee in self.origins(call.operator):
                    names = callee.required if isinstance(callee, core.Lambda) else []
                    for name, operand in zip(names, call.operands, strict=False):
                        given[name].append(operand)
        return given

    def comes_from_outside(self, name: Symbol) -> bool:
        return name in self.survey.setting.names or name in self.survey.uncertain

    def origins(self, expression: Expression) -> list[Origin]:
        """All that the expression's value may be, following variables to what they are given."""
        if not isinstance(expression, Reference):
            return [_ANYTHING if is_unassigned(expression) else expression]
        if expression not in self._origins:
            found: list[Origin] = []
            for each in reached(expression, self._assigned):
                if isinstance(each, Reference):
                    found += self._unwritten_origins(each)
                elif not (isinstance(each, Expression) and is_unassigned(each)):
                    found.append(each)
            self._origins[expression] = found or [_ANYTHING]
        return self._origins[expression]

    def _assigned(self, origin: Origin) -> list[Expression]:
        return self.values.get(self.variable(origin), []) if isinstance(origin, Reference) else []

    def sources(self, expression: Expression) -> Iterator[Origin]:
        """Like `origins`, but also follows branches, arguments, and the program's own calls."""
        return (each for each in reached(expression, self._behind) if not self._behind(each))

    def _behind(self, origin: Origin) -> list[Origin]:
        if isinstance(origin, Reference):
            given = self.arguments.get(self.variable(origin), [])
            return [*self.origins(origin), *given[:_MOST_FOLLOWED]]
        if isinstance(origin, core.Call):
            callees = self.origins(origin.operator)
            bodies: list[Origin] = [it.body for it in callees if isinstance(it, core.Lambda)]
            return [*bodies, _ANYTHING] if 0 < len(bodies) < len(callees) else bodies
        if isinstance(origin, BuiltIn):
            return []
        ends = islice(tails(origin, with_tested=True), _MOST_FOLLOWED)
        return [each for each in ends if each is not origin]

    def _unwritten_origins(self, use: Reference) -> list[Origin]:
        variable, name, survey = self.variable(use), name_of(use), self.survey
        if variable in self.parameters or name in survey.uncertain:
            return [_ANYTHING]
        if isinstance(use, core.LocalRef):
            return []
        built_in = built_in_name(use)
        if built_in is not None and use.name.environment.is_library:
            return [BuiltIn(built_in)]
        is_early = self.precedes_definition(use)
        if built_in is None and not is_early and variable in self.defined_in:
            # Another file may assign to it, but hardly to a procedure's name.
            is_shared = name in survey.setting.names or survey.is_open
            given = self.values[variable][:_MOST_FOLLOWED]
            is_procedure = all(type(each) is core.Lambda for each in given)
            return [_ANYTHING] if is_shared and not is_procedure else []
        if name in survey.setting.names or (survey.is_open and name.name not in _STANDARD):
            return [_ANYTHING]
        if built_in is not None or (is_early and survey.system.offers(name)):
            return [BuiltIn(built_in or name.name)]
        return [] if is_early else [_ANYTHING]

    def precedes_definition(self, use: core.GlobalRef) -> bool:
        number, defined = self.order[use], self.defined_in.get(self.variable(use), -1)
        return number < defined or (number == defined and use not in self.deferred)

    def built_in_called(self, call: Expression | None) -> str | None:
        """The name of the built-in procedure that an expression is certain to call."""
        match self.origins(call.operator) if isinstance(call, core.Call) else None:
            case [BuiltIn(name)]:
                return name
        return None

    def is_unbound(self, expression: Expression) -> bool:
        """Whether it is a variable that no text in sight defines."""
        return type(expression) is core.GlobalRef and type(self.variable(expression)) is Symbol

    def is_excused(self, expression: Expression) -> bool:
        """Whether a fault here may be none: it is caught, or an unknown macro may surround it."""
        is_in_thunk = False
        for outer in self.ancestors(expression):
            if isinstance(outer, core.Call) and outer.operator is not expression:
                if self.is_unbound(outer.operator) and not self._is_known_procedure(outer.operator):
                    return True
                if is_in_thunk and self._catches(outer.operator):
                    return True
            is_in_thunk |= isinstance(outer, core.Lambda) and not outer.required
            expression = outer
        return False

    def _is_known_procedure(self, operator: Expression) -> bool:
        return isinstance(operator, Reference) and name_of(operator) in self.survey.setting.names

    def _catches(self, operator: Expression) -> bool:
        """Whether the procedure sets up a handler, itself or through those that it names."""

        def named(origin: Origin) -> list[Origin]:
            parts = within(origin) if isinstance(origin, core.Lambda | Reference) else ()
            found = (self.origins(part) for part in parts if isinstance(part, Reference))
            return list({it for each in found for it in each if type(it) in (BuiltIn, core.Lambda)})

        found = reached(operator, named)
        return any(isinstance(each, BuiltIn) and _CATCHERS.fullmatch(each.name) for each in found)
