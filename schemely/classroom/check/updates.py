"""Rewrites a transcript's expectations, and leaves every other byte as it was."""

import re
from collections.abc import Iterable

from schemely.classroom.check.passages import FAREWELL, RESTART
from schemely.classroom.check.replay import Comparison
from schemely.support.decoding import decode_exactly

_LINE = re.compile(r"([^\r\n]*)(\r\n|\r|\n|\Z)")


def needs_update(comparison: Comparison) -> bool:
    """Whether the answer differs, or is missing after a form that is not a definition."""
    entry, passage = comparison.entry, comparison.passage
    if not entry.source or not comparison.expected.has_room:
        return False
    if comparison.is_checked:
        return comparison.difference is not None
    is_code = passage.is_fenced or passage.has_prompts
    return is_code and not entry.is_definition and bool(comparison.printed.strip())


def updated(data: bytes, text: str, comparisons: Iterable[Comparison]) -> bytes:
    """The file's bytes, with the new answers. `text` is what they were decoded to."""
    whole, encode = decode_exactly(data)
    lines = _LINE.findall(whole)
    for comparison in sorted(comparisons, key=lambda each: -each.expected.start):
        start, end = comparison.expected.start, comparison.expected.end
        first, last = text.count("\n", 0, start), text.count("\n", 0, end)
        # Counted from the right, since the first line may hold a byte-order mark.
        opening = lines[first][0]
        kept = opening[: len(opening) - len(text[start:].partition("\n")[0])]
        newline = lines[first][1] or lines[0][1] or "\n"
        fresh = [(line, newline) for line in [kept, *_answer_lines(comparison)]]
        lines[first : last + 1] = [*fresh[:-1], (fresh[-1][0], lines[last][1])]
    return encode("".join(line + ending for line, ending in lines))


def _answer_lines(comparison: Comparison) -> list[str]:
    old = comparison.expected.text.split("\n")
    lines = [line.rstrip() for line in comparison.printed.rstrip().split("\n")]
    lines = [line for line in lines if not FAREWELL.match(line)]
    if not comparison.passage.has_prompts and not any(map(RESTART.match, old)):
        lines = [line for line in lines if not RESTART.match(line)]
    # MIT Scheme leaves a blank line before a result on a terminal.
    if len(old) > 2 and not old[0].strip() and not old[1].strip() and lines and lines[0]:
        lines.insert(0, "")
    quotation = comparison.passage.quotation
    indent = quotation + comparison.entry.indent[len(quotation) :]
    return [indent + line if line else quotation for line in lines]
