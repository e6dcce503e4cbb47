"""Lint's findings, as notes on the procedures that lost points. No mark depends on them."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from schemely.classroom.grade.marks import CheckMark
from schemely.classroom.grade.rubric import Rubric
from schemely.classroom.sandbox.arrangement import is_prose
from schemely.classroom.sandbox.submissions import Submission
from schemely.data.source import Source
from schemely.syntax.definitions import Definition, definitions

if TYPE_CHECKING:
    from schemely.advice.lint.findings import Finding

# In characters. Linting more would hold up a class.
_LONGEST_TEXT = 100_000
_MOST_NOTES_A_PROBLEM = 3


def findings_in(rubric: Rubric, submission: Submission) -> list["Finding"]:
    """Those in the student's own programs."""
    sources = [each for each in submission.sources if not is_prose(each)] or submission.sources
    if sum(len(source.text) for source in sources) > _LONGEST_TEXT:
        return []
    from schemely.advice.lint.findings import Setting
    from schemely.advice.lint.linter import lint_together

    lent = frozenset(name for each in rubric.problems.values() for name in each.relies_on)
    own = {source.name for source in sources}
    support = [each for each in submission.support if each.name not in own]
    files = [(source.name, source.text) for source in (*sources, *support)]
    findings = lint_together(files, Setting(rubric.parts, rubric.dialect, names=lent))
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
    outlines = {source.name: _outline(source) for source in submission.sources if findings}
    for problem in lost:
        used = used_by(problem, submission.sources if findings else [])
        inside = [each for each in findings if _definition_of(each, outlines) in used]
        for finding in inside[:_MOST_NOTES_A_PROBLEM]:
            findings.remove(finding)
            submission.note(f"A likely mistake in {problem}: {finding}")


def _outline(source: Source) -> list[Definition]:
    """Its top-level definitions. The parentheses may be wrong, so all in the left margin count."""
    return [each for each in definitions(source.text) if each.is_top_level or each.is_at_margin]


def _definition_of(finding: "Finding", outlines: dict[str, list[Definition]]) -> Definition | None:
    """The last to start before the finding, since a misplaced ) may have ended it too soon."""
    earlier = reversed(outlines.get(finding.span.source.name, []))
    return next((each for each in earlier if each.start <= finding.span.start), None)


def used_by(name: str, sources: Sequence[Source]) -> set[Definition]:
    """The name's definition, and those of its helpers."""
    outline = [each for source in sources for each in _outline(source)]
    used: set[Definition] = set()
    names = {name, name.lower()}
    while found := {each for each in outline if each.names[0].value.name in names} - used:
        used |= found
        names = {word for each in found for word in each.words}
    return used
