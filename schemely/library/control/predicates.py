"""Sameness, booleans, and the named constants."""

from schemely.data.equality import is_eq, is_equal, is_eqv
from schemely.data.procedures import is_procedure
from schemely.data.types import DEFAULT, FALSE, NIL, TRUE, Symbol, Value
from schemely.library.declare import Flag, constant, declare_predicate, primitive
from schemely.runtime.machine import Machine


@primitive("eq?")
def eq(depth: int, left: Value, right: Value) -> Value:
    """Whether the two are one object. Right for symbols, booleans, integers and the empty list."""
    return TRUE if is_eq(left, right) else FALSE


@primitive("eqv?")
def eqv(depth: int, left: Value, right: Value) -> Value:
    """Like `eq?`, but also true of equal numbers of the same exactness."""
    return TRUE if is_eqv(left, right) else FALSE


@primitive("equal?")
def equal(depth: int, left: Value, right: Value) -> Value:
    """Like `eqv?`, but compares lists, vectors and strings by their contents."""
    return TRUE if is_equal(left, right) else FALSE


@primitive("not", "false?")
def not_(depth: int, value: Flag) -> Value:
    """Whether the value is `#f`."""
    return TRUE if value is FALSE else FALSE


@primitive("%as-empty")
def as_empty(depth: int, value: Value) -> Value:
    return NIL if value is FALSE else value


@primitive("%as-false")
def as_false(depth: int, value: Value) -> Value:
    return FALSE if value is NIL else value


@primitive("boolean?")
def is_boolean(value: Flag) -> bool:
    """Whether the value is `#t` or `#f`."""
    return value is TRUE or value is FALSE


declare_predicate("symbol?", Symbol, "a symbol")


@primitive("procedure?")
def is_procedure_(value: Value) -> bool:
    """Whether the value can be called."""
    return is_procedure(value)


@primitive("default-object?")
def is_default(value: Value) -> bool:
    """Whether an optional parameter was left out."""
    return value is DEFAULT


@constant("true")
def true(machine: Machine) -> bool:
    """Another name for `#t`."""
    return True


@constant("false")
def false(machine: Machine) -> bool:
    """Another name for `#f`."""
    return False


@constant("unspecific")
def unspecific(machine: Machine) -> None:
    """The value of expressions whose value does not matter."""
