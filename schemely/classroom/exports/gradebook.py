"""Puts totals into Canvas's gradebook or Moodle's grading worksheet. Every other byte stays."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from schemely.classroom.exports.layouts import CANVAS, MOODLE
from schemely.classroom.exports.sheets import Row, Sheet
from schemely.classroom.grade.marks import figure
from schemely.classroom.sandbox.handins import Handin
from schemely.data.errors import SchemeError
from schemely.support.text import excerpt, printable


class _Headings(NamedTuple):
    """A system's names for its columns. `logins` tell who is who when the export is not this
    system's."""

    system: str
    id: str
    name: str
    logins: tuple[str, ...]


_SYSTEMS = (
    _Headings(CANVAS, "id", "student", ("sis user id", "sis login id")),
    _Headings(MOODLE, "identifier", "full name", ("id number", "email address", "username")),
)
_ASSIGNMENT = re.compile(r"(?P<title>.*?) *\((?P<number>\d+)\)", re.DOTALL)
# A spreadsheet may show an ID as 12,345 or 12345.00.
_ID = re.compile(r"(?:participant\s*)?'?(\d{1,3}(?:[,. \xa0]\d{3})+|\d+)(?:[.,]0{1,2})?")
_ROUNDED = re.compile(r"\d[.,]?\d*e\+\d+")
_DECIMAL = re.compile(r"\d+([.,])\d{1,2}")


def _plain(cell: str) -> str:
    return " ".join(cell.split()).casefold()


def _key(cell: str) -> str:
    found = _ID.fullmatch(_plain(cell))
    return (re.sub(r"\D", "", found[1]).lstrip("0") or "0") if found else _plain(cell)


class Gradebook:
    """A course system's table of marks. Any other file raises `SchemeError`."""

    def __init__(self, path: Path) -> None:
        self._name = printable(str(path))
        self._sheet = Sheet(path, lambda cells: _system_of(cells) is not None)
        if self._sheet.header is None:
            raise SchemeError(
                f"{self._name} is neither Canvas's gradebook (with the columns Student and ID) "
                "nor Moodle's grading worksheet (with Identifier and Grade)."
            )
        self._titles = [cell.strip() for cell in self._sheet.header.cells]
        self._columns = {_plain(title): place for place, title in enumerate(self._titles)}
        headings = _system_of(self._titles)
        assert headings is not None
        self._headings, self.system = headings, headings.system
        self._students = [row for row in self._sheet.rows if self._cell(row, headings.id)]

    def _cell(self, row: Row, heading: str) -> str:
        return row.cell(self._columns[heading]) if heading in self._columns else ""

    def column(self, wanted: str | None, may_guess: bool = True) -> str:
        """The title of the column to fill: the one wanted, or the only one that can be meant."""
        if self.system == MOODLE:
            choices = [title for title in self._titles if _plain(title) == "grade"]
        else:
            choices = list(filter(_ASSIGNMENT.fullmatch, self._titles))
        if wanted is not None:
            named = [title for title in choices if _plain(wanted) in _spellings(title)]
        elif len(choices) > 1 and may_guess:
            named = [it for it in choices if not any(self._marks_in(it))]
        else:
            named = choices
        if len(named) == 1:
            return named[0]
        if not choices:
            raise SchemeError(f"{self._name} has no column for an assignment's marks.")
        listed = ", ".join(f'"{excerpt(title, 60)}"' for title in choices)
        raise SchemeError(f"say with --column which column of {self._name} to fill: {listed}.")

    def _marks_in(self, title: str) -> Iterator[str]:
        return (self._cell(row, _plain(title)) for row in self._students)

    def most_points(self, title: str) -> float | None:
        """What the course system takes for full marks."""
        cells = [self._cell(row, "maximum grade") for row in self._students[:1]]
        for row in self._sheet.rows:
            if _plain(self._cell(row, "student")) == "points possible":
                cells = [self._cell(row, _plain(title))]
        found = re.fullmatch(r"\d+(?:[.,]\d{1,2})?", "".join(cells))
        return float(found[0].replace(",", ".")) if found else None

    def places(self, handins: Sequence[Handin], layout: str) -> dict[str, list[Row]]:
        """The rows of each student who has any, by label."""
        if layout in (CANVAS, MOODLE) and layout != self.system:
            raise SchemeError(
                f"the export is {layout}'s and {self._name} is {self.system}'s: their IDs differ."
            )
        for row in self._students:
            if _ROUNDED.fullmatch(_plain(number := self._cell(row, self._headings.id))):
                raise SchemeError(
                    f"{self._name}:{row.line}: a spreadsheet has rounded the ID to {number}. "
                    "Download the file again."
                )
        by_id, by_login = self._index(self._headings.id), self._index(*self._headings.logins)
        found = {}
        for handin in handins:
            key = _key(handin.id or handin.name)
            if layout == self.system and handin.id:
                rows = by_id.get(key, [])
            else:
                rows = list({*by_id.get(key, []), *by_login.get(key, [])})
                rows = rows if len(rows) == 1 else []
            if rows:
                found[handin.label] = rows
        # Neither of two who claim one row can be given it.
        claims = [row.line for rows in found.values() for row in rows]
        return {label: rows for label, rows in found.items() if claims.count(rows[0].line) == 1}

    def _index(self, *headings: str) -> dict[str, list[Row]]:
        index: dict[str, list[Row]] = {}
        for row in self._students:
            cells = [self._cell(row, heading) for heading in headings]
            for key in {_key(part) for cell in cells for part in (cell, cell.partition("@")[0])}:
                index.setdefault(key, []).append(row)
        return index

    def others(self, places: Mapping[str, list[Row]]) -> list[str]:
        """Who has a row that is none of these."""
        taken = {row for rows in places.values() for row in rows}
        name, number = self._headings.name, self._headings.id
        return [
            printable(f"{self._cell(row, name)} ({self._cell(row, number)})".strip())
            for row in self._students
            if row not in taken
        ]

    def is_late(self, row: Row) -> bool | None:
        """Whether the row's student was late, which only Moodle's worksheet tells."""
        status = _plain(self._cell(row, "status"))
        return bool(re.search(r"\blate\b", status)) if status.startswith("submitted") else None

    def filled(self, title: str, totals: Mapping[Row, float]) -> bytes:
        marks = (cell for row in self._sheet.rows for cell in row.cells)
        point = next((found[1] for found in map(_DECIMAL.fullmatch, marks) if found), ".")
        cells = {row: figure(total).replace(".", point) for row, total in totals.items()}
        return self._sheet.with_cells(self._columns[_plain(title)], cells)


def _system_of(cells: Sequence[str]) -> _Headings | None:
    titles = set(map(_plain, cells))
    needed = {CANVAS: {"student", "id"}, MOODLE: {"identifier", "grade"}}
    return next((each for each in _SYSTEMS if needed[each.system] <= titles), None)


def _spellings(title: str) -> list[str]:
    found = _ASSIGNMENT.fullmatch(title)
    return list(map(_plain, [title, *(found.groups() if found else ())]))
