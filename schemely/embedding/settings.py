"""Checks of what a host passes to `Interpreter`, and its default output."""

import os
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any, TypeAlias

from schemely.runtime.gauges import MemoryLimit
from schemely.support.memory import IS_MEASURABLE, MEGABYTE

PathName: TypeAlias = str | os.PathLike[str]


class CurrentStdout:
    """Whatever `sys.stdout` is at the moment, which may be nothing."""

    def write(self, text: str) -> None:
        if sys.stdout is not None:
            sys.stdout.write(text)

    def flush(self) -> None:
        if sys.stdout is not None:
            sys.stdout.flush()

    def __getattr__(self, name: str) -> Any:
        return getattr(sys.stdout, name)


def require(name: str, value: object, is_right: bool, wanted: str) -> None:
    if not is_right:
        raise TypeError(f"{name} must be {wanted}, not {type(value).__name__}")


def checked_timeout(seconds: float | None) -> float | None:
    if seconds is not None:
        is_number = isinstance(seconds, (int, float)) and not isinstance(seconds, bool)
        require("timeout", seconds, is_number, "a number of seconds or None")
        if not seconds > 0:
            raise ValueError(f"timeout must be more than 0 seconds, not {seconds}")
    return seconds


def checked_count(name: str, count: int, least: int) -> int:
    require(name, count, isinstance(count, int) and not isinstance(count, bool), "an int")
    if count < least:
        raise ValueError(f"{name} must be at least {least}, not {count}")
    return min(count, sys.maxsize)


def checked_memory(size: int | None) -> MemoryLimit | None:
    if size is None:
        return None
    if not IS_MEASURABLE:
        raise ValueError("max_memory cannot be kept on this platform, which measures no memory")
    require("max_memory", size, type(size) is int, "an int or None")
    if size < MEGABYTE:
        raise ValueError(f"max_memory is in bytes, and must be at least {MEGABYTE}, not {size}")
    return MemoryLimit(size, is_for_growth=True)


def checked_folders(folders: PathName | Iterable[PathName]) -> list[Path]:
    # Taken letter by letter, one name would grant the folder "/".
    names = [folders] if isinstance(folders, (str, os.PathLike)) else folders
    require("folders", folders, isinstance(names, Iterable), "a list of paths or None")
    paths = [Path(name).resolve() for name in names]
    for path in paths:
        if not path.is_dir():
            raise ValueError(f"folders: {path} is not a folder")
    return paths
