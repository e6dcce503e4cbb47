"""Writing text."""

from schemely.compiler.convention import Request
from schemely.data.errors import bad_object
from schemely.data.ports import BinaryOutputPort, OutputPort
from schemely.data.types import DEFAULT, UNSPECIFIC, Char, Value, cons
from schemely.library.declare import Index, primitive, to_scheme
from schemely.library.operands import Text, span
from schemely.library.system.ports import open_port
from schemely.runtime.machine import Machine
from schemely.runtime.notices import notify


def _print(
    machine: Machine,
    value: Value,
    port: OutputPort,
    *,
    readable: bool = True,
    label_shared: bool = False,
    end: str = "",
) -> None:
    def emit(depth: int = 0) -> Value:
        port.write(machine.printer.write(value, readable=readable, label_shared=label_shared) + end)
        return UNSPECIFIC

    if machine.printer.custom:
        # The program's print methods will run.
        raise Request(emit)
    emit()


@primitive("display")
def display(machine: Machine, value: Value, port: Value = DEFAULT) -> None:
    """Prints a value for people to read: strings and characters appear without quotes."""
    _print(machine, value, open_port(machine, port, OutputPort, "display"), readable=False)


@primitive("write", "write-simple")
def write(machine: Machine, value: Value, port: Value = DEFAULT) -> None:
    """Prints a value so that `read` can read it back. Cycles get labels."""
    _print(machine, value, open_port(machine, port, OutputPort, "write"))


@primitive("write-shared")
def write_shared(machine: Machine, value: Value, port: Value = DEFAULT) -> None:
    """Like `write`, but labels every pair or vector that appears more than once."""
    _print(machine, value, open_port(machine, port, OutputPort, "write-shared"), label_shared=True)


@primitive("write-line")
def write_line(machine: Machine, value: Value, port: Value = DEFAULT) -> None:
    """Like `write`, and then ends the line."""
    _print(machine, value, open_port(machine, port, OutputPort, "write-line"), end="\n")


@primitive("write-to-string")
def write_to_string(machine: Machine, value: Value, limit: Index | None = None) -> Value:
    """What `write` would print. With a limit: a pair of whether the text had to be cut to that
    length, and the text."""

    def written(depth: int = 0) -> Value:
        text = machine.printer.write(value)
        if limit is None:
            return to_scheme(text)
        return cons(to_scheme(len(text) > limit), to_scheme(text[:limit]))

    if machine.printer.custom:
        raise Request(written)
    return written()


@primitive("write-string")
def write_string(
    machine: Machine, text: Text, port: Value = DEFAULT, start: Index = 0, end: Index | None = None
) -> None:
    """Prints the characters of a string, or those from `start` up to `end`."""
    sink = open_port(machine, port, OutputPort, "write-string")
    sink.write(text[span(start, end, len(text), "write-string")])


@primitive("write-char")
def write_char(machine: Machine, char: Value, port: Value = DEFAULT) -> None:
    """Prints a character."""
    if type(char) is not Char:
        raise bad_object(char)
    open_port(machine, port, OutputPort, "write-char").write(char.character)


@primitive("newline")
def newline(machine: Machine, port: Value = DEFAULT) -> None:
    """Ends the line."""
    open_port(machine, port, OutputPort, "write-char").write("\n")


@primitive("clear")
def clear(machine: Machine, port: Value = DEFAULT) -> None:
    """Writes a form feed to the console. Any other port ignores it."""
    if open_port(machine, port, OutputPort, "clear") is machine.console_out:
        machine.console_out.write("\f")


@primitive("fresh-line")
def fresh_line(machine: Machine, port: Value = DEFAULT) -> None:
    """Ends the line, unless it is empty."""
    open_port(machine, port, OutputPort, "fresh-line").fresh_line()


@primitive("flush-output-port", "flush-output")
def flush_output(machine: Machine, port: Value = DEFAULT) -> None:
    """Sends on whatever has been written to the port but is still waiting."""
    if not isinstance(port, BinaryOutputPort):
        open_port(machine, port, OutputPort, "flush-output-port").flush()


@primitive("%notify")
def notify_user(machine: Machine, text: str) -> None:
    notify(machine, text)
