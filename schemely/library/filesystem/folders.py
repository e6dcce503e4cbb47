"""The working directory, and making, reading and finding folders."""

import os
from functools import partial
from pathlib import Path

from schemely.data.errors import SchemeError
from schemely.data.pathnames import Pathname
from schemely.data.types import FALSE, String, Value
from schemely.library.declare import primitive
from schemely.library.filesystem.pathnames import Named, merged, to_pathname, working_directory
from schemely.library.system.files import Filename, on_entry, on_file
from schemely.runtime.loading import (
    current_source,
    file_error,
    usable_path,
    working_folder,
    working_parameter,
)
from schemely.runtime.machine import Machine


def _pathname(path: Path | str) -> Pathname:
    return Pathname.parse(os.path.abspath(path))


@primitive("set-working-directory-pathname!")
def set_working_directory(machine: Machine, folder: Filename) -> Pathname:
    """Makes the folder this interpreter's working directory. The process's own stays as it is."""
    path = usable_path(machine, folder)
    if not os.path.isdir(path):
        reason = "Not a directory" if os.path.exists(path) else "No such directory"
        again = partial(set_working_directory, machine)
        raise file_error("enter", folder, reason, again, "directory")
    working_folder(machine).value = Path(os.path.abspath(path))
    return working_directory(machine)


@primitive("cd")
def change_directory(machine: Machine, folder: Filename | None = None) -> Pathname:
    """Like `set-working-directory-pathname!`, by default to the user's home folder."""
    return set_working_directory(machine, str(home(machine)) if folder is None else folder)


@primitive("%bind-working-directory!")
def bind_working_directory(machine: Machine, folder: Filename) -> None:
    path = Path(os.path.abspath(usable_path(machine, folder)))
    machine.driver.bind(machine.state(working_parameter), path)


@primitive("user-homedir-pathname", "current-home-directory")
def home(machine: Machine, host: Value = FALSE) -> Pathname:
    """The user's home folder."""
    if machine.folders is not None:
        raise SchemeError("This interpreter has no home folder.", kind="file-error")
    return _pathname(os.path.expanduser("~")).as_directory()


@primitive("temporary-directory-pathname")
def temporary_directory(machine: Machine) -> Pathname:
    """The folder for temporary files. In an embedded interpreter, that is the first one granted."""
    import tempfile

    folders = [Path(tempfile.gettempdir())] if machine.folders is None else machine.folders
    if not folders:
        raise SchemeError("This interpreter has no folder for temporary files.", kind="file-error")
    return _pathname(folders[0]).as_directory()


@primitive("temporary-file-pathname")
def temporary_file(machine: Machine, folder: Filename | None = None) -> Value:
    """Makes an empty file with a new name, by default among the temporary files."""
    import tempfile

    def create(path: Path) -> Pathname:
        descriptor, name = tempfile.mkstemp(prefix="sch", dir=path)
        os.close(descriptor)
        return _pathname(name)

    return on_file(
        machine, "open", create, folder or str(temporary_directory(machine)), "directory"
    )


@primitive("current-load-pathname")
def current_load_pathname(machine: Machine) -> Pathname:
    """The file that is being loaded."""
    path = current_source(machine)
    if path is None:
        raise SchemeError("No file being loaded.", kind="not-loading")
    return _pathname(path)


@primitive("make-directory")
def make_directory(machine: Machine, folder: Filename) -> Value:
    """Makes a folder."""
    return on_file(machine, "create", os.mkdir, folder, "directory")


@primitive("delete-directory")
def delete_directory(machine: Machine, folder: Filename) -> Value:
    """Deletes an empty folder."""
    return on_entry(machine, "delete", os.rmdir, folder, "directory")


@primitive("directory-file-names")
def file_names(machine: Machine, folder: Filename, with_dots: Value = FALSE) -> list[str]:
    """The names in a folder, in order. If `with-dots` is true, "." and ".." are among them."""
    names = on_file(machine, "open", os.listdir, f"{folder or '.'}/", "directory")
    return sorted(names if with_dots is FALSE else [".", "..", *names])


@primitive("directory-read")
def read_directory(machine: Machine, pattern: Named, sorts: Value = FALSE) -> list[Pathname]:
    """The pathnames in the pattern's folder that have its name and type, in order. A part that is
    absent or `*` matches any, so "games/" gives all, and "games/*.scm" the programs."""
    wanted = merged(machine, pattern)
    folder = wanted.device + wanted.directory
    found = [
        Pathname.parse(folder + name) for name in file_names(machine, folder[:-1] or "/", True)
    ]
    return [
        each
        for each in found
        if wanted.name in ("", "*", each.name) and wanted.type in ("", "*", each.type)
    ]


@primitive("->truename")
def truename(machine: Machine, filename: Filename) -> Pathname:
    """The absolute pathname of a file that exists."""
    path = usable_path(machine, filename).absolute()
    if not os.path.exists(path):
        raise file_error("find", str(path), "File does not exist", partial(truename, machine))
    return merged(machine, String(filename))


@primitive("pathname-simplify")
def simplified(machine: Machine, pathname: Named) -> Pathname:
    """The pathname without any `.` or `..` that it can lose and still lead to the same folder."""
    own = to_pathname(machine, pathname)
    short = os.path.normpath(own.directory).replace(os.path.sep, "/").rstrip("/") + "/"
    before, after = (usable_path(machine, own.device + each) for each in (own.directory, short))
    is_same = os.path.isdir(before) and os.path.isdir(after) and before.samefile(after)
    return own.changed(directory=short.removeprefix("./")) if is_same else own
