"""The core language: all that is left once macros are expanded.

    expression = Quote(value)
               | LocalRef(variable)   | LocalSet(variable, value)
               | GlobalRef(name)      | GlobalSet(name, value)   | GlobalDefine(name, value)
               | If(test, yes, no)    | Or(first, second)
               | Sequence(steps)      | Call(operator, operands)
               | Lambda(name, required, optional, rest, body)
               | Let(variables, values, body)       values run right to left, outside the scope
               | Letrec(bindings, body)             `letrec*`: left to right, inside the scope

Every local variable is its own `Variable` object, so names no longer matter. A `Let` or `Letrec`
value, or that of a `LocalSet` or `GlobalDefine`, may be `Quote(UNASSIGNED)`.
"""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from schemely.data.source import Span
from schemely.data.types import Symbol, Value


class Variable:
    """A local variable. It `is_written` in the program's text, unless a macro made it up.
    The rest is filled in by the compiler's analysis."""

    def __init__(self, name: Symbol, is_written: bool = False) -> None:
        self.name = name
        self.is_written = is_written
        self.references = 0
        self.is_initialised = True
        self.is_boxed = False
        self.is_loop = False


class GlobalName(NamedTuple):
    """A top-level variable, and the environment in which its name is looked up."""

    environment: Any
    symbol: Symbol


class Expression:
    # Whether its value goes to the prelude's code, should it not be in tail position.
    returns_to_prelude = False


class Quote(Expression):
    def __init__(self, value: Value, span: Span | None = None) -> None:
        self.value = value
        self.span = span


class LocalRef(Expression):
    def __init__(self, variable: Variable, span: Span | None = None) -> None:
        self.variable = variable
        self.span = span


class LocalSet(Expression):
    def __init__(self, variable: Variable, value: Expression, span: Span | None = None) -> None:
        self.variable = variable
        self.value = value
        self.span = span


class GlobalRef(Expression):
    def __init__(self, name: GlobalName, span: Span | None = None) -> None:
        self.name = name
        self.span = span


class GlobalSet(Expression):
    def __init__(self, name: GlobalName, value: Expression, span: Span | None = None) -> None:
        self.name = name
        self.value = value
        self.span = span


class GlobalDefine(Expression):
    def __init__(self, name: GlobalName, value: Expression) -> None:
        self.name = name
        self.value = value


class If(Expression):
    def __init__(self, test: Expression, yes: Expression, no: Expression) -> None:
        self.test = test
        self.yes = yes
        self.no = no


class Or(Expression):
    def __init__(self, first: Expression, second: Expression) -> None:
        self.first = first
        self.second = second


class Sequence(Expression):
    def __init__(self, steps: list[Expression]) -> None:
        self.steps = steps


class Call(Expression):
    # Whether it is the prelude's code, which the compiler has put in place of a call.
    is_borrowed = False
    # Set on a call in the prelude whose result counts as the program's all the same.
    returns_to_program = False

    def __init__(
        self, operator: Expression, operands: list[Expression], span: Span | None = None
    ) -> None:
        self.operator = operator
        self.operands = operands
        self.span = span


class Lambda(Expression):
    """A procedure. `source` is its `(parameters body ...)`, kept for `pp` and for signatures."""

    span: Span | None = None
    # Whether it is the thunk that `delay` hands to a new promise, which no program can get at.
    is_delayed = False

    def __init__(
        self,
        name: Symbol | None,
        required: list[Variable],
        body: Expression,
        optional: list[Variable] | None = None,
        rest: Variable | None = None,
        source: Value = None,
    ) -> None:
        self.name = name
        self.required = required
        self.optional = optional or []
        self.rest = rest
        self.body = body
        self.source = source

    @property
    def parameters(self) -> list[Variable]:
        return [*self.required, *self.optional, *([self.rest] if self.rest else [])]

    def takes_exactly(self, count: int) -> bool:
        return len(self.required) == count and not self.optional and self.rest is None


class Let(Expression):
    def __init__(
        self, variables: list[Variable], values: list[Expression], body: Expression
    ) -> None:
        self.variables = variables
        self.values = values
        self.body = body


class Letrec(Expression):
    """Definitions and a body. A binding with no variable is an expression between definitions."""

    def __init__(
        self, bindings: list[tuple[Variable | None, Expression]], body: Expression
    ) -> None:
        self.bindings = bindings
        self.body = body


def sequence(steps: list[Expression]) -> Expression:
    return steps[0] if len(steps) == 1 else Sequence(steps)


_CHILDREN: dict[type, Callable[[Any], list[Expression]]] = {
    Call: lambda call: [call.operator, *call.operands],
    If: lambda choice: [choice.test, choice.yes, choice.no],
    Or: lambda choice: [choice.first, choice.second],
    Sequence: lambda sequence: sequence.steps,
    Let: lambda let: [*let.values, let.body],
    Letrec: lambda letrec: [*(value for _, value in letrec.bindings), letrec.body],
    **dict.fromkeys((LocalSet, GlobalSet, GlobalDefine), lambda each: [each.value]),
}


def children(expression: Expression) -> list[Expression]:
    """The expressions directly inside it."""
    if parts := _CHILDREN.get(type(expression)):
        return parts(expression)
    return [expression.body] if isinstance(expression, Lambda) else []


def within(root: Expression) -> Iterator[Expression]:
    """The expression and all that is inside it, outer ones first."""
    waiting = [root]
    while waiting:
        yield (expression := waiting.pop())
        waiting += reversed(children(expression))


def tails(root: Expression, with_tested: bool = False) -> Iterator[Expression]:
    """The parts in tail position. `with_tested` adds those whose value an `or` may pass on."""
    waiting = [root]
    while waiting:
        match expression := waiting.pop():
            case If():
                waiting += (expression.no, expression.yes)
            case Or() if with_tested:
                waiting += (expression.second, expression.first)
            case Or() | Sequence() | Let() | Letrec():
                waiting.append(children(expression)[-1])
            case _:
                yield expression


def tail_calls(root: Expression) -> Iterator[Call]:
    return (each for each in tails(root) if isinstance(each, Call))


def rewrite(root: Expression, replace: Callable[[Expression], Expression]) -> Expression:
    """The expression, changed in place so that each of its parts is what `replace` gives for it.
    A replacement may hold the part that it replaces."""
    for expression in list(within(root)):
        replace_children(expression, replace)
    return replace(root)


def replace_children(expression: Expression, replace: Callable[[Expression], Expression]) -> None:
    """Changes the expressions directly inside it."""
    match expression:
        case Call():
            expression.operator = replace(expression.operator)
            expression.operands = list(map(replace, expression.operands))
        case If():
            expression.test = replace(expression.test)
            expression.yes, expression.no = replace(expression.yes), replace(expression.no)
        case Or():
            expression.first, expression.second = (
                replace(expression.first),
                replace(expression.second),
            )
        case Sequence():
            expression.steps = list(map(replace, expression.steps))
        case Let():
            expression.values = list(map(replace, expression.values))
            expression.body = replace(expression.body)
        case Letrec():
            expression.bindings = [(each, replace(value)) for each, value in expression.bindings]
            expression.body = replace(expression.body)
        case Lambda():
            expression.body = replace(expression.body)
        case LocalSet() | GlobalSet() | GlobalDefine():
            expression.value = replace(expression.value)
