"""Runs a prelude procedure in place, where it is called with a `lambda` that it only calls.

`(map (lambda (x) body) items)` becomes the loop of the prelude's own `map`, with `body` inside it,
which saves making a closure and calling it. A primitive or a small procedure, as in
`(map car items)`, is treated like a `lambda`, since it can then be inlined. Since a program may
redefine `map` or `car` at any time, the loop stands behind a test that it has not, with the
original call as the alternative.
"""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from copy import copy
from functools import reduce

from schemely.compiler import flow, inline
from schemely.data.procedures import info_of, is_procedure
from schemely.data.types import DEFAULT, FALSE, NIL, Symbol, Value
from schemely.syntax import core
from schemely.syntax.core import Expression, GlobalName, Variable, children, replace_children

# In expressions. Bounds both the growth of the code and the depth of recursion here.
_LARGEST_COPY = 150
# Two, since `any` and `every` make their last call in a place of its own, as a tail call.
_MOST_USES = 2

Linker = Callable[[GlobalName], flow.Link]


class StillHolds(Expression):
    """Whether a global has the value that it had at compile time."""

    def __init__(self, variable: core.GlobalRef, value: Value) -> None:
        self.name = variable.name
        self.span = variable.span
        self.value = value


class ColdLambda(core.Lambda):
    """A procedure that is seldom made. It is not optimised, nor compiled until it is needed."""


class _Unsuitable(Exception):
    pass


def specialise(root: Expression, link: Linker) -> Expression:
    def specialised(expression: Expression) -> Expression:
        if type(expression) is not core.Call:
            return expression
        operator, operands = expression.operator, expression.operands
        replacement: Expression = expression
        if type(operator) is core.Lambda and operator.takes_exactly(len(operands)):
            replacement = core.Let(operator.required, operands, operator.body)
        elif type(operator) is core.GlobalRef and any(_is_movable(x, link) for x in operands):
            with suppress(_Unsuitable):
                replacement = specialised(_in_place(expression, operator, link))
        replacement.returns_to_prelude = expression.returns_to_prelude
        return replacement

    root = specialised(root)
    waiting = [root]
    while waiting:
        expression = waiting.pop()
        if type(expression) is not ColdLambda:
            replace_children(expression, specialised)
            waiting += children(expression)
    return root


def _is_movable(operand: Expression, link: Linker) -> bool:
    if type(operand) is core.GlobalRef:
        return _can_inline(link(operand.name).steady_value)
    return (
        _can_inline(operand.value) if type(operand) is core.Quote else type(operand) is core.Lambda
    )


def _can_inline(value: Value) -> bool:
    """Whether the value is a procedure that has a template, or is small and calls only such."""
    info = info_of(value) if is_procedure(value) else None
    if not isinstance(info, flow.Procedure):
        return info is not None and inline.has_template(info)
    called = (node.link.steady_value for node in info.nodes if type(node) is flow.Fetch)
    return info.is_small and all(inline.has_template(info_of(each)) for each in called if each)


def _in_place(call: core.Call, operator: core.GlobalRef, link: Linker) -> Expression:
    callee = link(operator.name).steady_value
    info = info_of(callee) if callee is not None else None
    count = len(call.operands)
    if not (isinstance(info, flow.Procedure) and info.definition and info.accepts(count)):
        raise _Unsuitable
    definition = info.definition
    named = [*definition.required, *definition.optional]
    copier = _Copier(call)
    copier.constants = dict.fromkeys(named[count:], DEFAULT)
    copier.rest = definition.rest
    copier.extras = [Variable(Symbol("operand")) for _ in call.operands[len(named) :]]
    parameters = copier.rename(named[:count]) + copier.extras
    body = copier.copy_of(definition.body)
    moved = {
        parameter: operand
        for parameter, operand in zip(parameters, call.operands, strict=True)
        if _is_movable(operand, link) and copier.only_calls(parameter)
    }
    if not moved:
        raise _Unsuitable
    gone = {p: x for p, x in moved.items() if type(x) is core.Lambda}
    names = {p: x for p, x in moved.items() if type(x) is core.GlobalRef}
    # The loop keeps the procedure that it began with, whatever becomes of the name.
    values = {p: core.Quote(link(x.name).steady_value) for p, x in names.items()}
    body = _substitute(body, moved | values)
    changeable = [x for x in (operator, *names.values()) if not x.name.environment.is_library]
    if changeable:
        operands = [_cold_copy(gone[p]) if p in gone else core.LocalRef(p) for p in parameters]
        tests: list[Expression] = [StillHolds(x, link(x.name).steady_value) for x in changeable]
        test = reduce(lambda first, then: core.If(first, then, core.Quote(FALSE)), tests)
        body = core.If(test, body, core.Call(operator, operands, call.span))
    bound = [(p, x) for p, x in zip(parameters, call.operands, strict=True) if p not in gone]
    return core.Let([p for p, _ in bound], [x for _, x in bound], body) if bound else body


