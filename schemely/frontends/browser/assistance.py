"""Help while typing: completions, and lint's warnings."""

from pathlib import Path

from schemely.advice import catalogue
from schemely.advice.lint import linter
from schemely.advice.lint.findings import Setting
from schemely.frontends.browser.course import Data, Visit, Work, new_session
from schemely.frontends.browser.places import place_of
from schemely.runtime.machine import Machine
from schemely.syntax.definitions import definitions
from schemely.wiring import PARTS


def defined_names(text: str) -> set[str]:
    return {name.value.name for each in definitions(text) for name in each.names}


def completions(machine: Machine, work: Work, prefix: str) -> list[Data]:
    """The names that are bound, and those that the file defines but has not yet run."""
    unrun = defined_names(work.source.text) - {prefix.lower()}
    found = {name: {"label": name} for name in sorted(unrun) if name.startswith(prefix.lower())}
    for each in catalogue.completions(machine, prefix):
        operands = each.signature.removeprefix("(").removesuffix(")").partition(" ")[2]
        found[each.name] = {"label": each.name, "detail": operands, "info": each.summary}
    return list(found.values())


def lint(visit: Visit, work: Work) -> list[Data]:
    session = new_session(visit.course, work)
    session.on_reading([], [work.source])
    withheld, supplied = session.machine.system.withheld, session.machine.user.bound_names()
    setting = Setting(PARTS, visit.course.dialect, [Path.cwd()], withheld, frozenset(supplied))
    return [
        {**(place_of(finding.span) or {}), "message": finding.message}
        for finding in linter.lint(work.source.text, work.name, setting)
        if finding.span.source.name == work.name
    ]
