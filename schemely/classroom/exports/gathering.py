"""Finds the Scheme among one student's files, however it is named or packed."""

import io
import json
import posixpath
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from pathlib import Path

from schemely.classroom.exports.archives import (
    ARCHIVE_NAME,
    ArchiveTooLarge,
    Member,
    MemberKind,
    Unreadable,
    archive_members,
    file_member,
    folder_members,
    is_archive,
)
from schemely.classroom.exports.folders import require_existing
from schemely.classroom.sandbox.arrangement import draft_words, has_scheme_name, without_ending
from schemely.classroom.sandbox.handins import NO_SCHEME, Handin
from schemely.data.errors import SchemeError
from schemely.data.source import Source
from schemely.support.memory import MEGABYTE
from schemely.support.text import counted, excerpt, printable
from schemely.syntax.files import LARGEST_FILE, decode_source

# For one student.
MOST_MEGABYTES, MOST_FILES, MOST_NESTING = 100, 2_000, 3
_MOST_BYTES = MOST_MEGABYTES * MEGABYTE
# With what is in `.git`.
_MOST_MEMBERS = 10 * MOST_FILES
_MOST_REFUSALS = 3
_MOST_NOTES = 8
# So many bytes of a file show what it is.
_START = 65_536

_CODE = re.compile(
    r"^[ \t]*[(\[](?:define|load|include|require)\b|\A(?:\s|;.*\n)*\((?!\w+\))", re.M | re.I
)
_BOILERPLATE = re.compile(r"README\.md|LICENSE(?:\.\w+)?|Makefile")
_EDITORS_COPY = re.compile(r"(?:~|#|\.bak|\.orig)$", re.IGNORECASE)


class _Refused(Exception):
    """An archive that is past the limit that its text names."""


class _NotText(Exception):
    """A file that is not text. The message names it, and says what it is."""


class Gathering:
    """One student's programs so far, with `notes` on the files that are none."""

    def __init__(self) -> None:
        self.notes: list[str] = []
        self._refused: list[str] = []
        self._files = self._bytes = self._refusals = 0

    def programs(self, members: Sequence[Member], whole: str) -> list[Source]:
        """Those among the members of a folder, which a refusal calls `whole`."""
        try:
            found = list(self._among(self._admitted(members, is_packed=False), 0))
        except _Refused as refusal:
            self._refused.append(f"Refused {printable(whole)}: it {refusal}.")
            return []
        return sorted(found, key=_precedence)

    def _admitted(self, members: Iterable[Member], is_packed: bool) -> list[Member]:
        """The members that count, once all limits have been tested."""
        kept = []
        for number, member in enumerate(members):
            if member.climbs:
                raise _Refused(f"climbs out of its folder, with {excerpt(member.name, 80)}")
            if member.kind is not MemberKind.FOLDER and not member.is_clutter:
                kept.append(member)
                self._files += 1
                self._spend(member.size if is_packed else 0)
            if self._files > MOST_FILES or (is_packed and number > _MOST_MEMBERS):
                raise _Refused(f"holds more than {MOST_FILES:,} files")
        return kept

    def _spend(self, size: int) -> None:
        self._bytes += size
        if self._bytes > _MOST_BYTES:
            raise _Refused(f"holds more than {MOST_MEGABYTES} MB")

    def _among(self, members: Iterable[Member], nesting: int) -> Iterator[Source]:
        for member in members:
            name = printable(member.name)
            try:
                if member.kind is MemberKind.OTHER:
                    raise Unreadable("is a link or a device, not a file")
                start = member.read(_START)
                if is_archive(start):
                    yield from self._unpacked(member, nesting + 1)
                elif ARCHIVE_NAME.search(name) and b"\0" in start:
                    raise Unreadable("cannot be opened: only a zip or a tar can")
                else:
                    yield self._program(member, start, nesting)
            except Unreadable as problem:
                if not _BOILERPLATE.fullmatch(member.parts[-1]):
                    self.notes.append(f"{name} {problem}.")
            except _NotText as problem:
                self.notes.append(str(problem))

    def _program(self, member: Member, start: bytes, nesting: int) -> Source:
        text = _text(start, member)
        if member.name.lower().endswith((".html", ".htm")):
            raise Unreadable("is a web page, not plain text")
        is_notebook = member.name.lower().endswith(".ipynb")
        is_named = has_scheme_name(member.name)
        if len(start) == _START and (is_named or is_notebook or _CODE.search(text)):
            self._spend(0 if nesting else min(member.size, LARGEST_FILE))
            text = _text(member.read(LARGEST_FILE + 1), member)
        text = _code_cells(text) if is_notebook else text
        if not is_named and not _CODE.search(text):
            raise Unreadable("holds no Scheme")
        return Source(member.name, text)

    def _unpacked(self, archive: Member, nesting: int) -> list[Source]:
        """An archive stands for a folder of its name. If it is refused, all of it is."""
        before = self._files, self._bytes, len(self.notes)
        folder = (*archive.parts[:-1], ARCHIVE_NAME.sub("", archive.parts[-1]) or "archive")
        try:
            if self._refusals >= _MOST_REFUSALS:
                raise _Refused("comes after several others that were refused")
            if nesting > MOST_NESTING:
                raise _Refused(f"has archives inside each other more than {MOST_NESTING} deep")
            self._spend(archive.size if nesting == 1 else 0)
            members = self._admitted(members_of(archive), is_packed=True)
            inside = (each._replace(parts=(*folder, *each.parts)) for each in members)
            return list(self._among(inside, nesting))
        except (_Refused, ArchiveTooLarge) as refusal:
            if nesting > 1:
                raise _Refused(refusal) from None
            self._refusals += 1
            self._files, self._bytes, notes = before
            del self.notes[notes:]
            self._refused.append(f"Refused {printable(archive.name)}: it {refusal}.")
            return []

    def handin(self, name: str, sources: Sequence[Source], is_ordered: bool = False) -> Handin:
        """The `sources` come oldest first."""
        if not any(source.text.strip() for source in sources):
            self.notes += [f"{printable(source.name)} is empty." for source in sources]
            sources = []
        kept = [each for each in sources if not _EDITORS_COPY.search(each.name)]
        if kept and not is_ordered:
            copies = [each for each in sources if each not in kept]
            self.notes += [f"{printable(each.name)} is an editor's backup." for each in copies]
            sources = sorted(kept, key=draft_words, reverse=True)
        # A refusal matters most.
        prefix = "Not marked: " if sources else ""
        remarks = [*self._refused, *(prefix + note for note in self.notes)]
        notes = remarks[:_MOST_NOTES]
        if len(remarks) > _MOST_NOTES:
            notes.append(f"Not marked: {counted(len(remarks) - _MOST_NOTES, 'more file')}.")
        if not sources and not self._refused:
            notes.insert(0, NO_SCHEME)
        return Handin(name, _under_own_names(sources), notes, is_ordered=is_ordered)


