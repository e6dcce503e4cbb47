"""The core language to flow graphs. Afterwards nesting, scopes and evaluation order are gone."""

from collections.abc import Callable, Sequence
from enum import Enum
from itertools import count
from typing import NamedTuple

from schemely.compiler import flow
from schemely.compiler.analyse import Binding, binding_runs, is_unassigned
from schemely.compiler.flow import Atom, Label, Link, Literal, Local
from schemely.compiler.specialise import ColdLambda, StillHolds
from schemely.data.source import Span
from schemely.data.types import TRUE, UNSPECIFIC, Value
from schemely.support.tasks import Task, complete
from schemely.syntax import core
from schemely.syntax.core import Expression, GlobalName, Variable

# Every level saves the variables of all those around it, so deeper nests are left as procedures.
_DEEPEST_LOOPS = 100


class _LoopsTooDeep(Exception):
    pass


class Use(Enum):
    """How much of an expression's result is wanted."""

    VALUE = "value"
    TRUTH = "truth"
    EFFECT = "effect"


class _Self(NamedTuple):
    """The name by which the procedure in hand may call itself, and where such a tail call jumps."""

    name: Variable | GlobalName | None
    start: Label

    def is_called_by(self, call: core.Call) -> bool:
        operator = call.operator
        if len(call.operands) != len(self.start.parameters):
            return False
        if type(operator) is core.LocalRef:
            return operator.variable is self.name
        return type(operator) is core.GlobalRef and operator.name == self.name


def lower(
    expression: Expression, link: Callable[[GlobalName], Link], is_library: bool, self_calls: bool
) -> list[flow.Group]:
    """Every group of procedures, inner ones first. The last is a thunk that runs `expression`."""
    try:
        return _Lowering(link, is_library, self_calls, runs_loops=True).thunk(expression)
    except _LoopsTooDeep:
        return _Lowering(link, is_library, self_calls, runs_loops=False).thunk(expression)


