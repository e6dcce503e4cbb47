"""Lint's findings, as notes on the procedures that lost points. No mark depends on them."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from schemely.classroom.arrangement import is_prose
from schemely.classroom.grade.marks import CheckMark
from schemely.classroom.grade.rubric import Rubric
from schemely.classroom.submissions import Submission
from schemely.data.source import Source
from schemely.data.types import Symbol
from schemely.syntax import outline

if TYPE_CHECKING:
    from schemely.lint.findings import Finding

# In characters. Linting more would hold up a class.
_LONGEST_TEXT = 100_000
_MOST_NOTES_A_PROBLEM = 3


class _Definition(NamedTuple):
    """The text from one top-level definition up to the next, and the `words` in it."""

    name: str
    source: Source
    start: int
    end: int
    words: set[str]


def findings_in(rubric: Rubric, submission: Submission) -> list["Finding"]:
    """Those in the student's own programs."""
    sources = [each for each in submission.sources if not is_prose(each)] or submission.sources
    if sum(len(source.text) for source in sources) > _LONGEST_TEXT:
        return []
    from schemely.lint.findings import Setting
    from schemely.lint.linter import lint_together

    lent = frozenset(name for each in rubric.problems.values() for name in each.relies_on)
    own = {source.name for source in sources}
    support = [each for each in submission.support if each.name not in own]
    files = [(source.name, source.text) for source in (*sources, *support)]
    findings = lint_together(files, Setting(rubric.dialect, names=lent))
    return [finding for finding in findings if finding.span.source.name in own]


def note_mistakes(
    rubric: Rubric,
    submission: Submission,
    checks: Sequence[CheckMark],
    known: Sequence["Finding"] | None = None,
) -> None:
    """A note would give away that a hidden check has failed, so those do not count."""
    lost = dict.fromkeys(each.problem for each in checks if each.failure and not each.is_hidden)
    if not lost:
        return
    findings = findings_in(rubric, submission) if known is None else list(known)
    sources = submission.sources
    definitions = [each for source in sources for each in _definitions(source)] if findings else []
    for problem in lost:
        parts = list(_used_by(problem.lower(), definitions))
        inside = [
            finding
            for finding in findings
            if any(
                part.source.name == finding.span.source.name
                and part.start <= finding.span.start < part.end
                for part in parts
            )
        ]
        for finding in inside[:_MOST_NOTES_A_PROBLEM]:
            findings.remove(finding)
            submission.note(f"A likely mistake in {problem}: {finding}")


def _definitions(source: Source) -> Iterator[_Definition]:
    """The parentheses may be wrong, so a definition in the left margin counts as top-level too."""
    text = source.text
    starts: list[int] = []
    words: list[list[str]] = []
    for token, open_lists in outline.walk(text):
        if type(token.value) is not Symbol or not open_lists:
            continue
        word, start = token.value.name, open_lists[-1].bracket.start
        is_outermost = len(open_lists) == 1 or text[start - 1 : start] == "\n"
        if word.startswith("define") and is_outermost and not open_lists[-1].items:
            starts.append(start)
            words.append([])
        elif words:
            words[-1].append(word)
    for start, end, found in zip(starts, [*starts[1:], len(text) + 1], words, strict=False):
        yield _Definition(found[0] if found else "", source, start, end, set(found))


def _used_by(name: str, definitions: list[_Definition]) -> Iterator[_Definition]:
    """The name's definition, and those of its helpers."""
    waiting, seen = [name], {name}
    while waiting:
        wanted = waiting.pop()
        for definition in (each for each in definitions if each.name == wanted):
            yield definition
            waiting += definition.words - seen
            seen |= definition.words
