"""A value that can be drawn."""

from collections.abc import Callable, Iterable
from typing import NamedTuple


class Figure(NamedTuple):
    """A value as plain text and as a picture, each made when asked for."""

    lines: Callable[[], Iterable[str]]
    svg: Callable[[], str]
