"""Whose each entry of an export is, by the names that course systems give them."""

import re
from collections.abc import Callable, Mapping, Sequence
from itertools import takewhile
from typing import NamedTuple

from schemely.classroom.exports.archives import ARCHIVE_NAME, Member, MemberKind
from schemely.classroom.sandbox.arrangement import without_ending

CANVAS, MOODLE, GITHUB = "Canvas", "Moodle", "GitHub Classroom"
PLAIN = "one entry for each student"

_CANVAS = re.compile(
    r"(?:(?P<name>.*?)_)??(?P<late>LATE_|late_)?(?P<id>\d+)_"
    r"(?:(?P<upload>\d+)_(?P<file>.+)|(?P<typed>(?:text|link)\.html))",
    re.DOTALL,
)
_MOODLE = re.compile(
    r"(?P<name>.*?)_(?P<id>\d+)_assignsubmission_(?:file|[a-z]+)_?(?P<file>.*)", re.DOTALL
)
_OTHER_ENDING = re.compile(
    r"\.(?:pdf|docx?|odt|rtf|pages|md|ipynb|html?|png|jpe?g|py|lisp|bak|text)$", re.IGNORECASE
)
_TEACHERS = re.compile(r".*\.(?:csv|tsv|xlsx?|ods|json|xml)|readme(?:\.\w+)?", re.IGNORECASE)

Entries = Mapping[str, Sequence[Member]]


class Owner(NamedTuple):
    """Whose an entry is. `file` is the name that the student gave the entry, or "" for a folder
    that they did not name. A higher `upload` is a later one. `label` tells this student from all
    others."""

    name: str
    label: str
    id: str = ""
    file: str = ""
    is_late: bool | None = None
    upload: int = 0


class Layout(NamedTuple):
    """An entry with no owner is not the course system's."""

    name: str
    owners: dict[str, Owner]


def _canvas(entry: str) -> Owner | None:
    if not (found := _CANVAS.fullmatch(entry)):
        return None
    name, file = found["name"] or found["id"], found["file"] or found["typed"]
    label, upload = f"{name}_{found['id']}", int((found["upload"] or "0")[:30])
    return Owner(name, label, found["id"], file, bool(found["late"]), upload)


def _moodle(entry: str) -> Owner | None:
    if not (found := _MOODLE.fullmatch(entry)):
        return None
    return Owner(found["name"], f"{found['name']}_{found['id']}", found["id"], found["file"])


def is_from_course_system(entry: str) -> bool:
    return bool(_moodle(entry) or _canvas(entry))


def is_teachers(file: str) -> bool:
    """Whether the file is the teacher's, and so gets no row."""
    return _TEACHERS.fullmatch(file) is not None


def is_folder(members: Sequence[Member]) -> bool:
    return any(len(member.parts) > 1 or member.kind is MemberKind.FOLDER for member in members)


def own_entry(entry: str, members: Sequence[Member]) -> Owner | None:
    """The owner of an entry that is simply named after its student."""
    if is_folder(members):
        return Owner(entry, entry)
    if is_teachers(entry):
        return None
    bare = ARCHIVE_NAME.sub("", entry.removesuffix("~"))
    name = without_ending(_OTHER_ENDING.sub("", bare)) or entry
    return Owner(name, name, file=entry)


def _by_names(entries: Entries, owner_of: Callable[[str], Owner | None]) -> dict[str, Owner]:
    return {entry: owner for entry in entries if (owner := owner_of(entry))}


def _clones(entries: Entries, folder: str) -> dict[str, Owner]:
    """The owner of each clone. The assignment's name is that of the folder, or else what all
    clones' names start with."""
    folders = [entry for entry, members in entries.items() if is_folder(members)]
    prefix = folder.removesuffix("submissions")
    if not (folder.endswith("-submissions") and any(it.startswith(prefix) for it in folders)):
        folders = [it for it in folders if any(".git" in each.parts[1:2] for each in entries[it])]
        words = zip(*(it.split("-")[:-1] for it in folders), strict=False)
        shared = takewhile(lambda column: len(column) > 1 and len(set(column)) == 1, words)
        prefix = "".join(f"{column[0]}-" for column in shared)
    names = {it: it.removeprefix(prefix) for it in folders if prefix and it.startswith(prefix)}
    return {entry: Owner(name, name, name) for entry, name in names.items() if name}


def layout_of(entries: Entries, folder: str) -> Layout:
    """The layout of the entries, which are held in the `folder`."""
    if owners := _by_names(entries, _moodle):
        return Layout(MOODLE, owners)
    plain = {it: owner for it, members in entries.items() if (owner := own_entry(it, members))}
    files = {entry: members for entry, members in entries.items() if not is_folder(members)}
    owners = _by_names(entries, _canvas) if files else {}
    # In alice_2024_1_hw.scm and bob_2024_1_hw.scm, the number is no ID.
    are_ids = len({it.id for it in owners.values()}) == len({it.label for it in owners.values()})
    for name, found in (CANVAS, owners if are_ids else {}), (GITHUB, _clones(entries, folder)):
        if found and 2 * len(found) >= len(plain):
            return Layout(name, found)
    return Layout(PLAIN, plain)
