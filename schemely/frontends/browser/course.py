"""What a teacher chooses for a page, and the student's files as the page hands them over."""

import re
from base64 import b64decode
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from schemely.data.source import Source
from schemely.support.decoding import decode_text
from schemely.syntax.files import decode_source, without_header

# A request's details, an answer or an event: anything that JSON can hold.
Data: TypeAlias = dict[str, Any]

# Spares each Run and each lint a reading of all the other files.
_MAY_LOAD = re.compile("load|include", re.IGNORECASE)


class Course(NamedTuple):
    """The `rubric` maps names to texts: the teacher's rubric first, and then the files that it
    loads. If it is empty, the assignment's own applies."""

    title: str
    assignment: str
    dialect: str
    starters: dict[str, str]
    rubric: dict[str, str]


class Work(NamedTuple):
    """All of a student's files, and the name of the one in the editor. Our `solutions` are "on",
    "off", or "auto": off once the file, or one that it loads, defines one of them."""

    name: str
    files: dict[str, str]
    solutions: str = "auto"

    @property
    def text(self) -> str:
        return self.files[self.name]

    @property
    def program(self) -> str:
        return without_header(self.text)


def companions(course: Course, work: Work) -> tuple[list[Source], list[Source]]:
    """The other files that the one in the editor loads: the student's, and the teacher's."""
    if len(work.files) == 1 or not _MAY_LOAD.search(work.text):
        return [], []
    from schemely.classroom.sandbox.arrangement import Arrangement

    sources = {name: Source(name, without_header(text)) for name, text in work.files.items()}
    *others, _ = Arrangement(list(sources.values())).reached(sources[work.name])
    support = [each for each in others if work.files[each.name] == course.starters.get(each.name)]
    return [each for each in others if each not in support], support


def write_files(folder: Path, files: dict[str, str]) -> None:
    folder.mkdir(exist_ok=True)
    for name, text in files.items():
        (folder / Path(name).name).write_bytes(text.encode(errors="replace"))


def opened(name: str, contents: str) -> str:
    """The text of a file, from its bytes in base 64. What is no program is refused."""
    data = b64decode(contents)
    decode_source(data, name)
    return decode_text(data)
