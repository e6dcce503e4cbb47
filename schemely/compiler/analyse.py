"""Finds which variables need a box, and which local procedures are really loops.

Closures and saved frames copy the values of variables, so a variable is boxed if `set!` changes it,
or if something refers to it before it has its value. A local procedure is a loop if one call
starts it and every other use is a tail call from its own body; it then runs in place of that call.
"""

from collections import Counter
from itertools import groupby

from schemely.data.types import UNASSIGNED
from schemely.support.tasks import Task, complete
from schemely.syntax import core
from schemely.syntax.core import Expression, GlobalName, Variable, children, tail_calls

Binding = tuple[Variable | None, Expression]


def analyse(expression: Expression, find_loops: bool) -> None:
    complete(_Analysis(find_loops).visit(expression))


def is_unassigned(expression: Expression) -> bool:
    return type(expression) is core.Quote and expression.value is UNASSIGNED


def binding_runs(bindings: list[Binding]) -> list[list[Binding]]:
    """Splits bindings into those made together: adjacent procedures, or one of any other kind."""
    runs: list[list[Binding]] = []
    for are_procedures, run in groupby(bindings, _binds_procedure):
        members = list(run)
        runs += [members] if are_procedures else [[binding] for binding in members]
    return runs


def _binds_procedure(binding: Binding) -> bool:
    return binding[0] is not None and type(binding[1]) is core.Lambda


def globals_in(root: Expression) -> tuple[list[GlobalName], list[GlobalName]]:
    """The global variables that an expression reads, and those that it assigns."""
    used, assigned, waiting = [], [], [root]
    for expression in waiting:
        if type(expression) is core.GlobalRef:
            used.append(expression.name)
        elif type(expression) is not core.LocalRef:
            waiting += children(expression)
            if type(expression) is core.GlobalSet:
                assigned.append(expression.name)
    return used, assigned


class _Analysis:
    def __init__(self, find_loops: bool) -> None:
        self.find_loops = find_loops
        self.references: Counter[Variable] = Counter()
        self.calls: Counter[tuple[Variable, int]] = Counter()
        self.loops: dict[Variable, core.Lambda] = {}

    def visit(self, root: Expression) -> Task[None]:
        waiting = [root]
        while waiting:
            expression = waiting.pop()
            kind = type(expression)
            if kind is core.GlobalRef or kind is core.Quote:
                continue
            if type(expression) is core.Letrec:
                yield self._visit_letrec(expression)
                continue
            self._note(expression)
            waiting += children(expression)

    def _note(self, expression: Expression) -> None:
        match expression:
            case core.LocalRef(variable=variable):
                self.references[variable] += 1
                variable.is_boxed |= not variable.is_initialised
            case core.LocalSet(variable=variable):
                variable.is_boxed = True
            case core.Call(operator=core.LocalRef(variable=variable)):
                self.calls[variable, len(expression.operands)] += 1
            case core.Let():
                for variable, value in zip(expression.variables, expression.values, strict=True):
                    variable.is_boxed |= is_unassigned(value)

    def _visit_letrec(self, letrec: core.Letrec) -> Task[None]:
        for variable, value in letrec.bindings:
            if variable is not None:
                variable.is_initialised = variable.is_loop = False
                variable.is_boxed |= is_unassigned(value)
        for run in binding_runs(letrec.bindings):
            variables = [variable for variable, _ in run if variable is not None]
            # Procedures made together can see one another.
            for variable in variables:
                variable.is_initialised = _binds_procedure(run[0])
            for _, value in run:
                yield self.visit(value)
            for variable in variables:
                variable.is_initialised = True
        yield self.visit(letrec.body)
        if self.find_loops:
            for variable, value in letrec.bindings:
                if variable and type(value) is core.Lambda and self._is_loop(variable, value):
                    variable.is_loop = True
                    self.loops[variable] = value

    def _is_loop(self, variable: Variable, procedure: core.Lambda) -> bool:
        count = len(procedure.required)
        return (
            not variable.is_boxed
            and procedure.takes_exactly(count)
            and self.calls[variable, count] == self.references[variable]
            and self._tail_calls(variable, procedure) == self.references[variable] - 1
        )

    def _tail_calls(self, variable: Variable, procedure: core.Lambda) -> int:
        found = 0
        entered = set()
        bodies = [procedure.body]
        while bodies:
            for call in tail_calls(bodies.pop()):
                if type(call.operator) is core.LocalRef:
                    callee = call.operator.variable
                    found += callee is variable
                    if callee.is_loop and callee not in entered:
                        entered.add(callee)
                        bodies.append(self.loops[callee].body)
        return found
