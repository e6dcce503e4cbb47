"""Binding macros, and the four ways to write one."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import NoReturn

from schemely.data.errors import SchemeError, wrong_type
from schemely.data.procedures import ProcedureInfo, describe
from schemely.data.types import NIL, Pair, Procedure, String, Symbol, Value, boolean, list_items
from schemely.support.tasks import complete
from schemely.syntax.budget import ExpansionBudget
from schemely.syntax.core import GlobalName
from schemely.syntax.expander import BodyDefinition, Expander, Part
from schemely.syntax.forms.conditionals import auxiliary
from schemely.syntax.keywords import Macro, ill_formed, rows, special_form
from schemely.syntax.patterns import Pattern
from schemely.syntax.scope import (
    Closure,
    Scope,
    close,
    is_identifier,
    same_meaning,
    strip,
    symbol_of,
)
from schemely.syntax.templates import Template

auxiliary("...", "In `syntax-rules`, repeats the pattern or template before it.")
auxiliary("_", "In a pattern of `syntax-rules`, matches anything.")

_KEYWORD_BINDINGS = "((name transformer) ...) body ..."
# What a call of a transformer written in Scheme costs, in the units of `ExpansionBudget`.
_CALL_COST = 100


@special_form("define-syntax", "name transformer", role="definition")
def define_syntax(
    expander: Expander, scope: Scope, name: Value, spec: Value
) -> list[BodyDefinition]:
    """Binds a macro."""
    return [BodyDefinition(name, expander.transformer(spec, scope))]


def _within(expander: Expander, scope: Scope, body: Sequence[Value]) -> list[Part]:
    # MIT Scheme lets the body's definitions out into the surrounding scope; R7RS keeps them in.
    if expander.host.dialect.follows_report and body:
        body = [expander.template("let", NIL, *body)]
    return [Part(expander, form, scope, expander.place) for form in body]


@special_form("let-syntax", _KEYWORD_BINDINGS, role="splice")
def let_syntax(expander: Expander, scope: Scope, bindings: Value, *body: Value) -> list[Part]:
    """Binds macros for a body."""
    inner = scope.overlay()
    for name, spec in rows(bindings):
        inner.define(name, expander.transformer(spec, scope))
    return _within(expander, inner, body)


@special_form("letrec-syntax", _KEYWORD_BINDINGS, role="splice")
def letrec_syntax(expander: Expander, scope: Scope, bindings: Value, *body: Value) -> list[Part]:
    """Like `let-syntax`, but the macros can use themselves and one another."""
    inner = scope.overlay()
    for name, spec in rows(bindings):
        inner.define(name, expander.transformer(spec, inner))
    return _within(expander, inner, body)


@special_form("let*-syntax", _KEYWORD_BINDINGS, role="splice")
def let_star_syntax(expander: Expander, scope: Scope, bindings: Value, *body: Value) -> list[Part]:
    """Like `let-syntax`, but each macro can use those before it."""
    for name, spec in rows(bindings):
        keyword = expander.transformer(spec, scope)
        scope = scope.overlay()
        scope.define(name, keyword)
    return _within(expander, scope, body)


@special_form("syntax-error", "message irritant ...")
def syntax_error(expander: Expander, scope: Scope, message: Value, *irritants: Value) -> NoReturn:
    """Signals an error as soon as it is expanded. A macro uses it to refuse a form."""
    if type(message) is String:
        raise SchemeError(message.chars, *map(strip, irritants))
    raise SchemeError("", *map(strip, (message, *irritants)))


@special_form("syntax-rules", "literals rule ...", role="transformer")
def syntax_rules(expander: Expander, scope: Scope, *operands: Value) -> Macro:
    """A hygienic macro that rewrites a form by the first rule, `(pattern template)`, that fits it.
    A name before the literals takes the place of `...`."""
    ellipsis = operands[0] if is_identifier(operands[0]) else None
    lists = [list_items(each) for each in operands[ellipsis is not None :]]
    literals = lists[0] if lists else None
    pairs = [rule for rule in lists[1:] if rule and len(rule) == 2 and type(rule[0]) is Pair]
    if literals is None or not all(map(is_identifier, literals)) or len(pairs) < len(lists) - 1:
        raise ill_formed(expander.form, "Ill-formed special form:")

    def role(form: Value) -> str | None:
        if not is_identifier(form):
            return None
        if form in literals:
            return "literal"
        if form is ellipsis or (ellipsis is None and _is_marker(expander, scope, form, "...")):
            return "..."
        return "_" if _is_marker(expander, scope, form, "_") else None

    rules = []
    for source, result in pairs:
        pattern = Pattern(source, role, scope, expander.budget)
        template = Template(result, pattern.holes, lambda it: role(it) == "...", expander.budget)
        rules.append((pattern, template))

    def transform(form: Pair, user: Scope, budget: ExpansionBudget) -> Value:
        for pattern, template in rules:
            matches = pattern.match(form, user, budget)
            if matches is not None:
                return template.fill(matches, scope, budget)
        raise ill_formed(form, "Ill-formed special form:")

    return Macro(transform)


def _is_marker(expander: Expander, scope: Scope, form: Value, name: str) -> bool:
    # A library that imports `syntax-rules` alone, or a program with a global `_`, still has both.
    is_global = symbol_of(form) is Symbol(name) and isinstance(scope.lookup(form), GlobalName)
    return is_global or expander.is_keyword(form, scope, name)


def _procedural(
    expander: Expander,
    scope: Scope,
    source: Value,
    transform: Callable[[Callable[..., Value], Pair, Scope], Value],
) -> Macro:
    """A macro that calls the procedure that `source` evaluates to, with `transform`'s arguments."""
    host = expander.host
    # Local variables have no values yet, so the procedure sees only the top level.
    expression = complete(expander.expand(source, scope.without_variables()))
    procedure = host.run_expression(expression, scope.top)

    def run(form: Pair, user: Scope, budget: ExpansionBudget) -> Value:
        budget.spend(_CALL_COST)
        result = transform(partial(host.call, procedure), form, user)
        budget.spend_on(result.form if type(result) is Closure else result)
        return result

    return Macro(run)


