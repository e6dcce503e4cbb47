"""Finds definitions in prelude/ without reading them, so that each is compiled on first use.

A definition starts at the left margin with `(define` or `(define-syntax`. It is public if a `;;;`
comment, its description, stands right above it. All other names are the prelude's own.

A folder in languages/ holds a layer of names for `#lang` files, and is written in that language.
There a name is public unless it starts with `%`.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from schemely.data.languages import LAYERS, layered
from schemely.data.ports import InputPort
from schemely.data.types import Value
from schemely.syntax.reader import StrayClose, read_form

# To look for a line's end is several times as fast as to look for its start.
_DEFINITION = re.compile(r"\n((?:;;;(?: .*)?\n)*)(\(define(-syntax|-syntax-rule)? (\(*)([^\s()]+))")
_MOST_ENTRIES = 100_000


class PreludeDefinition(NamedTuple):
    """One definition, whose `text` runs to the start of the next."""

    name: str
    topic: str
    order: int
    text: str
    comment: str
    is_macro: bool
    is_procedure: bool

    @property
    def description(self) -> str:
        return " ".join(self.comment.replace(";;;", "").split())

    def operands(self) -> Iterator[Value]:
        """The data after `(define`, each read only when asked for."""
        port = InputPort(self.text.removeprefix("(define"))
        with suppress(StrayClose):
            while (form := read_form(port)) is not None:
                yield form.datum


def folder() -> Path:
    """Where prelude/ is: inside an installed package, and beside the package in a checkout."""
    package = Path(__file__).parent.parent
    return package / "prelude" if (package / "prelude").is_dir() else package.parent / "prelude"


def entries(layer: str = "") -> dict[str, PreludeDefinition]:
    return _entries(layer)


@cache
def _entries(layer: str) -> dict[str, PreludeDefinition]:
    # A layer's variables may read those of the layers under it, and so come after them.
    first = _MOST_ENTRIES * ("", *LAYERS).index(layer)
    found: dict[str, PreludeDefinition] = {}
    patterns = [f"languages/{layer}/*.scm"] if layer else ["course/*.scm", "library/*/*.scm"]
    for path in sorted(path for pattern in patterns for path in folder().glob(pattern)):
        topic, text = path.stem, "\n" + path.read_text(encoding="utf-8")
        matches = list(_DEFINITION.finditer(text))
        ends = [match.start() + 1 for match in matches[1:]] + [len(text)]
        for match, end in zip(matches, ends, strict=False):
            comment, _, syntax, opening, name = match.groups("")
            name = layered(layer, name)
            if name in found:
                raise ValueError(f"prelude: {name} is in {topic} and {found[name].topic}")
            body = text[match.start(2) : end]
            found[name] = PreludeDefinition(
                name, topic, first + len(found), body, comment, bool(syntax), bool(opening)
            )
    return found
