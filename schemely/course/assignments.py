"""The homework: what students hand in, and sessions in which to work on it."""

from collections.abc import Collection
from pathlib import Path
from typing import Any, NamedTuple

from schemely.runtime import prelude
from schemely.runtime.machine import Machine, Parts
from schemely.session.front_end import FrontEnd
from schemely.session.session import Session

DEFAULT_ASSIGNMENT = "search"


class Assignment(NamedTuple):
    """One homework, in which students write the procedures `handed_in`. The `stand_ins` would spare
    them the work."""

    name: str
    handed_in: tuple[str, ...]
    stand_ins: tuple[str, ...] = ()
    # Those that are handed in and may print as they search.
    searches: tuple[str, ...] = ()
    # Those that give a state's children, in an order that is the student's choice.
    generators: tuple[str, ...] = ()

    @property
    def withheld(self) -> frozenset[str]:
        """What `--no-solutions` leaves unbound."""
        return frozenset((*self.handed_in, *self.stand_ins))

    @property
    def rubric(self) -> Path:
        return prelude.folder() / "course" / "assignments" / self.name / "rubric.scm"


ASSIGNMENTS = {
    "search": Assignment(
        "search",
        handed_in=("minimax", "coin-end?", "coin-gc", "ab-minimax", "othello-eval"),
        stand_ins=("memo-minimax", "othello-solve", "create-timed-player"),
        searches=("minimax", "ab-minimax"),
        generators=("coin-gc",),
    ),
    "sim": Assignment("sim", handed_in=("sim-choose",), stand_ins=("sim-solve",)),
}


def assignment_with(names: Collection[str]) -> str:
    """The assignment in which students hand in any of these procedures, or else the usual one."""
    found = (key for key, each in ASSIGNMENTS.items() if set(each.handed_in) & set(names))
    return next(found, DEFAULT_ASSIGNMENT)


class Homework:
    """Which assignment a session's user is working on."""

    def __init__(self, machine: Machine) -> None:
        self.name = DEFAULT_ASSIGNMENT


def start_session(
    parts: Parts,
    front_end: FrontEnd,
    dialect: str = "handout",
    *,
    solutions: bool = True,
    assignment: str = DEFAULT_ASSIGNMENT,
    **settings: Any,
) -> Session:
    """A session for the course. Without `solutions`, what students hand in for the `assignment` is
    unbound. The other settings are the `Session`'s."""
    withheld = frozenset() if solutions else ASSIGNMENTS[assignment].withheld
    session = Session(parts, front_end, dialect, withheld=withheld, **settings)
    session.machine.state(Homework).name = assignment
    return session
