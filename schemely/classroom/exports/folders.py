"""Finds the submissions among files and folders, and gives each a name of its own."""

import os
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from schemely.classroom.exports.archives import MemberKind, cannot_read, folder_members
from schemely.classroom.sandbox.arrangement import SUFFIXES
from schemely.data.errors import SchemeError
from schemely.support.text import printable


def require_existing(path: Path) -> None:
    if not (os.path.isdir(path) or os.path.isfile(path)):
        problem = "is not a file or a folder" if os.path.exists(path) else "does not exist"
        raise SchemeError(f"{printable(str(path))} {problem}.")


def find_submissions(
    paths: Sequence[str], pass_over: Callable[[Path], None] = lambda path: None
) -> dict[str, Path]:
    """Each submission by its name or its place in the folder; by its path if that clashes.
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
    members = folder_members(folder, follows_links=False)
    for member in sorted(members, key=lambda each: (each.parts[:-1], each.parts)):
        path = folder.joinpath(*member.parts)
        if not member.is_clutter and path.suffix.lower() in SUFFIXES and path.is_file():
            yield path
        elif member.is_clutter or member.kind is not MemberKind.FOLDER:
            pass_over(path)
