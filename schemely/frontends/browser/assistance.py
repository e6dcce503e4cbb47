"""Help while typing: completions, and lint's warnings."""

from pathlib import Path

from schemely.advice import catalogue
from schemely.advice.lint.findings import Setting
from schemely.advice.lint.linter import lint
from schemely.course.assignments import ASSIGNMENTS
from schemely.frontends.browser import solutions
from schemely.frontends.browser.course import Course, Data, Work
from schemely.frontends.browser.places import place_of
from schemely.runtime.machine import Machine
from schemely.wiring import PARTS


def completions(machine: Machine, work: Work, prefix: str) -> list[Data]:
    """The names that are bound, and those that the file defines but has not yet run."""
    unrun = solutions.defined_names(work.text) - {prefix.lower()}
    found = {name: {"label": name} for name in sorted(unrun) if name.startswith(prefix.lower())}
    for each in catalogue.completions(machine, prefix):
        operands = each.signature.removeprefix("(").removesuffix(")").partition(" ")[2]
        found[each.name] = {"label": each.name, "detail": operands, "info": each.summary}
    return list(found.values())


def warnings(course: Course, work: Work) -> list[Data]:
    are_on = solutions.are_ours_on(course, work)
    withheld = frozenset() if are_on else ASSIGNMENTS[course.assignment].withheld
    setting = Setting(PARTS, course.dialect, folders=[Path.cwd()], withheld=withheld)
    return [
        {**(place_of(finding.span) or {}), "message": finding.message}
        for finding in lint(work.program, work.name, setting)
        if finding.span.source.name == work.name
    ]
