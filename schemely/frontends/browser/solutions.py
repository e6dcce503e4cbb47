"""Whose procedures are in use: the student's, or ours."""

import io
from pathlib import Path

from schemely.course.assignments import ASSIGNMENTS
from schemely.course.homework import start_session
from schemely.data.types import Symbol
from schemely.frontends.browser.course import Course, Data, Work, companions
from schemely.runtime.machine import Machine
from schemely.session.front_end import FrontEnd
from schemely.session.session import Session
from schemely.syntax.definitions import definitions
from schemely.wiring import PARTS


def defined_names(text: str) -> set[str]:
    return {name.value.name for each in definitions(text) for name in each.names}


def are_ours_on(course: Course, work: Work) -> bool:
    if work.solutions != "auto":
        return work.solutions == "on"
    helpers, _ = companions(course, work)
    names = defined_names(work.text).union(*(defined_names(each.text) for each in helpers))
    return names.isdisjoint(ASSIGNMENTS[course.assignment].handed_in)


def session_for(course: Course, work: Work, max_steps: int | None = None) -> Session:
    return start_session(
        PARTS,
        FrontEnd(io.StringIO()),
        course.dialect,
        solutions=are_ours_on(course, work),
        assignment=course.assignment,
        folders=[Path.cwd()],
        max_steps=max_steps,
    )


def is_own(machine: Machine, name: str) -> bool:
    return Symbol(name) in machine.user.bindings


def in_use(course: Course, machine: Machine) -> Data:
    """Whether ours are on, and for each procedure that is handed in, whose the name now means."""
    withheld = machine.system.withheld
    owners = {
        name: "yours" if is_own(machine, name) else "missing" if name in withheld else "ours"
        for name in ASSIGNMENTS[course.assignment].handed_in
    }
    return {"oursAreOn": not withheld, "owners": owners}
