"""Whose each entry of an export is, by the names that course systems give them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import datetime
from itertools import takewhile
from typing import NamedTuple

from schemely.classroom.exports.archives import ARCHIVE_NAME, Member, MemberKind
from schemely.classroom.sandbox.arrangement import without_ending
from schemely.data.errors import SchemeError
from schemely.support.decoding import decode_text

CANVAS, ANONYMOUS, MOODLE = "Canvas", "anonymous Canvas", "Moodle"
BLACKBOARD, BRIGHTSPACE, CLONES = "Blackboard", "Brightspace", "clones"
PLAIN = "one entry for each student"
_NUMBERED = (CANVAS, ANONYMOUS, MOODLE, BRIGHTSPACE)

_LATE = r"(?P<late>LATE_|late_)?"
_UPLOAD = r"(?:(?P<upload>\d{1,30})_|(?=(?:text|link)\.html$))(?P<file>.+)"
_AFTER_NAME = re.compile(rf"{_LATE}(?P<id>\d+)_{_UPLOAD}", re.DOTALL)


class _Format(NamedTuple):
    """The `word` for `--layout`, an entry's name, and how that writes the time of an attempt."""

    word: str
    pattern: str
    time: str = ""


# The first that fits an entry counts. ASSIGNMENT is from the folder ASSIGNMENT-submissions.
FORMATS = {
    MOODLE: _Format(
        "moodle", r"(?P<name>.*?)_(?P<id>\d+)_assignsubmission_(?:file|[a-z]+)_?(?P<file>.*)"
    ),
    BLACKBOARD: _Format(
        "blackboard",
        r"(?P<name>.+?_.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?:\.txt|_(?P<file>.+))",
        "%Y-%m-%d-%H-%M-%S",
    ),
    BRIGHTSPACE: _Format(
        "brightspace",
        r"(?P<id>\d+)-\d+ - (?P<name>.*?) - (?P<time>[^-]*\d{4}[^-]*?)(?: - (?P<file>.+))?",
        "%b %d, %Y %I%M %p",
    ),
    CLONES: _Format("clones", r"ASSIGNMENT-(?P<name>(?P<id>.+))"),
    ANONYMOUS: _Format("anonymous", rf"{_LATE}(?P<name>anon)_(?P<id>[A-Za-z0-9]+)_{_UPLOAD}"),
    CANVAS: _Format("canvas", rf"(?:(?!LATE_)(?P<name>.*?)_)?{_AFTER_NAME.pattern}"),
}
LAYOUT_WORDS = {each.word: name for name, each in FORMATS.items()} | {"plain": PLAIN}

_OTHER_ENDING = re.compile(
    r"\.(?:pdf|docx?|odt|rtf|pages|md|ipynb|html?|png|jpe?g|py|lisp|bak|text)$", re.IGNORECASE
)
_TEACHERS = re.compile(r".*\.(?:csv|tsv|xlsx?|ods|json|xml)|readme(?:\.\w+)?", re.IGNORECASE)
_RECEIPT = re.compile(r"Name: .* \((?P<user>.+)\)$", re.MULTILINE)
# A number of fewer digits may be a group's, as in team_12.
_ID_DIGITS = 3

Entries = Mapping[str, Sequence[Member]]


class Owner(NamedTuple):
    """Whose an entry is. `file` is the name that the student gave the entry, or "" for one that
    they did not name. A higher `upload` is a later one."""

    layout: str
    name: str
    id: str = ""
    file: str = ""
    is_late: bool | None = None
    upload: int = 0
    time: str = ""

    @property
    def label(self) -> str:
        return f"{self.name}_{self.id}" if self.layout in _NUMBERED else self.name


def _owner(layout: str, parts: Mapping[str, str]) -> Owner:
    is_late = bool(parts["late"]) if "late" in parts else None
    number, upload = parts.get("id", ""), int(parts.get("upload") or 0)
    name, file, time = parts["name"] or number, parts.get("file", ""), parts.get("time", "")
    return Owner(layout, name, number, file, is_late, upload, time)


def owner_of(entry: str, assignment: str = "", wanted: str | None = None) -> Owner | None:
    """The owner of an entry that is in the `wanted` layout, or else in any course system's."""
    for layout, each in FORMATS.items():
        pattern = each.pattern.replace("ASSIGNMENT", re.escape(assignment) or "(?!)")
        if wanted in (None, layout) and (found := re.fullmatch(pattern, entry, re.DOTALL)):
            return _owner(layout, found.groupdict(""))
    return None


def is_teachers(file: str) -> bool:
    """Whether the file is the teacher's, and so gets no row."""
    return _TEACHERS.fullmatch(file) is not None


def is_folder(members: Sequence[Member]) -> bool:
    return any(len(member.parts) > 1 or member.kind is MemberKind.FOLDER for member in members)


