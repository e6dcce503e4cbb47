"""Canvas's gradebook or Moodle's grading worksheet: its students, its columns and its cells."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from schemely.classroom.exports.layouts import CANVAS, MOODLE
from schemely.classroom.exports.sheets import Row, Sheet, id_in, plain
from schemely.classroom.sandbox.handins import Person
from schemely.data.errors import SchemeError
from schemely.support.text import excerpt, printable_prose


class _Headings(NamedTuple):
    """A system's names for its columns. A header has the `id` and one of the `signs`. `logins`
    tell who is who when the export is not this system's."""

    system: str
    id: str
    signs: tuple[str, ...]
    logins: tuple[str, ...]


_SYSTEMS = (
    _Headings(CANVAS, "id", ("student", "lastname"), ("sis user id", "sis login id")),
    _Headings(MOODLE, "identifier", ("grade",), ("id number", "email address", "username")),
)
_NAMES = ("student", "full name", "firstname", "lastname")
_ASSIGNMENT = re.compile(r"(?P<title>.*?) *\((?P<number>\d+)\)", re.DOTALL)
_ROUNDED = re.compile(r"\d[.,]?\d*e\+\d+")
_DECIMAL = re.compile(r"\d+([.,])\d{1,2}")


class Gradebook:
    """A course system's table of marks, with its `people` by ID. Any other file raises
    `SchemeError`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._sheet = Sheet(path, lambda cells: _system_of(cells) is not None)
        self.titles = [cell.strip() for cell in self._sheet.header]
        if (headings := _system_of(self.titles)) is None:
            raise SchemeError(
                f"{path} is neither Canvas's gradebook (with the columns Student and ID) "
                "nor Moodle's grading worksheet (with Identifier and Grade)."
            )
        self.system, self.has, self._cell = headings.system, self._sheet.has, self._sheet.cell
        self._rows: dict[str, list[Row]] = {}
        for row in self._sheet.rows:
            if _ROUNDED.fullmatch(number := id_in(self._cell(row, headings.id))):
                raise SchemeError(
                    f"{path}:{row.line}: a spreadsheet has rounded the ID to {number.upper()}. "
                    "Download the file again."
                )
            if number and number != headings.id:
                self._rows.setdefault(number, []).append(row)
        self.people = {number: self._person(number, headings) for number in self._rows}
        decimals = (_DECIMAL.fullmatch(cell) for row in self._sheet.rows for cell in row.cells)
        self.decimal_point = next((found[1] for found in decimals if found), ".")

    def _person(self, number: str, headings: _Headings) -> Person:
        name = printable_prose(" ".join(self.cell(number, each) for each in _NAMES))
        logins = [self.cell(number, each) for each in headings.logins]
        logins += [each.partition("@")[0] for each in logins]
        # Only Moodle's worksheet tells who was late.
        status = plain(self.cell(number, "status"))
        is_late = bool(re.search(r"\blate\b", status)) if status.startswith("submitted") else None
        group = printable_prose(self.cell(number, "group"))
        return Person(number, name, tuple(map(id_in, filter(None, logins))), group, is_late)

    def cell(self, number: str, title: str) -> str:
        """What the student with that ID has in a column, in any of their rows."""
        return max((self._cell(row, title) for row in self._rows.get(number, [])), default="")

    def column(self, wanted: str | None) -> str:
        """The title of the column to fill: the one wanted, or else the only assignment's."""
        if self.system == MOODLE:
            choices = [title for title in self.titles if plain(title) == "grade"]
        else:
            choices = list(filter(_ASSIGNMENT.fullmatch, self.titles))
        named = [it for it in choices if wanted is None or plain(wanted) in _spellings(it)]
        if len(named) == 1:
            return named[0]
        if not choices:
            raise SchemeError(f"{self.path} has no column for an assignment's marks.")
        titles = ", ".join(f'"{excerpt(title, 60)}"' for title in choices)
        raise SchemeError(f"say with --column which column of {self.path} to fill: {titles}.")

    def maximum(self, title: str) -> str:
        """What the course system takes for full marks, as it is written, if it says."""
        if self.system == MOODLE:
            return self.cell(next(iter(self.people), ""), "maximum grade")
        # Canvas has it in a row that is no student's, as it has "Manual Posting".
        cells = (self._cell(row, title) for row in self._sheet.rows if not self._cell(row, "id"))
        return next((cell for cell in cells if cell[:1].isdigit()), "")

    def with_cells(self, cells: Mapping[str, Mapping[str, str]]) -> bytes:
        """The file with some cells replaced, which are given by ID and then by title."""
        return self._sheet.with_cells({row: cells[it] for it in cells for row in self._rows[it]})


def _system_of(cells: Sequence[str]) -> _Headings | None:
    titles = set(map(plain, cells))
    return next((it for it in _SYSTEMS if it.id in titles and titles.intersection(it.signs)), None)


def _spellings(title: str) -> list[str]:
    found = _ASSIGNMENT.fullmatch(title)
    return list(map(plain, [title, *(found.groups() if found else ())]))
