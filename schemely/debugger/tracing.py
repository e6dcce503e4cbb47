"""`trace`: showing a procedure's calls and results.

A traced procedure must stay the same object, since the program may hold it anywhere. So its Python
function is given new code, which reports the call and passes it to a copy with the old code.
"""

import os
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from types import CellType, FunctionType
from typing import NamedTuple, NoReturn

from schemely.compiler import flow, scopes
from schemely.compiler.assemble import hand_over
from schemely.compiler.convention import Action, Request, checked_call
from schemely.compiler.redirection import redirect
from schemely.data.calls import Activation
from schemely.data.errors import Recovery, bad_range, not_a, wrong_argument_count, wrong_type
from schemely.data.procedures import ProcedureInfo, describe, info_of, is_compound, is_procedure
from schemely.data.source import Source
from schemely.data.types import DEFAULT, UNSPECIFIC, Symbol, Value, cons, make_list
from schemely.library.declare import primitive
from schemely.runtime.continuations import Dynamic
from schemely.runtime.environment import Link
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


class Advice(NamedTuple):
    """Shows each call at its "entry" or "exit". With `stop`, it also stops there: that is an
    action, given the machine, the call and the action to go on with."""

    moment: str
    stop: Callable[[Machine, list[Activation], Action, int], Value] | None = None


_ENTRY, _EXIT = Advice("entry"), Advice("exit")


class _Traced(ProcedureInfo):
    """Stands in for the description of a procedure while it is traced."""

    def __init__(self, machine: Machine, procedure: FunctionType) -> None:
        info = info_of(procedure)
        super().__init__(info.name, info.least, info.most, info.kind)
        self.source = info.source
        assert isinstance(info, flow.Procedure)
        self.original = info
        self.advice: set[Advice] = set()
        self._renewal = info.name and _Renewal(machine, procedure, info.name)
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
        driver = self._machine.driver
        restart = restart_for(driver, _RETURN)
        driver.push(partial(self._leave, arguments, driver.dynamic))
        driver.bind(driver.restarts, cons(restart, driver.cell(driver.restarts).value))
        call = partial(_call_with, self._plain, arguments)
        return self._advised("entry", lambda: "Entering ", arguments, call, depth)

    def _leave(
        self, arguments: tuple[Value, ...], outer: Dynamic, depth: int, result: Value
    ) -> Value:
        self._machine.driver.dynamic = outer

        def opening() -> str:
            return f"{self._shown(result, _RESULT_WIDTH)}\n      <== "

        return self._advised("exit", opening, arguments, lambda depth: result, depth)

    def _advised(
        self,
        moment: str,
        opening: Callable[[], str],
        arguments: tuple[Value, ...],
        carry_on: Action,
        depth: int,
    ) -> Value:
        due = [each for each in self.advice if each.moment == moment]
        if due:
            self._report(opening(), arguments)
        stop = next((each.stop for each in due if each.stop), None)
        if stop is None:
            return carry_on(depth)
        call = scopes.call_of(self.original, self._parameter_values(arguments))
        return stop(self._machine, call, carry_on, depth)

    def _report(self, opening: str, arguments: tuple[Value, ...]) -> None:
        values = self._parameter_values(arguments)
        lines = [self._shown(value, _ARGUMENT_WIDTH) for value in values[:_MOST_ARGUMENTS]]
        lines += ["..."] if len(values) > _MOST_ARGUMENTS else []
        listed = "\n    Args: " + "\n          ".join(lines) if lines else ""
        console = self._machine.console_out
        console.fresh_line()
        console.write(f"[{opening}{self._machine.printer.write(self._procedure)}{listed}]\n")

    def _parameter_values(self, arguments: tuple[Value, ...]) -> list[Value]:
        """One value a parameter: `#!default` for one left out, and a list for the rest."""
        named = len(self.original.parameters) - (self.most is None)
        values = [*arguments[:named], *[DEFAULT] * (named - len(arguments))]
        return [*values, make_list(arguments[named:])] if self.most is None else values

    def _shown(self, value: Value, width: int) -> str:
        text = self._machine.printer.write(value, breadth=width, depth=width)
        return text if len(text) <= width else text[:width] + "..."


