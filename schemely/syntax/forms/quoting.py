"""`quote` and `quasiquote`."""

from schemely.data.types import NIL, Pair, Value, Vector, cons, make_list, split_list
from schemely.syntax import core
from schemely.syntax.budget import FORM_COST
from schemely.syntax.core import Expression
from schemely.syntax.expander import Expander
from schemely.syntax.forms.conditionals import auxiliary
from schemely.syntax.keywords import ill_formed, special_form
from schemely.syntax.scope import Closure, Scope, is_identifier
from schemely.tasks import Task

auxiliary("unquote", "Inside `quasiquote`, `,x` stands for the value of `x`.")
auxiliary("unquote-splicing", "Inside `quasiquote`, `,@x` stands for the elements of the list `x`.")

_LEVEL_CHANGES = {"quasiquote": 1, "unquote": -1, "unquote-splicing": -1}


@special_form("quote", "datum")
def quote(expander: Expander, scope: Scope, datum: Value) -> Expression:
    """The datum itself, not evaluated. `'x` is short for `(quote x)`."""
    return expander.constant(datum)


@special_form("quasiquote", "template")
def quasiquote(expander: Expander, scope: Scope, template: Value) -> Task[Expression]:
    """Like `quote`, but evaluates the parts marked with `,` and splices those marked with `,@`."""
    return _build(expander, scope, template, 1)


def _marker(expander: Expander, scope: Scope, form: Value) -> str | None:
    """The name of the quoting keyword, if `form` is one applied to a single operand."""
    if type(form) is Pair and type(form.cdr) is Pair and form.cdr.cdr is NIL:
        for name in _LEVEL_CHANGES:
            if expander.is_keyword(form.car, scope, name):
                return name
    return None


def _build(
    expander: Expander, scope: Scope, template: Value, level: int, is_vector: bool = False
) -> Task[Expression]:
    expander.budget.spend(FORM_COST)
    if type(template) is Closure and not is_identifier(template):
        inside: Expression = yield _build(
            expander, template.scope_within(scope), template.form, level
        )
        return inside
    if type(template) is Vector:
        items = yield _build(expander, scope, make_list(template.elements), level, is_vector=True)
        if isinstance(items, core.Quote):
            return core.Quote(Vector(split_list(items.value)[0]))
        return expander.call("list->vector", items)
    if type(template) is not Pair:
        return expander.constant(template)
    marker = None if is_vector else _marker(expander, scope, template)
    if marker is not None:
        level += _LEVEL_CHANGES[marker]
    if level == 0:
        if marker == "unquote-splicing":
            raise ill_formed(template.cdr.car, ",@ in illegal context:")
        return (yield from expander.expand(template.cdr.car, scope))
    first = template.car
    is_spliced = level == 1 and _marker(expander, scope, first) == "unquote-splicing"
    if is_spliced:
        head: Expression = yield expander.expand(first.cdr.car, scope)
    else:
        head = yield _build(expander, scope, first, level)
    rest = yield _build(expander, scope, template.cdr, level, is_vector)
    if is_spliced:
        return head if template.cdr is NIL else expander.call("append", head, rest)
    if isinstance(head, core.Quote) and isinstance(rest, core.Quote):
        return core.Quote(cons(head.value, rest.value))
    return expander.call("cons", head, rest)
