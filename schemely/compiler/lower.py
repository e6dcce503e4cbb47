"""The core language to flow graphs. Afterwards nesting, scopes and evaluation order are gone."""

from collections.abc import Callable, Sequence
from enum import Enum
from itertools import count
from typing import NamedTuple, TypeVar

from schemely.compiler import flow
from schemely.compiler.analyse import Binding, binding_runs, is_unassigned
from schemely.compiler.flow import Atom, Label, Link, Literal, Local
from schemely.compiler.specialise import ColdLambda, StillHolds
from schemely.data.source import Span
from schemely.data.types import TRUE, UNSPECIFIC, Value
from schemely.support.tasks import Task, complete
from schemely.syntax import core
from schemely.syntax.core import Expression, GlobalName, Variable

# Python refuses 20 nested loops, so a deeper nest is left as procedures.
_DEEPEST_LOOPS = 16

Result = TypeVar("Result")
# A procedure: its own name, its local and its code.
_Member = tuple[Variable | GlobalName | None, Local, core.Lambda]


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
    entry: flow.Entry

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
        self.loop_bodies: dict[Variable, tuple[core.Lambda, flow.Scope | None]] = {}
        self.loop_heads: dict[Variable, tuple[Label, flow.Entry]] = {}
        self.scope: flow.Scope | None = None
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
        node.number, node.join, node.scope = len(nodes), self.join, self.scope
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
        self.show(variable, value, variable.is_boxed)

    def show(self, variable: Variable, atom: Atom | None, is_boxed: bool = False) -> None:
        """Brings a variable into the scope that reports and the debugger see."""
        if self.scope is not None and variable.is_written:
            self.scope = flow.Scope(self.scope, self.scope.entry, variable.name, atom, is_boxed)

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
        return self._scoped(self._compound_value(expression, use))

    def _scoped(self, task: Task[Result]) -> Task[Result]:
        """Runs a task, and then leaves whatever scopes it has opened."""
        outer = self.scope
        result = yield from task
        self.scope = outer
        return result

    def values(self, expressions: Sequence[Expression]) -> Task[list[Atom]]:
        """Computes expressions right to left, as MIT Scheme does."""
        atoms = []
        for expression in reversed(expressions):
            atom = yield self.value(expression)
            atoms.append(atom)
        return atoms[::-1]

    def _compound_value(self, expression: Expression, use: Use) -> Task[Atom]:
        to_prelude = self.is_library or expression.returns_to_prelude
        expression = yield from self._prefix(expression)
        result: Atom
        match expression:
            case core.Call() if self._loop_called(expression) is None:
                return (yield from self._call(expression, use, to_prelude))
            case core.If() | core.Or() | core.Call():
                return (yield from self._joined(expression, use, to_prelude))
            case core.Lambda():
                result = self.local()
                yield self.group([(None, result, expression)])
            case core.LocalSet():
                value = yield self.value(expression.value)
                name = "set-box" if use is Use.EFFECT else "swap-box"
                name = "clear-box" if is_unassigned(expression.value) else name
                box = self.atoms[expression.variable]
                result = self.operate(name, box, value, use=use, span=expression.span)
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

    def _call(self, call: core.Call, use: Use, to_prelude: bool) -> Task[Atom]:
        operands = yield from self.values([call.operator, *call.operands])
        invoke = flow.Invoke(self.result(use), operands, False, call.span)
        invoke.returns_to_prelude = to_prelude and not call.returns_to_program
        invoke.is_borrowed = call.is_borrowed
        return self.add(invoke)

    def _joined(self, expression: Expression, use: Use, to_prelude: bool) -> Task[Atom]:
        label = Label([] if use is Use.EFFECT else [self.result()], self.join, is_loop=False)
        label.wants_truth, label.returns_to_prelude = use is Use.TRUTH, to_prelude
        self.add(flow.Join(label))
        self.join = label
        yield self._scoped(self.finish(expression))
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
                yield self._scoped(self.finish(expression.yes))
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
        if type(expression) is not core.Call:
            self._deliver((yield self.value(expression, use)))
        elif loop := self._loop_called(expression):
            yield from self._loop(loop, expression)
        elif self.join is None:
            yield from self._tail_call(expression)
        else:
            self._deliver((yield from self._call(expression, use, self.join.returns_to_prelude)))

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
            head, entry = self.loop_heads[variable]
            self.add(_as_call(flow.Jump(head, operands), call, entry))
            return
        procedure, scope = self.loop_bodies[variable]
        head = Label([self.local() for _ in operands], self.join, is_loop=True)
        entry = flow.Entry(procedure)
        self.loop_heads[variable] = head, entry
        self.add(move := _as_call(flow.Move(head.parameters, operands), call, entry))
        entry.is_loop = move.enters is None
        if scope is not None and not entry.is_loop:
            entry.caller, entry.span, entry.exit = self.scope, call.span, self.join
            self.scope = flow.Scope(scope, entry)
        yield self._body(procedure, head)

    def _body(self, procedure: core.Lambda, head: Label) -> Task[None]:
        loop = self.loop = flow.Loop(head, self.loop)
        if loop.nesting > _DEEPEST_LOOPS:
            raise _LoopsTooDeep
        outer = self.scope
        parameters = list(zip(procedure.parameters, head.parameters, strict=True))
        # At the head of the loop, the parameters have no boxes yet.
        for variable, local in parameters:
            self.show(variable, local)
        self.add(loop)
        self.scope = outer
        for variable, local in parameters:
            self.bind(variable, local)
        yield self.finish(procedure.body)
        self.loop = loop.enclosing

    def _tail_call(self, call: core.Call) -> Task[None]:
        operands = yield from self.values(call.operands)
        itself = self.itself
        if itself and itself.is_called_by(call):
            if self.is_library or type(call.operator) is core.LocalRef:
                self.add(_as_call(flow.Jump(itself.start, operands), call, itself.entry))
                return
            # The program may have given the global another value, as `trace` does.
            current = yield self.value(call.operator)
            branch = flow.Branch(self.operate("same", current, self.procedures[-1].local))
            self.add(branch)
            self.add(flow.Jump(itself.start, operands))
            self.end = (branch, "otherwise")
        operator = yield self.value(call.operator)
        invoke = flow.Invoke(self.result(), [operator, *operands], True, call.span)
        invoke.is_borrowed = call.is_borrowed
        self._deliver(self.add(invoke))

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
        loops = []
        for variable, value in run:
            if variable is None:
                yield self.value(value, Use.EFFECT)
            elif type(value) is not core.Lambda:
                if not is_unassigned(value):
                    values.append((variable, (yield self.value(value))))
            elif variable.is_loop and self.runs_loops:
                loops.append((variable, value))
            else:
                local = self.local()
                members.append((None if variable.is_boxed else variable, local, value))
                values.append((variable, local))
                self.atoms.setdefault(variable, local)
        for variable, _ in loops:
            self.show(variable, None)
        inside = self._scope_among(members)
        self.loop_bodies |= {variable: (value, inside) for variable, value in loops}
        if members:
            yield self.group(members)
        for variable, atom in values:
            if variable.is_boxed:
                self.operate("set-box", self.atoms[variable], atom, use=Use.EFFECT)
            else:
                self.bind(variable, atom)

    def _scope_among(self, members: Sequence[_Member]) -> flow.Scope | None:
        """Procedures that are made together see one another, before anything else does."""
        outer = self.scope
        for name, local, _ in members:
            if isinstance(name, Variable):
                self.show(name, local)
        inner, self.scope = self.scope, outer
        return inner

    def group(self, members: Sequence[_Member]) -> Task[None]:
        """Adds the step that makes closures."""
        is_cold = self.procedures[-1].group.is_cold or type(members[0][2]) is ColdLambda
        group = flow.Group(self.literal(None), is_cold)
        outer = self.itself, self.join, self.loop, self.end, self.scope
        around = self._scope_among(members)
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
            entry = flow.Entry(source, is_top_level=around is None)
            self.scope = None if self.is_library else flow.Scope(around, entry)
            self.itself = _Self(name, start, entry) if can_loop else None
            self.join, self.loop, self.end = None, None, (procedure, "next")
            yield self._body(source, start)
            self.procedures.pop()
        self.itself, self.join, self.loop, self.end, self.scope = outer
        self.groups.append(group)
        self.add(flow.Close(group))


def _as_call(node: flow.Node, call: core.Call, entry: flow.Entry) -> flow.Node:
    """Marks a step as a call of a local procedure, if the program's text shows one there."""
    name = call.operator
    if isinstance(name, core.LocalRef) and name.variable.is_written and name.span is not None:
        node.span, node.enters = call.span, entry
    return node


def _kept(atom: Atom) -> Atom:
    if type(atom) is Local:
        atom.is_temporary = False
    return atom
