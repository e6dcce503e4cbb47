"""`lambda`, `define` and `set!`."""

from collections.abc import Sequence

from schemely.data.languages import layer_of
from schemely.data.types import (
    FALSE,
    NIL,
    OPTIONAL,
    REST,
    UNASSIGNED,
    Pair,
    Symbol,
    Value,
    list_items,
    make_list,
    split_list,
)
from schemely.support.tasks import Task
from schemely.syntax import core
from schemely.syntax.budget import FORM_COST, MACRO_COST
from schemely.syntax.core import Expression, Variable
from schemely.syntax.expander import BodyDefinition, Expander
from schemely.syntax.keywords import SPECIAL_FORMS, ill_formed, special_form
from schemely.syntax.scope import Keyword, Scope, is_identifier, symbol_of


def bind_all(expander: Expander, names: Sequence[Value], scope: Scope) -> list[Variable]:
    """Binds distinct identifiers in a fresh scope."""
    if not all(map(is_identifier, names)) or len(set(names)) != len(names):
        raise ill_formed(expander.form)
    return [scope.bind(name) for name in names]


def split_parameters(expander: Expander, parameters: Value) -> list[list[Value]]:
    """The required names, the optional ones, and the rest parameter if there is one."""
    items, tail = split_list(parameters)
    expander.budget.spend(FORM_COST * len(items))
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
    if (group == 2 and len(groups[2]) != 1) or (OPTIONAL in items and not groups[1]):
        raise ill_formed(expander.form)
    return groups


def bind_parameters(
    expander: Expander, scope: Scope, parameters: Value
) -> tuple[list[Variable], list[Variable], Variable | None]:
    required, optional, rest = split_parameters(expander, parameters)
    variables = bind_all(expander, [*required, *optional, *rest], scope)
    last = variables.pop() if rest else None
    return variables[: len(required)], variables[len(required) :], last


def make_lambda(
    expander: Expander, scope: Scope, name: Symbol | None, parameters: Value, body: Sequence[Value]
) -> Task[core.Lambda]:
    inner = scope.child()
    required, optional, rest = bind_parameters(expander, inner, parameters)
    result = yield expander.body(body, inner)
    procedure = core.Lambda(name, required, result, optional, rest, make_list([parameters, *body]))
    procedure.span = expander.span
    return procedure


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
def define(expander: Expander, scope: Scope, target: Value, *body: Value) -> list[BodyDefinition]:
    """Binds a variable, as in `(define x 1)`, or a procedure, as in `(define (f x) (* x x))`."""
    while type(target) is Pair and type(target.car) is Pair and body:
        expander.budget.spend(MACRO_COST)
        target, body = target.car, (expander.template("lambda", target.cdr, *body),)
    if type(target) is Pair and is_identifier(target.car) and body:
        name, parameters = symbol_of(target.car), target.cdr
        return [
            BodyDefinition(target.car, lambda at: make_lambda(expander, at, name, parameters, body))
        ]
    if not is_identifier(target) or len(body) > 1:
        raise ill_formed(expander.form)

    def value(at: Scope) -> Task[Expression]:
        return named((yield initial_value(expander, body, at)), target)

    return [BodyDefinition(target, value)]


def initial_value(
    expander: Expander, forms: Sequence[Value], scope: Scope
) -> Expression | Task[Expression]:
    """Expands a value that may be left out, which leaves its variable unassigned."""
    return expander.expand(forms[0], scope) if forms else core.Quote(UNASSIGNED)


@special_form("set!", "variable [value]", defines=True)
def set_(expander: Expander, scope: Scope, target: Value, *value: Value) -> Task[Expression]:
    """Gives a variable a new value, and returns the old one."""
    return assignment(expander, scope, target, initial_value(expander, value, scope))


def assignment(
    expander: Expander, scope: Scope, target: Value, value: Expression | Task[Expression]
) -> Task[Expression]:
    """Assigns to a variable, or to an `access` form, and gives the old value."""
    if type(target) is Pair and expander.is_keyword(target.car, scope, "access"):
        name, environment = SPECIAL_FORMS["access"].operands(target)
        place = yield accessed(expander, scope, name, environment)
        return expander.call("environment-assign!", *place, (yield value))
    meaning = expander.meaning(target, scope) if is_identifier(target) else None
    is_of_language = isinstance(meaning, core.GlobalName) and layer_of(meaning.symbol.name)
    if meaning is None or isinstance(meaning, Keyword) or is_of_language:
        raise ill_formed(target, "Variable required in this context:")
    expression = yield value
    if isinstance(meaning, Variable):
        return core.LocalSet(meaning, expression, expander.span)
    return core.GlobalSet(meaning, expression, expander.span)


def accessed(
    expander: Expander, scope: Scope, name: Value, environment: Value
) -> Task[list[Expression]]:
    """The environment and the symbol that an `access` form names."""
    if environment is FALSE:
        environment = expander.builtin("system-global-environment")
    return [(yield expander.expand(environment, scope)), core.Quote(symbol_of(name))]


@special_form("access", "name environment")
def access(expander: Expander, scope: Scope, name: Value, environment: Value) -> Task[Expression]:
    """The value of a variable in an environment. It can also be the target of `set!`."""
    place = yield accessed(expander, scope, name, environment)
    return expander.call("environment-lookup", *place)


@special_form("the-environment", "")
def the_environment(expander: Expander, scope: Scope) -> Expression:
    """The top-level environment in which this form is evaluated."""
    return expander.environment(scope)


@special_form("begin", "form ...", role="splice")
def begin(expander: Expander, scope: Scope, *forms: Value) -> Sequence[Value]:
    """Evaluates the forms in order, and returns the value of the last."""
    return forms


@special_form("define-integrable", "target body more ...", role="rewrite", defines=True)
def define_integrable(expander: Expander, scope: Scope, *operands: Value) -> Value:
    """The same as `define`. In MIT Scheme it asks the compiler to inline the definition."""
    return expander.template("define", *operands)


@special_form("declare", "(name form ...) ...", role="splice")
def declare(expander: Expander, scope: Scope, *declarations: Value) -> list[Value]:
    """Advice for MIT Scheme's compiler, which has no effect here."""
    return []


@special_form("case-lambda", "(parameters body more ...) ...")
def case_lambda(expander: Expander, scope: Scope, *clauses: Value) -> Task[Expression]:
    """Makes a procedure that runs the first clause whose parameters fit its arguments."""
    procedures = []
    for clause in clauses:
        body = list_items(clause.cdr) or []
        procedure = yield make_lambda(expander, scope, None, clause.car, body)
        procedures.append(procedure)
    return expander.call("%case-lambda", *procedures)
