"""Colour for the games' text, where it is welcome."""

import os
from collections.abc import Callable
from typing import TextIO, TypeAlias

# Takes a style and a text, and gives the text to print.
Painter: TypeAlias = Callable[[str, str], str]

_CODES = {"bold": 1, "dim": 2, "red": 31, "green": 32, "yellow": 33, "blue": 94, "cyan": 36}


def plain(style: str, text: str) -> str:
    return text


def coloured(style: str, text: str) -> str:
    return f"\x1b[{_CODES[style]}m{text}\x1b[0m"


def painter_for(stream: TextIO) -> Painter:
    """Colours only a terminal, and only if `NO_COLOR` and `TERM` allow."""
    is_refused = os.environ.get("NO_COLOR") or os.environ.get("TERM") in ("dumb", "unknown")
    return coloured if is_terminal(stream) and not is_refused else plain


def is_terminal(stream: TextIO) -> bool:
    # A host's stream may have nothing but `write` and `flush`.
    return hasattr(stream, "isatty") and stream.isatty()
