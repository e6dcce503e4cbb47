"""Copying, renaming, linking and touching files."""

import os
from pathlib import Path

from schemely.data.errors import wrong_type
from schemely.data.types import FALSE, Value
from schemely.library.declare import Index, primitive
from schemely.library.system.files import Filename, on_entry, on_file, usable_entry
from schemely.runtime.loading import usable_path
from schemely.runtime.machine import Machine


@primitive("copy-file")
def copy_file(machine: Machine, source: Filename, target: Filename) -> Value:
    """Copies a file's contents and permissions, in place of any file of the new name."""
    import shutil

    def readable(path: Path) -> Path:
        path.open("rb").close()
        return path

    original = on_file(machine, "open", readable, source)

    def copy(path: Path) -> Value:
        shutil.copyfile(original, path)
        shutil.copymode(original, path)
        return FALSE

    return on_file(machine, "open", copy, target)


@primitive("rename-file")
def rename_file(machine: Machine, old: Filename, new: Filename) -> Value:
    """Gives a file or folder another name, in place of any file of that name."""
    target = usable_entry(machine, new)
    return on_entry(machine, "rename", lambda path: os.replace(path, target), old)


@primitive("hard-link-file")
def hard_link(machine: Machine, existing: Filename, new: Filename) -> Value:
    """Gives a file a second name."""
    link = usable_entry(machine, new)
    return on_entry(machine, "link", lambda path: os.link(path, link), existing)


@primitive("soft-link-file")
def soft_link(machine: Machine, target: Filename, new: Filename) -> Value:
    """Makes a symbolic link named `new`. A relative target is sought from the link's folder."""

    def link(path: Path) -> None:
        usable_path(machine, target, path.parent)
        os.symlink(target, path)

    return on_entry(machine, "link", link, new)


@primitive("file-touch")
def touch(machine: Machine, filename: Filename) -> Value:
    """Sets a file's times to now, making it if need be. Says whether it was made."""

    def touched(path: Path) -> bool:
        is_new = not path.exists()
        path.open("ab").close()
        os.utime(path)
        return is_new

    return on_file(machine, "touch", touched, filename)


@primitive("set-file-modes!")
def set_modes(machine: Machine, filename: Filename, modes: Index) -> Value:
    """Sets a file's permission bits, such as `#o644`. Windows heeds only `#o200`."""
    # An embedded program must not make a file that runs with the host's rights.
    allowed = modes & (0o7777 if machine.folders is None else 0o777)
    on_file(machine, "set permissions of", lambda path: os.chmod(path, allowed), filename)
    return FALSE


@primitive("set-file-times!")
def set_times(machine: Machine, filename: Filename, accessed: Value, modified: Value) -> Value:
    """Sets when a file was last read and last changed, in seconds since 1970; #f keeps a time."""
    for time in (accessed, modified):
        if not machine.is_false(time) and (type(time) is not int or not 0 <= time < 1 << 40):
            raise wrong_type(time, "set-file-times!")

    def set_them(path: Path) -> None:
        status = path.stat()
        read = status.st_atime if machine.is_false(accessed) else accessed
        os.utime(path, (read, status.st_mtime if machine.is_false(modified) else modified))

    return on_file(machine, "set times of", set_them, filename)
