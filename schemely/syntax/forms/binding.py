"""`let` and its relatives, and `do`."""

from collections.abc import Sequence

from schemely.data.types import UNASSIGNED, Symbol, Value, list_items, make_list
from schemely.support.tasks import Task
from schemely.syntax import core
from schemely.syntax.budget import FORM_COST
from schemely.syntax.core import Expression, Variable
from schemely.syntax.expander import Expander
from schemely.syntax.forms.conditionals import clause_result
from schemely.syntax.forms.procedures import bind_all, initial_value, make_lambda, named
from schemely.syntax.keywords import ill_formed, special_form
from schemely.syntax.scope import Scope, is_identifier, symbol_of


def split_bindings(expander: Expander, bindings: Value, most: int = 2) -> list[list[Value]]:
    """Each binding as a list of at most `most` forms, of which the first is an identifier."""
    items = list_items(bindings)
    if items is None:
        raise ill_formed(expander.form)
    expander.budget.spend(FORM_COST * len(items))
    result = []
    for item in items:
        parts = list_items(item)
        if not parts or len(parts) > most or not is_identifier(parts[0]):
            raise ill_formed(expander.form)
        result.append(parts)
    return result


def _values(
    expander: Expander, bindings: list[list[Value]], scope: Scope
) -> Task[list[Expression]]:
    values = []
    for binding in bindings:
        value = yield initial_value(expander, binding[1:], scope)
        values.append(value)
    return values


def _loop(variable: Variable, procedure: core.Lambda, start: core.Call) -> Expression:
    return core.Letrec([(variable, procedure)], start)


@special_form("let", "bindings body more ...")
def let(expander: Expander, scope: Scope, first: Value, *body: Value) -> Task[Expression]:
    """Binds variables for a body: `(let ((x 1)) x)`. With a name before the bindings, the body can
    call that name to loop."""
    if is_identifier(first):
        return (yield from _named_let(expander, scope, first, body[0], body[1:]))
    bindings = split_bindings(expander, first)
    inner = scope.child()
    variables = bind_all(expander, [binding[0] for binding in bindings], inner)
    values = yield _values(expander, bindings, scope)
    return core.Let(variables, values, (yield expander.body(body, inner)))


def _named_let(
    expander: Expander, scope: Scope, name: Value, binding_list: Value, body: Sequence[Value]
) -> Task[Expression]:
    bindings = split_bindings(expander, binding_list)
    if not body or any(len(binding) != 2 for binding in bindings):
        raise ill_formed(expander.form)
    values = yield _values(expander, bindings, scope)
    inner = scope.child()
    variable = inner.bind(name)
    parameters = make_list(binding[0] for binding in bindings)
    procedure = yield make_lambda(expander, inner, symbol_of(name), parameters, body)
    return _loop(variable, procedure, core.Call(core.LocalRef(variable), values, expander.span))


@special_form("let*", "bindings body more ...")
def let_star(expander: Expander, scope: Scope, bindings: Value, *body: Value) -> Task[Expression]:
    """Like `let`, but each value sees the variables before it."""
    steps = []
    scope = scope.child()
    for name, *form in split_bindings(expander, bindings):
        value = yield initial_value(expander, form, scope)
        scope = scope.child()
        steps.append((scope.bind(name), value))
    result: Expression = yield expander.body(body, scope)
    for variable, value in reversed(steps):
        result = core.Let([variable], [value], result)
    return result


def _recursive_parts(
    expander: Expander, scope: Scope, binding_list: Value, body: Sequence[Value]
) -> Task[tuple[list[tuple[Variable | None, Expression]], Expression]]:
    bindings = split_bindings(expander, binding_list)
    inner = scope.child()
    variables = bind_all(expander, [binding[0] for binding in bindings], inner)
    values = yield _values(expander, bindings, inner)
    return (
        [(each, named(value, each.name)) for each, value in zip(variables, values, strict=True)],
        (yield expander.body(body, inner.child())),
    )


@special_form("letrec*", "bindings body more ...")
def letrec_star(
    expander: Expander, scope: Scope, bindings: Value, *body: Value
) -> Task[Expression]:
    """Binds variables that can refer to one another, giving them their values in order."""
    return core.Letrec(*(yield _recursive_parts(expander, scope, bindings, body)))


@special_form("letrec", "bindings body more ...")
def letrec(expander: Expander, scope: Scope, bindings: Value, *body: Value) -> Task[Expression]:
    """Binds variables that can refer to one another, once all their values are computed."""
    pairs, result = yield _recursive_parts(expander, scope, bindings, body)
    if all(isinstance(value, core.Lambda) for _, value in pairs):
        return core.Letrec(pairs, result)
    computed = [(each, value) for each, value in pairs if not _is_unassigned(value)]
    held = [Variable(variable.name) for variable, _ in computed]
    stores: list[Expression] = [
        core.LocalSet(variable, core.LocalRef(holder))
        for (variable, _), holder in zip(computed, held, strict=True)
    ]
    return core.Let(
        [variable for variable, _ in pairs],
        [core.Quote(UNASSIGNED) for _ in pairs],
        core.Let(held, [value for _, value in computed], core.Sequence([*stores, result])),
    )


def _is_unassigned(value: Expression) -> bool:
    return isinstance(value, core.Quote) and value.value is UNASSIGNED


@special_form("do", "((name start [step]) ...) (test result ...) command ...")
def do(
    expander: Expander, scope: Scope, binding_list: Value, ending: Value, *commands: Value
) -> Task[Expression]:
    """Repeats the commands, stepping the variables, until the test is true."""
    bindings = split_bindings(expander, binding_list, most=3)
    inner = scope.child()
    variables = bind_all(expander, [binding[0] for binding in bindings], inner)
    starts = yield _values(expander, bindings, scope)
    steps = yield expander.expand_all(
        [binding[2] if len(binding) == 3 else binding[0] for binding in bindings], inner
    )
    loop = Variable(Symbol("do-loop"))
    work = yield expander.body(commands, inner.child())
    again = core.Sequence([work, core.Call(core.LocalRef(loop), steps, expander.span)])
    finish = yield clause_result(expander, inner, ending)
    procedure = core.Lambda(loop.name, variables, finish(again))
    return _loop(loop, procedure, core.Call(core.LocalRef(loop), starts, expander.span))
