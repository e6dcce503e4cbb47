"""A student's code, line by line, with lint's findings at their places."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

from pygments.lexers.lisp import SchemeLexer
from pygments.token import Comment, Keyword, Literal

from schemely.advice.lint.findings import Finding
from schemely.data.source import Source
from schemely.support.text import printable

# In characters, for all of a student's files.
_LONGEST_TEXT = 200_000
_STYLES = {Comment: "comment", Keyword: "keyword", Literal: "literal"}


class CodeLine(NamedTuple):
    """A line of code, in `pieces` that each have a style or ""."""

    number: int
    pieces: list[tuple[str, str]]
    warnings: list[str]


class CodeListing(NamedTuple):
    name: str
    lines: list[CodeLine]
    is_cut: bool


def listings(sources: Sequence[Source], findings: Sequence[Finding]) -> Iterator[CodeListing]:
    # Short files are shown whole, and the long ones share what room is left.
    room, shares = _LONGEST_TEXT, {}
    for place, source in enumerate(sorted(sources, key=lambda source: len(source.text))):
        shares[source] = min(len(source.text), room // (len(sources) - place))
        room -= shares[source]
    for source in sources:
        lines = _lines(source.text[: shares[source]].rstrip("\n"))
        for finding in findings:
            if finding.span.source.name == source.name:
                line = lines[min(finding.span.line, len(lines)) - 1]
                line.warnings.append(printable(finding.message))
        yield CodeListing(printable(source.name), lines, shares[source] < len(source.text))


@cache
def _style(kind: Any) -> str:
    return next((style for family, style in _STYLES.items() if kind in family), "")


def _lines(text: str) -> list[CodeLine]:
    lines = [CodeLine(1, [], [])]
    for _, kind, stretch in SchemeLexer().get_tokens_unprocessed(text):
        for number, part in enumerate(stretch.split("\n")):
            if number:
                lines.append(CodeLine(len(lines) + 1, [], []))
            pieces, part = lines[-1].pieces, "\t".join(map(printable, part.split("\t")))
            if pieces and pieces[-1][0] == _style(kind):
                part = pieces.pop()[1] + part
            pieces.append((_style(kind), part))
    return lines
