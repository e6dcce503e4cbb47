"""The rubric's marks for the file in the editor."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory

from schemely.classroom.grade.in_process import mark_text
from schemely.classroom.grade.marks import CheckMark, Failure, score_text
from schemely.course.assignments import ASSIGNMENTS
from schemely.frontends.browser.console import Browser
from schemely.frontends.browser.course import Course, Data, Work, companions, write_files
from schemely.wiring import PARTS


@contextmanager
def rubric_path(course: Course) -> Iterator[Path]:
    if not course.rubric:
        yield ASSIGNMENTS[course.assignment].rubric
        return
    with TemporaryDirectory() as folder:
        write_files(Path(folder), course.rubric)
        yield Path(folder, next(iter(course.rubric)))


def marks(course: Course, work: Work, host: Browser) -> Data:
    problems: list[Data] = []

    def report(checks: list[CheckMark]) -> None:
        problems.append(_problem(checks))
        host.send({"type": "marked", "problem": checks[0].problem})

    helpers, support = companions(course, work)
    with rubric_path(course) as path:
        found = mark_text(
            PARTS,
            work.program,
            path,
            report=report,
            name=work.name,
            dialect=course.dialect,
            helpers=helpers,
            support=support,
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
        lines[-1]["failure"] = failure and _failure(failure)
    return {"name": checks[0].problem, **_score(checks), "checks": lines}


def _failure(failure: Failure) -> Data:
    return {
        "example": "\n".join([*failure.earlier, failure.call]),
        "expected": failure.expected,
        "actual": failure.actual,
        "reason": failure.reason,
        "cause": failure.cause,
        "explanation": failure.explanation and failure.explanation.as_json(),
    }
