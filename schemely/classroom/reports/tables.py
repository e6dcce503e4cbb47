"""The CSV files of marks and of reviews, into which a later run can put some students' rows."""

import csv
import io
from collections.abc import Iterable, Sequence
from pathlib import Path

from schemely.classroom.exports.sheets import Sheet, Snapshot, id_in
from schemely.classroom.reports.scorecards import Scorecard
from schemely.classroom.sandbox.handins import TOTAL
from schemely.data.errors import SchemeError
from schemely.support.text import spreadsheet_text

_REVIEW_HEADER = ("submission", "problem", "reason")
_STUDENTS_COLUMNS = ("id", "late", "note")
_LATE = {True: "yes", False: "no", None: ""}


def _csv(rows: Iterable[Sequence[str]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(spreadsheet_text, row) for row in rows)
    return text.getvalue().encode()


def review_table(path: Path, rows: Sequence[Sequence[str]], graded: Iterable[str] | None) -> bytes:
    """The file with these rows. If only some have been `graded`, the others' rows stay."""
    header: Sequence[str] = _REVIEW_HEADER
    others = []
    if graded is not None and path.is_file():
        sheet = Sheet(path, lambda cells: tuple(cells[:3]) == _REVIEW_HEADER)
        header = sheet.header or header
        replaced = {"", *map(spreadsheet_text, graded)}
        others = [row.cells for row in sheet.rows if row.cell(0) not in replaced]
    return _csv([header, *sorted([*others, *rows], key=lambda row: row[0].casefold())])


class MarksTable:
    """The file of `--csv`. If it `has_students`, their columns come last, so that the others keep
    their places."""

    def __init__(self, path: Path, has_students: bool, out_of: float | None) -> None:
        self._path, self._out_of = path, out_of
        self._more = _STUDENTS_COLUMNS if has_students else ()

    def _sheet(self) -> Sheet:
        return Sheet(self._path, lambda cells: {"submission", TOTAL, *self._more} <= set(cells))

    def earlier(self, problems: Iterable[str] | None) -> Sheet:
        """The file as it is now, to which some students' rows can be added. It must have
        these `problems`, once they are known."""
        sheet, header = self._sheet(), ["submission", *(problems or ()), TOTAL, *self._more]
        if not sheet.header:
            raise SchemeError(
                f"cannot write {self._path}: it is not a table that --by-student wrote."
            )
        if problems and sheet.header[: len(header)] != tuple(map(spreadsheet_text, header)):
            raise SchemeError(
                f"cannot add to {self._path}: its columns are not {', '.join(header)}. "
                "Grade everybody."
            )
        return sheet

    def written(self, cards: Sequence[Scorecard], is_partial: bool) -> bytes:
        """The new file. If the `cards` are only some of the class, the others' rows stay."""
        rows = [self._row(card) for card in cards]
        if not (is_partial and self._path.is_file()):
            return _csv([["submission", *cards[0].worth, TOTAL, *self._more], *rows])
        sheet = self.earlier(cards[0].worth)
        earlier = {self._key(sheet, row.cells): row for row in sheet.rows}
        new = {self._key(sheet, row): row for row in ([*map(spreadsheet_text, it)] for it in rows)}
        changed = {earlier[key]: row for key, row in new.items() if key in earlier}
        return sheet.with_rows(changed, [row for key, row in new.items() if key not in earlier])

    def _row(self, card: Scorecard) -> list[str]:
        handin, marks = card.handin, card.marks
        notes = marks.notes if marks.is_forfeit else handin.notes
        note = " ".join([*notes, "; ".join(card.decisions)]).strip()
        more = [handin.id, _LATE[handin.is_late], note] if self._more else []
        return [handin.name, *card.cells(self._out_of), *more]

    def _key(self, sheet: Sheet, cells: Sequence[str]) -> str:
        """A row's ID, or else its name."""
        row = dict(zip(sheet.header, map(str.strip, cells), strict=False))
        number = row.get("id", "") if self._more else ""
        return (number if any(map(str.isalpha, number)) else id_in(number)) or row.get(
            "submission", ""
        )

    def marks(self) -> Snapshot:
        sheet = self._sheet()
        titles = sheet.header[1 : sheet.header.index(TOTAL) + 1] if sheet.header else ()
        return {
            self._key(sheet, row.cells): (row.cell(0), {it: sheet.cell(row, it) for it in titles})
            for row in sheet.rows
        }
