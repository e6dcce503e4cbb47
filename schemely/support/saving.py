"""Writes files so that a failure or an interrupt leaves the old one whole."""

import os
import shutil
import sys
from pathlib import Path


def save(path: Path, data: bytes) -> None:
    """Replaces a file in one step. It keeps its permissions, and a link to it stays a link."""
    if path.exists() and not path.is_file():
        path.write_bytes(data)
        return
    path = path.resolve()
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def obstacle(path: Path) -> str | None:
    """Why a file could not be saved there, so that a long job can refuse to start."""
    if path.is_dir():
        return "it is a folder"
    if path.exists() and not os.access(path, os.W_OK):
        return "it is read-only"
    if path.exists() and not path.is_file():
        return None
    if sys.platform == "win32" and path.exists():
        try:
            path.open("r+b").close()
        except PermissionError:
            return "another program has it open"
    folder = path.resolve().parent
    if not folder.is_dir():
        return "its folder does not exist"
    return None if os.access(folder, os.W_OK) else "its folder is read-only"
