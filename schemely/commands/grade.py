"""`schemely grade`: applies a rubric to a class's submissions."""

import argparse
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from schemely.classroom.exports.adjustments import Adjustments
from schemely.classroom.exports.archives import ARCHIVE_NAME
from schemely.classroom.exports.enrolment import enrolled, named
from schemely.classroom.exports.folders import find_submissions
from schemely.classroom.exports.gathering import gather_paths
from schemely.classroom.exports.gradebook import Gradebook
from schemely.classroom.exports.layouts import owner_of
from schemely.classroom.exports.roster import Roster, labelled, read_export
from schemely.classroom.grade.grader import GradingSettings, RubricError, grade_all
from schemely.classroom.grade.rubric import whole_text
from schemely.classroom.reports import display
from schemely.classroom.reports.formats import VISIBILITIES, gradescope_apology
from schemely.classroom.reports.scorecards import Scorecard, scorecard
from schemely.classroom.sandbox.arrangement import SUFFIXES
from schemely.classroom.sandbox.handins import NO_SCHEME, Handin
from schemely.classroom.sandbox.submissions import read_files
from schemely.commands import options
from schemely.commands.arguments import above_zero, add_assignment
from schemely.commands.grade_outputs import Outputs, files_of, folders_of, refuse_bad_places
from schemely.course.assignments import DEFAULT_ASSIGNMENT, find_assignment
from schemely.data.errors import SchemeError
from schemely.data.source import Source
from schemely.support.saving import companions, save
from schemely.support.statuses import INTERRUPTED_STATUS
from schemely.support.terminals import painter_for
from schemely.support.text import counted, exception_text, listed, printable
from schemely.wiring import PARTS

_POINTER = "If it is a class's export, or holds a student's work, grade with --by-student."
# Each option, and the one without which it means nothing.
_NEEDS = {
    "gradebook": "by_student",
    "extract": "by_student",
    "student": "by_student",
    "layout": "by_student",
    "column": "gradebook",
    "overwrite": "gradebook",
    "published": "feedback",
}


def _parser() -> argparse.ArgumentParser:
    description = "Grades submission files, folders of them, or a course system's export."
    parser = options.parser_for("grade", description, "each check, as a backstop")
    add = parser.add_argument
    add("paths", nargs="*", metavar="PATH", help="a submission, a folder of them, or an export")
    add("--rubric", type=Path, metavar="FILE", help="your own, in Scheme")
    add_assignment(parser, "search (the default), sim, or a folder with a rubric.scm")
    add("--show-rubric", action="store_true", help="print the built-in rubric, to start from")
    add("--problem", action="append", metavar="NAME", help="grade only this; repeatable")
    add("--together", action="store_true", help="take all the files as one submission")
    add("--support", action="append", metavar="PATH", help="your code, for all; repeatable")
    add("--quiet", action="store_true", help="show the table, but not why points were lost")
    options.add_worker_options(parser)
    add = parser.add_argument_group("a class from a course system").add_argument
    options.add_export_options(add)
    add("--student", action="append", metavar="WHO", help="regrade this name or ID; repeatable")
    add("--gradebook", type=Path, nargs=2, metavar=("IN", "OUT"), help="fill totals into a copy")
    add("--column", metavar="TITLE", help="which of the gradebook's assignments to fill")
    add("--overwrite", action="store_true", help="replace the marks that the gradebook has")
    add("--out-of", type=above_zero("points"), metavar="N", help="scale the totals to N")
    add("--adjust", type=Path, metavar="FILE", help="your decisions: student,item,points,...")
    add("--extract", type=Path, metavar="DIR", help="write a clean folder for each student")
    add = parser.add_argument_group("reports").add_argument
    add("--feedback", type=Path, metavar="DIR", help="write a page for each, and an index")
    add("--published", action="store_true", help="show the rubric's hidden checks on the pages")
    add("--csv", type=Path, metavar="FILE", help="write the marks as a table")
    add("--review", type=Path, metavar="FILE", help="list the marks that a person should look at")
    add("--junit", type=Path, metavar="FILE", help="write JUnit XML")
    add("--gradescope", type=Path, metavar="FILE", help="write Gradescope's results.json")
    add(
        "--visibility",
        choices=VISIBILITIES,
        default="visible",
        metavar="WHEN",
        help=f"of Gradescope's results: {', '.join(VISIBILITIES)} (default: visible)",
    )
    return parser


