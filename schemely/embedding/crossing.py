"""What stand-ins, host procedures and errors need of the boundary that they cross."""

from collections.abc import Callable, Iterable
from typing import Any, Protocol, TypeVar

from schemely.data.types import Procedure, Value
from schemely.runtime.machine import Machine

Result = TypeVar("Result")


class Conversions(Protocol):
    def to_scheme(self, value: Any) -> Value: ...

    def to_python(self, value: Value) -> Any: ...

    def all_to_scheme(self, values: Iterable[Any]) -> list[Value]: ...

    def all_to_python(self, values: Iterable[Value]) -> list[Any]: ...

    def call(self, function: Callable[..., Any], arguments: Iterable[Value]) -> Value: ...


class Crossing(Protocol):
    machine: Machine
    # What is being pickled. Any call into the interpreter makes it out of date.
    snapshots: Any

    @property
    def converter(self) -> Conversions: ...

    def run(self, work: Callable[..., Result], *arguments: Any) -> Result: ...

    def call(self, procedure: Procedure, arguments: Iterable[Any], raw: bool = False) -> Any: ...

    def written(self, value: Any) -> str: ...
