"""Ports in general, and ports on strings."""

from typing import TypeVar

from schemely.data.errors import bad_object, bad_range, wrong_type
from schemely.data.ports import BinaryInputPort, BinaryOutputPort, InputPort, OutputPort, Port
from schemely.data.procedures import ProcedureInfo, describe
from schemely.data.types import DEFAULT, EOF, Procedure, Value
from schemely.library.declare import Index, constant, declare_predicate, primitive
from schemely.library.operands import Text, span
from schemely.library.parameters import parameter_procedure
from schemely.runtime.continuations import Parameter
from schemely.runtime.machine import Machine

Kind = TypeVar("Kind", bound=Port)


def _half(machine: Machine, port: Value, kind: type[Port]) -> Value:
    """The port of that kind. The console is one port to a program, and two here."""
    if port is machine.console_in or port is machine.console_out:
        return machine.console_out if kind is OutputPort else machine.console_in
    return port


def open_port(machine: Machine, port: Value, kind: type[Kind], caller: str) -> Kind:
    """The port that a procedure is to use: by default the current one."""
    if port is DEFAULT:
        port = machine.output if kind in (OutputPort, BinaryOutputPort) else machine.input
    if not isinstance(port, kind):
        port = _half(machine, port, kind)
        if not isinstance(port, kind):
            raise wrong_type(port, caller)
    if not port.is_open:
        raise bad_range(port, caller)
    return port


def _port_parameter(machine: Machine, parameter: Parameter, kind: type[Port]) -> Procedure:
    def convert(depth: int, port: Value) -> Value:
        port = _half(machine, port, kind)
        if not isinstance(port, kind):
            raise bad_object(port)
        return port

    parameter.converter = describe(convert, ProcedureInfo(None, 1, 1))
    return parameter_procedure(machine, parameter)


@constant("current-input-port")
def current_input_port(machine: Machine) -> Procedure:
    """The parameter that holds the port that input comes from by default."""
    return _port_parameter(machine, machine.current_input, InputPort)


@constant("current-output-port")
def current_output_port(machine: Machine) -> Procedure:
    """The parameter that holds the port that output goes to by default."""
    return _port_parameter(machine, machine.current_output, OutputPort)


@constant("current-error-port")
def current_error_port(machine: Machine) -> Procedure:
    """The parameter that holds the port for complaints. For the command, that is stderr."""
    parameter = Parameter(machine.error_out, name="current-error-port")
    return _port_parameter(machine, parameter, OutputPort)


@constant("console-i/o-port")
def console_port(machine: Machine) -> Port:
    """The port that reads from and writes to the console."""
    return machine.console_out


declare_predicate("port?", Port, "a port")


@primitive("input-port?")
def is_input_port(machine: Machine, value: Value) -> bool:
    """Whether the value is a port to read from."""
    return isinstance(_half(machine, value, InputPort), InputPort | BinaryInputPort)


@primitive("output-port?")
def is_output_port(machine: Machine, value: Value) -> bool:
    """Whether the value is a port to write to."""
    return isinstance(_half(machine, value, OutputPort), OutputPort | BinaryOutputPort)


declare_predicate("textual-port?", InputPort | OutputPort, "a port for characters")
declare_predicate("binary-port?", BinaryInputPort | BinaryOutputPort, "a port for bytes")


def _is_open(machine: Machine, port: Port, is_right_kind: bool, caller: str) -> bool:
    if not is_right_kind and not machine.dialect.follows_report:
        raise wrong_type(port, caller)
    return is_right_kind and port.is_open


@primitive("input-port-open?")
def is_input_port_open(machine: Machine, port: Port) -> bool:
    """Whether the port can still be read."""
    return _is_open(machine, port, is_input_port(machine, port), "input-port-open?")


@primitive("output-port-open?")
def is_output_port_open(machine: Machine, port: Port) -> bool:
    """Whether the port can still be written."""
    return _is_open(machine, port, is_output_port(machine, port), "output-port-open?")


@primitive("close-port")
def close_port(machine: Machine, port: Port) -> None:
    """Closes the port. Closing it again does nothing."""
    # MIT Scheme goes on using a string port after it is closed.
    if machine.dialect.follows_report or not port.label.endswith(" string"):
        port.close()


@primitive("close-input-port")
def close_input_port(machine: Machine, port: Port) -> None:
    """Closes an input port."""
    if not is_input_port(machine, port):
        raise wrong_type(port, "close-input-port")
    close_port(machine, port)


@primitive("close-output-port")
def close_output_port(machine: Machine, port: Port) -> None:
    """Closes an output port."""
    if not is_output_port(machine, port):
        raise wrong_type(port, "close-output-port")
    close_port(machine, port)


@primitive("open-input-string")
def open_input_string(text: Text, start: Index = 0, end: Index | None = None) -> InputPort:
    """A port that reads the characters of a string."""
    return InputPort(text[span(start, end, len(text), "open-input-string")])


@primitive("open-output-string")
def open_output_string() -> OutputPort:
    """A port that collects what is written to it, for `get-output-string`."""
    return OutputPort()


@primitive("get-output-string")
def get_output_string(port: OutputPort) -> str:
    """Everything written so far to a port from `open-output-string`."""
    text = port.written()
    if text is None:
        raise wrong_type(port, "get-output-string")
    return text


@primitive("eof-object")
def eof_object() -> Value:
    """The value that reading gives at the end of the input."""
    return EOF


@primitive("eof-object?")
def is_eof_object(value: Value) -> bool:
    """Whether the value marks the end of the input."""
    return value is EOF