def _call_with(procedure: FunctionType, arguments: tuple[Value, ...], depth: int) -> Value:
    return checked_call(depth, procedure, *arguments)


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


class _Renewal(Link):
    """Moves a procedure's advice to the one that takes its name when its file is loaded again."""

    def __init__(self, machine: Machine, procedure: FunctionType, name: Symbol) -> None:
        super().__init__(machine.environment, "", machine.environment, name)
        self._machine = machine
        self._procedure = procedure

    def refresh(self) -> None:
        successor, traces = self.home.peek(self.symbol), self._machine.state(_traces)
        if self._procedure not in traces or not is_compound(successor) or successor in traces:
            return
        old, new = _source_of(traces[self._procedure].original), _source_of(info_of(successor))
        if (
            old
            and new
            and old is not new
            and os.path.abspath(old.name) == os.path.abspath(new.name)
        ):
            traced = traces.pop(self._procedure)
            traced.restore()
            _start(self._machine, successor, traced.advice)


def _source_of(info: ProcedureInfo) -> Source | None:
    scope = info.next.scope if isinstance(info, flow.Procedure) else None
    return scope.entry.definition.source if scope and scope.entry.definition else None


def _traces(machine: Machine) -> dict[Value, _Traced]:
    return {}


def _check(procedure: Value, caller: str) -> None:
    if not is_procedure(procedure):
        raise not_a(procedure, "a procedure", "procedure-lambda")
    if not is_compound(procedure) or info_of(procedure).source is None:
        raise wrong_type(procedure, caller)


def _start(machine: Machine, procedure: Value, advice: Iterable[Advice]) -> None:
    traces = machine.state(_traces)
    if procedure not in traces:
        traces[procedure] = _Traced(machine, procedure)
        # Callers that hold the procedure's body in line must go back to calling it.
        machine.library.registry.altered(procedure)
    traces[procedure].advice.update(advice)


def advise(machine: Machine, procedures: Sequence[Value], *advice: Advice) -> NoReturn:
    for procedure in procedures:
        _check(procedure, "break" if advice[0].stop else "trace")

    def start(depth: int) -> Value:
        for procedure in procedures:
            _start(machine, procedure, advice)
        return UNSPECIFIC

    raise Request(start)


def withdraw(machine: Machine, procedures: Sequence[Value], caller: str, *advice: Advice) -> None:
    """Withdraws it from the `procedures`, or with none, from all."""
    traces = machine.state(_traces)
    for procedure in procedures:
        _check(procedure, caller)
        if procedure not in traces:
            raise bad_range(procedure, caller)
    for each in dict.fromkeys(procedures or traces):
        traces[each].advice.difference_update(advice)
        if not traces[each].advice:
            traces.pop(each).restore()


@primitive("trace", "trace-both")
def trace(machine: Machine, procedure: Value, *more: Value) -> None:
    """From now on, shows the arguments and the result of each call of the procedures, even after
    their file is loaded again."""
    advise(machine, [procedure, *more], _ENTRY, _EXIT)


@primitive("trace-entry")
def trace_entry(machine: Machine, procedure: Value, *more: Value) -> None:
    """From now on, shows the arguments of each call of the procedures."""
    advise(machine, [procedure, *more], _ENTRY)


@primitive("trace-exit")
def trace_exit(machine: Machine, procedure: Value, *more: Value) -> None:
    """From now on, shows the result of each call of the procedures."""
    advise(machine, [procedure, *more], _EXIT)


@primitive("untrace")
def untrace(machine: Machine, *procedures: Value) -> None:
    """Stops tracing the procedures, or with no argument, all of them."""
    withdraw(machine, procedures, "untrace", _ENTRY, _EXIT)


@primitive("untrace-entry")
def untrace_entry(machine: Machine, *procedures: Value) -> None:
    """Stops showing the calls of the procedures, or with no argument, of all of them."""
    withdraw(machine, procedures, "untrace", _ENTRY)


@primitive("untrace-exit")
def untrace_exit(machine: Machine, *procedures: Value) -> None:
    """Stops showing the results of the procedures, or with no argument, of all of them."""
    withdraw(machine, procedures, "untrace", _EXIT)
