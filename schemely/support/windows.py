"""What Windows leaves to each program: its console, and the work of a Unix shell."""

import ctypes
import glob
import os
import shlex
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import IO, Any

assert sys.platform == "win32"

import msvcrt  # noqa: E402 (mypy reads on from the assertion only when it checks for Windows)

_KERNEL = ctypes.WinDLL("kernel32")
_PROCESSES_ESCAPES = 0x0001 | 0x0004
_TAKES_CODE = ("-e", "--eval")


def _handle(stream: IO[Any]) -> ctypes.c_void_p | None:
    """Its handle, or None for a stream that only stands in for a terminal, as an IDE's does."""
    try:
        return ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno()))
    except (AttributeError, OSError):
        return None


def _mode(handle: ctypes.c_void_p) -> int | None:
    mode = ctypes.c_ulong()
    return mode.value if _KERNEL.GetConsoleMode(handle, ctypes.byref(mode)) else None


def is_mere_device(stream: IO[Any]) -> bool:
    """Whether it is a device such as NUL, of which `isatty` is true too."""
    handle = _handle(stream)
    return handle is not None and _mode(handle) is None


def enable_escapes(stream: IO[Any]) -> bool:
    """Has a console act on escape sequences, if it can."""
    handle = _handle(stream)
    if handle is None:
        return False
    return bool(_KERNEL.SetConsoleMode(handle, (_mode(handle) or 0) | _PROCESSES_ESCAPES))


@contextmanager
def deaf_to_ctrl_c() -> Iterator[None]:
    """A process that is started inside this ignores Ctrl-C."""
    _KERNEL.SetConsoleCtrlHandler(None, True)
    try:
        yield
    finally:
        _KERNEL.SetConsoleCtrlHandler(None, False)


def expanded(arguments: Sequence[str]) -> Iterator[str]:
    """Each argument, or else the files that it stands for with `*`, `?` or `~`."""
    for before, argument in zip(["", *arguments], arguments, strict=False):
        # PowerShell passes 'my folder\\' with a quotation mark for its backslash.
        name = os.path.expanduser(argument.removesuffix('"'))
        files = glob.glob(name.replace("[", "[[]")) if before not in _TAKES_CODE else []
        yield from sorted(files) or [argument]


def command_words(command: str) -> list[str]:
    """A command's words. A backslash or an apostrophe is part of a name, and only `"` quotes."""
    words = shlex.shlex(command, posix=True)
    words.whitespace_split, words.commenters, words.escape, words.quotes = True, "", "", '"'
    return list(words)
