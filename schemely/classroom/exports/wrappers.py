"""Finds the class in an export, where folders or archives may have been put around it."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial
from itertools import combinations, islice
from typing import NamedTuple

from schemely.classroom.exports.archives import (
    ARCHIVE_NAME,
    Member,
    MemberKind,
    Unreadable,
    is_clutter,
)
from schemely.classroom.exports.gathering import Gathering, members_of
from schemely.classroom.exports.layouts import CANVAS, PLAIN, Entries, Layout, is_folder, layout_of
from schemely.classroom.sandbox.arrangement import definitions_in
from schemely.data.errors import SchemeError
from schemely.support.text import printable

# So many entries of a folder show whether it holds a class.
_SAMPLE = 10
_CLASS_FOLDER = re.compile(r".*submissions?|export|class|students", re.IGNORECASE)


class Contents(NamedTuple):
    """`strays` are left outside the class."""

    entries: Entries
    layout: Layout
    strays: list[str]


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


def unwrapped(members: Sequence[Member], folder: str, is_packed: bool) -> Contents:
    """`folder` is the name of what holds the members."""
    found = _contents(members, folder)
    if found.layout.name != PLAIN:
        return found
    return _in_lone_folder(found, folder, is_packed) or _among_others(found) or found


def _contents(members: Sequence[Member], folder: str) -> Contents:
    entries: dict[str, list[Member]] = {}
    for member in members:
        if not is_clutter(member.parts[0]):
            entries.setdefault(member.parts[0], []).append(member)
    strays = [
        each.name for each in members if each.parts[0] == ".." and each.kind is MemberKind.FILE
    ]
    return Contents(entries, layout_of(entries, folder), strays)


def _in_lone_folder(outer: Contents, folder: str, is_packed: bool) -> Contents | None:
    """Such a folder holds the whole class, or else the work of a class of one."""
    if len(outer.layout.owners) != 1:
        return None
    (name,) = outer.layout.owners
    members = within(outer.entries[name])
    if not (inner := _contents(members, name).entries):
        return None
    found = unwrapped(members, name, is_packed=False)
    is_known = name == folder or _CLASS_FOLDER.fullmatch(name) or found.layout.name != PLAIN
    may_be_class = len(inner) > 1 and (is_packed or all(map(_is_bundle, inner.items())))
    if not (is_known or (may_be_class and not _are_parts(inner))):
        return None
    beside = [entry for entry in outer.entries if entry != name]
    return found._replace(strays=[*found.strays, *outer.strays, *beside])


def _among_others(outer: Contents) -> Contents | None:
    """Opens the entries that are exports themselves: one for each section, say, or one beside the
    teacher's notes. They must hold more students than there are other entries."""
    if len(outer.entries) > _SAMPLE:
        return None
    others: list[Member] = []
    opened: list[Member] = []
    students: set[str] = set()
    folder = ""
    # Where an archive has been unpacked beside itself, the folder has the last word.
    for entry, members in sorted(outer.entries.items(), key=lambda item: is_folder(item[1])):
        name, inside = ARCHIVE_NAME.sub("", entry), _opened(entry, members)
        if found := _students(_contents(inside, name), name):
            opened, students, folder = opened + inside, students | found, name
        else:
            others += members
    if len(students) <= max(1, len({each.parts[0] for each in others} & set(outer.layout.owners))):
        return None
    whole = _contents(list({each.parts: each for each in opened}.values()) + others, folder)
    return whole._replace(strays=[*whole.strays, *outer.strays])


def _opened(entry: str, members: Sequence[Member]) -> list[Member]:
    if is_folder(members):
        return within(members)
    with suppress(Unreadable):
        return as_export(members_of(members[0])) if ARCHIVE_NAME.search(entry) else []
    return []


def _students(contents: Contents, folder: str) -> set[str]:
    """Nobody, if it may well be one student's own."""
    entries, layout, _ = contents
    if layout.name == PLAIN and (folder.casefold() != "submissions" or _are_parts(entries)):
        return set()
    # Names such as hw_4_1_a.scm and hw_5_1_b.scm only look like Canvas's.
    if layout.name == CANVAS and len({owner.name for owner in layout.owners.values()}) < 2:
        return set()
    return {owner.label for owner in layout.owners.values()}


def _is_bundle(entry: tuple[str, Sequence[Member]]) -> bool:
    name, members = entry
    return is_folder(members) or ARCHIVE_NAME.search(name) is not None


def _are_parts(entries: Entries) -> bool:
    """Whether they make one program. Students of one class define the same names."""
    defined = [
        {name for source in Gathering().programs(members, entry) for name in definitions_in(source)}
        for entry, members in islice(entries.items(), _SAMPLE)
    ]
    pairs = list(combinations(filter(None, defined), 2))
    return bool(pairs) and all(these.isdisjoint(those) for these, those in pairs)
