"""Forms that act for a dynamic extent, or signal errors."""

from collections.abc import Sequence
from typing import Any

from schemely.data.types import NIL, UNSPECIFIC, Symbol, Value, list_items
from schemely.support.tasks import Task
from schemely.syntax import core
from schemely.syntax.core import Expression, GlobalName, Variable
from schemely.syntax.expander import Expander
from schemely.syntax.forms.conditionals import first_clause
from schemely.syntax.forms.procedures import assignment, make_lambda
from schemely.syntax.keywords import SPECIAL_FORMS, rows, special_form
from schemely.syntax.scope import Keyword, Scope, is_identifier, symbol_of


def _thunk(expander: Expander, scope: Scope, body: Sequence[Value]) -> Task[core.Lambda]:
    return make_lambda(expander, scope, None, NIL, body)


def _read_if_unbound(expander: Expander, name: GlobalName) -> list[Expression]:
    """A read of the name if it is unbound: MIT Scheme reports that, which offers more restarts."""
    if name.environment.origin(name.symbol) is not name.symbol:
        return []
    test = expander.call("environment-bound?", *map(core.Quote, name))
    return [core.If(test, core.Quote(UNSPECIFIC), core.GlobalRef(name, expander.span))]


@special_form("fluid-let", "((variable [value]) ...) body more ...")
def fluid_let(expander: Expander, scope: Scope, bindings: Value, *body: Value) -> Task[Expression]:
    """Gives existing variables new values while the body runs, and then their old ones again.
    Other threads do not see them."""
    held, values = [], []
    swaps: list[Expression] = []
    for target, *value in rows(bindings):
        other = Variable(Symbol("other"))
        held.append(other)
        values.append((yield expander.sequence(value, scope)))
        exchange = yield assignment(expander, scope, target, core.LocalRef(other))
        if isinstance(exchange, core.GlobalSet):
            swaps += _read_if_unbound(expander, exchange.name)
        swaps.append(core.LocalSet(other, exchange))
    swap = core.Lambda(None, [], core.sequence([*swaps, core.Quote(UNSPECIFIC)]))
    thunk = yield _thunk(expander, scope, body)
    return core.Let(held, values, expander.call("fluid-wind", swap, thunk))


@special_form("parameterize", "((parameter value) ...) body more ...")
def parameterize(
    expander: Expander, scope: Scope, bindings: Value, *body: Value
) -> Task[Expression]:
    """Gives parameters from `make-parameter` new values while the body runs."""
    settings = []
    for binding in rows(bindings):
        setting = yield expander.expand_all(binding, scope)
        settings.append(setting)
    thunk = yield _thunk(expander, scope, body)
    if len(settings) == 1:
        return expander.call("parameterize-one", *settings[0], thunk)
    pairs = [expander.call("cons", *setting) for setting in settings]
    return expander.call("parameterize*", expander.call("list", *pairs), thunk)


@special_form("guard", "(name (test form ...) ...) body more ...")
def guard(expander: Expander, scope: Scope, header: Value, *body: Value) -> Task[Expression]:
    """Runs the body. If that raises something, binds it to the name and tries the clauses as `cond`
    does. If none applies, it is raised again where it first was."""
    clauses = list_items(header.cdr) or []
    inner = scope.child()
    raised, reraise = inner.bind(header.car), Variable(Symbol("reraise"))
    choice = yield first_clause(expander, inner, clauses, core.Call(core.LocalRef(reraise), []))
    thunk = yield _thunk(expander, scope, body)
    return expander.call("call-guarded", thunk, core.Lambda(None, [raised, reraise], choice))


@special_form("assert", "test irritant ...")
def assert_(expander: Expander, scope: Scope, test: Value, *irritants: Value) -> Task[Expression]:
    """Signals an error that shows the test and the irritants, if the test is `#f`. The
    report on the terminal adds the values of the test's operands."""
    condition, *shown = yield expander.expand_all((test, *irritants), scope)
    call, forms = _asserted_call(scope, condition, test)
    held, values, facts = [], [], []
    for position, form in enumerate(forms):
        if not isinstance(value := call.operands[position], core.Quote):
            held.append(variable := Variable(Symbol("operand"), is_written=False))
            values.append(value)
            call.operands[position] = core.LocalRef(variable)
            facts.append(expander.call("cons", expander.constant(form), core.LocalRef(variable)))
    operands = expander.call("list", *facts)
    failure = expander.call("%assertion-failed", expander.constant(test), operands, *shown)
    check = core.If(condition, core.Quote(UNSPECIFIC), failure)
    return core.Let(held, values, check) if held else check


def _asserted_call(scope: Scope, condition: Any, test: Value) -> tuple[Any, list[Value]]:
    """The call that a test makes, inside any `not`, and the forms of its operands."""
    head, *forms = list_items(test) or [None]
    if not is_identifier(head) or isinstance(scope.lookup(head), Keyword):
        return condition, []
    if not isinstance(condition, core.Call) or len(condition.operands) != len(forms):
        return condition, []
    if symbol_of(head) is Symbol("not") and len(forms) == 1:
        inner = _asserted_call(scope, condition.operands[0], forms[0])
        return inner if inner[1] else (condition, forms)
    return condition, forms


# Earlier releases of MIT Scheme have `assert` as a procedure.
SPECIAL_FORMS["assert"].procedure = "assert-procedure"
