"""One clean folder for each student, as MOSS and JPlag read them."""

import json
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from schemely.classroom.sandbox.arrangement import SUFFIXES, is_prose, without_ending
from schemely.classroom.sandbox.handins import Handin
from schemely.data.source import Source
from schemely.support.saving import locked, portable_name, save_if_changed

# Lists the files that were written here, so that a later run removes none but those.
RECORD = ".extracted.json"


def extract(handins: Sequence[Handin], folder: Path) -> None:
    """Writes each student's programs in UTF-8. Other students' folders stay as they are."""
    written: dict[str, list[str]] = {}
    folder.mkdir(parents=True, exist_ok=True)
    with locked(folder / RECORD):
        with suppress(OSError, ValueError):
            written = json.loads((folder / RECORD).read_bytes())
        for handin in handins:
            own, files = folder / handin.label, _files(handin)
            own.mkdir(exist_ok=True)
            for path in list(own.rglob("*")):
                name = path.relative_to(own).as_posix()
                if name in written.get(handin.label, ()) and name not in files:
                    path.unlink()
            for name, source in files.items():
                save_if_changed(own / name, source.text.encode())
            written[handin.label] = list(files)
        save_if_changed(folder / RECORD, json.dumps(written, indent=1, sort_keys=True).encode())


def _files(handin: Handin) -> dict[str, Source]:
    """The detectors go by a file's ending, so each program gets one."""
    sources = [each for each in handin.files if isinstance(each, Source)]
    has_program = not all(map(is_prose, sources))
    files: dict[str, Source] = {}
    for source in reversed(sources):
        name = "/".join(map(portable_name, source.name.split("/")))
        if not name.lower().endswith(SUFFIXES) and not (has_program and is_prose(source)):
            bare = name[: -len(".txt")] if name.lower().endswith(".txt") else name
            name = bare if without_ending(bare) != bare else f"{bare}.scm"
        while any(_clash(name, other) for other in files):
            name = f"_{name}"
        files[name] = source
    return files


def _clash(name: str, other: str) -> bool:
    """Whether one disk could not hold both: they are one name, or one is the other's folder."""
    name, other = f"{name.casefold()}/", f"{other.casefold()}/"
    return name.startswith(other) or other.startswith(name)
