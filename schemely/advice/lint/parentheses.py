"""Balanced but misplaced parentheses.

People indent in all sorts of ways, so a line that is out of place proves nothing. The parenthesis
is moved to where the indentation puts it, and the two programs are compared. It is reported if

- the move clears other findings and brings none; or
- neither program has any, they differ in meaning, the moved one is no odder, the line fits it
  exactly, and the writer is tidy everywhere else.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

from schemely.advice.indentation import Disagreement, FormText, passages
from schemely.advice.lint.findings import Finding
from schemely.advice.lint.program import Program
from schemely.advice.lint.results import is_absent
from schemely.data.source import Source, Span
from schemely.syntax import core, outline
from schemely.syntax.core import children

# Each trial expands the whole text again, so their number is bounded by its length too.
_MOST_TRIALS = 12
_TRIAL_ALLOWANCE = 400_000
# A tidy writer has at least this many lines for each other one that is out of place.
_LINES_PER_LAPSE = 40
# With fewer than two operands, these do nothing.
_COMBINERS = re.compile(
    r"define|begin|and|or|when|unless|(string-)?append|max|min|cons\*|[+*=]|[<>]=?"
)


class Interpretation(NamedTuple):
    """One way to read a text, and what is wrong with it."""

    program: Program
    findings: list[Finding]

    @property
    def faults(self) -> Counter[tuple[str, str, int]]:
        return Counter(map(_identity, self.findings))


class _Suspect(NamedTuple):
    number: int
    part: FormText
    wrong: Disagreement
    has_faults: bool


def _identity(finding: Finding) -> tuple[str, str, int]:
    """The same before and after a move, which keeps every line's number."""
    return finding.kind, finding.span.source.name, finding.span.line


def with_parentheses(
    written: Interpretation, read: Callable[[Source], Interpretation]
) -> list[Finding]:
    """The findings, with each misplaced parenthesis in the place of those that it causes.
    `read` gives the reading of the program with one of its files changed."""
    misplaced, others = [], written.findings
    unreadable = {each.span.source for each in others if each.kind == "unreadable"}
    for source in written.program.survey.sources:
        if source not in unreadable:
            found, mended = _misplaced_in(source, written, read)
            misplaced += found
            remaining = mended.faults
            others = [each for each in others if _identity(each) in remaining]
    return misplaced + others


