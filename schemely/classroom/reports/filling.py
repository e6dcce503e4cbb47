"""Puts totals into a copy of the gradebook. What a person has entered stays, and so does every
other byte."""

import html
from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path

from schemely.classroom.exports.gradebook import Gradebook
from schemely.classroom.exports.layouts import CANVAS, MOODLE, is_named
from schemely.classroom.exports.sheets import Snapshot, is_same, number_in, plain
from schemely.classroom.grade.marks import figure
from schemely.classroom.reports.scorecards import Scorecard
from schemely.data.errors import SchemeError
from schemely.support.text import counted, spreadsheet_text

_FOR_GOOD = ("ex", "n/a")
_COMMENTS = "feedback comments"
_CHANGED_ROWS = (
    "Moodle skips each row that has changed on the site since you downloaded the worksheet, "
    "unless you allow updating records that were modified more recently."
)


class Filling:
    """One column of a gradebook, which is to go to the `copy`. A mark that is there stays unless we
    `may_replace` it. It adds to the `remarks` for the teacher."""

    def __init__(
        self, book: Gradebook, copy: Path, column: str | None, may_replace: bool, remarks: list[str]
    ) -> None:
        self._book, self._copy, self._may_replace = book, copy, may_replace
        self._column = book.column(column)
        self._out_of: float | None = None
        self._remarks = remarks
        if book.system == MOODLE and book.has("scale"):
            raise SchemeError(
                f"{book.path} is marked on a scale, where Moodle skips a number. Set the "
                "assignment's grade to points, and download it again."
            )

    def scale(self, most: float, out_of: float | None) -> None:
        """Settles how totals out of `most` go into the column."""
        book, self._out_of = self._book, out_of
        theirs = book.maximum(self._column)
        where = f'"{self._column}" in {book.path} is out of {theirs}'
        if theirs and not out_of and not is_same(theirs, figure(most)):
            raise SchemeError(
                f"the totals are out of {figure(most)}, but {where}. Give --out-of, with the "
                "number to scale them to."
            )
        if out_of and self._is_skipped(figure(out_of)):
            raise SchemeError(f"--out-of is too high: {where}, and Moodle skips a mark above that.")

    def _is_skipped(self, mark: str) -> bool:
        most = number_in(self._book.maximum(self._column))
        return self._book.system == MOODLE and most is not None and float(mark) > most

    def earlier(self) -> Gradebook:
        """The copy as it is now, to which some students' marks can be added."""
        source, book = self._book, Gradebook(self._copy)
        is_alike = book.has(self._column) and book.people.keys() >= source.people.keys()
        if is_alike and source.path.stat().st_mtime > self._copy.stat().st_mtime:
            # After a new download, the old copy would undo what has been done on the site.
            places = product(source.people, set(source.titles) - {self._column})
            is_alike = all(
                is_same(source.cell(*it), book.cell(*it)) for it in places if source.cell(*it)
            )
        if not is_alike:
            raise SchemeError(
                f"{self._copy} is not a copy of {source.path} as that is now. Name a new file."
            )
        return book

    def filled(self, cards: Sequence[Scorecard], is_partial: bool) -> bytes:
        """The new copy. If the `cards` are only some of the class, the others' rows stay."""
        # If it is filled in place, another run may have changed it.
        source, column = Gradebook(self._book.path), self._column
        base = self.earlier() if is_partial and self._copy.is_file() else source
        cells: dict[str, dict[str, str]] = {}
        for card in cards:
            handin = card.handin
            if handin.person is None:
                self._remarks.append(f"Only in the export, so not filled in: {handin.title}")
            elif not handin.is_absent or any(each.item for each in handin.adjustments):
                cells[handin.person.id] = dict(self._cells(card, handin.person.id, source, base))
        count = counted(sum(column in each for each in cells.values()), "total")
        self._remarks.append(f'Filled in {count} under "{column}" in {self._copy}')
        self._remarks += [_CHANGED_ROWS] if source.system == MOODLE else []
        return base.with_cells({number: each for number, each in cells.items() if each})

    def _cells(
        self, card: Scorecard, number: str, source: Gradebook, base: Gradebook
    ) -> Iterator[tuple[str, str]]:
        """The title and text of each cell to change in a student's row."""
        handin, column, say = card.handin, self._column, self._remarks.append
        who, is_canvass = handin.title, source.system == CANVAS and handin.id == number
        if is_canvass and handin.name != number and not is_named(handin.name, handin.real_name):
            say(f"If {who} is a group, only {handin.real_name} has its mark.")
        mark, old = card.total_text(self._out_of), source.cell(number, column)
        if card.total is None and source.system == MOODLE:
            mark = ""
            say(f"{who} is excused, which a worksheet cannot say: exclude the grade in Moodle.")
        if fixed := [it for it in (old, base.cell(number, column)) if plain(it) in _FOR_GOOD]:
            say(f"Kept {fixed[0]} for {who}.")
            if not is_same(fixed[0], base.cell(number, column)):
                yield column, fixed[0]
            return
        if old and not self._may_replace and not is_same(old, mark):
            say(f"Kept {old} for {who}, in place of {mark or 'no mark'}. --overwrite replaces it.")
            return
        if mark and self._is_skipped(mark):
            raise SchemeError(
                f"{self._copy} was not written: {who} has {mark}, and Moodle skips a mark above "
                f"the maximum of {source.maximum(column)}."
            )
        if not is_same(mark, base.cell(number, column)):
            yield column, mark.replace(".", source.decimal_point)
        if card.decisions and source.has(_COMMENTS):
            # Moodle takes this cell for HTML.
            comment = spreadsheet_text(html.escape("; ".join(card.decisions), quote=False))
            if source.cell(number, _COMMENTS) in ("", comment):
                yield _COMMENTS, comment
            else:
                say(f"Kept the comment that the worksheet has for {who}.")

    def marks(self) -> Snapshot:
        book, column = Gradebook(self._copy), self._column
        return {key: (it.name, {column: book.cell(key, column)}) for key, it in book.people.items()}
