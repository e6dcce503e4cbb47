"""What lint reports, and what it is told about a text's surroundings."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from schemely.data.errors import SchemeError
from schemely.data.source import Span
from schemely.data.types import Symbol
from schemely.runtime.machine import Parts
from schemely.support.text import printable


class Finding(NamedTuple):
    """A likely mistake. `kind` is "unreadable", "syntax", "parenthesis", "unbound", "arguments",
    "hidden", "not-a-procedure", "dropped" or "no-result". `error` is what running would signal,
    where that has hints of its own."""

    kind: str
    span: Span
    message: str
    error: SchemeError | None = None

    def __str__(self) -> str:
        return printable(f"{self.span}: {self.message}")


class Setting(NamedTuple):
    """A text's surroundings. The first four are the `Machine`'s. `names` get values from outside
    the text, as from another file or the REPL, and `macros` are defined there."""

    parts: Parts
    dialect: str = "handout"
    folders: Sequence[Path] | None = ()
    withheld: frozenset[str] = frozenset()
    names: frozenset[Symbol] = frozenset()
    macros: frozenset[Symbol] = frozenset()