class _Lowering:
    def __init__(
        self,
        link: Callable[[GlobalName], Link],
        is_library: bool,
        self_calls: bool,
        runs_loops: bool,
    ) -> None:
        self.link = link
        self.is_library = is_library
        self.self_calls = self_calls
        self.runs_loops = runs_loops
        self.groups: list[flow.Group] = []
        self.serials = count()
        self.atoms: dict[Variable, Atom] = {}
        self.loop_bodies: dict[Variable, core.Lambda] = {}
        self.loop_heads: dict[Variable, Label] = {}
        outside = core.Lambda(None, [], core.Quote(UNSPECIFIC))
        self.procedures = [flow.Procedure(outside, flow.Group(self.literal(None)), is_library)]
        self.itself: _Self | None = None
        self.join: Label | None = None
        self.loop: flow.Loop | None = None
        # The object and attribute to which the next node is attached.
        self.end: tuple[object, str] = (self.procedures[0], "next")

    def thunk(self, expression: Expression) -> list[flow.Group]:
        complete(self.group([(None, self.local(), core.Lambda(None, [], expression))]))
        return self.groups

    def local(self, is_temporary: bool = False) -> Local:
        return Local(f"v{next(self.serials)}", self.procedures[-1], is_temporary)

    def result(self, use: Use = Use.VALUE) -> Local:
        local = self.local(is_temporary=use is not Use.EFFECT)
        local.is_used = use is not Use.EFFECT
        return local

    def literal(self, value: Value) -> Literal:
        return Literal(f"k{next(self.serials)}", value)

    def add(self, node: flow.Node) -> Atom:
        """Attaches a node, and gives its result."""
        nodes = self.procedures[-1].nodes
        node.number, node.join = len(nodes), self.join
        nodes.append(node)
        setattr(*self.end, node)
        self.end = (node, "next")
        return node.targets[0] if node.targets else self.literal(UNSPECIFIC)

    def operate(
        self, name: str, *operands: Atom, use: Use = Use.VALUE, span: Span | None = None
    ) -> Atom:
        return self.add(flow.Operate(self.result(use), name, operands, span))

    def bind(self, variable: Variable, value: Atom | None) -> None:
        """Gives a new variable its value, or with None, an empty box."""
        if value is None:
            value = self.operate("empty-box")
        elif variable.is_boxed:
            value = self.operate("box", value)
        self.atoms[variable] = _kept(value)

    def value(self, expression: Expression, use: Use = Use.VALUE) -> Atom | Task[Atom]:
        """Adds the steps that compute an expression."""
        if type(expression) is core.Quote:
            return self.literal(expression.value)
        if type(expression) is core.GlobalRef:
            link = self.link(expression.name)
            return self.add(flow.Fetch(self.result(use), link, expression.span))
        if type(expression) is StillHolds:
            current = self.add(
                flow.Fetch(self.result(), self.link(expression.name), expression.span)
            )
            return self.operate("same", current, self.literal(expression.value))
        if type(expression) is core.LocalRef:
            variable = expression.variable
            if not variable.is_boxed:
                return self.atoms[variable]
            name = self.literal(variable.name)
            return self.operate("unbox", self.atoms[variable], name, use=use, span=expression.span)
        return self._compound_value(expression, use)

    def values(self, expressions: Sequence[Expression]) -> Task[list[Atom]]:
        """Computes expressions right to left, as MIT Scheme does."""
        atoms = []
        for expression in reversed(expressions):
            atom = yield self.value(expression)
            atoms.append(atom)
        return atoms[::-1]

    def _compound_value(self, expression: Expression, use: Use) -> Task[Atom]:
        expression = yield from self._prefix(expression)
        result: Atom
        match expression:
            case core.Call() if self._loop_called(expression) is None:
                operands = yield from self.values([expression.operator, *expression.operands])
                call = flow.Invoke(self.result(use), operands, False, expression.span)
                is_prelude = self.is_library or expression.returns_to_prelude
                call.returns_to_prelude = is_prelude and not expression.returns_to_program
                return self.add(call)
            case core.If() | core.Or() | core.Call():
                return (yield from self._joined(expression, use))
            case core.Lambda():
                result = self.local()
                yield self.group([(None, result, expression)])
            case core.LocalSet():
                value = yield self.value(expression.value)
                name = "set-box" if use is Use.EFFECT else "swap-box"
                name = "clear-box" if is_unassigned(expression.value) else name
                result = self.operate(name, self.atoms[expression.variable], value, use=use)
            case core.GlobalSet():
                link = self.link(expression.name)
                link.expect_assignment()
                value = yield self.value(expression.value)
                result = self.add(flow.Store(self.result(use), link, value, False, expression.span))
            case core.GlobalDefine():
                if type(expression.value) is core.Lambda:
                    value = self.local()
                    yield self.group([(expression.name, value, expression.value)])
                else:
                    value = yield self.value(expression.value)
                link = self.link(expression.name)
                result = self.add(flow.Store(self.result(use), link, value, True))
            case _:
                result = yield self.value(expression, use)
        return result

    def _joined(self, expression: Expression, use: Use) -> Task[Atom]:
        label = Label([] if use is Use.EFFECT else [self.result()], self.join, is_loop=False)
        label.wants_truth = use is Use.TRUTH
        self.add(flow.Join(label))
        self.join = label
        yield self.finish(expression)
        self.join, self.end = label.outer, (label, "next")
        return label.parameters[0] if label.parameters else self.literal(UNSPECIFIC)

    def finish(self, expression: Expression) -> Task[None]:
        """Adds the steps that deliver an expression's value to the current join, or return it."""
        use = self._wanted()
        while True:
            expression = yield from self._prefix(expression)
            if type(expression) is core.If:
                branch = flow.Branch((yield self.value(expression.test, Use.TRUTH)))
                self.add(branch)
                yield self.finish(expression.yes)
                expression = expression.no
            elif type(expression) is core.Or:
                wants_value = use is Use.VALUE
                test = yield self.value(expression.first, use if wants_value else Use.TRUTH)
                branch = flow.Branch(_kept(test) if wants_value else test)
                self.add(branch)
                self._deliver(test if wants_value else self.literal(TRUE))
                expression = expression.second
            else:
                break
            self.end = (branch, "otherwise")
        if type(expression) is core.Call and (loop := self._loop_called(expression)):
            yield from self._loop(loop, expression)
        elif type(expression) is core.Call and self.join is None:
            yield from self._tail_call(expression)
        else:
            self._deliver((yield self.value(expression, use)))

    def _wanted(self) -> Use:
        if self.join is None:
            return Use.VALUE
        if not self.join.parameters:
            return Use.EFFECT
        return Use.TRUTH if self.join.wants_truth else Use.VALUE

    def _deliver(self, value: Atom) -> None:
        if self.join is None:
            self.add(flow.Return(value))
        else:
            self.add(flow.Jump(self.join, [value] if self.join.parameters else []))

    def _loop_called(self, call: core.Call) -> Variable | None:
        operator = call.operator
        if type(operator) is core.LocalRef and operator.variable in self.loop_bodies:
            return operator.variable
        return None

    def _loop(self, variable: Variable, call: core.Call) -> Task[None]:
        operands = yield from self.values(call.operands)
        if variable in self.loop_heads:
            self.add(flow.Jump(self.loop_heads[variable], operands))
            return
        procedure = self.loop_bodies[variable]
        head = Label([self.local() for _ in operands], self.join, is_loop=True)
        self.loop_heads[variable] = head
        self.add(flow.Move(head.parameters, operands))
        yield self._body(procedure, head)

    def _body(self, procedure: core.Lambda, head: Label) -> Task[None]:
        loop = self.loop = flow.Loop(head, self.loop)
        if loop.nesting > _DEEPEST_LOOPS:
            raise _LoopsTooDeep
        self.add(loop)
        for variable, local in zip(procedure.parameters, head.parameters, strict=True):
            self.bind(variable, local)
        yield self.finish(procedure.body)
        self.loop = loop.enclosing

    def _tail_call(self, call: core.Call) -> Task[None]:
        operands = yield from self.values(call.operands)
        itself = self.itself
        if itself and itself.is_called_by(call):
            if self.is_library or type(call.operator) is core.LocalRef:
                self.add(flow.Jump(itself.start, operands))
                return
            # The program may have given the global another value, as `trace` does.
            current = yield self.value(call.operator)
            branch = flow.Branch(self.operate("same", current, self.procedures[-1].local))
            self.add(branch)
            self.add(flow.Jump(itself.start, operands))
            self.end = (branch, "otherwise")
        operator = yield self.value(call.operator)
        self._deliver(self.add(flow.Invoke(self.result(), [operator, *operands], True, call.span)))

    def _prefix(self, expression: Expression) -> Task[Expression]:
        """Adds the bindings and effects before an expression's last part, and gives that part."""
        while True:
            if type(expression) is core.Sequence:
                for step in expression.steps[:-1]:
                    yield self.value(step, Use.EFFECT)
                expression = expression.steps[-1]
            elif type(expression) is core.Let:
                atoms = yield from self.values(expression.values)
                for variable, value, atom in zip(
                    expression.variables, expression.values, atoms, strict=True
                ):
                    self.bind(variable, None if is_unassigned(value) else atom)
                expression = expression.body
            elif type(expression) is core.Letrec:
                for name, _ in expression.bindings:
                    if name is not None and name.is_boxed:
                        self.bind(name, None)
                for run in binding_runs(expression.bindings):
                    yield from self._initialise(run)
                expression = expression.body
            else:
                return expression

    def _initialise(self, run: list[Binding]) -> Task[None]:
        members = []
        values = []
        for variable, value in run:
            if variable is None:
                yield self.value(value, Use.EFFECT)
            elif type(value) is not core.Lambda:
                if not is_unassigned(value):
                    values.append((variable, (yield self.value(value))))
            elif variable.is_loop and self.runs_loops:
                self.loop_bodies[variable] = value
            else:
                local = self.local()
                members.append((None if variable.is_boxed else variable, local, value))
                values.append((variable, local))
                self.atoms.setdefault(variable, local)
        if members:
            yield self.group(members)
        for variable, atom in values:
            if variable.is_boxed:
                self.operate("set-box", self.atoms[variable], atom, use=Use.EFFECT)
            else:
                self.bind(variable, atom)

    def group(
        self, members: Sequence[tuple[Variable | GlobalName | None, Local, core.Lambda]]
    ) -> Task[None]:
        """Adds the step that makes closures, each given as (its own name, its local, its code)."""
        is_cold = self.procedures[-1].group.is_cold or type(members[0][2]) is ColdLambda
        group = flow.Group(self.literal(None), is_cold)
        outer = self.itself, self.join, self.loop, self.end
        for name, local, source in members:
            procedure = flow.Procedure(source, group, self.is_library)
            procedure.local = local
            if self.is_library and isinstance(name, GlobalName):
                procedure.definition = source
            group.procedures.append(procedure)
            self.procedures.append(procedure)
            procedure.parameters = [self.local() for _ in source.parameters]
            start = Label(procedure.parameters, None, is_loop=True)
            can_loop = self.self_calls and source.takes_exactly(len(start.parameters))
            self.itself = _Self(name, start) if can_loop else None
            self.join, self.loop, self.end = None, None, (procedure, "next")
            yield self._body(source, start)
            self.procedures.pop()
        self.itself, self.join, self.loop, self.end = outer
        self.groups.append(group)
        self.add(flow.Close(group))


def _kept(atom: Atom) -> Atom:
    if type(atom) is Local:
        atom.is_temporary = False
    return atom
