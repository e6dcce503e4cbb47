"""What is known about a procedure.

Every procedure is a Python function whose first parameter is called `depth`. Its description rides
in `__doc__`, the one attribute that costs a new closure no extra allocation.
"""

from types import FunctionType
from typing import TypeVar

from schemely.data.types import Opaque, Procedure, Symbol, Value

Function = TypeVar("Function", bound=Procedure)


class ProcedureInfo(Opaque):
    """A procedure's name and arity. `most` is None when any number of arguments will do."""

    # The `lambda` expression, for procedures written in Scheme.
    source: Value = None

    def __init__(
        self, name: Symbol | None, least: int, most: int | None, kind: str = "compiled-procedure"
    ) -> None:
        self.name = name
        self.least = least
        self.most = most
        self.kind = kind

    def accepts(self, count: int) -> bool:
        return self.least <= count and (self.most is None or count <= self.most)

    def type_name(self) -> str:
        return self.kind

    def details(self) -> list[Value]:
        return [] if self.name is None else [self.name]


def describe(function: Function, info: ProcedureInfo) -> Function:
    """Makes `function` a Scheme procedure."""
    function.__doc__ = info  # type: ignore[assignment]
    return function


def info_of(procedure: Procedure) -> ProcedureInfo:
    return procedure.__doc__  # type: ignore[return-value]


def is_procedure(value: Value) -> bool:
    return type(value) is FunctionType


def is_compound(value: Value) -> bool:
    """Whether the value is a procedure that the program wrote, and not a built-in one."""
    return type(value) is FunctionType and info_of(value).kind == "compound-procedure"
