"""Finds the submissions among files and folders, and gives each a name of its own."""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from schemely.classroom.arrangement import SUFFIXES
from schemely.data.errors import SchemeError
from schemely.support.text import printable

ARCHIVE_NAME = re.compile(r"\.(?:zip|tar|tgz|(?:tar\.)?(?:gz|bz2|xz)|rar|7z)$", re.IGNORECASE)

_CLUTTER = frozenset({"__MACOSX", "Thumbs.db", "desktop.ini", "__pycache__", "node_modules"})


def is_clutter(name: str) -> bool:
    """Whether a program made it, unasked. At Moodle, someone with one name has "." for another."""
    return name in _CLUTTER or (name.startswith(".") and not name.startswith(". "))


def cannot_read(error: OSError) -> SchemeError:
    """That is no fault of the student's, and must not become a mark of 0."""
    return SchemeError(f"{printable(str(error.filename))} cannot be read: {error.strerror}.")


def require_existing(path: Path) -> None:
    if not (os.path.isdir(path) or os.path.isfile(path)):
        problem = "is not a file or a folder" if os.path.exists(path) else "does not exist"
        raise SchemeError(f"{printable(str(path))} {problem}.")


def find_submissions(
    paths: Sequence[str], pass_over: Callable[[Path], None] = lambda path: None
) -> dict[str, Path]:
    """A file goes by its name, or by its place in the folder given; by its path if that clashes.
    `pass_over` hears of all else that the folders hold."""
    found: dict[str, tuple[str, Path]] = {}
    for path in map(Path, paths):
        require_existing(path)
        if os.path.isdir(path):
            for file in _programs(path, pass_over):
                found.setdefault(os.path.abspath(file), (file.relative_to(path).as_posix(), file))
        else:
            found.setdefault(os.path.abspath(path), (path.name, path))
    for _, path in found.values():
        if not os.access(path, os.R_OK):
            raise cannot_read(OSError(0, "Permission denied", path))
    uses = Counter(name for name, _ in found.values())
    return {
        printable(name if uses[name] == 1 else path.as_posix()): path
        for name, path in found.values()
    }


def _programs(folder: Path, pass_over: Callable[[Path], None]) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        raise cannot_read(error)

    for parent, folders, files in os.walk(folder, onerror=refuse):
        closed = [name for name in folders if is_clutter(name) or Path(parent, name).is_symlink()]
        folders[:] = sorted(set(folders).difference(closed))
        for name in sorted([*files, *closed]):
            path = Path(parent, name)
            if not is_clutter(name) and path.suffix.lower() in SUFFIXES and path.is_file():
                yield path
            else:
                pass_over(path)
