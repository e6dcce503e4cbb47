"""Questions about files. A `-direct` procedure asks about a symbolic link, not about its target."""

import os
import stat
from collections.abc import Callable

from schemely.data.errors import bad_range
from schemely.data.types import FALSE, String, Symbol, Value, Vector
from schemely.library.declare import Index, primitive, to_scheme
from schemely.library.operands import declare_as
from schemely.library.system.files import Filename
from schemely.runtime.loading import usable_path
from schemely.runtime.machine import Machine

_TYPES = {
    stat.S_IFREG: "regular",
    stat.S_IFDIR: "directory",
    stat.S_IFLNK: "unix-symbolic-link",
    stat.S_IFCHR: "unix-character-device",
    stat.S_IFBLK: "unix-block-device",
    stat.S_IFIFO: "unix-named-pipe",
    stat.S_IFSOCK: "unix-socket",
}


def _status(machine: Machine, filename: str, follows_links: bool = True) -> os.stat_result | None:
    try:
        return os.stat(usable_path(machine, filename), follow_symlinks=follows_links)
    except (OSError, ValueError):
        return None


def _declare(name: str, what: str, read: Callable[[os.stat_result], Value]) -> None:
    follows_links = not name.rstrip("?").endswith("-direct")

    def ask(machine: Machine, filename: Filename) -> Value:
        status = _status(machine, filename, follows_links)
        return status is not None and read(status)

    declare_as(name, what if follows_links else f"{what} A link is not followed.", ask)


for _suffix in ("", "-direct", "-indirect"):
    _declare(
        f"file-modification-time{_suffix}",
        "When the file last changed, in seconds since 1970, or #f if there is none.",
        lambda status: int(status.st_mtime),
    )
    _declare(
        f"file-access-time{_suffix}",
        "When the file was last read, in seconds since 1970, or #f if there is none.",
        lambda status: int(status.st_atime),
    )
for _suffix in ("-direct", "-indirect"):
    _declare(f"file-exists{_suffix}?", "Whether the file exists.", lambda status: True)
    _declare(
        f"file-type{_suffix}",
        "A symbol such as `regular` or `directory`, or #f if there is no such file.",
        lambda status: Symbol(_TYPES.get(stat.S_IFMT(status.st_mode), "unknown")),
    )
_declare("file-directory?", "Whether a folder has that name.", lambda x: stat.S_ISDIR(x.st_mode))
_declare("file-regular?", "Whether a plain file has that name.", lambda x: stat.S_ISREG(x.st_mode))
_declare("file-modes", "The file's permission bits, or #f.", lambda x: stat.S_IMODE(x.st_mode))


@primitive("file-length")
def file_length(machine: Machine, filename: Filename) -> int:
    """How many bytes the file has."""
    status = _status(machine, filename)
    if status is None:
        raise bad_range(String(filename), "file-length")
    return status.st_size


@primitive("file-symbolic-link?", "file-soft-link?")
def link_target(machine: Machine, filename: Filename) -> Value:
    """The text of a symbolic link, or #f for anything else."""
    path = usable_path(machine, filename)
    return os.readlink(path) if os.path.islink(path) else FALSE


@primitive("file-eq?")
def is_same_file(machine: Machine, one: Filename, other: Filename) -> bool:
    """Whether the two names belong to one file."""
    first, second = _status(machine, one, False), _status(machine, other, False)
    return first is not None and second is not None and os.path.samestat(first, second)


def _age(machine: Machine, filename: str) -> int:
    status = _status(machine, filename)
    return -1 if status is None else int(status.st_mtime)


@primitive("file-modification-time<?")
def is_older(machine: Machine, one: Filename, other: Filename) -> bool:
    """Whether the first file last changed before the second. A missing file is the oldest."""
    return _age(machine, one) < _age(machine, other)


@primitive("file-modification-time<=?")
def is_no_newer(machine: Machine, one: Filename, other: Filename) -> bool:
    """Whether the first file last changed no later than the second."""
    return _age(machine, one) <= _age(machine, other)


@primitive("file-access")
def allows(machine: Machine, filename: Filename, mode: Index) -> bool:
    """Whether the file allows a sum of 4 for reading, 2 for writing and 1 for running."""
    if mode > 7:
        raise bad_range(mode, "file-access", 1)
    return os.access(usable_path(machine, filename), mode)


@primitive("file-readable?")
def is_readable(machine: Machine, filename: Filename) -> bool:
    """Whether the file may be read."""
    return allows(machine, filename, os.R_OK)


@primitive("file-writeable?", "file-writable?")
def is_writable(machine: Machine, filename: Filename) -> bool:
    """Whether the file may be written or, if there is none, made."""
    path = usable_path(machine, filename)
    return os.access(path if os.path.lexists(path) else path.parent, os.W_OK)


@primitive("file-executable?")
def is_executable(machine: Machine, filename: Filename) -> bool:
    """Whether the file may be run."""
    return allows(machine, filename, os.X_OK)


_ATTRIBUTES: dict[str, tuple[str, Callable[[os.stat_result], Value]]] = {
    "n-links": ("how many names the file has", lambda status: status.st_nlink),
    "uid": ("the number of the file's owner", lambda status: status.st_uid),
    "gid": ("the number of the file's group", lambda status: status.st_gid),
    "access-time": ("when the file was last read", lambda status: int(status.st_atime)),
    "modification-time": ("when its contents last changed", lambda status: int(status.st_mtime)),
    "change-time": ("when its attributes last changed", lambda status: int(status.st_ctime)),
    "length": ("how many bytes the file has", lambda status: status.st_size),
    "mode-string": ('its modes, as in "-rw-r--r--"', lambda status: stat.filemode(status.st_mode)),
    "inode-number": ("the file's number on its disk", lambda status: status.st_ino),
}


def _attributes(machine: Machine, filename: str, follows_links: bool) -> Value:
    status = _status(machine, filename, follows_links)
    if status is None:
        return FALSE
    is_link = stat.S_ISLNK(status.st_mode)
    kind = link_target(machine, filename) if is_link else stat.S_ISDIR(status.st_mode)
    values = [kind, *(read(status) for _, read in _ATTRIBUTES.values())]
    return Vector(list(map(to_scheme, values)))


@primitive("file-attributes", "file-attributes-direct")
def attributes(machine: Machine, filename: Filename) -> Value:
    """A vector for the `file-attributes/` procedures to read, or #f if there is no such file."""
    return _attributes(machine, filename, follows_links=False)


@primitive("file-attributes-indirect")
def attributes_of_target(machine: Machine, filename: Filename) -> Value:
    """Like `file-attributes`, but follows a symbolic link."""
    return _attributes(machine, filename, follows_links=True)


def _declare_attribute(index: int, name: str, what: str) -> None:
    def read(attributes: Vector) -> Value:
        if len(attributes.elements) <= len(_ATTRIBUTES):
            raise bad_range(attributes, f"file-attributes/{name}")
        return attributes.elements[index]

    declare_as(f"file-attributes/{name}", f"From a file's attributes: {what}.", read)


_declare_attribute(0, "type", "#t for a folder, the text of a symbolic link, or else #f")
for _index, (_name, (_what, _)) in enumerate(_ATTRIBUTES.items(), 1):
    _declare_attribute(_index, _name, _what)