def plain_owner(entry: str, members: Sequence[Member]) -> Owner | None:
    """The owner of an entry that is simply named after its student."""
    if is_folder(members):
        return Owner(PLAIN, entry)
    if is_teachers(entry):
        return None
    bare = ARCHIVE_NAME.sub("", entry.removesuffix("~"))
    return Owner(PLAIN, without_ending(_OTHER_ENDING.sub("", bare)) or entry, file=entry)


def owners_in(
    entries: Entries, folder: str, wanted: str | None, known: Mapping[str, str]
) -> dict[str, Owner]:
    """The owner of each entry that fits a course system's layout. The `folder` holds the entries,
    and `known` has the gradebook's name for each ID."""
    assignment = folder.removesuffix("-submissions") if folder.endswith("-submissions") else ""
    owners = {
        entry: owner
        for entry, members in entries.items()
        if (owner := owner_of(entry, assignment if is_folder(members) else "", wanted))
    }
    canvas = {it: owners.pop(it) for it in list(owners) if owners[it].layout == CANVAS}
    # Canvas gives files, not folders.
    if not all(is_folder(entries[entry]) for entry in canvas):
        owners |= _canvas_owners(canvas, known)
    blackboard = {it: owner for it, owner in owners.items() if owner.layout == BLACKBOARD}
    return owners | _blackboard_owners(blackboard, entries)


def squashed(name: str) -> str:
    """A name's letters and digits, which are what a course system keeps in a file's name."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name).casefold()))


def _canvas_owners(first: Mapping[str, Owner], known: Mapping[str, str]) -> dict[str, Owner]:
    """team_1_4711_9001_hw.scm and ann_4711_9001_1_hw.scm each have two readings."""
    readings = {}
    for entry, owner in first.items():
        cuts = (at for at in range(len(owner.name) + 1, len(entry)) if entry[at] == "_")
        later = [
            _owner(CANVAS, {"name": entry[:cut], **found.groupdict("")})
            for cut in cuts
            if (found := _AFTER_NAME.fullmatch(entry, cut + 1))
            and not entry.endswith("LATE", 0, cut)
        ]
        readings[entry] = [owner] if owner.is_late else [owner, *later]
    certain = {its[0].label for its in readings.values() if len(its) == 1}
    owners = {entry: _reading(entry, its, known, certain) for entry, its in readings.items()}
    # In ann_2024_1_hw.scm and bob_2024_1_hw.scm, the number is no ID.
    names = Counter(number for number, _ in {(it.id, it.name) for it in owners.values()})
    return {entry: owner for entry, owner in owners.items() if names[owner.id] == 1}


def is_named(short: str, full: str) -> bool:
    """Whether one of Canvas's squashed names is this person's, with either name first."""
    return sorted(squashed(short)) == sorted(squashed(full))


def _reading(
    entry: str, readings: list[Owner], known: Mapping[str, str], certain: set[str]
) -> Owner:
    """The one whose name and ID go together elsewhere, or else whose ID the gradebook has."""

    def digits(owner: Owner) -> int:
        upload = len(str(owner.upload)) if owner.upload else _ID_DIGITS
        return min(len(owner.id), _ID_DIGITS) + min(upload, _ID_DIGITS)

    named = [
        it for it in readings if it.label in certain or is_named(it.name, known.get(it.id, ""))
    ]
    long = [it for it in readings if digits(it) == max(map(digits, readings))]
    first, *others = (
        named
        or [it for it in long if it.id in known]
        or ([*(it for it in readings if it.id in known), long[0]])
    )
    if others:
        raise SchemeError(
            f"{entry} may be the work of ID {first.id} or of ID {others[0].id}. Rename it as "
            "name_ID_FILEID_hw.scm, with no other number."
        )
    return first


def _blackboard_owners(first: Mapping[str, Owner], entries: Entries) -> dict[str, Owner]:
    """Their names are TITLE_USER so far, and either part may hold `_`. A receipt names its user,
    and without one the title is what all the names start with."""
    words = zip(*(it.name.split("_")[:-1] for it in first.values()), strict=False)
    title = "".join(f"{each[0]}_" for each in takewhile(lambda each: len(set(each)) == 1, words))
    users = {it.name: it.name.removeprefix(title) for it in first.values()}
    for entry, owner in first.items():
        start = b"" if owner.file else entries[entry][0].read(1000)
        found = _RECEIPT.match(decode_text(start))
        if found and owner.name.endswith(f"_{found['user']}"):
            users[owner.name] = found["user"]
    return {key: it._replace(name=users[it.name], id=users[it.name]) for key, it in first.items()}


def time_of(entry: str, owner: Owner) -> datetime:
    """When the attempt was made, in a layout that keeps every one."""
    # In 115 PM, the hour is not 11.
    text = re.sub(r"\b(\d{3}\s)", r"0\1", owner.time)
    try:
        return datetime.strptime(text, FORMATS[owner.layout].time)
    except ValueError:
        example = datetime(2026, 10, 1, 10).strftime(FORMATS[owner.layout].time)
        raise SchemeError(
            f'the time in {entry} is not written as "{example}" is, so the last attempt is not '
            "known. Export the class in English."
        ) from None
