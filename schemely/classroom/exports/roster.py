"""Reads an export, and gives one hand-in for each student in it."""

import os
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack
from itertools import count
from pathlib import Path
from typing import NamedTuple

from schemely.classroom.exports import layouts
from schemely.classroom.exports.archives import (
    ARCHIVE_NAME,
    Unreadable,
    archive_members,
    cannot_read,
    folder_members,
)
from schemely.classroom.exports.folders import require_existing
from schemely.classroom.exports.gathering import Gathering
from schemely.classroom.exports.layouts import BLACKBOARD, FORMATS, MOODLE, PLAIN, Entries, Owner
from schemely.classroom.exports.wrappers import Contents, as_export, contents_of, unwrapped, within
from schemely.classroom.sandbox.handins import Handin
from schemely.data.errors import SchemeError
from schemely.data.source import Source
from schemely.support.saving import portable_name
from schemely.support.text import counted, listed, printable, printable_prose

# Unpacked. A zip may be of any size.
_MOST_TAR_MEGABYTES = 1_000


class Roster(NamedTuple):
    """The hand-ins of a class, the `strays` that are nobody's work, and the `misfits` that are
    somebody's but do not fit the layout."""

    layout: str
    handins: list[Handin]
    strays: Sequence[str] = ()
    misfits: Sequence[str] = ()

    def lines(self, shown: Iterable[Handin]) -> list[str]:
        """What was found, for the teacher to check."""
        return [
            f"Layout: {self.layout}. Found {counted(len(self.handins), 'student')}.",
            *(f"  {each.title}: {each.origin}" for each in shown if not each.is_absent),
            *(f"{it} does not fit the layout, and goes by its own name." for it in self.misfits),
            *(f"Passed over {name}: it is no student's work." for name in self.strays),
        ]


def read_export(
    path: Path,
    teachers: Iterable[Path] = (),
    word: str = "",
    known: Mapping[str, str] | None = None,
) -> Roster:
    """The class, in the layout that the `word` names, if any. The `teachers` files and folders may
    lie in the export's folder, but are no part of it. `known` has the gradebook's names by ID."""
    require_existing(path)
    name, layout = Path(os.path.abspath(path)).name, layouts.LAYOUT_WORDS.get(word)
    try:
        with ExitStack() as files:
            if path.is_dir():
                root, places = path.resolve(), {each.resolve() for each in teachers}
                ours = {it.relative_to(root).parts for it in places if root in it.parents}
                members = [
                    member
                    for member in folder_members(path)
                    if not any(member.parts[: len(parts)] == parts for parts in ours)
                ]
            else:
                file = files.enter_context(path.open("rb"))
                members = as_export(archive_members(file, name, _MOST_TAR_MEGABYTES))
                name = ARCHIVE_NAME.sub("", name)
            contents = unwrapped(contents_of(members, name), path.is_file(), layout == PLAIN)
            roster = _roster(contents, layout, known or {})
    except Unreadable as problem:
        raise SchemeError(
            f"{path} {problem}. --by-student takes a class's zip or folder."
        ) from None
    except OSError as error:
        raise cannot_read(error) from None
    if not roster.handins:
        raise SchemeError(f"found no student in {path}.")
    return roster


def _roster(contents: Contents, wanted: str | None, known: Mapping[str, str]) -> Roster:
    entries = contents.entries
    fitting = layouts.owners_in(entries, contents.folder, wanted, known)
    # Work that came by mail may have been put beside the rest.
    others = {
        entry: owner
        for entry, inside in entries.items()
        if entry not in fitting and (owner := layouts.plain_owner(entry, inside))
        if not fitting or Gathering().programs(inside, entry)
    }
    layout = _layout(fitting, others, wanted)
    students: dict[str, dict[str, Owner]] = {}
    for entry, owner in (fitting | others).items():
        # A student's name may change from one attempt to the next.
        students.setdefault(f"/{owner.id}" if owner.time else owner.label, {})[entry] = owner
    handins = [_handin(owners, entries) for owners in students.values()]
    handins.sort(key=lambda handin: (handin.name.casefold(), handin.id, handin.name))
    strays = [*contents.strays, *(entries.keys() - fitting.keys() - others.keys())]
    return Roster(layout, labelled(handins), sorted(strays), sorted(others) if fitting else [])


def _layout(fitting: Mapping[str, Owner], others: Mapping[str, Owner], wanted: str | None) -> str:
    """The layout that the export fits, apart from a few entries that are in no layout at all."""
    sizes = Counter(owner.layout for owner in fitting.values())
    layout = max(sizes, key=sizes.__getitem__, default=wanted or PLAIN)
    if not fitting and layout != PLAIN:
        raise SchemeError(f"no entry fits the layout of {layout}: {listed(others)}.")
    if fitting and not wanted and (len(sizes) > 1 or len(others) >= len(fitting)):
        inside = [entry for entry, owner in fitting.items() if owner.layout == layout]
        outside = [entry for entry in (*fitting, *others) if entry not in inside]
        raise SchemeError(
            f"the layout of {layout} fits {listed(inside, 2)}, but not {listed(outside)}. Give "
            f"--layout {FORMATS[layout].word} to mark those under their own names, or --layout "
            "plain to mark every entry so."
        )
    return layout


def _handin(owners: dict[str, Owner], entries: Entries) -> Handin:
    gathering, sources = Gathering(), list[Source]()
    times = {entry: layouts.time_of(entry, it) for entry, it in owners.items() if it.time}
    attempts = set(times.values())
    owners = {
        entry: it for entry, it in owners.items() if not it.time or times[entry] == max(attempts)
    }
    notes = [f"Only the last of {len(attempts)} attempts counts."] if len(attempts) > 1 else []
    # The entry without a file of the student's is Blackboard's receipt.
    work = {entry: it for entry, it in owners.items() if it.file or it.layout != BLACKBOARD}
    uploads: dict[int, list[str]] = {}
    for entry in sorted(work, key=lambda entry: work[entry].upload):
        uploads.setdefault(work[entry].upload, []).append(entry)
    for together in uploads.values():
        members = [each for it in together for each in within(entries[it], work[it].file)]
        sources += gathering.programs(members, "the submission")
    owner = next(iter(owners.values()))
    handin = gathering.handin(printable_prose(owner.name), sources)
    names = [it.name for it in handin.files if not any(each.endswith(it.name) for each in work)]
    return handin._replace(
        notes=[*handin.notes, *notes],
        id=printable(owner.id),
        is_late=None if owner.is_late is None else any(it.is_late for it in owners.values()),
        label=label_of(owner),
        origin=listed(work or owners) + (f" ({listed(names)})" if names else ""),
    )


def label_of(owner: Owner) -> str:
    if owner.layout == MOODLE:
        # Its bulk upload finds the ID between the first two underscores.
        return f"{portable_name(owner.name).replace('_', ' ')}_{portable_name(owner.id)}"
    return portable_name(owner.label)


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