def _misplaced_in(
    source: Source, written: Interpretation, read: Callable[[Source], Interpretation]
) -> tuple[list[Finding], Interpretation]:
    parts = passages(source.text)
    texts = [part.text for part in parts]
    lapses = [part.lapses for part in parts]
    lines = sum(part.line_count for part in parts)
    trials = min(_MOST_TRIALS, 2 + _TRIAL_ALLOWANCE // (len(source.text) + 1))
    found, current, settled = [], written, set()
    for number, part, wrong, has_faults in _suspects(parts, written.findings, source):
        is_tidy = (sum(lapses) - lapses[number]) * _LINES_PER_LAPSE <= lines
        is_tidy = is_tidy and wrong.is_exact and part is parts[number] and part.has_usual_tabs
        if number in settled or not (has_faults or is_tidy):
            continue
        if (trials := trials - 1) < 0:
            break
        mended = part.mended(wrong)
        is_tidy = is_tidy and not mended.lapses
        if not (has_faults or is_tidy):
            continue
        other = read(
            Source(source.name, "".join([*texts[:number], mended.text, *texts[number + 1 :]]))
        )
        if _is_better(other, current) or (is_tidy and _is_as_likely(other, current, mended, part)):
            found.append(_finding(source, part, wrong))
            texts[number], lapses[number], current = mended.text, 0, other
            settled.add(number)
    return found, current


def _suspects(parts: list[FormText], findings: list[Finding], source: Source) -> list[_Suspect]:
    """The likeliest first: those beside other findings, and then those that fit exactly."""
    places = [each.span.start for each in findings if each.span.source is source]
    has_unbound = any(each.kind == "unbound" for each in findings)
    suspects = []
    for number, part in enumerate(parts):
        has_faults = any(0 <= place - part.start < len(part.text) for place in places)
        # A wrong width of tab can make a slip look right.
        for view in [part, *(part.with_other_tabs() if has_faults else ())]:
            for wrong in view.disagreements:
                # A definition that has been swallowed is missed in other passages.
                is_swallowed = wrong.is_late and wrong.is_exact and wrong.lists == wrong.stack
                is_likely = has_faults or (has_unbound and is_swallowed)
                suspects.append(_Suspect(number, view, wrong, is_likely))
    return sorted(suspects, key=lambda each: (not each.has_faults, not each.wrong.is_exact))


def _is_better(mended: Interpretation, written: Interpretation) -> bool:
    if not mended.faults - written.faults:
        return bool(written.faults - mended.faults)
    # Nothing else shows in a form that cannot be expanded, so mending it may uncover more.
    ill_formed = [sum(it.kind == "syntax" for it in each.findings) for each in (mended, written)]
    uncovered = {kind for kind, _, _ in mended.faults - written.faults}
    return ill_formed[0] < ill_formed[1] and uncovered == {"unbound"}


def _is_as_likely(
    mended: Interpretation, written: Interpretation, new: FormText, old: FormText
) -> bool:
    return (
        mended.faults == written.faults
        and _oddities(mended.program, new.text) <= _oddities(written.program, old.text)
        and list(_meaning(mended.program)) != list(_meaning(written.program))
    )


def _oddities(program: Program, text: str) -> int:
    """How much is legal, but seldom meant. An `if` with one branch is the least odd."""
    lists = (stack[-1] for token, stack in outline.walk(text) if token.type == "CLOSE" and stack)
    odd = sum(_is_odd(each) or program.is_unbound(each) for each in program.order)
    return 2 * odd + sum(map(_shortness, lists))


def _is_odd(expression: core.Expression) -> bool:
    if isinstance(expression, core.Letrec):
        return is_absent(expression.body)
    return isinstance(expression, core.Call) and isinstance(expression.operator, core.Call)


def _shortness(whole: outline.OpenList) -> int:
    operator, operands = whole.operator, len(whole.items) - 1
    if operator == "if":
        return operands < 3
    # A list of one list, such as a `cond` clause with only a test, counts too.
    least = 2 if _COMBINERS.fullmatch(operator or "") else operator != "newline"
    return 2 * (operands < least)


def _meaning(program: Program) -> Iterator[object]:
    """The program, less the differences that change nothing: where a `begin` or `let` ends."""
    numbers: dict[object, int] = {}
    waiting: list[core.Expression | None] = [*reversed(program.survey.expressions)]
    while waiting:
        match expression := waiting.pop():
            case None:
                yield None
            case core.LocalRef():
                yield numbers.setdefault(expression.variable, len(numbers))
            case core.GlobalRef():
                yield expression.name.symbol
            case core.Sequence() | core.Let() | core.Letrec():
                waiting += reversed(children(expression))
            case _:
                yield type(expression), is_absent(expression)
                waiting += [None, *reversed(children(expression))]


def _finding(source: Source, part: FormText, wrong: Disagreement) -> Finding:
    def place(start: int, end: int) -> Span:
        return Span(source, part.start + start, part.start + end)

    def described(each: outline.OpenList) -> str:
        opening = place(each.bracket.start, each.bracket.end)
        name = f"({each.operator} ...)" if each.operator else "the list"
        return f"{name} from line {opening.line}"

    line = place(wrong.token.start, wrong.token.end).line
    if wrong.is_late:
        inside = described(wrong.lists[0])
        message = (
            f"A ) seems to be missing here: line {line} is inside {inside}, "
            "but is indented as if it came after."
        )
    else:
        inside = described(wrong.lists[-1])
        message = (
            f"This ) seems to come too early: line {line} is indented as part of {inside}, "
            "which has ended."
        )
    return Finding("parenthesis", place(wrong.previous.start, wrong.previous.end), message)
