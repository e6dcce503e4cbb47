"""`if`, `cond`, `case` and the boolean forms."""

from collections.abc import Callable, Sequence
from functools import reduce

from schemely.data.types import FALSE, NIL, TRUE, UNSPECIFIC, Symbol, Value, list_items
from schemely.support.tasks import Task
from schemely.syntax import core
from schemely.syntax.core import Expression, Variable
from schemely.syntax.expander import Expander
from schemely.syntax.keywords import ill_formed, special_form
from schemely.syntax.scope import Scope, is_identifier, strip

# A clause, waiting to be told what happens when its test fails.
Clause = Callable[[Expression], Expression]

# Longer lists of `case` data are searched, not compared one by one.
_MOST_CASE_COMPARISONS = 6


@special_form("if", "test consequent [alternative]")
def if_(expander: Expander, scope: Scope, *forms: Value) -> Task[Expression]:
    """Evaluates the consequent unless the test is `#f`, and otherwise the alternative."""
    test, yes, *no = yield expander.expand_all(forms, scope)
    return core.If(test, yes, no[0] if no else core.Quote(UNSPECIFIC))


@special_form("when", "test form ...")
def when(expander: Expander, scope: Scope, test: Value, *body: Value) -> Task[Expression]:
    """Evaluates the forms unless the test is `#f`."""
    condition = yield expander.expand(test, scope)
    return core.If(condition, (yield expander.sequence(body, scope)), core.Quote(UNSPECIFIC))


@special_form("unless", "test form ...")
def unless(expander: Expander, scope: Scope, test: Value, *body: Value) -> Task[Expression]:
    """Evaluates the forms if the test is `#f`."""
    condition = yield expander.expand(test, scope)
    return core.If(condition, core.Quote(UNSPECIFIC), (yield expander.sequence(body, scope)))


@special_form("and", "test ...")
def and_(expander: Expander, scope: Scope, *forms: Value) -> Task[Expression]:
    """`#f` as soon as a test is, and otherwise the value of the last."""
    tests: list[Expression] = (yield expander.expand_all(forms, scope)) or [core.Quote(TRUE)]
    return reduce(lambda rest, test: core.If(test, rest, core.Quote(FALSE)), reversed(tests))


@special_form("or", "test ...")
def or_(expander: Expander, scope: Scope, *forms: Value) -> Task[Expression]:
    """The first value that is not `#f`, if there is one."""
    return _any_of((yield expander.expand_all(forms, scope)))


def _any_of(tests: list[Expression]) -> Expression:
    tests = tests or [core.Quote(FALSE)]
    return reduce(lambda rest, test: core.Or(test, rest), reversed(tests))


def _receiver(expander: Expander, scope: Scope, body: Sequence[Value]) -> Value | None:
    """The procedure of a clause that goes on with `=> procedure`."""
    if not body or not expander.is_keyword(body[0], scope, "=>"):
        return None
    if len(body) != 2:
        raise ill_formed(expander.form)
    return body[1]


def clause_result(expander: Expander, scope: Scope, clause: Value) -> Task[Clause]:
    """Expands a `cond` clause other than `else`."""
    body = list_items(clause.cdr) or []
    test = yield expander.expand(clause.car, scope)
    if not body:
        return lambda otherwise: core.Or(test, otherwise)
    receiver = _receiver(expander, scope, body)
    if receiver is None:
        result = yield expander.sequence(body, scope)
        return lambda otherwise: core.If(test, result, otherwise)
    held = Variable(Symbol("value"))
    call = core.Call((yield expander.expand(receiver, scope)), [core.LocalRef(held)], expander.span)
    return lambda otherwise: core.Let([held], [test], core.If(core.LocalRef(held), call, otherwise))


def _is_else(expander: Expander, scope: Scope, clause: Value, clauses: Sequence[Value]) -> bool:
    if not expander.is_keyword(clause.car, scope, "else"):
        return False
    if clause is not clauses[-1] or clause.cdr is NIL:
        raise ill_formed(expander.form)
    return True


