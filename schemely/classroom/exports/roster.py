"""Reads an export, and gives one hand-in for each student in it."""

import os
import unicodedata
from collections.abc import Iterable
from itertools import count
from pathlib import Path
from typing import NamedTuple

from schemely.classroom.exports import layouts
from schemely.classroom.exports.archives import (
    ARCHIVE_NAME,
    Member,
    Unreadable,
    archive_members,
    cannot_read,
    folder_members,
)
from schemely.classroom.exports.folders import require_existing
from schemely.classroom.exports.gathering import Gathering
from schemely.classroom.exports.layouts import CANVAS, MOODLE, Owner
from schemely.classroom.exports.resubmissions import newest
from schemely.classroom.exports.wrappers import as_export, unwrapped, within
from schemely.classroom.sandbox.handins import Handin
from schemely.data.errors import SchemeError
from schemely.data.source import Source
from schemely.support.saving import portable_name
from schemely.support.text import printable

# Unpacked. A zip may be of any size.
_MOST_TAR_MEGABYTES = 1_000
# Spaces and joiners, which Japanese and Persian names have, and Python counts as unprintable.
_IN_NAMES = "\xa0\u3000\u200c\u200d"


class Roster(NamedTuple):
    """The hand-ins of a class, and the `strays` that are nobody's work."""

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
            members = as_export(archive_members(file, name, _MOST_TAR_MEGABYTES))
            return _roster(members, ARCHIVE_NAME.sub("", name), is_packed=True)
    except Unreadable as problem:
        advice = "--by-student takes a class's zip or folder."
        raise SchemeError(f"{printable(str(path))} {problem}. {advice}") from None
    except OSError as error:
        raise cannot_read(error) from None


def _roster(members: list[Member], folder: str, is_packed: bool) -> Roster:
    entries, layout, strays = unwrapped(members, folder, is_packed)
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
        return Gathering().programs(within(uploads[upload], upload.file), upload.file)

    gathering, sources = Gathering(), []
    if layout == CANVAS:
        counting = newest(list(uploads), programs_in)
        for upload, name in counting.items():
            sources += gathering.programs(within(uploads[upload], name), name or upload.name)
        older = (printable(upload.file) for upload in uploads if upload not in counting)
        gathering.notes += [f"{name} was handed in again." for name in older]
    else:
        counting = {upload: upload.file for upload in uploads}
        members = [each for it in uploads for each in within(uploads[it], it.file)]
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
