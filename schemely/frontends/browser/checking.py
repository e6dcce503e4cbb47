"""The rubric's marks for the student's file."""

from collections.abc import Sequence
from itertools import groupby

from schemely.classroom.grade.in_process import mark_text
from schemely.classroom.grade.marks import CheckMark, Failure, score_text
from schemely.course.assignments import ASSIGNMENTS, find_assignment
from schemely.data.source import Source
from schemely.frontends.browser.course import Data, Visit, Work, companions
from schemely.frontends.browser.loading import Program
from schemely.syntax.definitions import used_names
from schemely.syntax.files import read_source
from schemely.wiring import PARTS


def check(visit: Visit, work: Work) -> Data:
    """The marks. The page hears first of the problems' names, and then of each one's marks."""
    assignment = find_assignment(visit.course.assignment)
    visit.send({"type": "marking", "names": assignment.handed_in})
    program, problems = Program(visit.course, work), []

    def report(checks: list[CheckMark]) -> None:
        problems.append(_problem(checks) | {"isAttempted": program.attempts(checks[0].problem)})
        visit.send({"type": "marked", "problem": problems[-1]})

    helpers, starters = companions(visit.course, work)
    support = {it.name: Source(it.name, read_source(it)) for it in assignment.support.glob("*.scm")}
    support.update((each.name, each) for each in starters)
    found = mark_text(
        PARTS,
        work.source.text,
        assignment.rubric,
        report=report,
        name=work.name,
        dialect=visit.course.dialect,
        helpers=helpers,
        support=[support[name] for name in sorted(support)],
    )
    notes = [f"Hand in {each.name} too: these marks count it." for each in helpers] + found.notes
    return {**_score(found.checks), "notes": notes, "problems": problems}


def _score(checks: Sequence[CheckMark]) -> Data:
    is_full = not any(check.failure for check in checks)
    return {"points": score_text(checks, "/"), "isFull": is_full}


def _problem(checks: Sequence[CheckMark]) -> Data:
    """A problem's marks. Neighbouring checks that fail alike share one report, after the last."""
    lines = []
    for failure, group in groupby(checks, lambda check: check.failure):
        lines += [{"title": check.title, **_score([check]), "failure": None} for check in group]
        lines[-1]["failure"] = failure and _failure(failure, checks[0].problem)
    return {"name": checks[0].problem, **_score(checks), "checks": lines}


def _failure(failure: Failure, problem: str) -> Data:
    example = "\n".join([*failure.earlier, failure.call])
    # A search is marked on the rubric's own games, whatever the student has made of them.
    games = used_names(example).intersection(ASSIGNMENTS["search"].handed_in) - {problem}
    if failure.explanation and games:
        quoted = " ".join(f"'{name}" for name in sorted(games))
        example = f"(use-built-in {quoted})\n{example}"
    return {
        "example": example,
        "expected": failure.expected,
        "actual": failure.actual,
        "reason": failure.reason,
        "cause": failure.cause,
        "isSearch": failure.explanation is not None,
    }
