"""The `;Value` lines."""

from collections.abc import Callable

from schemely.data.numbers import NUMBER_TYPES
from schemely.data.types import UNSPECIFIC, Char, Constant, Symbol, Value, Values
from schemely.runtime.environment import Environment
from schemely.runtime.machine import Machine

_UNNUMBERED = NUMBER_TYPES | {Symbol, Char, Constant}
_SWITCH = Symbol("repl:write-result-hash-numbers?")


def result_lines(
    machine: Machine, result: Value, lay_out: Callable[[str, Value], str] | None = None
) -> list[str]:
    """What the REPL prints for a result. `lay_out` gives a value's text with its heading."""
    if result is UNSPECIFIC:
        return [";Unspecified return value"]
    values = result.values if type(result) is Values else [result]
    line = lay_out or (lambda heading, value: heading + machine.printer.write(value))
    return [line(_heading(machine, value), value) for value in values] or [";No values"]


def _heading(machine: Machine, value: Value) -> str:
    if type(value) not in _UNNUMBERED and _numbers_results(machine):
        return f";Value {machine.printer.hashes.number(value)}: "
    return ";Value: "


def _numbers_results(machine: Machine) -> bool:
    # Seeking the variable among the built-ins would import them all, so only a set one is read.
    environment: Environment | None = machine.environment
    while environment is not None:
        if _SWITCH in environment.bindings:
            return not machine.is_false(environment.peek(_SWITCH))
        environment = environment.parent
    return machine.dialect.numbers_results
