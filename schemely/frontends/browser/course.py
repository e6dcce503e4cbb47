"""What a teacher chooses for a page, and the student's files as the page hands them over."""

import io
import re
from base64 import b64decode
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from schemely.course.homework import Homework, start_session
from schemely.data.source import Source
from schemely.session.front_end import FrontEnd
from schemely.session.session import Session
from schemely.support.decoding import decode_text
from schemely.syntax.files import decode_source, without_header
from schemely.wiring import PARTS

# A request's details, an answer or an event: anything that JSON can hold.
Data: TypeAlias = dict[str, Any]

# Spares each Run and each lint a reading of all the other files.
_MAY_LOAD = re.compile("load|include", re.IGNORECASE)
_SOLUTIONS = {"auto": None, "on": True, "off": False}


class Course(NamedTuple):
    """The `folder` is a teacher's own assignment, as texts by their paths, or else is empty."""

    title: str
    assignment: str
    dialect: str
    starters: dict[str, str]
    folder: dict[str, str]

    def unpacked(self, place: Path) -> "Course":
        """The course, with its folder written at a place that is then its `assignment`."""
        for path, text in self.folder.items():
            write_file(place / path, text.encode())
        return self._replace(assignment=str(place)) if self.folder else self


class Visit(NamedTuple):
    """What a view has: the course, a way to `send` events, and what it has `kept` from before."""

    course: Course
    send: Callable[[Data], None]
    kept: Data


class Work(NamedTuple):
    """All of a student's files, and the name of the one to run. Our `solutions` are "on", "off",
    or "auto", which is the default of every front end."""

    name: str
    files: dict[str, str]
    solutions: str = "auto"

    @property
    def source(self) -> Source:
        return Source(self.name, without_header(self.files[self.name]))


def new_session(course: Course, work: Work, counts_steps: bool = False) -> Session:
    """A session with the teacher's support files, and as yet nothing of the student's."""
    session = start_session(
        PARTS,
        FrontEnd(io.StringIO()),
        course.dialect,
        solutions=_SOLUTIONS[work.solutions],
        assignment=course.assignment,
        folders=[Path.cwd()],
        max_steps=0 if counts_steps else None,
    )
    session.machine.limits.max_steps = None
    session.machine.state(Homework).run_support()
    return session


def companions(course: Course, work: Work) -> tuple[list[Source], list[Source]]:
    """The other files that the one to run loads: the student's, and the teacher's."""
    if len(work.files) == 1 or not _MAY_LOAD.search(work.files[work.name]):
        return [], []
    from schemely.classroom.sandbox.arrangement import Arrangement

    sources = {name: Source(name, without_header(text)) for name, text in work.files.items()}
    *others, _ = Arrangement(list(sources.values())).reached(sources[work.name])
    support = [each for each in others if work.files[each.name] == course.starters.get(each.name)]
    return [each for each in others if each not in support], support


def write_file(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)


def opened(name: str, contents: str) -> str:
    """The text of a file, from its bytes in base 64. What is no program is refused."""
    data = b64decode(contents)
    decode_source(data, name)
    return decode_text(data)
