"""Forms that bind multiple values."""

from collections.abc import Sequence

from schemely.data.types import UNSPECIFIC, Symbol, Value
from schemely.support.tasks import Task
from schemely.syntax import core
from schemely.syntax.core import Expression, Variable
from schemely.syntax.expander import Expander
from schemely.syntax.forms.procedures import bind_parameters, split_parameters
from schemely.syntax.keywords import ill_formed, rows, special_form
from schemely.syntax.scope import Scope

_SHAPE = "((parameters producer) ...) body more ..."


@special_form("receive", "parameters producer body more ...")
def receive(
    expander: Expander, scope: Scope, parameters: Value, producer: Value, *body: Value
) -> Task[Expression]:
    """Binds the parameters to the values that the producer returns, for a body."""
    return _bind_each(expander, scope, [(parameters, producer)], body, in_turn=True)


def _bind_each(
    expander: Expander,
    scope: Scope,
    bindings: Sequence[Sequence[Value]],
    body: Sequence[Value],
    in_turn: bool,
) -> Task[Expression]:
    steps = []
    names: list[Value] = []
    inner = scope.child()
    for parameters, producer in bindings:
        values = yield expander.expand(producer, inner if in_turn else scope)
        inner = inner.child()
        steps.append((bind_parameters(expander, inner, parameters), values))
        names += inner.names
    if not in_turn and len(set(names)) < len(names):
        raise ill_formed(expander.form)
    result: Expression = yield expander.body(body, inner.child())
    # Like the values of a `let`, independent producers run from right to left.
    for (required, optional, rest), values in reversed(steps) if in_turn else steps:
        result = _consume(expander, core.Lambda(None, required, result, optional, rest), values)
    return result


def _consume(expander: Expander, consumer: core.Lambda, values: Expression) -> Expression:
    count = len(consumer.required)
    if not consumer.takes_exactly(count):
        return expander.call("%apply-values", consumer, values)
    # With no procedure in between, a loop around this form stays a loop.
    held = Variable(Symbol("values"))
    parts: list[Expression] = [
        expander.call("vector-ref", core.LocalRef(held), core.Quote(index))
        for index in range(count)
    ]
    vector = expander.call("%values->vector", values, core.Quote(count))
    return core.Let([held], [vector], core.Let(consumer.required, parts, consumer.body))


@special_form("let-values", _SHAPE)
def let_values(expander: Expander, scope: Scope, bindings: Value, *body: Value) -> Task[Expression]:
    """Like `let`, but binds a list of parameters to the values that each producer returns."""
    return _bind_each(expander, scope, rows(bindings), body, in_turn=False)


@special_form("let*-values", _SHAPE)
def let_star_values(
    expander: Expander, scope: Scope, bindings: Value, *body: Value
) -> Task[Expression]:
    """Like `let-values`, but each producer sees the variables before it."""
    return _bind_each(expander, scope, rows(bindings), body, in_turn=True)


@special_form("define-values", "parameters producer", role="definition")
def define_values(
    expander: Expander, scope: Scope, parameters: Value, producer: Value
) -> list[Value]:
    """Defines the parameters as the values that the producer returns."""
    form = expander.template
    required, optional, rest = split_parameters(expander, parameters)
    bind_parameters(expander, scope.child(), parameters)
    names = [*required, *optional, *rest]
    # At top level the last name holds the values for a moment, so that no stray global is left.
    held = names[-1] if scope.is_top_level and names else Symbol.uninterned("values")
    values = form("receive", parameters, producer, form("vector", *names))
    parts: list[Expression] = [form("define", held, values) if names else values]
    parts += [form("define", name, form("vector-ref", held, at)) for at, name in enumerate(names)]
    return parts if len(names) == len(required) == 1 else [*parts, UNSPECIFIC]
