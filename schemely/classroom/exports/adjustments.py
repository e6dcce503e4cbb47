"""Reads a teacher's decisions: the CSV that `--adjust` names."""

import math
from collections.abc import Mapping, Sequence
from pathlib import Path

from schemely.classroom.exports.enrolment import named
from schemely.classroom.exports.sheets import Row, Sheet, number_in, plain
from schemely.classroom.grade.marks import figure
from schemely.classroom.sandbox.handins import EXCUSED, TOTAL, Adjustment, Handin
from schemely.data.errors import SchemeError
from schemely.support.text import printable_prose

_COLUMNS = ("student", "item", "points", "out-of", "comment")
# The other columns of the table of marks.
_TAKEN = ("submission", "id", "late", "note")


class Adjustments:
    """The decisions of a file, and the worth of the `parts` that are
    marked by hand. `worth` is that of the rubric's problems. A mistake raises `SchemeError`."""

    def __init__(self, path: Path, handins: Sequence[Handin], worth: Mapping[str, float]) -> None:
        sheet = Sheet(path, lambda cells: set(_COLUMNS[:3]) <= set(map(plain, cells)))
        if not sheet.header:
            raise SchemeError(f"{path} needs the header {','.join(_COLUMNS)}.")
        self._by_label: dict[str, list[Adjustment]] = {}
        self.parts: dict[str, float] = {}
        self._sheet, self._worth = sheet, dict(worth)
        # Any other column is the teacher's own, unless it may be one of ours misspelt.
        is_whole = all(map(sheet.has, _COLUMNS))
        self._known = {
            at
            for at, it in enumerate(map(plain, sheet.header))
            if it in _COLUMNS or (it and is_whole)
        }
        rows = [it for it in sheet.rows if "".join(it.cells).strip() and it.cells != sheet.header]
        # A part's worth need stand in only one of its rows.
        for row in sorted(rows, key=lambda row: not sheet.cell(row, "out-of")):
            try:
                self._add(self._adjustment(row), named(handins, sheet.cell(row, "student")))
            except SchemeError as error:
                raise SchemeError(f"{path}:{row.line}: {error}") from None

    def applied(self, handins: Sequence[Handin]) -> list[Handin]:
        return [each._replace(adjustments=self._by_label.get(each.label, ())) for each in handins]

    def _add(self, adjustment: Adjustment, students: list[Handin]) -> None:
        item = adjustment.item
        for student in students:
            own = self._by_label.setdefault(student.label, [])
            if item in self._worth and any(each.item == item for each in own):
                raise SchemeError(f"{student.title} has a mark for {item} in another row.")
            own.append(adjustment)

    def _adjustment(self, row: Row) -> Adjustment:
        for place, cell in enumerate(row.cells):
            if cell.strip() and place not in self._known:
                raise SchemeError(
                    f'"{cell}" is in none of the columns {", ".join(_COLUMNS)}. '
                    "A cell with a comma needs quotes."
                )
        _, item, points, most, comment = (self._sheet.cell(row, title) for title in _COLUMNS)
        comment, word = printable_prose(comment), plain(item)
        if word in self._worth or word not in (TOTAL, EXCUSED, ""):
            item = self._marked_item(printable_prose(item), most)
            if not 0 <= (mark := _number(points)) <= round(self._worth[item], 2):
                raise SchemeError(f"{item} takes from 0 to {figure(self._worth[item])} points.")
            return Adjustment(item, mark, comment=comment)
        if most or (points and word != TOTAL):
            raise SchemeError(f'{most or points} means nothing with the item "{item}".')
        if word != TOTAL:
            return Adjustment(word, comment=comment)
        change = _number(points.removesuffix("%"))
        if change > 0 and "+" not in points:
            raise SchemeError(
                f"{TOTAL} takes a change. Write -{points} or +{points}, which in a spreadsheet "
                f"is typed as '+{points}."
            )
        return Adjustment(TOTAL, change, points.endswith("%"), comment)

    def _marked_item(self, item: str, most: str) -> str:
        """The problem or part of that name, which is new if it has not been seen."""
        item = next((each for each in self._worth if plain(each) == plain(item)), item)
        if item not in self._worth:
            if not most or plain(item) in _TAKEN:
                items = ", ".join([*self._worth, TOTAL, EXCUSED])
                raise SchemeError(
                    f"{item} is none of {items}. A part that you mark by hand needs out-of, and "
                    "a name that no column of the marks has."
                )
            if _number(most) <= 0:
                raise SchemeError("out-of needs a number above 0.")
            self.parts[item] = self._worth[item] = _number(most)
        if most and not math.isclose(_number(most), self._worth[item]):
            raise SchemeError(f"{item} is out of {figure(self._worth[item])}, not {most}.")
        return item


def _number(cell: str) -> float:
    if (number := number_in(cell)) is None:
        raise SchemeError(f'"{cell}" is not a number of points, such as 7 or 7.5.')
    return number
