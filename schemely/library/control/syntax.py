"""What macros written in Scheme call, and what some special forms need at run time."""

from functools import partial
from typing import Annotated, Any

from schemely.compiler.convention import spread
from schemely.data.errors import SchemeError, wrong_argument_count, wrong_type
from schemely.data.procedures import ProcedureInfo, describe, info_of
from schemely.data.types import UNSPECIFIC, Procedure, Symbol, Value, Values, Vector, make_list
from schemely.library.declare import AnyProcedure, ArgumentCheck, primitive
from schemely.runtime.environment import Environment
from schemely.runtime.machine import Machine
from schemely.syntax.scope import (
    Capture,
    Scope,
    close,
    is_identifier,
    same_meaning,
    strip,
    symbol_of,
)

Name = Annotated[Any, ArgumentCheck(is_identifier)]
SyntacticEnvironment = Annotated[
    Scope,
    ArgumentCheck(
        lambda value: isinstance(value, Scope | Environment),
        lambda value: value if isinstance(value, Scope) else Scope(value),
    ),
]


@primitive("close-syntax", blame="make-syntactic-closure")
def close_syntax(form: Value, environment: SyntacticEnvironment) -> Value:
    """A form that means what this one does in the environment, wherever it is put."""
    return close(form, environment)


@primitive("make-syntactic-closure")
def make_syntactic_closure(
    environment: SyntacticEnvironment, free_names: list[Value], form: Value
) -> Value:
    """Like `close-syntax`, but the free names take their meaning from where the result is put."""
    if not all(map(is_identifier, free_names)):
        raise wrong_type(make_list(free_names), "make-syntactic-closure")
    return close(form, environment, tuple(free_names))


@primitive("capture-syntactic-environment")
def capture_syntactic_environment(machine: Machine, receiver: AnyProcedure) -> Capture:
    """A form that, when it is expanded, stands for what `(receiver environment)` returns."""
    return Capture(partial(machine.call, receiver))


@primitive("identifier?")
def identifier_p(value: Value) -> bool:
    """Whether the value is a symbol, or one that a macro has closed or renamed."""
    return is_identifier(value)


@primitive("identifier=?")
def identifiers_equal(
    environment1: SyntacticEnvironment, name1: Name, environment2: SyntacticEnvironment, name2: Name
) -> bool:
    """Whether two identifiers, each in its own environment, mean the same."""
    return same_meaning(environment1.lookup(name1), environment2.lookup(name2))


@primitive("identifier->symbol")
def identifier_to_symbol(name: Name) -> Symbol:
    """The symbol that an identifier is spelt as."""
    return symbol_of(name)


@primitive("strip-syntactic-closures")
def strip_syntactic_closures(form: Value) -> Value:
    """The form with every closure in it replaced by what it holds."""
    return strip(form)


@primitive("make-synthetic-identifier")
def make_synthetic_identifier(name: Name) -> Symbol:
    """A new identifier, spelt like this one, that differs from every other."""
    return Symbol.uninterned(symbol_of(name).name)


@primitive("%values->vector")
def values_to_vector(depth: int, result: Value, count: Value) -> Vector:
    values = result.values if type(result) is Values else (result,)
    if len(values) == count:
        return Vector([*values])
    # The error names the procedure that would have received the values, had one been made.
    info = ProcedureInfo(None, count, count, "compound-procedure")
    raise wrong_argument_count(describe(lambda depth, *_: UNSPECIFIC, info), values)


@primitive("%case-lambda")
def case_lambda(*clauses: Value) -> Procedure:
    arities = [info_of(clause) for clause in clauses]
    limits = [arity.most for arity in arities if arity.most is not None]
    info = ProcedureInfo(
        None,
        min((arity.least for arity in arities), default=0),
        max(limits) if limits and len(limits) == len(arities) else None,
        "arity-dispatched-procedure",
    )
    chosen: dict[int, Procedure] = {}

    def choose(arguments: tuple[Value, ...]) -> Procedure:
        for clause, arity in zip(clauses, arities, strict=True):
            if arity.accepts(len(arguments)):
                return chosen.setdefault(len(arguments), clause)
        if not info.accepts(len(arguments)):
            raise wrong_argument_count(dispatch, arguments)
        raise SchemeError("No matching case-lambda clause:", make_list(arguments))

    def dispatch(depth: int, *arguments: Value) -> Value:
        return (chosen.get(len(arguments)) or choose(arguments))(spread(depth), *arguments)

    return describe(dispatch, info)
