"""`lambda`, `define` and `set!`."""

from collections.abc import Sequence

from schemely.data.types import (
    NIL,
    OPTIONAL,
    REST,
    UNASSIGNED,
    Pair,
    Symbol,
    Value,
    make_list,
    split_list,
)
from schemely.syntax import core
from schemely.syntax.core import Expression, Variable
from schemely.syntax.expander import Definition, Expander
from schemely.syntax.keywords import ill_formed, special_form
from schemely.syntax.scope import Keyword, Scope, is_identifier, symbol_of
from schemely.tasks import Task


def bind_all(expander: Expander, names: Sequence[Value], scope: Scope) -> list[Variable]:
    """Binds distinct identifiers in a fresh scope."""
    if not all(map(is_identifier, names)) or len(set(names)) != len(names):
        raise ill_formed(expander.form)
    return [scope.bind(name) for name in names]


def split_parameters(expander: Expander, parameters: Value) -> list[list[Value]]:
    """The required names, the optional ones, and the rest parameter if there is one."""
    items, tail = split_list(parameters)
    if tail is not NIL:
        items += (REST, tail)
    groups: list[list[Value]] = [[], [], []]
    group = 0
    for item in items:
        if item is OPTIONAL and group == 0:
            group = 1
        elif item is REST and group < 2:
            group = 2
        else:
            groups[group].append(item)
    if group == 2 and len(groups[2]) != 1:
        raise ill_formed(expander.form)
    return groups


def make_lambda(
    expander: Expander, scope: Scope, name: Symbol | None, parameters: Value, body: Sequence[Value]
) -> Task[core.Lambda]:
    required, optional, rest = split_parameters(expander, parameters)
    inner = scope.child()
    variables = bind_all(expander, [*required, *optional, *rest], inner)
    return core.Lambda(
        name,
        variables[: len(required)],
        (yield expander.body(body, inner)),
        variables[len(required) : len(required) + len(optional)],
        variables[-1] if rest else None,
        make_list([parameters, *body]),
    )


@special_form("lambda", "parameters body more ...")
def lambda_(expander: Expander, scope: Scope, parameters: Value, *body: Value) -> Task[core.Lambda]:
    """Makes a procedure. Parameters after `#!optional` may be left out; one after a dot or
    `#!rest` collects the remaining arguments."""
    return make_lambda(expander, scope, None, parameters, body)


@special_form("named-lambda", "header body more ...")
def named_lambda(
    expander: Expander, scope: Scope, header: Value, *body: Value
) -> Task[core.Lambda]:
    """Like `lambda`, with a header `(name parameter ...)` that gives the procedure a name."""
    if type(header) is not Pair or not is_identifier(header.car):
        raise ill_formed(expander.form)
    return make_lambda(expander, scope, symbol_of(header.car), header.cdr, body)


def named(expression: Expression, name: Value) -> Expression:
    """Gives an anonymous `lambda` the name of the variable that it defines."""
    if isinstance(expression, core.Lambda) and expression.name is None:
        expression.name = symbol_of(name)
    return expression


@special_form("define", "target body ...", role="definition")
def define(expander: Expander, scope: Scope, target: Value, *body: Value) -> list[Definition]:
    """Binds a variable, as in `(define x 1)`, or a procedure, as in `(define (f x) (* x x))`."""
    while type(target) is Pair and type(target.car) is Pair and body:
        target, body = target.car, (expander.template("lambda", target.cdr, *body),)
    if type(target) is Pair and is_identifier(target.car) and body:
        name, parameters = symbol_of(target.car), target.cdr
        return [
            Definition(target.car, lambda at: make_lambda(expander, at, name, parameters, body))
        ]
    if not is_identifier(target) or len(body) > 1:
        raise ill_formed(expander.form)

    def value(at: Scope) -> Task[Expression]:
        return named((yield initial_value(expander, body, at)), target)

    return [Definition(target, value)]


def initial_value(
    expander: Expander, forms: Sequence[Value], scope: Scope
) -> Expression | Task[Expression]:
    """Expands a value that may be left out, which leaves its variable unassigned."""
    return expander.expand(forms[0], scope) if forms else core.Quote(UNASSIGNED)


@special_form("set!", "variable [value]")
def set_(expander: Expander, scope: Scope, target: Value, *value: Value) -> Task[Expression]:
    """Gives a variable a new value, and returns the old one."""
    meaning = scope.lookup(target) if is_identifier(target) else None
    if meaning is None or isinstance(meaning, Keyword):
        raise ill_formed(target, "Variable required in this context:")
    expression = yield initial_value(expander, value, scope)
    if isinstance(meaning, Variable):
        return core.LocalSet(meaning, expression)
    return core.GlobalSet(meaning, expression, expander.span)


@special_form("begin", "form ...", role="definition")
def begin(expander: Expander, scope: Scope, *forms: Value) -> Sequence[Value]:
    """Evaluates the forms in order, and returns the value of the last."""
    return forms


@special_form("define-syntax", "name transformer", role="definition")
def define_syntax(expander: Expander, scope: Scope, name: Value, spec: Value) -> list[Definition]:
    """Binds a macro."""
    return [Definition(name, expander.transformer(spec, scope))]
