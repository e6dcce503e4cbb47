"""`trace`: showing a procedure's calls and results.

A traced procedure must stay the same object, since the program may hold it anywhere. So its Python
function is given new code, which reports the call and passes it to a copy with the old code.
"""

from functools import partial
from types import CellType, FunctionType
from typing import NoReturn

from schemely.compiler import flow
from schemely.compiler.assemble import hand_over
from schemely.compiler.convention import Request
from schemely.compiler.redirection import redirect
from schemely.data.errors import Recovery, bad_range, not_a, wrong_argument_count, wrong_type
from schemely.data.procedures import ProcedureInfo, describe, info_of, is_compound, is_procedure
from schemely.data.types import DEFAULT, UNSPECIFIC, Value, cons, make_list
from schemely.library.declare import primitive
from schemely.runtime.continuations import Dynamic
from schemely.runtime.machine import Machine
from schemely.runtime.signals import restart_for

_MOST_ARGUMENTS = 10
_ARGUMENT_WIDTH = 68
_RESULT_WIDTH = 77
_RETURN = Recovery(
    "use-value",
    "Return a value from the advised procedure.",
    "Procedure value",
    lambda value: value,
)


class _Traced(ProcedureInfo):
    """Stands in for the description of a procedure while it is traced."""

    def __init__(self, machine: Machine, procedure: FunctionType) -> None:
        info = info_of(procedure)
        super().__init__(info.name, info.least, info.most, info.kind)
        self.source = info.source
        self.events: set[str] = set()
        self._machine = machine
        self._procedure = procedure
        self._plain = _copy(procedure)
        hand_over(procedure, self._plain)
        redirect(procedure, self._call)
        describe(procedure, self)

    def restore(self) -> None:
        hand_over(self._plain, self._procedure)

    def _call(self, depth: int, *arguments: Value) -> NoReturn:
        if not self.accepts(len(arguments)):
            raise wrong_argument_count(self._procedure, arguments)
        raise Request(partial(self._enter, arguments))

    def _enter(self, arguments: tuple[Value, ...], depth: int) -> Value:
        if "entry" in self.events:
            self._report("Entering ", arguments)
        driver = self._machine.driver
        restart = restart_for(driver, _RETURN)
        driver.push(partial(self._leave, arguments, driver.dynamic))
        driver.bind(driver.restarts, cons(restart, driver.cell(driver.restarts).value))
        return self._plain(depth, *arguments)

    def _leave(
        self, arguments: tuple[Value, ...], outer: Dynamic, depth: int, result: Value
    ) -> Value:
        self._machine.driver.dynamic = outer
        if "exit" in self.events:
            self._report(f"{self._shown(result, _RESULT_WIDTH)}\n      <== ", arguments)
        return result

    def _report(self, opening: str, arguments: tuple[Value, ...]) -> None:
        values = self._parameter_values(arguments)
        lines = [self._shown(value, _ARGUMENT_WIDTH) for value in values[:_MOST_ARGUMENTS]]
        lines += ["..."] * (len(values) > _MOST_ARGUMENTS)
        listed = "\n    Args: " + "\n          ".join(lines) if lines else ""
        console = self._machine.console_out
        console.fresh_line()
        console.write(f"[{opening}{self._machine.printer.write(self._procedure)}{listed}]\n")

    def _parameter_values(self, arguments: tuple[Value, ...]) -> list[Value]:
        """One value a parameter: `#!default` for one left out, and a list for the rest."""
        info = info_of(self._plain)
        assert isinstance(info, flow.Procedure)
        named = len(info.parameters) - (self.most is None)
        values = [*arguments[:named], *[DEFAULT] * (named - len(arguments))]
        return [*values, make_list(arguments[named:])] if self.most is None else values

    def _shown(self, value: Value, width: int) -> str:
        text = self._machine.printer.write(value, breadth=width, depth=width)
        return text if len(text) <= width else text[:width] + "..."


def _copy(procedure: FunctionType) -> FunctionType:
    cells = procedure.__closure__ or ()
    # A global procedure loops, in place of calling itself, if its variable still holds the function
    # in this cell. The copy gets a cell of its own, so that each such call is made and reported.
    is_global = any(value is procedure for value in procedure.__globals__.values())
    itself = CellType()
    closure = tuple(
        itself if is_global and cell.cell_contents is procedure else cell for cell in cells
    )
    itself.cell_contents = copy = FunctionType(
        procedure.__code__, procedure.__globals__, closure=closure
    )
    return copy


def _traces(machine: Machine) -> dict[Value, _Traced]:
    return {}


def _check(procedure: Value, caller: str) -> None:
    if not is_procedure(procedure):
        raise not_a(procedure, "a procedure", "procedure-lambda")
    if not is_compound(procedure) or info_of(procedure).source is None:
        raise wrong_type(procedure, caller)


def _trace(machine: Machine, procedure: Value, *events: str) -> NoReturn:
    _check(procedure, "trace")
    traces = machine.state(_traces)

    def start(depth: int) -> Value:
        if procedure not in traces:
            traces[procedure] = _Traced(machine, procedure)
            # Callers that hold the procedure's body in line must go back to calling it.
            machine.library.registry.altered(procedure)
        traces[procedure].events.update(events)
        return UNSPECIFIC

    raise Request(start)


def _untrace(machine: Machine, procedure: Value, *events: str) -> None:
    traces = machine.state(_traces)
    if procedure is not DEFAULT:
        _check(procedure, "untrace")
        if procedure not in traces:
            raise bad_range(procedure, "untrace")
    for each in list(traces) if procedure is DEFAULT else [procedure]:
        traces[each].events.difference_update(events)
        if not traces[each].events:
            traces.pop(each).restore()


@primitive("trace", "trace-both")
def trace(machine: Machine, procedure: Value) -> None:
    """From now on, shows the arguments and the result of each call of the procedure."""
    _trace(machine, procedure, "entry", "exit")


@primitive("trace-entry")
def trace_entry(machine: Machine, procedure: Value) -> None:
    """From now on, shows the arguments of each call of the procedure."""
    _trace(machine, procedure, "entry")


@primitive("trace-exit")
def trace_exit(machine: Machine, procedure: Value) -> None:
    """From now on, shows the result of each call of the procedure."""
    _trace(machine, procedure, "exit")


@primitive("untrace")
def untrace(machine: Machine, procedure: Value = DEFAULT) -> None:
    """Stops tracing the procedure, or with no argument, all of them."""
    _untrace(machine, procedure, "entry", "exit")


@primitive("untrace-entry")
def untrace_entry(machine: Machine, procedure: Value = DEFAULT) -> None:
    """Stops showing the calls of the procedure, or with no argument, of all of them."""
    _untrace(machine, procedure, "entry")


@primitive("untrace-exit")
def untrace_exit(machine: Machine, procedure: Value = DEFAULT) -> None:
    """Stops showing the results of the procedure, or with no argument, of all of them."""
    _untrace(machine, procedure, "exit")
