"""Marks as JUnit XML and Gradescope's results.json."""

import json
from collections.abc import Sequence
from xml.etree import ElementTree

from schemely.classroom.grade.marks import CheckMark, figure
from schemely.classroom.reports.scorecards import Scorecard
from schemely.classroom.sandbox.handins import TOTAL

VISIBILITIES = ("visible", "after_due_date", "after_published", "hidden")


def _feedback(check: CheckMark) -> str:
    return "\n".join(check.failure.lines()) if check.failure else ""


def junit_report(cards: Sequence[Scorecard]) -> str:
    """A suite for each submission, and a test case for each check."""

    def counts(checks: Sequence[CheckMark]) -> dict[str, str]:
        failures = sum(check.failure is not None for check in checks)
        return {"tests": str(len(checks)), "failures": str(failures), "errors": "0"}

    everything = [check for card in cards for check in card.marks.checks]
    root = ElementTree.Element("testsuites", counts(everything), name="schemely grade")
    for card in cards:
        marks = card.marks
        suite = ElementTree.SubElement(root, "testsuite", counts(marks.checks), name=marks.name)
        properties = ElementTree.SubElement(suite, "properties")
        for problem, points in zip([*card.worth, TOTAL], card.cells(), strict=True):
            ElementTree.SubElement(properties, "property", name=problem, value=points)
        for check in marks.checks:
            name = f"{check.problem} {check.title}"
            case = ElementTree.SubElement(suite, "testcase", classname=marks.name, name=name)
            if check.failure:
                message = f"Lost {figure(check.lost)} points"
                ElementTree.SubElement(case, "failure", message=message).text = _feedback(check)
        if notes := [*marks.notes, *card.decisions]:
            ElementTree.SubElement(suite, "system-out").text = "\n".join(notes)
    ElementTree.indent(root)
    return ElementTree.tostring(root, encoding="unicode", xml_declaration=True) + "\n"


def gradescope_report(cards: Sequence[Scorecard], visibility: str) -> str:
    """The text of results.json. Gradescope expects one submission. If there are more, each name
    starts with its own."""
    if_hidden = max(visibility, "after_published", key=VISIBILITIES.index)
    tests, leaderboard, notes = [], [], []
    for marks in (card.marks for card in cards):
        prefix = f"{marks.name}: " if len(cards) > 1 else ""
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
