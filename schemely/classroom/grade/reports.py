"""Marks as CSV, JUnit XML and Gradescope's results.json."""

import csv
import io
import json
from collections.abc import Sequence
from xml.etree import ElementTree

from schemely.classroom.grade.marks import CheckMark, Marks, figure


def csv_report(results: Sequence[Marks], problems: Sequence[str]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(["submission", *map(_as_text, problems), "total"])
    for marks in results:
        points = [marks.points(problem) for problem in [*problems, None]]
        writer.writerow([_as_text(marks.name), *map(figure, points)])
    return text.getvalue()


def _as_text(cell: str) -> str:
    """A spreadsheet takes a cell that starts with one of these signs for a formula."""
    return "'" + cell if cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def _feedback(check: CheckMark) -> str:
    return "\n".join(check.failure.lines()) if check.failure else ""


def junit_report(results: Sequence[Marks], problems: Sequence[str]) -> str:
    """A suite for each submission, and a test case for each check."""

    def counts(checks: Sequence[CheckMark]) -> dict[str, str]:
        failures = sum(check.failure is not None for check in checks)
        return {"tests": str(len(checks)), "failures": str(failures), "errors": "0"}

    everything = [check for marks in results for check in marks.checks]
    root = ElementTree.Element("testsuites", counts(everything), name="schemely grade")
    for marks in results:
        suite = ElementTree.SubElement(root, "testsuite", counts(marks.checks), name=marks.name)
        properties = ElementTree.SubElement(suite, "properties")
        for problem in [*problems, None]:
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


def gradescope_report(results: Sequence[Marks], problems: Sequence[str]) -> str:
    """Gradescope expects one submission. If there are more, each name starts with its own."""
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
                "visibility": "after_published" if check.is_hidden else "visible",
            }
            for check in marks.checks
        ]
        leaderboard += [
            {"name": prefix + name, "value": value} for name, value in marks.leaderboard.items()
        ]
        notes += [prefix + note for note in marks.notes]
    report: dict[str, object] = {"output": "\n".join(notes), "output_format": "text"}
    report["tests"] = tests
    if leaderboard:
        report["leaderboard"] = leaderboard
    return json.dumps(report, indent=2) + "\n"
