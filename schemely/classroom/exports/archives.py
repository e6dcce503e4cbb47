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

from schemely.classroom.folders import ARCHIVE_NAME, cannot_read, is_clutter
from schemely.support.memory import MEGABYTE

_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
# Each module, by how its files start. Some Pythons are built without the last two.
_COMPRESSIONS = {
    "gzip": re.compile(rb"\x1f\x8b"),
    "bz2": re.compile(rb"BZh\d1AY&SY"),
    "lzma": re.compile(rb"\xfd7zXZ\x00"),
}
_TAR, _TAR_PLACE = b"ustar", 257
# Word's and OpenDocument's files are zips too.
_DOCUMENT_PARTS = frozenset({"[Content_Types].xml", "mimetype"})
_ENCRYPTED, _NAMED_IN_UTF_8 = 0x1, 0x800
_DAMAGE = (zipfile.BadZipFile, tarfile.TarError, zlib.error, EOFError)
_ABSOLUTE = re.compile(r"/|[A-Za-z]:/")


class Kind(Enum):
    FILE = auto()
    FOLDER = auto()
    # A link, a device or the like.
    OTHER = auto()


class Member(NamedTuple):
    """`read(count)` gives at most so many bytes from the start of a file."""

    parts: tuple[str, ...]
    kind: Kind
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
    """Its text says why an archive cannot be read, as in "is damaged"."""


class TooLarge(Unreadable):
    pass


def file_member(path: Path, *parts: str) -> Member:
    def read(count: int) -> bytes:
        try:
            with path.open("rb") as file:
                return file.read(count)
        except OSError as error:
            raise cannot_read(error) from None

    return Member(parts, Kind.FILE, path.stat().st_size, read)


def folder_members(folder: Path, *parts: str) -> Iterator[Member]:
    """Only a link at the top is followed. One further in is a student's, and may lead anywhere."""
    waiting = [(folder, parts)]
    while waiting:
        parent, outer = waiting.pop()
        try:
            for path in sorted(parent.iterdir()):
                inner = (*outer, path.name)
                if path.is_symlink() and parent != folder:
                    yield Member(inner, Kind.OTHER)
                elif path.is_dir():
                    yield Member(inner, Kind.FOLDER)
                    waiting += [] if is_clutter(path.name) else [(path, inner)]
                else:
                    yield file_member(path, *inner) if path.is_file() else Member(inner, Kind.OTHER)
        except OSError as error:
            raise cannot_read(error) from None


def is_archive(start: bytes) -> bool:
    return start.startswith(_ZIP) or _is_tar(start) or _compression(start) is not None


def _is_tar(start: bytes) -> bool:
    return start.startswith(_TAR, _TAR_PLACE)


def _compression(start: bytes) -> str | None:
    return next((name for name, mark in _COMPRESSIONS.items() if mark.match(start)), None)


def archive_members(file: IO[bytes], name: str, megabytes: int) -> Iterator[Member]:
    """The members of a zip or a tar, or the one file in the likes of hw.scm.gz. A compressed file
    must be unpacked to be listed, and may take so many `megabytes`."""
    with _reading("is damaged, or is not a zip or a tar"):
        start = file.read(_TAR_PLACE)
        file.seek(0)
        if start.startswith(_ZIP):
            yield from _zip_members(zipfile.ZipFile(file))
            return
        if compression := _compression(start):
            data, bare = _expanded(file, compression, megabytes), ARCHIVE_NAME.sub("", name)
            # The oldest tars have no mark of their own.
            if not _is_tar(data) and not name[len(bare) :].lower().startswith(".t"):
                yield Member((bare or "file",), Kind.FILE, len(data), lambda count: data[:count])
                return
            file = io.BytesIO(data)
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
        raise TooLarge(f"holds more than {megabytes:,} MB")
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
        kind = Kind.FOLDER if name.endswith(("/", "\\")) else Kind.FILE
        kind = Kind.OTHER if stat.S_ISLNK(info.external_attr >> 16) else kind
        if parts := _parts(name):
            yield Member(parts, kind, info.file_size, partial(read, info))


def _tar_members(archive: tarfile.TarFile) -> Iterator[Member]:
    def read(info: tarfile.TarInfo, count: int) -> bytes:
        with _reading():
            file = archive.extractfile(info)
            return file.read(count) if file else b""

    for info in archive:
        kind = Kind.FILE if info.isfile() else Kind.FOLDER if info.isdir() else Kind.OTHER
        if parts := _parts(info.name):
            yield Member(parts, kind, info.size, partial(read, info))
