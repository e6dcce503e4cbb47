"""Reads an export, and gives one hand-in for each student in it."""

import os
import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import combinations, count, islice
from pathlib import Path
from typing import NamedTuple

from schemely.classroom.arrangement import definitions_in
from schemely.classroom.exports import layouts
from schemely.classroom.exports.archives import (
    Kind,
    Member,
    Unreadable,
    archive_members,
    folder_members,
)
from schemely.classroom.exports.gathering import Gathering
from schemely.classroom.exports.layouts import CANVAS, MOODLE, PLAIN, Entries, Layout, Owner
from schemely.classroom.exports.resubmissions import newest
from schemely.classroom.folders import ARCHIVE_NAME, cannot_read, is_clutter, require_existing
from schemely.classroom.handins import Handin
from schemely.data.errors import SchemeError
from schemely.data.source import Source
from schemely.support.saving import portable_name
from schemely.support.text import printable

# Unpacked. A zip may be of any size.
_MOST_TAR_MEGABYTES = 1_000
# So many entries of a folder show whether it holds a class.
_SAMPLE = 10
# Spaces and joiners, which Japanese and Persian names have, and Python counts as unprintable.
_IN_NAMES = "\xa0\u3000\u200c\u200d"
_CLASS_FOLDER = re.compile(r".*submissions?|export|class|students", re.IGNORECASE)


class Roster(NamedTuple):
    """`strays` are the entries that are nobody's work."""

    layout: str
    handins: list[Handin]
    strays: list[str]


def read_export(path: Path, teachers: Iterable[Path] = ()) -> Roster:
    """The `teachers` files and folders may lie in the export's folder, but are no part of it."""
    require_existing(path)
    name = Path(os.path.abspath(path)).name
    if path.is_dir():
        root = path.resolve()
        inside = [each.resolve() for each in teachers if each.resolve().is_relative_to(root)]
        ours = {each.relative_to(root).parts for each in inside if each != root}
        members = [
            member
            for member in folder_members(path)
            if not any(member.parts[: len(parts)] == parts for parts in ours)
        ]
        return _roster(members, name, is_packed=False)
    try:
        with path.open("rb") as file:
            members = [
                each._replace(read=partial(_read_from_export, each))
                for each in archive_members(file, _MOST_TAR_MEGABYTES)
            ]
            return _roster(members, ARCHIVE_NAME.sub("", name), is_packed=True)
    except Unreadable as problem:
        advice = "--by-student takes a class's zip or folder."
        raise SchemeError(f"{printable(str(path))} {problem}. {advice}") from None
    except OSError as error:
        raise cannot_read(error) from None


def _read_from_export(member: Member, count: int) -> bytes:
    """A fault of the export's own is no student's, and must not become a mark of 0."""
    try:
        return member.read(count)
    except Unreadable as problem:
        raise SchemeError(f"in the export, {printable(member.name)} {problem}.") from None


def _entries(members: Iterable[Member]) -> Entries:
    entries: dict[str, list[Member]] = {}
    for member in members:
        if member.parts and not is_clutter(member.parts[0]):
            entries.setdefault(member.parts[0], []).append(member)
    return entries


def _inside(members: Iterable[Member], name: str = "") -> list[Member]:
    """An entry's members under another name for it, or with none, under their names in it."""
    renamed = (each._replace(parts=(name,) * bool(name) + each.parts[1:]) for each in members)
    return [member for member in renamed if member.parts]


def _unwrapped(entries: Entries, folder: str, is_packed: bool) -> tuple[Entries, Layout, list[str]]:
    """Goes into a folder that holds the whole class. One student's may stand alone too."""
    layout = layouts.layout_of(entries, folder)
    if layout.name == PLAIN and len(layout.owners) == 1:
        (name,) = layout.owners
        members = _inside(entries[name])
        inner = _entries(members)
        may_be_class = len(inner) > 1 and (is_packed or all(map(_is_bundle, inner.items())))
        found, inner_layout, strays = _unwrapped(inner, name, False) if inner else ({}, layout, [])
        is_named = name == folder or _CLASS_FOLDER.fullmatch(name)
        is_known = is_named or inner_layout.name != PLAIN
        if inner and (is_known or (may_be_class and not _are_parts(inner))):
            strays += [each.name for each in members if each.parts[0] == ".."]
            return found, inner_layout, [*strays, *(entry for entry in entries if entry != name)]
    return entries, layout, []


