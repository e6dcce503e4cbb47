"""`schemely grade`: applies a rubric to a class's submissions."""

import argparse
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from schemely.classroom.exports.archives import ARCHIVE_NAME
from schemely.classroom.exports.extraction import extract
from schemely.classroom.exports.folders import find_submissions
from schemely.classroom.exports.gathering import gather_paths
from schemely.classroom.exports.layouts import is_from_course_system
from schemely.classroom.exports.roster import Roster, labelled, read_export
from schemely.classroom.grade.grader import GradingSettings, RubricError, grade_all
from schemely.classroom.grade.rubric import whole_text
from schemely.classroom.reports import display
from schemely.classroom.reports.formats import VISIBILITIES, Graded, gradescope_apology
from schemely.classroom.sandbox.arrangement import SUFFIXES
from schemely.classroom.sandbox.handins import Handin
from schemely.classroom.sandbox.submissions import read_files
from schemely.commands import options
from schemely.commands.arguments import add_assignment
from schemely.commands.grade_outputs import Outputs, files_of, folders_of, refuse_bad_places
from schemely.course.assignments import DEFAULT_ASSIGNMENT, find_assignment
from schemely.data.errors import SchemeError
from schemely.data.source import Source
from schemely.support.saving import save
from schemely.support.statuses import INTERRUPTED_STATUS
from schemely.support.terminals import painter_for
from schemely.support.text import counted, exception_text, printable
from schemely.wiring import PARTS

