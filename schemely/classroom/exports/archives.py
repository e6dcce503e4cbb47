"""Folders and archives as flat lists of members. Nothing is ever unpacked onto the disk."""

import io
import re
import stat
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from enum import Enum, auto
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import IO, NamedTuple

from schemely.data.errors import SchemeError
from schemely.support.decoding import extensions_of
from schemely.support.memory import MEGABYTE
from schemely.support.text import printable

# The module for each kind. Some Pythons are built without the last two.
_COMPRESSIONS = {".gz": "gzip", ".bz2": "bz2", ".xz": "lzma"}
# Word's and OpenDocument's files are zips too.
_DOCUMENT_PARTS = frozenset({"[Content_Types].xml", "mimetype"})
_ENCRYPTED, _NAMED_IN_UTF_8 = 0x1, 0x800
_DAMAGE = (zipfile.BadZipFile, tarfile.TarError, zlib.error, EOFError)
_ABSOLUTE = re.compile(r"/|[A-Za-z]:/")


ARCHIVE_NAME = re.compile(r"\.(?:zip|tar|tgz|(?:tar\.)?(?:gz|bz2|xz)|rar|7z)$", re.IGNORECASE)

_CLUTTER = frozenset({"__MACOSX", "Thumbs.db", "desktop.ini", "__pycache__", "node_modules"})


def is_clutter(name: str) -> bool:
    """Whether a program made it, unasked. At Moodle, someone with one name has "." for another."""
    return name in _CLUTTER or (name.startswith(".") and not name.startswith(". "))


def cannot_read(error: OSError) -> SchemeError:
    """The error for a file that we cannot read, which must not become a student's mark of 0."""
    return SchemeError(f"{printable(str(error.filename))} cannot be read: {error.strerror}.")


class MemberKind(Enum):
    FILE = auto()
    FOLDER = auto()
    # A link, a device or the like.
    OTHER = auto()


class Member(NamedTuple):
    """A file or folder. `read(count)` gives at most so many bytes from a file's start."""

    parts: tuple[str, ...]
    kind: MemberKind
    size: int = 0
    read: Callable[[int], bytes] = lambda count: b""

    @property
    def name(self) -> str:
        return "/".join(self.parts)

    @property
    def climbs(self) -> bool:
        return ".." in self.parts

    @property
    def is_clutter(self) -> bool:
        return not self.climbs and any(map(is_clutter, self.parts))


class Unreadable(Exception):
    """An archive that cannot be read. Its text says why, as in "is damaged"."""


class ArchiveTooLarge(Unreadable):
    pass


def file_member(path: Path, *parts: str) -> Member:
    def read(count: int) -> bytes:
        try:
            with path.open("rb") as file:
                return file.read(count)
        except OSError as error:
            raise cannot_read(error) from None

    return Member(parts, MemberKind.FILE, path.stat().st_size, read)


def folder_members(folder: Path, *parts: str, follows_links: bool = True) -> Iterator[Member]:
    """All that the folder holds. If it `follows_links`, that is only at the top: a link further in
    is a student's, and may lead anywhere."""
    waiting = [(folder, parts)]
    while waiting:
        parent, outer = waiting.pop()
        try:
            for path in sorted(parent.iterdir()):
                inner = (*outer, path.name)
                if path.is_symlink() and not (follows_links and parent == folder):
                    yield Member(inner, MemberKind.OTHER)
                elif path.is_dir():
                    yield Member(inner, MemberKind.FOLDER)
                    waiting += [] if is_clutter(path.name) else [(path, inner)]
                elif path.is_file():
                    yield file_member(path, *inner)
                else:
                    yield Member(inner, MemberKind.OTHER)
        except OSError as error:
            raise cannot_read(error) from None


def is_archive(start: bytes) -> bool:
    return not {".zip", ".tar", *_COMPRESSIONS}.isdisjoint(extensions_of(start))