@special_form("cond", "(test form ...) ...")
def cond(expander: Expander, scope: Scope, *clauses: Value) -> Task[Expression]:
    """Evaluates the forms of the first clause whose test is not `#f`, or else those of a last
    `else` clause. A clause `(test => procedure)` passes the test's value to the procedure."""
    return first_clause(expander, scope, clauses, core.Quote(UNSPECIFIC))


def first_clause(
    expander: Expander, scope: Scope, clauses: Sequence[Value], result: Expression
) -> Task[Expression]:
    """Expands `cond` clauses. `result` is what happens if none applies."""
    waiting: list[Clause] = []
    for clause in clauses:
        if _is_else(expander, scope, clause, clauses):
            result = yield expander.sequence(list_items(clause.cdr) or [], scope)
        else:
            waiting.append((yield clause_result(expander, scope, clause)))
    return reduce(lambda otherwise, finish: finish(otherwise), reversed(waiting), result)


@special_form("case", "key (data form more ...) ...")
def case(expander: Expander, scope: Scope, key: Value, *clauses: Value) -> Task[Expression]:
    """Evaluates the forms of the first clause whose list of data holds the key, by `eqv?`."""
    held = Variable(Symbol("key"))
    value = yield expander.expand(key, scope)
    branches = []
    result: Expression = core.Quote(UNSPECIFIC)
    for clause in clauses:
        body = list_items(clause.cdr) or []
        receiver = _receiver(expander, scope, body)
        action = yield expander.sequence(body if receiver is None else [receiver], scope)
        if receiver is not None:
            action = core.Call(action, [core.LocalRef(held)], expander.span)
        if _is_else(expander, scope, clause, clauses):
            result = action
        else:
            branches.append((_case_test(expander, held, strip(clause.car)), action))
    for test, action in reversed(branches):
        result = core.If(test, action, result)
    return core.Let([held], [value], result)


def _case_test(expander: Expander, key: Variable, data: Value) -> Expression:
    items = list_items(data)
    if items is None:
        raise ill_formed(expander.form)
    expander.budget.spend(len(items))
    if len(items) > _MOST_CASE_COMPARISONS:
        return expander.call("memv", core.LocalRef(key), core.Quote(data))
    return _any_of([expander.call("eqv?", core.LocalRef(key), core.Quote(item)) for item in items])


@special_form("and-let*", "(clause ...) body ...")
def and_let(expander: Expander, scope: Scope, clauses: Value, *body: Value) -> Task[Expression]:
    """Like `let*`, but gives `#f` as soon as a value is. A clause `(test)` binds nothing."""
    steps = []
    for clause in list_items(clauses) or []:
        parts = [clause] if is_identifier(clause) else list_items(clause)
        if not parts or len(parts) > 2 or not all(map(is_identifier, parts[:-1])):
            raise ill_formed(expander.form)
        value = yield expander.expand(parts[-1], scope)
        scope = scope.child()
        steps.append((scope.bind(parts[0]) if parts[1:] else Variable(Symbol("value")), value))
    result: Expression = core.LocalRef(steps[-1][0]) if steps else core.Quote(TRUE)
    if body:
        result = yield expander.body(body, scope.child())
    for held, value in reversed(steps):
        result = core.Let([held], [value], core.If(core.LocalRef(held), result, core.Quote(FALSE)))
    return result


def auxiliary(name: str, description: str) -> None:
    """Declares a keyword that means something only inside other forms."""

    def misplaced(expander: Expander, scope: Scope, *operands: Value) -> Expression:
        raise ill_formed(expander.form, "Special keyword can't be expanded:")

    misplaced.__doc__ = description
    special_form(name, "form ...")(misplaced)


auxiliary(
    "else", "Marks the clause of a `cond`, `case` or `guard` that applies when no other does."
)
auxiliary("=>", "In a clause of `cond` or `case`, passes the tested value to a procedure.")
