"""Writes files so that a failure or an interrupt leaves the old one whole."""

import glob
import os
import re
import shutil
import sys
import threading
from contextlib import AbstractContextManager, nullcontext
from itertools import count
from pathlib import Path

_NOT_ON_WINDOWS = re.compile(
    r'[<>:"/\\|?*]|[. ]$|^(?=(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$))', re.IGNORECASE
)
# In bytes. It leaves room for an ending, and for the name of a draft.
_LONGEST_NAME = 150


def save(path: Path, data: bytes, like: Path | None = None) -> None:
    """Replaces a file in one step. It keeps its permissions, or takes those of the file that it
    is `like`, and a link to it stays a link."""
    try:
        if is_device(path):
            path.write_bytes(data)
        else:
            _replace(path.resolve(), data, like or path)
    except OSError as error:
        # A failed write names no file, and other failures name the draft.
        raise OSError(error.errno, error.strerror, str(path)) from None


def is_device(path: Path) -> bool:
    """Whether it is the likes of /dev/stdout, which can only be written to."""
    return path.exists() and not path.is_file()


def _replace(path: Path, data: bytes, model: Path) -> None:
    draft = _draft_of(path)
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if model.exists():
            shutil.copymode(model, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _draft_of(path: Path) -> Path:
    return path.with_name(f".{path.name}.{os.getpid()}-{threading.get_ident()}.tmp")


def _trial(path: Path) -> str | None:
    """Why no file can be made there. Only making one shows it: permissions do not tell all."""
    try:
        _draft_of(path).touch(exist_ok=False)
    except PermissionError:
        return "its folder is read-only"
    except OSError as error:
        return f"no file can be made there ({error.strerror})"
    _draft_of(path).unlink()
    return None


def save_if_changed(path: Path, data: bytes) -> None:
    """A file that is right already keeps its date, so that a person can see what has changed."""
    if not (path.is_file() and path.read_bytes() == data):
        path.parent.mkdir(parents=True, exist_ok=True)
        save(path, data)


def save_keeping_previous(path: Path, data: bytes) -> Path | None:
    """Saves a file. If it held something else, gives the new file beside it that now holds that."""
    kept = None
    if path.is_file() and (previous := path.read_bytes()) not in (data, b""):
        real = path.resolve() if path.is_symlink() else path
        names = (real.with_stem(f"{real.stem}.previous-{number}") for number in count(1))
        kept = next(each for each in names if not os.path.lexists(each))
        save(kept, previous, like=path)
    save(path, data)
    return kept


def locked(path: Path) -> AbstractContextManager[object]:
    """Keeps other processes waiting that would read and replace the same file."""
    from filelock import FileLock

    return nullcontext() if is_device(path) else FileLock(_lock_of(path))


def _lock_of(path: Path) -> Path:
    return path.resolve().with_name(f".{path.resolve().name}.lock")


def companions(path: Path) -> list[Path]:
    """What saving a file may have left beside it."""
    return [_lock_of(path), *path.parent.glob(f"{glob.escape(path.stem)}.previous-*")]


def portable_name(name: str) -> str:
    """A name like this one that a file can have on any system, and that is not hidden."""
    name = "".join(each if each.isprintable() else "_" for each in name)
    name = name.encode()[-_LONGEST_NAME:].decode(errors="ignore")
    return _NOT_ON_WINDOWS.sub("_", name.lstrip(". ")) or "_"


def folder_obstacle(path: Path) -> str | None:
    """Why files could not be saved in a folder, which need not exist yet."""
    nearest = next(each for each in (path, *path.absolute().parents) if os.path.lexists(each))
    which = "it" if nearest == path else str(nearest)
    if not nearest.is_dir():
        return f"{which} is not a folder"
    return _trial(nearest / "trial") if os.access(nearest, os.W_OK) else f"{which} is read-only"


def obstacle(path: Path) -> str | None:
    """Why a file could not be saved there, so that a long job can refuse to start."""
    if path.is_dir():
        return "it is a folder"
    if path.exists() and not os.access(path, os.W_OK):
        return "it is read-only"
    if is_device(path):
        return None
    if sys.platform == "win32" and path.exists():
        try:
            path.open("r+b").close()
        except PermissionError:
            return "another program has it open"
    folder = path.resolve().parent
    if not folder.is_dir():
        return "its folder does not exist"
    return _trial(path.resolve())
