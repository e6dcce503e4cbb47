"""The forms that Scheme has too, as Racket has them, and those that are refused."""

from collections.abc import Sequence
from typing import NoReturn

from schemely.data.languages import LEFT_OUT, is_marker
from schemely.data.types import (
    NIL,
    OPTIONAL,
    UNSPECIFIC,
    Pair,
    Symbol,
    Value,
    cons,
    make_list,
    split_list,
)
from schemely.racket.forms.writing import (
    block,
    items,
    let,
    racket,
    racket_form,
    temporary,
)
from schemely.support.tasks import Task
from schemely.syntax.core import Expression, Lambda
from schemely.syntax.expander import Expander
from schemely.syntax.forms.procedures import make_lambda
from schemely.syntax.keywords import ill_formed, rows, unsupported
from schemely.syntax.scope import Scope, is_identifier


def _plain_procedure(
    expander: Expander, parameters: Value, body: Sequence[Value], name: Value
) -> list[Value]:
    """The parameters and body of a built-in `lambda` that takes optional and keyword arguments."""
    form = expander.template
    waiting, rest = split_list(parameters)
    if not any(type(each) is Pair or is_marker(each) for each in waiting):
        return [parameters, *body]
    # Each parameter's marker if it has one, its name, and a list of its default if it has one.
    specs: list[tuple[Value, Value, list[Value]]] = []
    while waiting:
        marker = waiting.pop(0) if is_marker(waiting[0]) and waiting[1:] else None
        spec = waiting.pop(0)
        variable, *default = [spec] if is_identifier(spec) else items(expander, spec, 2, 2)
        specs.append((marker, variable, default))
    positional = [(variable, default) for marker, variable, default in specs if marker is None]
    required = [variable for variable, default in positional if not default]
    if any(default for _, default in positional[: len(required)]):
        raise ill_formed(expander.form)
    optional = [variable for variable, _ in positional[len(required) :]]
    defaults = [
        (variable, form("if", form("default-object?", variable), default[0], variable))
        for _, variable, default in specs
        if default
    ]
    inner = let(expander, defaults, *body, kind="let*")
    header = [*required, *([OPTIONAL] if optional else []), *optional]
    keyed = [spec for spec in specs if spec[0] is not None]
    if not keyed:
        return [make_list(header, rest), inner]
    wanted = make_list(cons(marker, int(not default)) for marker, _, default in keyed)
    arguments = temporary("arguments")
    parted = form("%part-arguments", arguments, form("quote", wanted), form("quote", name))
    values = [(spec[1], form("list-ref", arguments, at)) for at, spec in enumerate(keyed, 1)]
    procedure = form("named-lambda", make_list([name, *header], rest), inner)
    call = let(expander, values, form("apply", procedure, form("car", arguments)))
    return [arguments, let(expander, [(arguments, parted)], call)]


@racket_form("lambda", "parameters body more ...", role="expression")
@racket_form("λ", "parameters body more ...", role="expression")
def lambda_(expander: Expander, scope: Scope, parameters: Value, *body: Value) -> Task[Lambda]:
    """Makes a procedure. A parameter may be `[name default]`, and may follow a `#:keyword`."""
    header, *forms = _plain_procedure(expander, parameters, body, Symbol("procedure"))
    return make_lambda(expander, scope, None, header, forms)


@racket_form("define", "target body more ...", defines=True)
def define(expander: Expander, scope: Scope, target: Value, *body: Value) -> Value:
    """Binds a variable, or a procedure with parameters as in `lambda`."""
    if type(target) is not Pair:
        return expander.template("define", target, *body)
    if type(target.car) is Pair:
        return racket(expander, "define", target.car, racket(expander, "λ", target.cdr, *body))
    header, *forms = _plain_procedure(expander, target.cdr, body, target.car)
    return expander.template("define", cons(target.car, header), *forms)


@racket_form("set!", "name value", role="expression", defines=True)
def set_(expander: Expander, scope: Scope, name: Value, value: Value) -> Task[Expression]:
    """Gives a variable a new value, and returns nothing."""
    return expander.sequence([expander.template("set!", name, value), UNSPECIFIC], scope)


@racket_form("when", "test body more ...")
def when(expander: Expander, scope: Scope, test: Value, *body: Value) -> Value:
    """Evaluates the body unless the test is `#f`."""
    return expander.template("when", test, block(expander, *body))


@racket_form("unless", "test body more ...")
def unless(expander: Expander, scope: Scope, test: Value, *body: Value) -> Value:
    """Evaluates the body if the test is `#f`."""
    return expander.template("unless", test, block(expander, *body))


@racket_form("cond", "(test body ...) ...")
def cond(expander: Expander, scope: Scope, *clauses: Value) -> Value:
    """Scheme's `cond`, with definitions allowed in a clause."""

    def rewritten(test: Value, *body: Value) -> Value:
        is_plain = not body or expander.is_keyword(body[0], scope, "=>")
        return make_list([test, *body] if is_plain else [test, block(expander, *body)])

    return expander.template("cond", *(rewritten(*row) for row in rows(make_list(clauses))))


@racket_form("case", "key (data body more ...) ...")
def case(expander: Expander, scope: Scope, key: Value, *clauses: Value) -> Value:
    """Evaluates the body of the first clause whose data hold the key, by `equal?`."""
    form, held = expander.template, temporary("key")

    def test(data: Value) -> Value:
        if expander.is_keyword(data, scope, "else"):
            return data
        return form("or", *(form("equal?", held, form("quote", x)) for x in items(expander, data)))

    branches = (cons(test(clause.car), clause.cdr) for clause in clauses)
    return let(expander, [(held, key)], racket(expander, "cond", *branches))


@racket_form("let-values", "(((name ...) producer) ...) body more ...")
def let_values(expander: Expander, scope: Scope, bindings: Value, *body: Value) -> Value:
    """Like `let`, but binds a list of names to the values that each producer returns."""
    held = [(names, temporary("values"), producer) for names, producer in rows(bindings)]
    inner = let(expander, [each[:2] for each in held], *body, kind="let-values")
    return let(expander, [each[1:] for each in held], inner)


@racket_form("local", "(definition ...) body more ...")
def local(expander: Expander, scope: Scope, definitions: Value, *body: Value) -> Value:
    """Makes definitions for a body."""
    return block(expander, *items(expander, definitions), block(expander, *body))


@racket_form("define-syntax-rule", "pattern template", defines=True)
def define_syntax_rule(expander: Expander, scope: Scope, pattern: Value, template: Value) -> Value:
    """Binds a macro that has one rule."""
    if type(pattern) is not Pair:
        raise ill_formed(expander.form)
    rule = expander.template("syntax-rules", NIL, make_list([pattern, template]))
    return expander.template("define-syntax", pattern.car, rule)


def _leave_out(topic: str, name: str) -> None:
    @racket_form(name, "form ...")
    def refuse(expander: Expander, scope: Scope, *operands: Value) -> NoReturn:
        raise unsupported(name, topic)


for _name, _topic in LEFT_OUT.items():
    _leave_out(_topic, _name)
