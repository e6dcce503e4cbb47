"""Reading and writing bytes."""

from io import BytesIO
from typing import Annotated

from schemely.data.errors import wrong_type
from schemely.data.ports import BinaryInputPort, BinaryOutputPort
from schemely.data.types import DEFAULT, EOF, Bytevector, Value
from schemely.library.declare import ArgumentCheck, Index, primitive
from schemely.library.operands import span
from schemely.library.system.ports import open_port
from schemely.runtime.machine import Machine

_Byte = Annotated[int, ArgumentCheck(lambda value: type(value) is int and 0 <= value < 256)]


@primitive("open-input-bytevector")
def open_input_bytevector(
    bytevector: Bytevector, start: Index = 0, end: Index | None = None
) -> BinaryInputPort:
    """A port that reads the bytes of a bytevector."""
    octets = bytevector.octets
    return BinaryInputPort(bytes(octets[span(start, end, len(octets), "open-input-bytevector")]))


@primitive("open-output-bytevector")
def open_output_bytevector() -> BinaryOutputPort:
    """A port that collects the bytes written to it, for `get-output-bytevector`."""
    return BinaryOutputPort()


@primitive("get-output-bytevector")
def get_output_bytevector(port: BinaryOutputPort) -> Bytevector:
    """Everything written so far to a port from `open-output-bytevector`."""
    if not isinstance(port.stream, BytesIO):
        raise wrong_type(port, "get-output-bytevector")
    return Bytevector(bytearray(port.stream.getvalue()))


@primitive("read-u8")
def read_u8(machine: Machine, port: Value = DEFAULT) -> Value:
    """Reads one byte."""
    octets = open_port(machine, port, BinaryInputPort, "read-u8").read(1)
    return octets[0] if octets else EOF


@primitive("peek-u8")
def peek_u8(machine: Machine, port: Value = DEFAULT) -> Value:
    """The next byte, which stays to be read."""
    source = open_port(machine, port, BinaryInputPort, "peek-u8")
    return source.octets[source.index] if source.index < len(source.octets) else EOF


@primitive("u8-ready?")
def is_u8_ready(machine: Machine, port: Value = DEFAULT) -> bool:
    """Whether `read-u8` is sure to return without waiting, as it is on any open binary port."""
    return open_port(machine, port, BinaryInputPort, "u8-ready?").is_open


@primitive("read-bytevector")
def read_bytevector(machine: Machine, count: Index, port: Value = DEFAULT) -> Value:
    """Reads that many bytes, or as many as are left."""
    octets = open_port(machine, port, BinaryInputPort, "read-bytevector").read(count)
    return Bytevector(bytearray(octets)) if octets or not count else EOF


@primitive("read-bytevector!")
def read_into_bytevector(
    machine: Machine,
    bytevector: Bytevector,
    port: Value = DEFAULT,
    start: Index = 0,
    end: Index | None = None,
) -> Value:
    """Reads bytes into the bytevector, from `start` up to `end`, and says how many it got."""
    source = open_port(machine, port, BinaryInputPort, "read-bytevector!")
    count = span(start, end, len(bytevector.octets), "read-bytevector!").stop - start
    octets = source.read(count)
    bytevector.octets[start : start + len(octets)] = octets
    return len(octets) if octets or not count else EOF


@primitive("write-u8")
def write_u8(machine: Machine, byte: _Byte, port: Value = DEFAULT) -> int:
    """Writes one byte."""
    open_port(machine, port, BinaryOutputPort, "write-u8").write(bytes([byte]))
    return 1


@primitive("write-bytevector")
def write_bytevector(
    machine: Machine,
    bytevector: Bytevector,
    port: Value = DEFAULT,
    start: Index = 0,
    end: Index | None = None,
) -> int:
    """Writes the bytes from `start` up to `end`, and says how many those were."""
    sink = open_port(machine, port, BinaryOutputPort, "write-bytevector")
    octets = bytevector.octets[span(start, end, len(bytevector.octets), "write-bytevector")]
    sink.write(bytes(octets))
    return len(octets)
