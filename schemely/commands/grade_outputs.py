"""The files that `schemely grade` writes. Each is tested before the grading starts."""

import argparse
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

from schemely.classroom.exports import extraction
from schemely.classroom.exports.gradebook import Gradebook
from schemely.classroom.exports.layouts import MOODLE, is_teachers
from schemely.classroom.exports.roster import Roster
from schemely.classroom.exports.sheets import Row, Sheet
from schemely.classroom.grade.marks import figure
from schemely.classroom.reports import formats, overview
from schemely.classroom.reports.formats import Graded
from schemely.classroom.sandbox.handins import Handin
from schemely.commands import options
from schemely.data.errors import SchemeError
from schemely.support.saving import folder_obstacle, obstacle, save
from schemely.support.text import counted


def files_of(settings: argparse.Namespace) -> list[Path]:
    book = settings.gradebook and settings.gradebook[1]
    return list(filter(None, [settings.csv, settings.junit, settings.gradescope, book]))


def folders_of(settings: argparse.Namespace) -> list[Path]:
    return list(filter(None, [settings.feedback, settings.extract]))


def _refuse(path: Path, problem: str | None) -> None:
    if problem:
        raise SchemeError(f"cannot write {path}: {problem}.")


def _may_be_work(path: Path) -> bool:
    """Whether something that lies in an export's folder may be a student's."""
    if path.is_dir():
        names = {each.name for each in path.iterdir()}
        return bool(names) and names.isdisjoint([extraction.RECORD, overview.RECORD])
    return path.exists() and not is_teachers(path.name)


def refuse_bad_places(settings: argparse.Namespace, inputs: Iterable[Path]) -> None:
    used = "this command already uses it"
    taken = set(map(os.path.realpath, inputs))
    if settings.by_student:
        for path in [*folders_of(settings), *files_of(settings)]:
            if path.resolve().is_relative_to(Path(settings.paths[0]).resolve()) and _may_be_work(
                path
            ):
                _refuse(path, "it is part of the export")
    for folder in folders_of(settings):
        is_taken = os.path.realpath(folder) in taken
        _refuse(folder, used if is_taken else folder_obstacle(folder))
        taken.add(os.path.realpath(folder))
    source, copy = settings.gradebook or (None, None)
    for path in files_of(settings):
        # The gradebook may be filled in place.
        is_source = source and path is not copy and path.resolve() == source.resolve()
        is_taken = is_source or os.path.realpath(path) in taken
        is_coming = path.parent in folders_of(settings) and not path.parent.exists()
        _refuse(path, used if is_taken else None if is_coming else obstacle(path))
        taken.add(os.path.realpath(path))


