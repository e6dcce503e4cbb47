"""Places in a program's text."""

import os
from collections.abc import Callable
from typing import NamedTuple

from schemely.data.languages import Module
from schemely.support.text import printable


class Source:
    """A named text. The console's grows as lines arrive."""

    def __init__(self, name: str, text: str = "") -> None:
        self.name = name
        self._pieces = [text]
        self._length = len(text)
        # Receives each stretch of text that the reader takes.
        self.echo: Callable[[str], None] | None = None
        # Set when the reader meets a `#lang` line.
        self.module: Module | None = None

    def extend(self, text: str) -> None:
        self._pieces.append(text)
        self._length += len(text)

    def between(self, start: int, end: int) -> str:
        """Part of the text. The latest part is quick to get, however long the whole has grown."""
        first, offset = len(self._pieces), self._length
        while first and offset > start:
            first -= 1
            offset -= len(self._pieces[first])
        return "".join(self._pieces[first:])[start - offset : end - offset]

    @property
    def text(self) -> str:
        if len(self._pieces) > 1:
            self._pieces = ["".join(self._pieces)]
        return self._pieces[0]


class Span(NamedTuple):
    """The characters of `source` from `start` up to `end`. Lines and columns count from 1."""

    source: Source
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.source.between(self.start, self.end)

    @property
    def line(self) -> int:
        return self.source.text.count("\n", 0, self.start) + 1

    @property
    def column(self) -> int:
        return self.start - self.source.text.rfind("\n", 0, self.start)

    @property
    def line_in_words(self) -> str:
        """As in "line 5 of hw4.scm". The console is not named."""
        file = os.path.basename(self.source.name)
        return f"line {self.line}" + (f" of {printable(file)}" if "." in file else "")

    def __str__(self) -> str:
        return f"{self.source.name}:{self.line}:{self.column}"