def archive_members(file: IO[bytes], name: str, megabytes: int) -> Iterator[Member]:
    """The members of a zip or a tar, or the one file in the likes of hw.scm.gz. A compressed file
    must be unpacked to be listed, and may take so many `megabytes`."""
    with _reading("is damaged, or is not a zip or a tar"):
        kinds = extensions_of(file.read(tarfile.BLOCKSIZE))
        file.seek(0)
        if ".zip" in kinds:
            yield from _zip_members(zipfile.ZipFile(file))
            return
        if compression := next(filter(None, map(_COMPRESSIONS.get, kinds)), None):
            # `tarfile` could unpack it too, but with no bound on the size.
            data, bare = _expanded(file, compression, megabytes), ARCHIVE_NAME.sub("", name)
            file = io.BytesIO(data)
            if not name[len(bare) :].lower().startswith(".t") and not tarfile.is_tarfile(file):
                yield Member(
                    (bare or "file",), MemberKind.FILE, len(data), lambda count: data[:count]
                )
                return
            file.seek(0)
        yield from _tar_members(tarfile.TarFile(fileobj=file))


def _expanded(file: IO[bytes], compression: str, megabytes: int) -> bytes:
    try:
        module = import_module(compression)
    except ImportError:
        raise Unreadable(f"cannot be opened: this Python lacks {compression}") from None
    try:
        data: bytes = module.open(file).read(megabytes * MEGABYTE + 1)
    except (getattr(module, "LZMAError", OSError), MemoryError) as error:
        raise ValueError(error) from None
    if len(data) > megabytes * MEGABYTE:
        raise ArchiveTooLarge(f"holds more than {megabytes:,} MB")
    return data


@contextmanager
def _reading(problem: str = "is damaged") -> Iterator[None]:
    try:
        yield
    except (*_DAMAGE, ValueError, OSError, NotImplementedError, OverflowError):
        raise Unreadable(problem) from None


def _parts(name: str) -> tuple[str, ...]:
    """A name that starts at the root climbs, as one with `..` does."""
    name = name.replace("\\", "/")
    parts = tuple(part for part in name.split("/") if part not in ("", "."))
    return ("..", *parts) if parts and _ABSOLUTE.match(name) else parts


def _zip_members(archive: zipfile.ZipFile) -> Iterator[Member]:
    def read(info: zipfile.ZipInfo, count: int) -> bytes:
        if info.flag_bits & _ENCRYPTED:
            raise Unreadable("needs a password")
        # Under the other methods, zipfile sets no bound on what one read unpacks.
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise Unreadable("is compressed by a method other than the usual one, deflate")
        with _reading(), archive.open(info) as file:
            return file.read(count)

    if not _DOCUMENT_PARTS.isdisjoint(archive.namelist()):
        raise Unreadable("is a word processor's or other office document, not plain text")
    for info in archive.infolist():
        name = info.filename
        if not info.flag_bits & _NAMED_IN_UTF_8:
            # A Mac writes UTF-8, but does not say so.
            with suppress(UnicodeError):
                name = name.encode("cp437").decode("utf-8")
        kind = MemberKind.FOLDER if name.endswith(("/", "\\")) else MemberKind.FILE
        kind = MemberKind.OTHER if stat.S_ISLNK(info.external_attr >> 16) else kind
        if parts := _parts(name):
            yield Member(parts, kind, info.file_size, partial(read, info))


def _tar_members(archive: tarfile.TarFile) -> Iterator[Member]:
    def read(info: tarfile.TarInfo, count: int) -> bytes:
        with _reading():
            file = archive.extractfile(info)
            return file.read(count) if file else b""

    for info in archive:
        kind = MemberKind.FOLDER if info.isdir() else MemberKind.OTHER
        kind = MemberKind.FILE if info.isfile() else kind
        if parts := _parts(info.name):
            yield Member(parts, kind, info.size, partial(read, info))