class Outputs:
    """The files to write. Whatever would stop that raises `SchemeError` at once. The `chosen` are
    those of the roster who are to be graded. `remarks` are for the teacher."""

    def __init__(self, settings: argparse.Namespace, roster: Roster, chosen: Sequence[Handin]):
        self._settings, self._roster, self._chosen = settings, roster, chosen
        self.remarks: list[str] = []
        self._book: Gradebook | None = None
        if settings.gradebook:
            self._open_gradebook(*settings.gradebook)
        if settings.student and settings.csv and settings.csv.is_file():
            self._earlier_table()
        if settings.feedback and settings.feedback.is_dir():
            pages = (overview.page_name(each, roster.layout == MOODLE) for each in chosen)
            for name in (overview.INDEX, overview.RECORD, *pages):
                _refuse(settings.feedback / name, obstacle(settings.feedback / name))

    def _open_gradebook(self, source: Path, copy: Path) -> None:
        settings, book = self._settings, Gradebook(source)
        is_again = bool(settings.student) and copy.is_file() and not copy.samefile(source)
        # When some are graded again, the column is no longer the empty one.
        self._column = book.column(settings.column, may_guess=is_again or not settings.student)
        self._book = Gradebook(copy) if is_again else book
        self._book.column(self._column)
        self._places = self._book.places(self._roster.handins, self._roster.layout)
        if self._roster.handins and not self._places:
            self.remarks.append(f"No ID in the export is in {source}. Is it this assignment's?")

    def handins(self) -> Iterator[Handin]:
        """The chosen, with what the gradebook knows of lateness."""
        for handin in self._chosen:
            if self._book and handin.is_late is None and handin.label in self._places:
                handin = handin._replace(is_late=self._book.is_late(self._places[handin.label][0]))
            yield handin

    def write(self, graded: Graded) -> int:
        """Gives the exit status. One file's failure does not stop the others."""
        settings, status = self._settings, 0
        results = [marks for _, marks in graded]
        texts: list[tuple[Path | None, Callable[[], str]]] = [
            (settings.junit, partial(formats.junit_report, results)),
            (settings.gradescope, partial(formats.gradescope_report, results, settings.visibility)),
        ]
        jobs: list[tuple[Path | None, Callable[[], None]]] = [
            (settings.csv, partial(self._write_table, graded)),
            (settings.gradebook and settings.gradebook[1], partial(self._write_gradebook, graded)),
            *((path, partial(_write_text, path, text)) for path, text in texts if path),
            (settings.feedback, partial(self._write_pages, graded)),
        ]
        for path, job in jobs:
            try:
                if path:
                    path.parent.mkdir(parents=True, exist_ok=True)
                    job()
            except OSError as error:
                status = options.complain("grade", f"cannot write {path}: {error.strerror}.")
            except UnicodeError:
                status = options.complain("grade", f"cannot write {path}: save it as UTF-8 first.")
            except SchemeError as error:
                status = options.complain("grade", error)
        return status

    def _earlier_table(self) -> Sheet:
        path = self._settings.csv
        sheet = Sheet(path, lambda cells: {"submission", "total", "id"} <= set(cells))
        _refuse(path, None if sheet.header else "it is not a table that --by-student wrote")
        return sheet

    def _write_table(self, graded: Graded) -> None:
        settings, path = self._settings, self._settings.csv
        if not (settings.student and path.is_file()):
            save(path, formats.csv_report(graded, settings.by_student).encode())
            return
        sheet, (header, *rows) = self._earlier_table(), formats.csv_rows(graded, True)
        is_alike = sheet.header and list(sheet.header.cells[: len(header)]) == header
        _refuse(path, None if is_alike else "its columns are not those of this rubric")
        place = header.index("total") + 1
        earlier = {row.cell(place) or row.cell(0): row for row in sheet.rows}
        keys = [row[place] or row[0].strip() for row in rows]
        changed = {earlier[key]: row for key, row in zip(keys, rows, strict=True) if key in earlier}
        added = [row for key, row in zip(keys, rows, strict=True) if key not in earlier]
        save(path, sheet.with_rows(changed, added))

    def _write_gradebook(self, graded: Graded) -> None:
        book, places, (_, copy) = self._book, self._places, self._settings.gradebook
        assert book is not None
        totals: dict[Row, float] = {
            row: marks.points() for handin, marks in graded for row in places.get(handin.label, [])
        }
        save(copy, book.filled(self._column, totals))
        filled = counted(len(totals), "total")
        self.remarks.append(f'Filled in {filled} under "{self._column}" in {copy}')
        most, theirs = sum(graded[0][1].worth().values()), book.most_points(self._column)
        if theirs is not None and figure(theirs) != figure(most):
            self.remarks.append(
                f"The totals are out of {figure(most)}, but that column is out of {figure(theirs)}."
            )
        unplaced = [handin.title for handin, _ in graded if handin.label not in places]
        absent = [] if self._settings.student else book.others(places)
        self.remarks += [f"Only in the export, so not filled in: {each}" for each in unplaced]
        self.remarks += [f"Only in the gradebook, so left as it was: {each}" for each in absent]

    def _write_pages(self, graded: Graded) -> None:
        folder = self._settings.feedback
        overview.write_pages(folder, graded, self._roster.layout == MOODLE)
        pages = counted(len(graded), "page")
        self.remarks.append(f"Wrote {pages}, and the index {folder / overview.INDEX}")
        if not self._settings.published and any(check.is_hidden for check in graded[0][1].checks):
            self.remarks.append("The pages leave out the hidden checks. --published shows them.")


def _write_text(path: Path, text: Callable[[], str]) -> None:
    save(path, text().encode())
