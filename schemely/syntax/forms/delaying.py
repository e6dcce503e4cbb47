"""`delay`, `delay-force` and `cons-stream`."""

from schemely.data.types import Value
from schemely.support.tasks import Task
from schemely.syntax import core
from schemely.syntax.core import Expression
from schemely.syntax.expander import Expander
from schemely.syntax.keywords import special_form
from schemely.syntax.scope import Scope


def _promise(expander: Expander, scope: Scope, maker: str, expression: Value) -> Task[Expression]:
    body = yield expander.deferred(expression, scope)
    thunk = core.Lambda(None, [], body)
    thunk.is_delayed = maker == "%delay"
    call = expander.call(maker, thunk)
    call.is_borrowed = True
    return call


@special_form("delay", "expression")
def delay(expander: Expander, scope: Scope, expression: Value) -> Task[Expression]:
    """A promise to evaluate the expression when `force` first asks for its value."""
    return _promise(expander, scope, "%delay", expression)


@special_form("delay-force", "expression")
def delay_force(expander: Expander, scope: Scope, expression: Value) -> Task[Expression]:
    """Like `(delay (force expression))`, but a long chain of these is forced in constant space."""
    return _promise(expander, scope, "%delay-force", expression)


@special_form("cons-stream", "first rest")
def cons_stream(expander: Expander, scope: Scope, first: Value, rest: Value) -> Task[Expression]:
    """A stream that starts with `first`. `rest` is not evaluated until `stream-cdr` needs it."""
    head = yield expander.expand(first, scope)
    return expander.call("cons", head, (yield _promise(expander, scope, "%delay", rest)))


@special_form("%program-call", "thunk operand ...")
def program_call(expander: Expander, scope: Scope, *parts: Value) -> Task[Expression]:
    """The prelude's call of a promise's thunk, in which an error keeps all its restarts."""
    thunk, *operands = yield from expander.expand_all(parts, scope)
    call = core.Call(thunk, operands)
    call.returns_to_program = True
    return call
