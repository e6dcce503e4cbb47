"""Finds the submissions among files and folders, and gives each a name of its own."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from schemely.data.errors import SchemeError
from schemely.support.text import printable

SUFFIXES = (".scm", ".ss", ".sch", ".scheme", ".rkt")


def find_submissions(paths: Sequence[str]) -> dict[str, Path]:
    """A file goes by its name, or by its place in the folder given; by its path if that clashes."""
    found: dict[str, tuple[str, Path]] = {}
    for path in map(Path, paths):
        if os.path.isdir(path):
            for file in _programs(path):
                found.setdefault(os.path.abspath(file), (file.relative_to(path).as_posix(), file))
        elif os.path.isfile(path):
            found.setdefault(os.path.abspath(path), (path.name, path))
        else:
            problem = "is not a file or a folder" if os.path.exists(path) else "does not exist"
            raise SchemeError(f"{printable(str(path))} {problem}.")
    for _, path in found.values():
        # That would be no fault of the student's, and must not become a mark of 0.
        if not os.access(path, os.R_OK):
            raise SchemeError(f"{printable(str(path))} cannot be read.")
    uses = Counter(name for name, _ in found.values())
    return {
        printable(name if uses[name] == 1 else path.as_posix()): path
        for name, path in found.values()
    }


def _programs(folder: Path) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        raise SchemeError(f"{printable(str(error.filename))} cannot be read: {error.strerror}.")

    for parent, folders, files in os.walk(folder, onerror=refuse):
        # Archives from a Mac hold a hidden twin of each file.
        folders[:] = sorted(name for name in folders if name[0] != "." and name != "__MACOSX")
        for name in sorted(files):
            path = Path(parent, name)
            if name[0] != "." and path.suffix.lower() in SUFFIXES and path.is_file():
                yield path
