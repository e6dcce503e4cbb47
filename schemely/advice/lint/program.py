"""What a program's text shows about its variables."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from schemely.advice.lint.survey import UNKNOWN, Survey, built_in_name
from schemely.compiler.analyse import is_unassigned
from schemely.data.equality import is_equal
from schemely.data.source import Span
from schemely.data.types import Symbol, Value
from schemely.syntax import core, outline
from schemely.syntax.core import Expression, children, within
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
        for number, root in enumerate(survey.expressions):
            for expression in within(root):
                self.order[expression] = number
                self.parents.update(dict.fromkeys(children(expression), expression))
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

    def is_deferred(self, expression: Expression) -> bool:
        """Whether it stands in a procedure, and so may run after later definitions."""
        return any(type(each) is core.Lambda for each in self.ancestors(expression))

    def comes_from_outside(self, name: Symbol) -> bool:
        return name in self.survey.setting.names or name in self.survey.uncertain

    def origins(self, expression: Expression) -> list[Origin]:
        """All that the expression's value may be, following variables to what they are given."""
        found: list[Origin] = []
        waiting, seen = [expression], {expression}
        while waiting:
            expression = waiting.pop()
            if not isinstance(expression, Reference):
                found += [] if is_unassigned(expression) else [expression]
                continue
            found += self._unwritten_origins(expression)
            fresh = [it for it in self.values.get(self.variable(expression), ()) if it not in seen]
            seen.update(fresh)
            waiting += fresh
        return found or [_ANYTHING]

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
            is_procedure = all(type(each) is core.Lambda for each in self.values[variable])
            return [_ANYTHING] if is_shared and not is_procedure else []
        if name in survey.setting.names or (survey.is_open and name.name not in _STANDARD):
            return [_ANYTHING]
        if built_in is not None or (is_early and survey.system.offers(name)):
            return [BuiltIn(built_in or name.name)]
        return [] if is_early else [_ANYTHING]

    def precedes_definition(self, use: core.GlobalRef) -> bool:
        number, defined = self.order[use], self.defined_in.get(self.variable(use), -1)
        return number < defined or (number == defined and not self.is_deferred(use))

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
        waiting, seen = self.origins(operator), set()
        while waiting:
            origin = waiting.pop()
            if isinstance(origin, BuiltIn):
                if _CATCHERS.fullmatch(origin.name):
                    return True
            elif isinstance(origin, core.Lambda) and origin not in seen:
                seen.add(origin)
                for part in within(origin):
                    waiting += self.origins(part) if isinstance(part, Reference) else ()
        return False
