"""Textual ports."""

from collections.abc import Callable
from io import StringIO
from typing import TextIO

from schemely.data.source import Source
from schemely.data.types import Opaque, Value


class Port(Opaque):
    """Anything that `port?` accepts. `label` says what it is attached to, when it prints."""

    label = ""
    is_open = True

    def details(self) -> list[Value]:
        return [self.label]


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

    def read_line(self) -> str | None:
        """The rest of the line, without its end; None if no input is left."""
        if not self.fill():
            return None
        end = self.buffer.find("\n", self.index)
        end = len(self.buffer) if end < 0 else end
        line = self.buffer[self.index : end]
        self.index = min(end + 1, len(self.buffer))
        return line

    def skip_blanks(self) -> None:
        """Drops the white space that follows on this line, and the line's end, without waiting."""
        while self.index < len(self.buffer) and self.buffer[self.index].isspace():
            if self.read_char() == "\n":
                break

    def type_name(self) -> str:
        return "textual-input-port"


class OutputPort(Port):
    """Writes to a stream and keeps count of the column."""

    def __init__(self, stream: TextIO | None = None, label: str = "to string") -> None:
        self.stream = StringIO() if stream is None else stream
        self.label = label
        self.column = 0

    def write(self, text: str) -> None:
        self.stream.write(text)
        line_end = text.rfind("\n")
        self.column = self.column + len(text) if line_end < 0 else len(text) - line_end - 1

    def fresh_line(self) -> None:
        if self.column:
            self.write("\n")

    def flush(self) -> None:
        self.stream.flush()

    def written(self) -> str | None:
        """Everything written so far, if this is a string port."""
        return self.stream.getvalue() if isinstance(self.stream, StringIO) else None

    def type_name(self) -> str:
        return "textual-output-port"


class ConsoleInput(InputPort):
    """What the user types. The REPL and `(read)` share it."""

    def __init__(self, next_line: Callable[[], str] | None = None) -> None:
        super().__init__("", "console", next_line, "for console")

    def type_name(self) -> str:
        return "textual-i/o-port"


class ConsoleOutput(OutputPort):
    def __init__(self, stream: TextIO) -> None:
        super().__init__(stream, "for console")

    def type_name(self) -> str:
        return "textual-i/o-port"