@options.subcommand("grade")
def main(arguments: Sequence[str]) -> int:
    parser = _parser()
    settings = parser.parse_intermixed_args(arguments)
    assignment = find_assignment(settings.assignment or DEFAULT_ASSIGNMENT)
    settings.rubric = settings.rubric or assignment.rubric
    if any(assignment.support.glob("*.scm")):
        settings.support = [str(assignment.support), *(settings.support or [])]
    if settings.show_rubric:
        sys.stdout.write(whole_text(assignment.rubric))
        return 0
    if not settings.paths:
        parser.error("name a submission, or a folder of them")
    for option, needed in _NEEDS.items():
        if getattr(settings, option) and not getattr(settings, needed):
            parser.error(f"--{option} needs --{needed.replace('_', '-')}")
    if settings.by_student and (settings.together or len(settings.paths) > 1):
        parser.error("--by-student takes one zip or folder, and cannot go with --together")
    if settings.student and (settings.junit or settings.gradescope or settings.problem):
        parser.error("--student cannot go with --junit, --gradescope or --problem")
    if settings.gradescope and (settings.adjust or settings.out_of):
        parser.error("--gradescope cannot go with --adjust or --out-of")
    return _Grading(settings).run()


class _Grading:
    def __init__(self, settings: argparse.Namespace) -> None:
        self._settings = settings
        inputs = [settings.rubric, settings.adjust, *settings.paths, *(settings.support or [])]
        self._inputs = [Path(each) for each in inputs if each]
        self._has_marks = False

    def run(self) -> int:
        try:
            return self._grade()
        except (Exception, KeyboardInterrupt) as error:
            self._apologise(error)
            raise

    def _apologise(self, error: BaseException) -> None:
        """Writes a results.json, without which Gradescope tells a student only that it has
        failed."""
        path = self._settings.gradescope
        if not path or self._has_marks or (isinstance(error, KeyboardInterrupt) and path.exists()):
            return
        if path.resolve() not in map(Path.resolve, self._inputs):
            report = gradescope_apology(exception_text(error), isinstance(error, RubricError))
            with suppress(OSError):
                save(path, report.encode())

    def _grade(self) -> int:
        settings = self._settings
        book = Gradebook(settings.gradebook[0]) if settings.gradebook else None
        roster = self._roster(book)
        refuse_bad_places(settings, self._inputs)
        everybody = enrolled(roster, book) if book else roster.handins
        roster = roster._replace(handins=[each for each in everybody if not each.is_absent])
        chosen = {it.label for word in settings.student or [] for it in named(everybody, word)}
        if settings.by_student:
            _say(*roster.lines(it for it in everybody if not chosen or it.label in chosen))
        outputs = Outputs(settings, roster, book)
        exam = GradingSettings(
            PARTS,
            settings.rubric,
            settings.dialect,
            settings.seed,
            settings.problem or [],
            has_leaderboard=settings.gradescope is not None,
            assignment=settings.assignment,
            support=_support(settings.support),
        )
        parts: dict[str, float] = {}
        if book or chosen or settings.adjust:
            worth = self._worth(exam)
            if settings.adjust:
                whole = self._worth(exam._replace(problems=[])) if exam.problems else worth
                adjustments = Adjustments(settings.adjust, everybody, whole)
                everybody, parts = adjustments.applied(everybody), adjustments.parts
            outputs.expect(worth | parts)
        handins = [each for each in everybody if not chosen or each.label in chosen]
        for each in (it for it in handins if it.is_absent and not it.adjustments):
            if chosen:
                raise SchemeError(f"{each.title} is in the gradebook, but not in the export.")
            outputs.remarks.append(f"Only in the gradebook, so left as it was: {each.title}")
        if settings.feedback:
            from schemely.classroom.reports.student import student_page

            shown = {"is_published": settings.published, "parts": parts, "out_of": settings.out_of}
            exam = exam._replace(page_of=partial(student_page, **shown))
        handins = [each for each in handins if each.adjustments or not each.is_absent]
        return self._mark(exam, handins, parts, outputs)

    def _worth(self, exam: GradingSettings) -> dict[str, float]:
        """The most points for each problem. Only a worker may load the rubric."""
        nobody = Handin("", [], [NO_SCHEME])
        ((_, marks),) = grade_all(exam, [nobody], options.bounds_of(self._settings))
        return marks.worth()

    def _mark(
        self,
        exam: GradingSettings,
        handins: list[Handin],
        parts: Mapping[str, float],
        outputs: Outputs,
    ) -> int:
        settings = self._settings
        running = grade_all(exam, handins, options.bounds_of(settings))
        graded, is_complete = display.collect(running, len(handins), "Grading")
        marks = {handin.label: each for handin, each in graded}
        cards = [scorecard(it, marks[it.label], parts) for it in handins if it.label in marks]
        if not cards:
            options.complain("grade", "interrupted before any marks.")
            raise KeyboardInterrupt
        # The reports come first, so that a closed pipe or a second Ctrl-C cannot lose them.
        self._has_marks = True
        status = outputs.write(cards, is_partial=bool(settings.student) or not is_complete)
        self._show(cards, outputs)
        if not is_complete:
            done = f"{len(cards)} of {counted(len(handins), 'submission')}"
            options.complain("grade", f"interrupted after {done}.")
            return INTERRUPTED_STATUS
        return status

    def _roster(self, book: Gradebook | None) -> Roster:
        settings = self._settings
        ours = [*files_of(settings), *folders_of(settings), *(settings.gradebook or [])]
        ours += [each for path in files_of(settings) for each in companions(path)]
        if settings.together:
            self._inputs += find_submissions(settings.paths).values()
            return Roster("", labelled([gather_paths(settings.paths)]))
        if not settings.by_student:
            return self._files([*ours, *self._inputs])
        known = {key: person.name for key, person in book.people.items()} if book else {}
        return read_export(Path(settings.paths[0]), [*ours, *self._inputs], settings.layout, known)

    def _files(self, ours: list[Path]) -> Roster:
        """The roster in which each file is a submission."""
        passed: list[Path] = []
        files = find_submissions(self._settings.paths, passed.append)
        self._inputs += files.values()
        places = {path.resolve() for path in [*ours, *files.values()]}
        passed = [path for path in passed if path.resolve() not in places]
        paths = [*files.values(), *passed]
        archives = [path for path in paths if ARCHIVE_NAME.search(path.name)]
        for path in passed:
            options.complain("grade", f"passed over {path}")
        for path in archives:
            options.complain("grade", f"{path} is an archive. {_POINTER}")
        if not archives and any(owner_of(it) for path in paths for it in path.parts):
            options.complain("grade", "the names look like an export's: try --by-student.")
        if set(files.values()) <= set(archives):
            raise SchemeError(f"found no submissions: no file ends in {' or '.join(SUFFIXES)}.")
        return Roster("", labelled(Handin(name, [path]) for name, path in files.items()))

    def _show(self, cards: Sequence[Scorecard], outputs: Outputs) -> None:
        if not self._settings.quiet:
            for card in cards:
                for line in display.feedback_lines(card, painter_for(sys.stdout)):
                    print(line)
        display.console().print(display.marks_table(cards, outputs.out_of), soft_wrap=False)
        if reviews := outputs.reviews(cards):
            lines = (f"  {name}, {problem}: {reason}" for name, problem, reason in reviews)
            _say("", "For a person to look at:", *lines)
        if remarks := [*self._unmarked(cards), *outputs.remarks]:
            _say("", *remarks)

    def _unmarked(self, cards: Sequence[Scorecard]) -> Iterator[str]:
        counting = [card for card in cards if card.total is not None]
        for card in counting:
            if self._settings.by_student and card.marks.is_forfeit:
                yield f"{card.marks.name} has {card.total_text()}. {' '.join(card.marks.notes)}"
        for part in cards[0].worth:
            if lacking := [card.marks.name for card in counting if part not in card.points]:
                yield f"{part} counts as 0 until you mark it for {listed(lacking)}."


def _say(*lines: str) -> None:
    print(*map(printable, lines), sep="\n", flush=True)


def _support(paths: list[str] | None) -> list[Source]:
    support = gather_paths(paths or [])
    if paths and not support.files:
        raise SchemeError(" ".join(["found no Scheme for --support.", *support.notes[1:]]))
    return read_files(support.files)
