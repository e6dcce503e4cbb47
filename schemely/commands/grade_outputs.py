"""The files that `schemely grade` writes. Each is tested before the grading starts."""

import argparse
import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from schemely.classroom.exports import extraction
from schemely.classroom.exports.gradebook import Gradebook
from schemely.classroom.exports.layouts import MOODLE, is_teachers
from schemely.classroom.exports.roster import Roster
from schemely.classroom.exports.sheets import Snapshot, is_same
from schemely.classroom.reports import formats, overview
from schemely.classroom.reports.filling import Filling
from schemely.classroom.reports.scorecards import Scorecard
from schemely.classroom.reports.tables import MarksTable, review_table
from schemely.classroom.sandbox.handins import Handin
from schemely.commands import options
from schemely.data.errors import SchemeError
from schemely.support.saving import folder_obstacle, locked, obstacle, save, save_keeping_previous
from schemely.support.text import counted


def files_of(settings: argparse.Namespace) -> list[Path]:
    book = settings.gradebook and settings.gradebook[1]
    reports = settings.csv, settings.review, settings.junit, settings.gradescope
    return list(filter(None, [*reports, book]))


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
    for path in [*folders_of(settings), *files_of(settings)]:
        is_inside = path.resolve().is_relative_to(Path(settings.paths[0]).resolve())
        if settings.by_student and is_inside and _may_be_work(path):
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
    """The files to write for a class. Whatever would stop that raises `SchemeError`, before any
    marking. `remarks` are for the teacher."""

    def __init__(self, settings: argparse.Namespace, roster: Roster, book: Gradebook | None):
        self._settings, self._is_for_moodle = settings, roster.layout == MOODLE
        self._namesakes = Counter(handin.name for handin in roster.handins)
        self.remarks: list[str] = []
        # Without a gradebook, the table is what goes to the course system.
        self.out_of = None if book else settings.out_of
        self._table = MarksTable(settings.csv, settings.by_student or settings.adjust, self.out_of)
        may_replace = bool(settings.overwrite or settings.student)
        self._filling = book and Filling(
            book, settings.gradebook[1], settings.column, may_replace, self.remarks
        )
        if settings.student and settings.csv and settings.csv.is_file():
            self._table.earlier(None)
        if settings.feedback and settings.feedback.is_dir():
            pages = (overview.page_name(each, self._is_for_moodle) for each in roster.handins)
            for name in (overview.INDEX, overview.RECORD, *pages):
                _refuse(settings.feedback / name, obstacle(settings.feedback / name))

    def expect(self, worth: Mapping[str, float]) -> None:
        """Makes sure that marks of this worth fit the gradebook, and what a regrade adds to."""
        settings = self._settings
        if self._filling:
            self._filling.scale(sum(worth.values()), settings.out_of)
            if settings.student and settings.gradebook[1].is_file():
                self._filling.earlier()
        if settings.student and settings.csv and settings.csv.is_file():
            self._table.earlier(worth)
        if settings.student and settings.feedback:
            self._require_index(worth)

    def _require_index(self, worth: Mapping[str, float]) -> None:
        folder = self._settings.feedback
        if overview.recorded(folder, worth) is None:
            raise SchemeError(
                f"cannot add to {folder}: {overview.RECORD} is damaged, or has other problems than "
                f"{', '.join(worth)}. Grade everybody."
            )

    def _name(self, handin: Handin) -> str:
        return handin.title if self._namesakes[handin.name] > 1 else handin.name

    def reviews(self, cards: Sequence[Scorecard]) -> list[tuple[str, ...]]:
        """The submission, problem and reason for each mark that a person should look at."""
        return [(self._name(card.handin), *it) for card in cards for it in card.marks.reviews]

    def write(self, cards: Sequence[Scorecard], is_partial: bool) -> int:
        """Gives the exit status. One file's failure does not stop the others. If the `cards` are
        only some of the class, what earlier runs wrote of the others stays."""
        settings, table, filling, status = self._settings, self._table, self._filling, 0
        graded = {self._name(card.handin) for card in cards} if is_partial else None
        reviews = partial(review_table, settings.review, self.reviews(cards), graded)
        junit = partial(formats.junit_report, cards)
        gradescope = partial(formats.gradescope_report, cards, settings.visibility)
        update, replace = self._update, partial(self._replace, is_partial)
        jobs: list[tuple[Path | None, Callable[[Path], None]]] = [
            (settings.csv, partial(update, lambda: table.written(cards, is_partial), table.marks)),
            (settings.review, partial(update, reviews, dict)),
            (settings.junit, partial(replace, junit)),
            (settings.gradescope, partial(replace, gradescope)),
            (settings.feedback, partial(self._write_pages, cards, is_partial)),
            (settings.extract, partial(self._extract, cards)),
        ]
        if filling:
            filled = partial(filling.filled, cards, is_partial)
            jobs.insert(1, (settings.gradebook[1], partial(update, filled, filling.marks)))
        for path, job in jobs:
            try:
                if path:
                    path.parent.mkdir(parents=True, exist_ok=True)
                    job(path)
            except OSError as error:
                status = options.complain("grade", options.cannot_write(error, path))
            except UnicodeError:
                status = options.complain("grade", f"cannot write {path}: save it as UTF-8 first.")
            except SchemeError as error:
                status = options.complain("grade", error)
        return status

    def _update(self, data: Callable[[], bytes], marks: Callable[[], Snapshot], path: Path) -> None:
        """Writes a file that a person may have edited, and that another run may be writing."""
        before: Snapshot = {}
        with locked(path):
            with suppress(SchemeError):
                before = marks() if path.is_file() else {}
            if kept := save_keeping_previous(path, data()):
                self.remarks += _changes(path, before, marks())
                self.remarks.append(f"What {path} had before is in {kept}")

    def _replace(self, is_partial: bool, text: Callable[[], str], path: Path) -> None:
        if is_partial and path.is_file():
            self.remarks.append(f"Left {path} as it was.")
        else:
            save(path, text().encode())

    def _extract(self, cards: Sequence[Scorecard], folder: Path) -> None:
        handins = [card.handin for card in cards if not card.handin.is_absent]
        extraction.extract(handins, folder)
        self.remarks.append(f"Wrote {counted(len(handins), 'folder')} in {folder}")

    def _write_pages(self, cards: Sequence[Scorecard], is_partial: bool, folder: Path) -> None:
        worth, index = cards[0].worth, folder / overview.INDEX
        folder.mkdir(exist_ok=True)
        with locked(folder / overview.RECORD):
            if is_partial:
                self._require_index(worth)
            before = overview.marks(folder, worth)
            overview.write_pages(folder, cards, self._is_for_moodle)
            if not self._settings.csv:
                self.remarks += _changes(index, before, overview.marks(folder, worth))
        self.remarks.append(f"Wrote {counted(len(cards), 'page')}, and the index {index}")
        if not self._settings.published and any(each.is_hidden for each in cards[0].marks.checks):
            self.remarks.append("The pages leave out the hidden checks. --published shows them.")


def _changes(path: Path, before: Snapshot, after: Snapshot) -> Iterator[str]:
    """A line for each student who had a mark in the file, and now has another."""
    for key, (name, old) in before.items():
        name, new = after.get(key, (name, {}))
        changes = [
            f"{title} from {cell} to {new.get(title) or 'nothing'}"
            for title, cell in old.items()
            if cell and (title in new or not new) and not is_same(cell, new.get(title, ""))
        ]
        if changes:
            yield f"Changed in {path} for {Handin(name, [], id=key).title}: {', '.join(changes)}"
