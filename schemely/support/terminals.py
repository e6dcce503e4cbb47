"""What a stream can show, and the one way to colour it."""

import io
import os
import sys
from collections.abc import Callable
from typing import IO, Any, TextIO, TypeAlias, cast

if sys.platform == "win32":
    from schemely.support import windows

# Takes a style and a text, and gives the text to print.
Painter: TypeAlias = Callable[[str, str], str]

_STYLES = {"bold": "1", "dim": "2", "red": "31", "green": "32", "yellow": "33"}
_STYLES |= {"blue": "94", "cyan": "36", "message": "1;31", "hint": "1;36"}


def is_terminal(stream: IO[Any] | None) -> bool:
    try:
        if stream is None or not stream.isatty():
            return False
        return sys.platform != "win32" or not windows.is_mere_device(stream)
    except (AttributeError, ValueError):
        # A host's stream may be closed, or have nothing but `write` and `flush`.
        return False


def is_capable(stream: IO[Any] | None) -> bool:
    """Whether the stream is a terminal that can move its cursor."""
    if stream is None or not is_terminal(stream) or os.environ.get("TERM") in ("dumb", "unknown"):
        return False
    return sys.platform != "win32" or windows.enable_escapes(stream)


def wants_colour(stream: IO[Any] | None) -> bool:
    return is_capable(stream) and not os.environ.get("NO_COLOR")


def columns(stream: IO[Any]) -> int:
    """How wide text may be."""
    if not is_terminal(stream):
        return 100
    try:
        return max(20, os.get_terminal_size(stream.fileno()).columns or 80)
    except OSError:
        return 80


def plain(style: str, text: str) -> str:
    return text


def coloured(style: str, text: str) -> str:
    return f"\x1b[{_STYLES[style]}m{text}\x1b[0m"


def painter_for(stream: IO[Any] | None) -> Painter:
    return coloured if wants_colour(stream) else plain


class _Nowhere(io.TextIOBase):
    def write(self, text: str) -> int:
        return len(text)


def nowhere() -> TextIO:
    """A stream that discards all that is written to it."""
    return cast(TextIO, _Nowhere())
