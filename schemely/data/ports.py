"""Ports: sources and sinks of characters or bytes."""

import re
from collections.abc import Callable
from io import BytesIO, StringIO
from typing import BinaryIO, NoReturn, TextIO

from schemely.data.errors import SchemeError, check_size
from schemely.data.source import Source
from schemely.data.types import Opaque, Value
from schemely.support.text import exception_text

_LINE_END = re.compile("\n")
_ANY_LINE_END = re.compile("\r\n?|\n")


class StreamFailed(SchemeError):
    """A stream from outside has raised the exception that is this error's cause."""


def _report(verb: str, failure: Exception) -> NoReturn:
    if isinstance(failure, (SchemeError, MemoryError, RecursionError)):
        raise failure
    reason = getattr(failure, "strerror", None) or exception_text(failure)
    raise StreamFailed(f"Unable to {verb} the console because: {reason.rstrip('.')}.") from failure


def lines_from(stream: TextIO) -> Callable[[], str]:
    """The `next_line` of a port that reads from a host's stream."""

    def next_line() -> str:
        try:
            line = stream.readline()
            if not isinstance(line, str):
                raise TypeError(f"stdin gave {type(line).__name__}, not text")
        except Exception as failure:
            _report("read from", failure)
        return line

    return next_line


class Port(Opaque):
    """Anything that `port?` accepts. `label` says what it is attached to, when it prints."""

    label = ""
    is_open = True

    def close(self) -> None:
        self.is_open = False

    def details(self) -> list[Value]:
        return [self.label] if self.label else []


class InputPort(Port):
    """Text to read: all there at the start, or arriving from `next_line` until that gives "".

    `buffer` is the piece in hand, `index` the next character in it, and `base` the buffer's offset
    in the source.
    """

    def __init__(
        self,
        text: str = "",
        name: str = "string",
        next_line: Callable[[], str] | None = None,
        label: str = "from string",
    ) -> None:
        self.source = Source(name, text)
        self.buffer = text
        self.index = 0
        self.base = 0
        self.next_line = next_line
        self.label = label
        # Set by `#!fold-case` and `#!no-fold-case`; None leaves it to the dialect.
        self.folds_case: bool | None = None

    @property
    def offset(self) -> int:
        return self.base + self.index

    def fill(self) -> bool:
        """Makes sure that a character is in hand, unless the input has ended."""
        if self.index < len(self.buffer):
            return True
        line = self.next_line() if self.next_line else ""
        if line:
            self.source.extend(line)
            self.base += len(self.buffer)
            self.buffer, self.index = line, 0
        return bool(line)

    def peek_char(self) -> str:
        """The next character, or "" at the end."""
        return self.buffer[self.index] if self.fill() else ""

    def read_char(self) -> str:
        character = self.peek_char()
        self.index += len(character)
        return character

    def read_line(self, any_ending: bool = False) -> str | None:
        """The rest of the line, without its end; None if no input is left. A line ends in LF, or
        with `any_ending` also in CR or CR LF."""
        if not self.fill():
            return None
        start = self.index
        ending = (_ANY_LINE_END if any_ending else _LINE_END).search(self.buffer, start)
        end, self.index = ending.span() if ending else (len(self.buffer),) * 2
        return self.buffer[start:end]

    def read_text(self, count: int) -> str:
        """The next `count` characters, or as many as are left."""
        pieces = []
        while count and self.fill():
            pieces.append(self.buffer[self.index : self.index + count])
            self.index += len(pieces[-1])
            count -= len(pieces[-1])
        return "".join(pieces)

    def skip_blanks(self) -> None:
        """Drops the white space that has already arrived, without waiting for more."""
        while self.index < len(self.buffer) and self.buffer[self.index].isspace():
            self.index += 1

    def type_name(self) -> str:
        return "textual-input-port"


class OutputPort(Port):
    """Writes to a stream and keeps count of the column, and of the characters in all."""

    def __init__(self, stream: TextIO | None = None, label: str = "to string") -> None:
        self.stream = StringIO() if stream is None else stream
        self.label = label
        self.column = 0
        self.length = 0
        self._is_in_memory = stream is None

    def write(self, text: str) -> None:
        self.length += len(text)
        if self._is_in_memory:
            check_size(self.length)
        try:
            self.stream.write(text)
        except Exception as failure:
            _report("write to", failure)
        line_end = text.rfind("\n")
        self.column = self.column + len(text) if line_end < 0 else len(text) - line_end - 1

    def fresh_line(self) -> None:
        if self.column:
            self.write("\n")

    def flush(self) -> None:
        try:
            self.stream.flush()
        except Exception as failure:
            _report("write to", failure)

    def written(self) -> str | None:
        """Everything written so far, if this is a string port."""
        stream = self.stream
        return stream.getvalue() if self._is_in_memory and isinstance(stream, StringIO) else None

    def type_name(self) -> str:
        return "textual-output-port"


class ConsoleInput(InputPort):
    """What the user types. The REPL and `(read)` share it."""

    def __init__(self, next_line: Callable[[], str] | None = None) -> None:
        super().__init__("", "console", next_line, "for console")

    def close(self) -> None:
        """The console stays open."""

    def type_name(self) -> str:
        return "textual-i/o-port"


class ConsoleOutput(OutputPort):
    # On a console that can show pictures: takes an SVG, and the text that it replaces.
    show: Callable[[str, str], None] | None = None
    # After `transcript-on`: takes a copy of all that is written.
    transcript: Callable[[str], None] | None = None

    def __init__(self, stream: TextIO) -> None:
        super().__init__(stream, "for console")

    def write(self, text: str) -> None:
        OutputPort.write(self, text)
        if self.transcript is not None:
            self.transcript(text)

    def close(self) -> None:
        """The console stays open."""

    def type_name(self) -> str:
        return "textual-i/o-port"


class ErrorOutput(ConsoleOutput):
    """Keeps what it writes in order with the console's output, for when both go to one place."""

    def __init__(self, stream: TextIO, console: ConsoleOutput) -> None:
        super().__init__(stream)
        self._console = console

    def write(self, text: str) -> None:
        self._console.flush()
        super().write(text)
        self.flush()

    def type_name(self) -> str:
        return "textual-output-port"


class BinaryInputPort(Port):
    def __init__(self, octets: bytes) -> None:
        self.octets = octets
        self.index = 0

    def read(self, count: int) -> bytes:
        """The next `count` bytes, or as many as are left."""
        piece = self.octets[self.index : self.index + count]
        self.index += len(piece)
        return piece

    def type_name(self) -> str:
        return "binary-input-port"


class BinaryOutputPort(Port):
    def __init__(self, stream: BinaryIO | None = None) -> None:
        self.stream = BytesIO() if stream is None else stream

    def write(self, octets: bytes) -> None:
        if isinstance(self.stream, BytesIO):
            check_size(self.stream.tell() + len(octets))
        self.stream.write(octets)

    def type_name(self) -> str:
        return "binary-output-port"