@special_form("sc-macro-transformer", "procedure", role="transformer")
def sc_macro_transformer(expander: Expander, scope: Scope, source: Value) -> Macro:
    """A macro that calls `(procedure form user-environment)`. The names in the result mean what
    they do where the macro is defined, but for the parts closed with `close-syntax`."""
    return _procedural(
        expander, scope, source, lambda call, form, user: close(call(form, user), scope)
    )


@special_form("rsc-macro-transformer", "procedure", role="transformer")
def rsc_macro_transformer(expander: Expander, scope: Scope, source: Value) -> Macro:
    """A macro that calls `(procedure form macro-environment)`. The names in the result mean what
    they do where the macro is used, but for the parts closed with `close-syntax`."""
    return _procedural(expander, scope, source, lambda call, form, user: call(form, scope))


@special_form("er-macro-transformer", "procedure", role="transformer")
def er_macro_transformer(expander: Expander, scope: Scope, source: Value) -> Macro:
    """A macro that calls `(procedure form rename compare)`. `rename` makes a name mean what it does
    where the macro is defined, and `compare` tells whether two names mean the same."""

    def transform(call: Callable[..., Value], form: Pair, user: Scope) -> Value:
        renamed = cache(lambda name: Closure(name, scope))

        def rename(depth: int, name: Value) -> Value:
            if not is_identifier(name):
                raise wrong_type(name, "rename")
            return renamed(name)

        def compare(depth: int, first: Value, second: Value) -> Value:
            if not (is_identifier(first) and is_identifier(second)):
                return boolean(first is second)
            return boolean(same_meaning(user.lookup(first), user.lookup(second)))

        return call(form, _described(rename, 1), _described(compare, 2))

    return _procedural(expander, scope, source, transform)


def _described(function: Procedure, count: int) -> Procedure:
    return describe(function, ProcedureInfo(Symbol(function.__name__), count, count))
