"""Whose procedures are in use: the student's, or ours."""

import io
from pathlib import Path

from schemely.data.types import Symbol
from schemely.frontends.browser.course import Course, Data, Work, companions
from schemely.games.registry import assignments
from schemely.runtime.machine import Machine
from schemely.session.front_end import FrontEnd
from schemely.session.session import Session
from schemely.syntax import outline


def defined_names(text: str) -> set[str]:
    """What a text sets out to define, even if it is unfinished or cannot be read."""
    names, is_expected = set(), False
    for token in outline.tokens(text):
        if not token.type.startswith("OPEN"):
            name = token.value.name if type(token.value) is Symbol else ""
            if is_expected:
                names.add(name)
            is_expected = name == "define"
    return names


def are_ours_on(course: Course, work: Work) -> bool:
    if work.solutions != "auto":
        return work.solutions == "on"
    helpers, _ = companions(course, work)
    names = defined_names(work.text).union(*(defined_names(each.text) for each in helpers))
    return names.isdisjoint(assignments()[course.assignment].handed_in)


def session_for(course: Course, work: Work, max_steps: int | None = None) -> Session:
    return Session(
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
        for name in assignments()[course.assignment].handed_in
    }
    return {"oursAreOn": not withheld, "owners": owners}