def _is_bundle(entry: tuple[str, Sequence[Member]]) -> bool:
    name, members = entry
    return layouts.is_folder(members) or ARCHIVE_NAME.search(name) is not None


def _are_parts(entries: Entries) -> bool:
    """Whether they make one program. Students of one class define the same names."""
    defined = [
        {name for source in Gathering().programs(members, entry) for name in definitions_in(source)}
        for entry, members in islice(entries.items(), _SAMPLE)
    ]
    pairs = list(combinations(filter(None, defined), 2))
    return bool(pairs) and all(these.isdisjoint(those) for these, those in pairs)


def _roster(members: list[Member], folder: str, is_packed: bool) -> Roster:
    entries, layout, strays = _unwrapped(_entries(members), folder, is_packed)
    strays += [each.name for each in members if each.parts[0] == ".." and each.kind is Kind.FILE]
    students: dict[str, dict[Owner, list[Member]]] = {}
    for entry, inside in entries.items():
        owner = layout.owners.get(entry)
        if owner is None and Gathering().programs(inside, entry):
            # Work that came by mail may have been put beside the rest.
            owner = layouts.own_entry(entry, inside)
        if owner is None:
            strays.append(entry)
        else:
            students.setdefault(owner.label, {}).setdefault(owner, []).extend(inside)
    labels = sorted(students, key=lambda label: (label.casefold(), label))
    handins = labelled(_handin(students[label], layout.name) for label in labels)
    return Roster(layout.name, handins, sorted(map(printable, strays)))


def _handin(uploads: dict[Owner, list[Member]], layout: str) -> Handin:
    def programs_in(upload: Owner) -> list[Source]:
        return Gathering().programs(_inside(uploads[upload], upload.file), upload.file)

    gathering, sources = Gathering(), []
    if layout == CANVAS:
        counting = newest(list(uploads), programs_in)
        for upload, name in counting.items():
            sources += gathering.programs(_inside(uploads[upload], name), name or upload.name)
        older = (printable(upload.file) for upload in uploads if upload not in counting)
        gathering.notes += [f"{name} was handed in again." for name in older]
    else:
        counting = {upload: upload.file for upload in uploads}
        members = [each for it in uploads for each in _inside(uploads[it], it.file)]
        sources = gathering.programs(members, "the submission")
    owner = next(iter(counting))
    is_late = owner.is_late if owner.is_late is None else any(it.is_late for it in counting)
    handin = gathering.handin(_as_shown(owner.name), sources)
    label = portable_name(owner.label)
    if layout == MOODLE and owner.id:
        # Its bulk upload finds the ID between the first two underscores.
        label = f"{portable_name(owner.name).replace('_', ' ')}_{owner.id}"
    return handin._replace(id=printable(owner.id), is_late=is_late, label=label)


def _as_shown(name: str) -> str:
    return "".join(each if each in _IN_NAMES else printable(each) for each in name)


def labelled(handins: Iterable[Handin]) -> list[Handin]:
    """Each gets a label of its own, even on a disk that ignores case."""

    def folded(label: str) -> str:
        return unicodedata.normalize("NFC", label).casefold()

    found: dict[str, Handin] = {}
    for handin in handins:
        first = handin.label or portable_name(handin.name)
        spellings = (f"{first}-{number}" if number > 1 else first for number in count(1))
        label = next(each for each in spellings if folded(each) not in found)
        found[folded(label)] = handin._replace(label=label)
    return list(found.values())
