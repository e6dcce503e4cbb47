"""The process's standard streams: UTF-8 out, any program text in, and pipes that close early."""

import codecs
import errno
import io
import os
import select
import stat
import sys
from contextlib import suppress
from typing import IO, Any, TextIO

from schemely.support.decoding import decode_text
from schemely.support.terminals import is_terminal
from schemely.syntax.files import LARGEST_FILE, decode_source, without_header

# Input that starts like this cannot be taken a line at a time: it is UTF-16, or not text at all.
_WHOLE_INPUT = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, b"%PDF-", b"{\\rtf", b"PK\x03\x04")
_CHUNK = 1 << 20
_SECONDS_ASLEEP = 0.2


class OutputLost(BaseException):
    """Output can no longer be written. No handler, Scheme's or Python's, is meant to see this."""


class _Outlet(io.FileIO):
    """Reports its first failure and then drops what it is given, so that closing is quiet."""

    has_failed = False

    def write(self, data: Any) -> int:
        if self.has_failed:
            return len(data)
        try:
            return super().write(data)
        except OSError as error:
            self.has_failed = True
            is_closed_pipe = sys.platform == "win32" and error.errno == errno.EINVAL
            raise OutputLost from BrokenPipeError() if is_closed_pipe else error


def prepare_output() -> None:
    """Makes stdout and stderr write UTF-8 in any locale. One that a host has replaced is kept."""
    if sys.stdout is sys.__stdout__:
        sys.stdout = _prepared(sys.stdout)
    if sys.stderr is sys.__stderr__:
        sys.stderr = _prepared(sys.stderr)


def _prepared(stream: Any) -> TextIO:
    if stream is None:
        return open(os.devnull, "w", encoding="utf-8")
    if not is_terminal(stream):
        outlet = io.BufferedWriter(_Outlet(stream.fileno(), "w", closefd=False))
        stream = io.TextIOWrapper(
            outlet, "utf-8", line_buffering=stream.line_buffering or stream.write_through
        )
    stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    prepared: TextIO = stream
    return prepared


def is_regular_file(stream: IO[Any] | None) -> bool:
    try:
        return stream is not None and stat.S_ISREG(os.fstat(stream.fileno()).st_mode)
    except OSError:
        return False


def argument_text(argument: str) -> str:
    """A command-line argument as text, even if the locale could not decode it."""
    return (
        argument
        if argument.isprintable()
        else decode_text(argument.encode("utf-8", "surrogateescape"))
    )


def _await_input(stream: Any) -> bytes:
    """The next bytes to arrive. A plain read sleeps through a Ctrl-C that comes just before it."""
    # Not every stream can be watched: a host's may have no descriptor, and on Windows none can.
    with suppress(OSError, ValueError):
        # A descriptor that is not open for reading fails here, and would never become ready.
        os.read(stream.fileno(), 0)
        while not select.select([stream], [], [], _SECONDS_ASLEEP)[0]:
            pass
    piece: bytes = stream.read1(_CHUNK)
    return piece


class StandardInput:
    """Gives stdin as clean text, and never waits for more than one line."""

    def __init__(self, may_be_file: bool = True) -> None:
        self._is_at_start = may_be_file
        self._unfinished = b""

    def read_all(self, start: bytes = b"") -> str:
        self._is_at_start = False
        rest = sys.stdin.buffer.read(LARGEST_FILE + 1) if sys.stdin else b""
        start, self._unfinished = start + self._unfinished, b""
        return decode_source(start + rest, "stdin")

    def _ready_lines(self, stream: Any) -> bytes:
        pieces = [self._unfinished]
        while (piece := _await_input(stream)) and b"\n" not in piece:
            pieces.append(piece)
        last, line_end, self._unfinished = piece.rpartition(b"\n")
        return b"".join([*pieces, last, line_end])

    def next_lines(self) -> str:
        """All the whole lines that have arrived, or "" at the end."""
        if not hasattr(sys.stdin, "buffer"):
            return sys.stdin.readline() if sys.stdin else ""
        try:
            lines = self._ready_lines(sys.stdin.buffer)
        except OSError:
            # As under `nohup`, or once a terminal has hung up.
            return ""
        if self._is_at_start and (lines.startswith(_WHOLE_INPUT) or b"\0" in lines):
            return self.read_all(lines)
        text = decode_text(lines)
        if self._is_at_start:
            self._is_at_start = False
            text = without_header(text)
        # A DOS file's last character is Ctrl-Z.
        body = text.rstrip("\n")
        return body.rstrip("\x1a") + text[len(body) :]