def members_of(archive: Member) -> Iterator[Member]:
    file = io.BytesIO(archive.read(_MOST_BYTES))
    return archive_members(file, archive.parts[-1], MOST_MEGABYTES)


def _precedence(source: Source) -> tuple[bool, int, list[str | int]]:
    """The later one counts: hw.txt, v1/hw.scm, hw.scm, hw (1).scm, hw-2.scm, hw-10.scm."""
    pieces = re.split(r"([0-9]{1,9})", without_ending(source.name))
    numbered = [int(piece) if place % 2 else piece for place, piece in enumerate(pieces)]
    return has_scheme_name(source.name), -source.name.count("/"), [*numbered]


def _text(data: bytes, member: Member) -> str:
    try:
        return decode_source(data, printable(member.name))
    except SchemeError as error:
        raise _NotText(error) from None


def _code_cells(notebook: str) -> str:
    try:
        cells = [each for each in json.loads(notebook)["cells"] if each["cell_type"] == "code"]
        code = "\n\n".join("".join(cell["source"]) for cell in cells)
    except (ValueError, LookupError, TypeError, RecursionError):
        raise Unreadable("is a damaged notebook") from None
    # JSON can spell half of a character, which no report could hold.
    return code.encode(errors="replace").decode()


def _under_own_names(sources: Sequence[Source]) -> list[Source]:
    """The files, named without the folders that hold them all. Of two files of one name, the later
    keeps it."""
    shared = posixpath.commonpath([posixpath.dirname(each.name) for each in sources] or [""])
    named: dict[str, Source] = {}
    for source in reversed(sources):
        name = source.name.removeprefix(f"{shared}/") if shared else source.name
        spellings = (f"earlier-{number}/{name}" if number else name for number in count())
        name = next(each for each in spellings if each not in named)
        named[name] = Source(name, source.text)
    return list(reversed(named.values()))


def gather_paths(paths: Sequence[str | Path]) -> Handin:
    """One hand-in of all that is in these files, folders and archives."""
    gathering, sources = Gathering(), []
    places = list(dict.fromkeys(map(Path, paths)))
    for path in places:
        require_existing(path)
        if path.is_dir():
            sources += gathering.programs(list(folder_members(path)), str(path))
        else:
            sources += gathering.programs([file_member(path, path.name)], str(path))
    is_ordered = not any(path.is_dir() or ARCHIVE_NAME.search(path.name) for path in places)
    name = " + ".join(printable(source.name) for source in sources) or "(no file)"
    return gathering.handin(name, sources, is_ordered)
