"""`quote` and `quasiquote`."""

from itertools import groupby
from operator import itemgetter

from schemely.data.types import NIL, Pair, Value, Vector, cons, make_list, split_list
from schemely.support.tasks import Task
from schemely.syntax import core
from schemely.syntax.budget import FORM_COST
from schemely.syntax.core import Expression
from schemely.syntax.expander import Expander
from schemely.syntax.forms.conditionals import auxiliary
from schemely.syntax.keywords import ill_formed, special_form
from schemely.syntax.scope import Closure, Scope, is_identifier

auxiliary("unquote", "Inside `quasiquote`, `,x` stands for the value of `x`.")
auxiliary("unquote-splicing", "Inside `quasiquote`, `,@x` stands for the elements of the list `x`.")

_LEVEL_CHANGES = {"quasiquote": 1, "unquote": -1, "unquote-splicing": -1}
# A longer run of items is built by one call, which is slower to run but quicker to compile.
_MOST_NESTED_CALLS = 16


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


def _build(expander: Expander, scope: Scope, template: Value, level: int) -> Task[Expression]:
    expander.budget.spend(FORM_COST)
    while type(template) is Closure and not is_identifier(template):
        template, scope = template.form, template.scope_within(scope)
    if type(template) not in (Pair, Vector):
        return expander.constant(template)
    is_vector = type(template) is Vector
    rest = make_list(template.elements) if is_vector else template
    items: list[tuple[Expression, bool]] = []
    while type(rest) is Pair:
        marker = None if is_vector else _marker(expander, scope, rest)
        level += _LEVEL_CHANGES[marker] if marker else 0
        if level == 0:
            if marker == "unquote-splicing":
                raise ill_formed(rest.cdr.car, ",@ in illegal context:")
            return _join(expander, items, (yield expander.expand(rest.cdr.car, scope)))
        if level == 1 and _marker(expander, scope, rest.car) == "unquote-splicing":
            items.append(((yield expander.expand(rest.car.cdr.car, scope)), True))
        else:
            items.append(((yield _build(expander, scope, rest.car, level)), False))
        rest = rest.cdr
    # A list spliced in last is shared, not copied.
    is_shared = rest is NIL and items and items[-1][1] and not is_vector
    tail = items.pop()[0] if is_shared else (yield _build(expander, scope, rest, level))
    result = _join(expander, items, tail)
    if not is_vector:
        return result
    if isinstance(result, core.Quote):
        return core.Quote(Vector(split_list(result.value)[0]))
    return expander.call("list->vector", result)


def _join(expander: Expander, items: list[tuple[Expression, bool]], tail: Expression) -> Expression:
    """Puts items, each marked with whether it is spliced, in front of `tail`."""
    for is_spliced, group in groupby(reversed(items), key=itemgetter(1)):
        run = [item for item, _ in group]
        if len(run) > _MOST_NESTED_CALLS and (is_spliced or not _all_constant([*run, tail])):
            tail = expander.call("append" if is_spliced else "cons*", *reversed(run), tail)
            continue
        for item in run:
            if not is_spliced and isinstance(item, core.Quote) and isinstance(tail, core.Quote):
                tail = core.Quote(cons(item.value, tail.value))
            else:
                tail = expander.call("append" if is_spliced else "cons", item, tail)
    return tail


def _all_constant(expressions: list[Expression]) -> bool:
    return all(isinstance(each, core.Quote) for each in expressions)
