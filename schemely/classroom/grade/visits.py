"""Runs a rubric's call in the student's interpreter, as a call that uses a macro must be run.

The names in the call keep the rubric's meanings there, whatever the student has defined.
"""

from collections.abc import Collection
from functools import cache, partial

from schemely.classroom.sandbox.bridge import Bridge
from schemely.classroom.sandbox.twins import copy
from schemely.data.errors import SchemeError
from schemely.data.procedures import is_procedure
from schemely.data.types import NIL, UNASSIGNED, Pair, Symbol, Value, Vector, list_items, make_list
from schemely.runtime.environment import Environment
from schemely.syntax.budget import ExpansionBudget
from schemely.syntax.keywords import Macro
from schemely.syntax.reader import Form
from schemely.syntax.scope import Closure, Scope, symbol_of


def names_in(form: Value, skipping: Collection[Symbol] = ()) -> list[Symbol]:
    """Each occurrence of a name, but not in quoted data or the forms of those it is `skipping`."""
    found, waiting = [], [form]
    seen: set[Value] = set()
    while waiting:
        item = waiting.pop()
        if type(item) is Symbol:
            found.append(item)
        elif type(item) is Vector and item not in seen:
            seen.add(item)
            waiting += item.elements
        elif type(item) is Pair and (item.car is Symbol("quote") or item.car in skipping):
            found.append(item.car)
        else:
            while type(item) is Pair and item not in seen:
                seen.add(item)
                waiting.append(item.car)
                item = item.cdr
            waiting += [item] if type(item) is Symbol else []
    return found


def assigned_in(form: Value) -> set[Symbol]:
    """The names that `set!` or `fluid-let` gives a value to, outside quoted data."""
    found: list[Value] = []
    waiting, seen = [form], set()
    for item in waiting:
        if type(item) is Pair and item.car is not Symbol("quote") and item not in seen:
            seen.add(item)
            parts = list_items(item) or []
            waiting += parts
            if len(parts) > 1 and item.car is Symbol("set!"):
                found.append(parts[1])
            elif len(parts) > 1 and item.car is Symbol("fluid-let"):
                found += [each.car for each in list_items(parts[1]) or [] if type(each) is Pair]
    return {name for name in found if type(name) is Symbol}


class _Guest(Environment):
    """Where the call runs. A name that is not the call's own means what it does to the student."""

    def __init__(self, bridge: Bridge, students: Collection[Symbol], call: Value) -> None:
        super().__init__(bridge.student.library.registry)
        self._bridge = bridge
        self._students = students
        self._rubrics = set(names_in(call)).difference(students)
        self._fixed: set[Symbol] = set()
        # Compiled code stores into a variable of its own environment without asking `assign`.
        self._shelf = Environment(self.registry)

    def binds(self, symbol: Symbol) -> bool:
        if symbol not in self.bindings:
            home = self._bridge.student.environment
            if symbol in self._rubrics:
                self._bring(symbol)
            elif home.holder(symbol) is not None:
                self.import_binding(symbol, home, symbol)
        return symbol in self.bindings

    def _bring(self, symbol: Symbol) -> None:
        bridge, rubric = self._bridge, self._bridge.judge.user
        binding = rubric.resolve(symbol)
        if binding is None:
            return
        keyword, value = rubric.keyword(symbol), rubric.peek(symbol)
        if binding.environment.is_library or value is UNASSIGNED or is_procedure(value):
            self._fixed.add(symbol)
        if binding.environment.is_library:
            self.import_binding(symbol, bridge.student.library, binding.symbol)
        elif isinstance(keyword, Macro):
            self.define_keyword(symbol, Macro(partial(self._expand, keyword)))
        else:
            bridge.share(symbol, self._shelf)
            self.import_binding(symbol, self._shelf, symbol)

    def _expand(self, macro: Macro, form: Pair, user: Scope, budget: ExpansionBudget) -> Value:
        """The names that one of the rubric's macros inserts must not lead back into the judge."""

        @cache
        def rehome(item: Value) -> Value:
            if type(item) is not Closure or item.scope.top is not self._bridge.judge.user:
                return item
            inserted = [symbol_of(item)] if type(item.form) is Closure else names_in(item.form)
            self._rubrics.update(name for name in inserted if name not in self._students)
            return Closure(copy(item.form, rehome), Scope(self), item.free)

        return copy(macro.transform(form, user, budget), rehome)

    def assign(self, symbol: Symbol, value: Value) -> Value:
        if self.binds(symbol) and symbol in self._fixed:
            raise SchemeError("The submission may not change the rubric's", symbol)
        return super().assign(symbol, value)


def visit(bridge: Bridge, call: Value, students: Collection[Symbol]) -> Value:
    """The call's value. The names `students` are the submission's."""
    guest = _Guest(bridge, students, call)
    # In a body, unlike at top level, no macro can get hold of the environment.
    own_lambda = Closure(Symbol("lambda"), Scope(bridge.student.library))
    body = make_list([make_list([own_lambda, NIL, copy(call, bridge.to_student)])])
    return bridge.visit(bridge.student.evaluation(Form(body), guest))
