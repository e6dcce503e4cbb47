"""Colour for the games' text, where it is welcome."""

from collections.abc import Callable
from typing import TextIO, TypeAlias

from schemely.support.terminals import wants_colour

# Takes a style and a text, and gives the text to print.
Painter: TypeAlias = Callable[[str, str], str]

_CODES = {"bold": 1, "dim": 2, "red": 31, "green": 32, "yellow": 33, "blue": 94, "cyan": 36}


def plain(style: str, text: str) -> str:
    return text


def coloured(style: str, text: str) -> str:
    return f"\x1b[{_CODES[style]}m{text}\x1b[0m"


def painter_for(stream: TextIO) -> Painter:
    """Colours only a terminal, and only if `NO_COLOR` and `TERM` allow."""
    return coloured if wants_colour(stream) else plain
