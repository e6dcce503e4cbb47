"""What one student handed in, as plain data that passes between processes."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from schemely.data.source import Source

NO_SCHEME = "No Scheme file was handed in."
TOTAL, EXCUSED = "total", "excused"


class Adjustment(NamedTuple):
    """A teacher's decision. `item` is a problem or a part that is marked by hand, with its mark;
    `TOTAL`, with a change; `EXCUSED`; or "" for a comment alone."""

    item: str
    points: float = 0
    is_percent: bool = False
    comment: str = ""


class Person(NamedTuple):
    """A student as the gradebook knows them."""

    id: str
    name: str
    logins: tuple[str, ...] = ()
    group: str = ""
    is_late: bool | None = None


class Handin(NamedTuple):
    """One student's files. A file is a path if it has yet to be read. Without `files`, the `notes`
    say why.

    `name` and `id` are the export's, and `origin` says where in it the files were. `is_late` is
    None where it does not tell. `label` names the student's page and folder. The files are
    `is_ordered` if a person has listed them.
    """

    name: str
    files: Sequence[Source | Path]
    notes: Sequence[str] = ()
    id: str = ""
    is_late: bool | None = None
    label: str = ""
    is_ordered: bool = True
    origin: str = ""
    person: Person | None = None
    adjustments: Sequence[Adjustment] = ()

    @property
    def title(self) -> str:
        """Tells apart two students of one name."""
        return f"{self.name} ({self.id})" if self.id not in ("", self.name) else self.name

    @property
    def is_absent(self) -> bool:
        """Whether only the gradebook has this student."""
        return self.person is not None and not self.origin

    @property
    def real_name(self) -> str:
        return (self.person and self.person.name) or self.name