def _cold_copy(procedure: Expression) -> Expression:
    twin = _Copier(None).copy_of(procedure)
    assert isinstance(twin, core.Lambda)
    cold = ColdLambda(twin.name, twin.required, twin.body, twin.optional, twin.rest, twin.source)
    cold.span = twin.span
    return cold


def _substitute(expression: Expression, values: dict[Variable, Expression]) -> Expression:
    if type(expression) is core.LocalRef:
        procedure = values.get(expression.variable)
        return expression if procedure is None else _Copier(None).copy_of(procedure)
    replace_children(expression, lambda child: _substitute(child, values))
    return expression


class _Copier:
    """Copies an expression with fresh variables. It is the prelude's, if it replaces a `call`."""

    def __init__(self, call: core.Call | None) -> None:
        self.call = call
        self.renamed: dict[Variable, Variable] = {}
        self.constants: dict[Variable, Value] = {}
        # The rest parameter, and a variable for each of its elements.
        self.rest: Variable | None = None
        self.extras: list[Variable] = []
        # How often each variable is used at all, called, and passed to a prelude procedure.
        self.uses: Counter[Variable] = Counter()
        self.calls: Counter[Variable] = Counter()
        self.passes: Counter[Variable] = Counter()
        self.size = 0

    def only_calls(self, variable: Variable) -> bool:
        """Whether the copy just calls the variable, or just hands it on to be called elsewhere."""
        uses = self.uses[variable]
        return 0 < uses == self.calls[variable] <= _MOST_USES or uses == self.passes[variable] == 1

    def rename(self, variables: list[Variable]) -> list[Variable]:
        is_users = self.call is None
        self.renamed |= {x: Variable(x.name, x.is_written and is_users) for x in variables}
        return [self.renamed[variable] for variable in variables]

    def copy_of(self, original: Expression) -> Expression:
        self.size += 1
        if self.size > _LARGEST_COPY:
            raise _Unsuitable
        if type(original) is core.If and (known := self._known_test(original.test)) is not None:
            return self.copy_of(original.yes if known else original.no)
        match _unary(original):
            case None, variable if variable in self.constants:
                return core.Quote(self.constants[variable])
            case None, variable if variable is self.rest and not self.extras:
                return core.Quote(NIL)
            case name, variable if variable is self.rest and name in _ELEMENTS[: len(self.extras)]:
                return core.LocalRef(self.extras[_ELEMENTS.index(name)])
        new = copy(original)
        match new:
            case core.LocalRef() | core.LocalSet():
                if new.variable in self.constants or new.variable is self.rest:
                    raise _Unsuitable
                new.variable = self.renamed.get(new.variable, new.variable)
                self.uses[new.variable] += 1
            case core.Let():
                new.variables = self.rename(new.variables)
            case core.Letrec():
                self.rename([variable for variable, _ in new.bindings if variable])
                new.bindings = [
                    (each and self.renamed[each], value) for each, value in new.bindings
                ]
            case core.Lambda():
                new.required, new.optional = self.rename(new.required), self.rename(new.optional)
                new.rest = self.rename([new.rest])[0] if new.rest else None
            case core.GlobalRef() | core.GlobalSet() if _is_library_state(new):
                raise _Unsuitable
        replace_children(new, self.copy_of)
        new.returns_to_prelude |= self.call is not None
        if type(new) is core.Call:
            if self.call is not None:
                new.span, new.is_borrowed = self.call.span, True
            self.calls.update(_variables([new.operator]))
            self.passes.update(_variables(new.operands) if _takes_procedures(new.operator) else ())
        return new

    def _known_test(self, test: Expression) -> bool | None:
        """The outcome of a test for which arguments the call has."""
        match test:
            case core.Call(operator=core.GlobalRef(name=name), operands=[operand]):
                match name.symbol.name, _unary(operand):
                    case "default-object?", (None, variable) if variable in self.constants:
                        return True
                    case "null?", (tail, variable) if variable is self.rest and tail in _TAILS:
                        return len(self.extras) <= _TAILS.index(tail)
        return None


_ELEMENTS = ("car", "cadr")
_TAILS = (None, "cdr", "cddr")


def _unary(expression: Expression) -> tuple[str | None, Variable] | None:
    """For `(name variable)`, those two. A variable by itself has None for a name."""
    match expression:
        case core.LocalRef(variable=variable):
            return None, variable
        case core.Call(operator=core.GlobalRef(name=name), operands=[core.LocalRef() as operand]):
            return name.symbol.name, operand.variable
    return None


def _variables(expressions: list[Expression]) -> list[Variable]:
    return [each.variable for each in expressions if type(each) is core.LocalRef]


def _is_library_state(use: core.GlobalRef | core.GlobalSet) -> bool:
    """Whether the prelude may assign the variable, in which case no other code can share it."""
    environment, symbol = use.name
    return bool(environment.is_library and not is_procedure(environment.peek(symbol)))


def _takes_procedures(operator: Expression) -> bool:
    """Whether the operator is a prelude procedure, which might be specialised in its turn."""
    if type(operator) is not core.GlobalRef or not operator.name.environment.is_library:
        return False
    return isinstance(info_of(operator.name.environment.peek(operator.name.symbol)), flow.Procedure)