_POINTER = "If it is a class's export, or holds a student's work, grade with --by-student."
# Each option, and the one without which it means nothing.
_NEEDS = {
    "gradebook": "by_student",
    "extract": "by_student",
    "student": "by_student",
    "column": "gradebook",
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
    add = parser.add_argument_group("a class from Canvas, Moodle or GitHub Classroom").add_argument
    add("--by-student", action="store_true", help="give a row to each student in a zip or folder")
    add("--student", action="append", metavar="WHO", help="regrade this name or ID; repeatable")
    add("--gradebook", type=Path, nargs=2, metavar=("IN", "OUT"), help="fill totals into a copy")
    add("--column", metavar="TITLE", help="which of the gradebook's assignments to fill")
    add("--extract", type=Path, metavar="DIR", help="write a clean folder for each student")
    add = parser.add_argument_group("reports").add_argument
    add("--feedback", type=Path, metavar="DIR", help="write a page for each, and an index")
    add("--published", action="store_true", help="show the rubric's hidden checks on the pages")
    add("--csv", type=Path, metavar="FILE", help="write the marks as a table")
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


def main(arguments: Sequence[str]) -> int:
    parser = _parser()
    settings = parser.parse_intermixed_args(arguments)
    assignment = find_assignment(settings.assignment or DEFAULT_ASSIGNMENT)
    settings.rubric = settings.rubric or assignment.rubric
    if assignment.support.is_dir():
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
    return options.status_of("grade", _Grading(settings).run)


class _Grading:
    def __init__(self, settings: argparse.Namespace) -> None:
        self._settings = settings
        self._inputs = [settings.rubric, *map(Path, [*settings.paths, *(settings.support or [])])]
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
        if path and not self._has_marks and path.resolve() not in map(Path.resolve, self._inputs):
            report = gradescope_apology(exception_text(error), isinstance(error, RubricError))
            with suppress(OSError):
                save(path, report.encode())

    def _grade(self) -> int:
        settings = self._settings
        roster = self._roster()
        refuse_bad_places(settings, self._inputs)
        outputs = Outputs(settings, roster, _chosen(roster.handins, settings.student))
        handins = list(outputs.handins())
        exam = GradingSettings(
            PARTS,
            settings.rubric,
            settings.dialect,
            settings.seed,
            settings.problem or [],
            has_leaderboard=settings.gradescope is not None,
            assignment=settings.assignment,
            support=_support(settings.support),
            page_of=_page_maker(settings.published) if settings.feedback else None,
        )
        if settings.extract:
            try:
                extract(handins, settings.extract)
            except OSError as error:
                raise SchemeError(f"cannot write {error.filename}: {error.strerror}.") from None
            outputs.remarks.append(f"Wrote {counted(len(handins), 'folder')} in {settings.extract}")
        running = grade_all(exam, handins, options.bounds_of(settings))
        graded, is_complete = display.collect(running, len(handins), "Grading")
        order = {handin.label: position for position, handin in enumerate(handins)}
        graded.sort(key=lambda pair: order[pair[0].label])
        status = 0
        if graded:
            # The reports come first, so that a closed pipe or a second Ctrl-C cannot lose them.
            self._has_marks = True
            status = outputs.write(graded)
        else:
            self._apologise(KeyboardInterrupt())
        self._show(graded, roster, outputs.remarks)
        if not is_complete:
            done = f"{len(graded)} of {counted(len(handins), 'submission')}"
            options.complain("grade", f"interrupted after {done}.")
            return INTERRUPTED_STATUS
        return status

    def _roster(self) -> Roster:
        settings = self._settings
        ours = [*files_of(settings), *folders_of(settings), *(settings.gradebook or [])]
        if settings.together:
            self._inputs += find_submissions(settings.paths).values()
            return Roster("", labelled([gather_paths(settings.paths)]), [])
        if not settings.by_student:
            return self._files(ours)
        (path,) = settings.paths
        roster = read_export(Path(path), [*ours, *self._inputs])
        if not roster.handins:
            raise SchemeError(f"found no student in {path}.")
        _say(f"Layout: {roster.layout}. Found {counted(len(roster.handins), 'student')}.")
        return roster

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
        if not archives and any(is_from_course_system(it) for path in paths for it in path.parts):
            options.complain("grade", "the names look like an export's: try --by-student.")
        if set(files.values()) <= set(archives):
            raise SchemeError(f"found no submissions: no file ends in {' or '.join(SUFFIXES)}.")
        return Roster("", labelled(Handin(name, [path]) for name, path in files.items()), [])

    def _show(self, graded: Graded, roster: Roster, remarks: list[str]) -> None:
        out, results = display.console(), [marks for _, marks in graded]
        if not self._settings.quiet:
            for marks in results:
                for line in display.feedback_lines(marks, painter_for(sys.stdout)):
                    print(line)
        worth = results[0].worth() if results else {}
        late = {marks.name for handin, marks in graded if handin.is_late}
        out.print(display.marks_table(results, worth, late), soft_wrap=False)
        if self._settings.by_student:
            unmarked = [f"{it.name} has 0. {' '.join(it.notes)}" for it in results if it.is_forfeit]
            strays = [f"Passed over {name}: it is no student's work." for name in roster.strays]
            remarks = [*unmarked, *strays, *remarks]
        if remarks:
            _say("", *remarks)


def _say(*lines: str) -> None:
    print(*map(printable, lines), sep="\n", flush=True)


def _page_maker(is_published: bool) -> Callable[..., str]:
    from schemely.classroom.reports.student import student_page

    return partial(student_page, is_published=is_published)


def _support(paths: list[str] | None) -> list[Source]:
    support = gather_paths(paths or [])
    if paths and not support.files:
        raise SchemeError(" ".join(["found no Scheme for --support.", *support.notes[1:]]))
    return read_files(support.files)


def _chosen(handins: list[Handin], wanted: list[str] | None) -> list[Handin]:
    labels = set()
    for word in wanted or []:
        found = [each for each in handins if word in (each.id, each.label)]
        found = found or [each for each in handins if each.name.casefold() == word.casefold()]
        if not found:
            raise SchemeError(f"nobody in the export has the name or ID {word}.")
        if len(found) > 1:
            titles = ", ".join(each.title for each in found[:10])
            raise SchemeError(f"{word} could be any of {titles}. Give the ID.")
        labels.add(found[0].label)
    return [each for each in handins if each.label in labels] if wanted else handins
