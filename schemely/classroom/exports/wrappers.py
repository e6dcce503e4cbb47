"""Finds the class in an export, where folders or archives may have been put around it."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from schemely.classroom.exports.archives import (
    ARCHIVE_NAME,
    Member,
    MemberKind,
    Unreadable,
    is_clutter,
)
from schemely.classroom.exports.gathering import members_of
from schemely.classroom.exports.layouts import CANVAS, Entries, is_folder, owners_in, plain_owner
from schemely.data.errors import SchemeError
from schemely.support.text import printable

# An export with more entries than this is not made of sections.
_MOST_SECTIONS = 10
_CLASS_FOLDER = re.compile(r".*submissions?|export|class|students", re.IGNORECASE)


class Contents(NamedTuple):
    """What a `folder` holds. `strays` are left outside it."""

    folder: str
    entries: Entries
    strays: list[str]

    def named(self) -> list[str]:
        """The entries that could each be named after a student."""
        return [entry for entry, members in self.entries.items() if plain_owner(entry, members)]

    def students(self) -> set[tuple[str, str, str]]:
        """The layout, name and ID of each whom a course system has named."""
        owners = owners_in(self.entries, self.folder, None, {}).values()
        return {(each.layout, each.name, each.id) for each in owners}


def as_export(members: Iterable[Member]) -> list[Member]:
    """A fault of the export's own is no student's, and must not become a mark of 0."""

    def read(member: Member, count: int) -> bytes:
        try:
            return member.read(count)
        except Unreadable as problem:
            raise SchemeError(f"in the export, {printable(member.name)} {problem}.") from None

    return [each._replace(read=partial(read, each)) for each in members]


def within(members: Iterable[Member], name: str = "") -> list[Member]:
    """An entry's members under another name for it, or with none, under their names in it."""
    renamed = (each._replace(parts=((name,) if name else ()) + each.parts[1:]) for each in members)
    return [member for member in renamed if member.parts]


def contents_of(members: Sequence[Member], folder: str) -> Contents:
    entries: dict[str, list[Member]] = {}
    for member in members:
        if not is_clutter(member.parts[0]):
            entries.setdefault(member.parts[0], []).append(member)
    strays = [
        each.name for each in members if each.parts[0] == ".." and each.kind is MemberKind.FILE
    ]
    return Contents(folder, entries, strays)


def unwrapped(outer: Contents, is_packed: bool, is_plain: bool) -> Contents:
    """The class. It `is_plain` if the teacher has said that each entry is a student's."""
    if not is_plain and outer.students():
        return outer
    return _in_lone_folder(outer, is_packed, is_plain) or _among_others(outer) or outer


def _in_lone_folder(outer: Contents, is_packed: bool, is_plain: bool) -> Contents | None:
    """Such a folder holds the whole class, or else the work of a class of one."""
    if len(outer.named()) != 1:
        return None
    (name,) = outer.named()
    inner = contents_of(within(outer.entries[name]), name)
    if not inner.entries:
        return None
    is_known = name == outer.folder or _CLASS_FOLDER.fullmatch(name)
    found = unwrapped(inner, is_packed and not is_known, is_plain)
    are_several = len(found.named()) > 1
    are_bundles = all(
        is_folder(found.entries[it]) or ARCHIVE_NAME.search(it) for it in found.named()
    )
    holds_class = are_several and (is_plain or are_bundles or found is not inner)
    if is_known or holds_class or found.students():
        beside = [entry for entry in outer.entries if entry != name]
        return found._replace(strays=[*found.strays, *outer.strays, *beside])
    if are_several and is_packed:
        raise SchemeError(
            f"the files in {name}/ may be a class's or one student's. Give --layout plain if each "
            "is a student's, or --together in place of --by-student."
        )
    return None


def _among_others(outer: Contents) -> Contents | None:
    """Opens the entries that are exports themselves: one for each section, say, or one beside the
    teacher's notes. They must hold more students than there are other entries."""
    if len(outer.entries) > _MOST_SECTIONS:
        return None
    others: list[Member] = []
    opened: list[Member] = []
    students: set[object] = set()
    folder = ""
    # Where an archive has been unpacked beside itself, the folder has the last word.
    for entry, members in sorted(outer.entries.items(), key=lambda item: is_folder(item[1])):
        name, inside = ARCHIVE_NAME.sub("", entry), _opened(entry, members)
        if found := _section(contents_of(inside, name)):
            opened, students, folder = opened + inside, students.union(found), name
        else:
            others += members
    if len(students) <= max(1, len(contents_of(others, "").named())):
        return None
    whole = contents_of(list({each.parts: each for each in opened}.values()) + others, folder)
    return whole._replace(strays=[*whole.strays, *outer.strays])


def _opened(entry: str, members: Sequence[Member]) -> list[Member]:
    if is_folder(members):
        return within(members)
    with suppress(Unreadable):
        return as_export(members_of(members[0])) if ARCHIVE_NAME.search(entry) else []
    return []


def _section(contents: Contents) -> Sequence[object]:
    """Its students, or nobody if it may well be one student's own."""
    students = contents.students()
    if not students and contents.folder.casefold() == "submissions":
        return contents.named()
    # Names such as hw_4_1_a.scm and hw_5_1_b.scm only look like Canvas's.
    is_one_name = len({name for _, name, _ in students}) == 1
    return [it for it in students if not (it[0] == CANVAS and is_one_name)]
