"""`schemely grade`: applies a rubric to a class's submissions."""

import argparse
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from schemely.classroom import display
from schemely.classroom.folders import SUFFIXES, find_submissions
from schemely.classroom.grade.marks import Marks
from schemely.classroom.grade.papers import Exam, grade_all
from schemely.classroom.grade.reports import csv_report, gradescope_report, junit_report
from schemely.classroom.grade.rubric import whole_text
from schemely.commands import options
from schemely.commands.arguments import add_assignment
from schemely.data.errors import SchemeError
from schemely.games.registry import DEFAULT_ASSIGNMENT, assignments
from schemely.support.saving import obstacle, save
from schemely.support.text import counted

_REPORTS = {"csv": csv_report, "junit": junit_report, "gradescope": gradescope_report}


def _parser() -> argparse.ArgumentParser:
    description = "Grades submission files, or folders of them."
    parser = options.parser_for("grade", description, "each check, as a backstop")
    add = parser.add_argument
    add("paths", nargs="*", metavar="PATH", help="a submission, or a folder of them")
    add("--rubric", type=Path, metavar="FILE", help="your own, in Scheme")
    add_assignment(parser, "search (the default) or sim: whose built-in rubric to apply")
    add("--show-rubric", action="store_true", help="print the built-in rubric, to start from")
    add("--problem", action="append", metavar="NAME", help="grade only this; repeatable")
    add("--together", action="store_true", help="take all the files as one submission")
    add("--csv", type=Path, metavar="FILE", help="write the marks as a table")
    add("--junit", type=Path, metavar="FILE", help="write JUnit XML")
    add("--gradescope", type=Path, metavar="FILE", help="write Gradescope's results.json")
    add("--quiet", action="store_true", help="show the table, but not why points were lost")
    options.add_worker_options(parser)
    return parser


def main(arguments: Sequence[str]) -> int:
    parser = _parser()
    settings = parser.parse_intermixed_args(arguments)
    built_in = assignments()[settings.assignment or DEFAULT_ASSIGNMENT].rubric
    settings.rubric = settings.rubric or built_in
    if settings.show_rubric:
        sys.stdout.write(whole_text(built_in))
        return 0
    if not settings.paths:
        parser.error("name a submission, or a folder of them")
    return options.status_of("grade", lambda: _grade(settings))


def _grade(settings: argparse.Namespace) -> int:
    papers = _papers(settings)
    _refuse_bad_reports(settings, [path for files in papers.values() for path in files])
    problems = settings.problem or []
    has_leaderboard = settings.gradescope is not None
    exam = Exam(
        settings.rubric,
        settings.dialect,
        settings.seed,
        problems,
        has_leaderboard,
        settings.assignment,
    )
    running = grade_all(exam, papers, options.bounds_of(settings))
    results, is_complete = display.collect(running, len(papers), "Grading")
    worth = results[0].worth() if results else {}
    order = {name: position for position, name in enumerate(papers)}
    results.sort(key=lambda marks: order[marks.name])
    # The reports come first, so that a closed pipe or a second Ctrl-C cannot lose them.
    status = _write_reports(settings, results, list(worth)) if results else 0
    out = display.console()
    for marks in [] if settings.quiet else results:
        if text := display.feedback(marks):
            out.print(text)
    out.print(display.marks_table(results, worth), soft_wrap=False)
    if not is_complete:
        done = f"{len(results)} of {counted(len(papers), 'submission')}"
        options.complain("grade", f"interrupted after {done}.")
        return options.INTERRUPTED_STATUS
    return status


def _papers(settings: argparse.Namespace) -> dict[str, list[Path]]:
    files = find_submissions(settings.paths)
    if settings.together:
        return {" + ".join(files) or "(no file)": list(files.values())}
    if not files:
        raise SchemeError(f"found no submissions: no file ends in {' or '.join(SUFFIXES)}.")
    return {name: [path] for name, path in files.items()}


def _refuse_bad_reports(settings: argparse.Namespace, inputs: list[Path]) -> None:
    taken = {os.path.realpath(path) for path in [*inputs, settings.rubric]}
    for path in filter(None, (getattr(settings, kind) for kind in _REPORTS)):
        is_taken = os.path.realpath(path) in taken
        if problem := "this command already uses it" if is_taken else obstacle(path):
            raise SchemeError(f"cannot write {path}: {problem}.")
        taken.add(os.path.realpath(path))


def _write_reports(settings: argparse.Namespace, results: list[Marks], problems: list[str]) -> int:
    status = 0
    for kind, report in _REPORTS.items():
        if path := getattr(settings, kind):
            try:
                save(path, report(results, problems).encode("utf-8"))
            except OSError as error:
                status = options.complain("grade", f"cannot write {path}: {error.strerror}.")
    return status
