"""`pp`, print methods, and the settings that change how values print."""

from typing import NoReturn

from schemely.compiler.convention import Request, checked_call
from schemely.data.errors import SchemeError
from schemely.data.ports import OutputPort
from schemely.data.procedures import info_of, is_compound
from schemely.data.records import Record
from schemely.data.types import DEFAULT, FALSE, UNSPECIFIC, Procedure, Symbol, Value, make_list
from schemely.library.declare import AnyProcedure, constant, primitive
from schemely.library.parameters import parameter_procedure
from schemely.library.system.ports import open_port
from schemely.runtime.continuations import Parameter
from schemely.runtime.machine import Machine


def _print_prettily(machine: Machine, values: list[Value], port: OutputPort, end: str) -> NoReturn:
    from schemely.data.pretty import pretty

    def emit(depth: int) -> Value:
        for value in values:
            port.write(pretty(machine.printer, value) + end)
        return UNSPECIFIC

    # The program's print methods may run.
    raise Request(emit)


@primitive("pp")
def pp(machine: Machine, value: Value, port: Value = DEFAULT, as_code: Value = DEFAULT) -> NoReturn:
    """Prints a value over several lines, indented. Shows the code of a procedure that you wrote,
    and the fields of a record."""
    from schemely.syntax.unsyntax import procedure_text

    shown = [value]
    if is_compound(value) and info_of(value).source is not None:
        shown = [procedure_text(info_of(value))]
    elif isinstance(value, Record):
        shown += map(make_list, zip(value.record_type.fields, value.field_values(), strict=True))
    _print_prettily(machine, shown, open_port(machine, port, OutputPort, "pp"), "\n")


@primitive("pretty-print")
def pretty_print(
    machine: Machine, value: Value, port: Value = DEFAULT, as_code: Value = DEFAULT
) -> NoReturn:
    """Prints a list or vector over several lines, indented, and does not end the last line."""
    _print_prettily(machine, [value], open_port(machine, port, OutputPort, "pretty-print"), "")


class _PrintMethods:
    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self.by_predicate: dict[Procedure, Procedure] = {}
        machine.printer.custom = self._text

    def _call(self, procedure: Procedure, *arguments: Value) -> Value:
        # `Machine.call` would write an error's report, which may show the very same object.
        return self._machine.driver.execute(
            lambda depth: checked_call(depth, procedure, *arguments)
        )

    def _text(self, value: Value) -> str | None:
        machine = self._machine
        try:
            with machine.limits.applied():
                for predicate, method in reversed(list(self.by_predicate.items())):
                    if not machine.is_false(self._call(predicate, value)):
                        port = OutputPort()
                        self._call(method, value, port)
                        return port.written()
        except SchemeError:
            # When a result or a report is being printed, no program is left to take the error.
            if machine.driver.is_running:
                raise
        return None


@primitive("define-print-method")
def define_print_method(machine: Machine, predicate: AnyProcedure, method: AnyProcedure) -> Value:
    """From now on, records and other objects that satisfy the predicate are printed by calling
    `(method object port)`."""
    methods = machine.state(_PrintMethods).by_predicate
    previous = methods.pop(predicate, FALSE)
    methods[predicate] = method
    return previous


class _ListLimits:
    """Each limit has a variable and a parameter. The variable wins, if it holds a number."""

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self.parameters = {"breadth": Parameter(FALSE), "depth": Parameter(FALSE)}
        machine.printer.list_limits = lambda: (self._limit("breadth"), self._limit("depth"))

    def _limit(self, name: str) -> int | None:
        variable = self._machine.system.peek(Symbol(f"*unparser-list-{name}-limit*"))
        parameter = self._machine.driver.cell(self.parameters[name]).value
        limits = [each for each in (variable, parameter) if type(each) is int and each >= 0]
        return limits[0] if limits else None


@constant("*unparser-list-breadth-limit*")
def breadth_limit(machine: Machine) -> Value:
    """Set this to a number, and only that many elements of a list or vector print."""
    machine.state(_ListLimits)
    return DEFAULT


@constant("*unparser-list-depth-limit*")
def depth_limit(machine: Machine) -> Value:
    """Set this to a number, and lists or vectors nested deeper than that print as `...`."""
    machine.state(_ListLimits)
    return DEFAULT


@constant("param:printer-list-breadth-limit")
def breadth_parameter(machine: Machine) -> Procedure:
    """The parameter that says how many elements of a list or vector print; #f for all."""
    return parameter_procedure(machine, machine.state(_ListLimits).parameters["breadth"])


@constant("param:printer-list-depth-limit")
def depth_parameter(machine: Machine) -> Procedure:
    """The parameter that says how deep into nested lists and vectors to print; #f for no limit."""
    return parameter_procedure(machine, machine.state(_ListLimits).parameters["depth"])


@constant("repl:write-result-hash-numbers?")
def write_result_hash_numbers(machine: Machine) -> bool:
    """Whether the REPL numbers its results, as in `;Value 12: (a b)`."""
    return machine.dialect.numbers_results
