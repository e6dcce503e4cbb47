"""Writing text."""

from schemely.data.ports import OutputPort
from schemely.data.types import Char, Procedure, Value
from schemely.primitives.control import parameter_procedure
from schemely.primitives.declare import constant, primitive
from schemely.runtime.machine import Machine


@constant("current-output-port")
def current_output_port(machine: Machine) -> Procedure:
    """The parameter that holds the port that output goes to by default."""
    return parameter_procedure(machine, machine.current_output)


@primitive("display")
def display(machine: Machine, value: Value, port: OutputPort | None = None) -> None:
    """Prints a value for people to read: strings and characters appear without quotes."""
    (port or machine.output).write(machine.printer.display(value))


@primitive("write")
def write(machine: Machine, value: Value, port: OutputPort | None = None) -> None:
    """Prints a value so that `read` can read it back."""
    (port or machine.output).write(machine.printer.write(value))


@primitive("write-line")
def write_line(machine: Machine, value: Value, port: OutputPort | None = None) -> None:
    """Like `write`, and then ends the line."""
    (port or machine.output).write(machine.printer.write(value) + "\n")


@primitive("write-string")
def write_string(machine: Machine, text: str, port: OutputPort | None = None) -> None:
    """Prints the characters of a string."""
    (port or machine.output).write(text)


@primitive("write-char")
def write_char(machine: Machine, char: Char, port: OutputPort | None = None) -> None:
    """Prints a character."""
    (port or machine.output).write(char.character)


@primitive("newline")
def newline(machine: Machine, port: OutputPort | None = None) -> None:
    """Ends the line."""
    (port or machine.output).write("\n")


@primitive("fresh-line")
def fresh_line(machine: Machine, port: OutputPort | None = None) -> None:
    """Ends the line, unless it is empty."""
    (port or machine.output).fresh_line()
