"""Finds definitions in prelude/ without reading them, so that each is compiled on first use.

A definition starts at the left margin with `(define` or `(define-syntax`. It is public if a `;;;`
comment, its description, stands right above it. All other names are the prelude's own.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from schemely.data.ports import InputPort
from schemely.data.types import Value
from schemely.syntax.reader import StrayClose, read_form

_DEFINITION = re.compile(
    r"^((?:;;;(?: .*)?\n)*)(\(define(-syntax)? (\(*)([^\s()]+))",
    re.MULTILINE,
)


class Entry(NamedTuple):
    """`text` runs from the definition to the start of the next."""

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
    """prelude/ is inside an installed package, and beside the package in a checkout."""
    package = Path(__file__).parent.parent
    return package / "prelude" if (package / "prelude").is_dir() else package.parent / "prelude"


@cache
def entries() -> dict[str, Entry]:
    found: dict[str, Entry] = {}
    for path in sorted([*folder().glob("course/*.scm"), *folder().glob("library/*/*.scm")]):
        text = path.read_text(encoding="utf-8")
        matches = list(_DEFINITION.finditer(text))
        ends = [match.start() for match in matches[1:]] + [len(text)]
        for match, end in zip(matches, ends, strict=False):
            comment, _, syntax, opening, name = match.groups("")
            if name in found:
                raise ValueError(f"prelude: {name} is in {path.stem} and {found[name].topic}")
            body = text[match.start(2) : end]
            found[name] = Entry(
                name, path.stem, len(found), body, comment, bool(syntax), bool(opening)
            )
    return found
