"""What one student handed in, as plain data that passes between processes."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from schemely.data.source import Source

NO_SCHEME = "No Scheme file was handed in."


class Handin(NamedTuple):
    """One student's files. A file is a path if it has yet to be read. Without `files`, the `notes`
    say why.

    `is_late` is None where the export does not tell. `label` names the student's page and folder.
    The files are `is_ordered` if a person has listed them.
    """

    name: str
    files: Sequence[Source | Path]
    notes: Sequence[str] = ()
    id: str = ""
    is_late: bool | None = None
    label: str = ""
    is_ordered: bool = True

    @property
    def title(self) -> str:
        """Tells apart two students of one name."""
        return f"{self.name} ({self.id})" if self.id not in ("", self.name) else self.name
