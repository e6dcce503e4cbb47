"""Marks as CSV, JUnit XML and Gradescope's results.json."""

import csv
import io
import json
from collections.abc import Sequence
from xml.etree import ElementTree

from schemely.classroom.grade.marks import CheckMark, Marks, figure
from schemely.classroom.sandbox.handins import Handin
from schemely.support.text import spreadsheet_text

Graded = Sequence[tuple[Handin, Marks]]

VISIBILITIES = ("visible", "after_due_date", "after_published", "hidden")
_LATE = {True: "yes", False: "no", None: ""}


def csv_rows(graded: Graded, is_by_student: bool) -> list[list[str]]:
    """The header first. A student's columns come last, so that the others keep their places."""
    problems = list(graded[0][1].worth())
    rows = [["submission", *problems, "total", *(["id", "late", "note"] if is_by_student else [])]]
    for handin, marks in graded:
        points = [figure(marks.points(problem)) for problem in [*problems, None]]
        note = " ".join(marks.notes if marks.is_forfeit else handin.notes)
        more = [handin.id, _LATE[handin.is_late], note] if is_by_student else []
        rows.append([handin.name, *points, *more])
    return [list(map(spreadsheet_text, row)) for row in rows]


def csv_report(graded: Graded, is_by_student: bool) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(csv_rows(graded, is_by_student))
    return text.getvalue()


def _feedback(check: CheckMark) -> str:
    return "\n".join(check.failure.lines()) if check.failure else ""


def junit_report(results: Sequence[Marks]) -> str:
    """A suite for each submission, and a test case for each check."""

    def counts(checks: Sequence[CheckMark]) -> dict[str, str]:
        failures = sum(check.failure is not None for check in checks)
        return {"tests": str(len(checks)), "failures": str(failures), "errors": "0"}

    everything = [check for marks in results for check in marks.checks]
    root = ElementTree.Element("testsuites", counts(everything), name="schemely grade")
    for marks in results:
        suite = ElementTree.SubElement(root, "testsuite", counts(marks.checks), name=marks.name)
        properties = ElementTree.SubElement(suite, "properties")
        for problem in [*marks.worth(), None]:
            points = figure(marks.points(problem))
            ElementTree.SubElement(properties, "property", name=problem or "total", value=points)
        for check in marks.checks:
            name = f"{check.problem} {check.title}"
            case = ElementTree.SubElement(suite, "testcase", classname=marks.name, name=name)
            if check.failure:
                message = f"Lost {figure(check.worth)} points"
                ElementTree.SubElement(case, "failure", message=message).text = _feedback(check)
        if marks.notes:
            ElementTree.SubElement(suite, "system-out").text = "\n".join(marks.notes)
    ElementTree.indent(root)
    return ElementTree.tostring(root, encoding="unicode", xml_declaration=True) + "\n"


def gradescope_report(results: Sequence[Marks], visibility: str) -> str:
    """The text of results.json. Gradescope expects one submission. If there are more, each name
    starts with its own."""
    if_hidden = max(visibility, "after_published", key=VISIBILITIES.index)
    tests, leaderboard, notes = [], [], []
    for marks in results:
        prefix = f"{marks.name}: " if len(results) > 1 else ""
        tests += [
            {
                "name": f"{prefix}{check.problem} {check.title}",
                "score": round(check.points, 4),
                "max_score": round(check.worth, 4),
                "status": "failed" if check.failure else "passed",
                "output": _feedback(check),
                "output_format": "text",
                "visibility": if_hidden if check.is_hidden else visibility,
            }
            for check in marks.checks
        ]
        leaderboard += [
            {"name": prefix + name, "value": value} for name, value in marks.leaderboard.items()
        ]
        notes += [prefix + note for note in marks.notes]
    report: dict[str, object] = {"output": "\n".join(notes), "output_format": "text"}
    # What the command prints has the hidden checks in it.
    report |= {"visibility": visibility, "stdout_visibility": "hidden", "tests": tests}
    if leaderboard:
        report["leaderboard"] = leaderboard
    return json.dumps(report, indent=2) + "\n"


def gradescope_apology(cause: str, is_rubrics: bool) -> str:
    """The text of results.json for a run that gave no marks. The cause may quote a hidden case, so
    only staff see it."""
    what = "The rubric has a mistake" if is_rubrics else "The autograder could not finish"
    output = f"{what}, so this score is not your mark. Please tell your teacher."
    test = {"name": "Why there are no marks", "status": "failed", "output": cause}
    report = {"score": 0, "output": output, "output_format": "text", "stdout_visibility": "hidden"}
    tests = [test | {"output_format": "text", "visibility": "hidden"}]
    return json.dumps(report | {"tests": tests}, indent=2) + "\n"
