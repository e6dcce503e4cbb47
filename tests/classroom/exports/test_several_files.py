"""No mark depends on how the work is split into files."""

import pytest
from packing import unpacked

from schemely.classroom.exports.gathering import gather_paths
from schemely.classroom.grade.grader import mark_problem
from schemely.classroom.grade.rubric import Rubric
from schemely.classroom.sandbox.submissions import read_submission
from schemely.data.source import Source
from schemely.wiring import PARTS

RUBRIC = """
(problem 'double 1 (check "doubles" 1 (expect '(double 4) 8)))
(problem 'halve 1 (check "halves" 1 (expect '(halve 4) 2)))"""
# The main file needs its helper while it loads.
AID = "(define (scaler k) (lambda (n) (* k n)))\n"
MAIN = "\n(define double (scaler 2))\n(define halve (scaler 1/2))\n"
STUBS = "(define (double n) 'to-do)\n(define (halve n) 'to-do)\n"


@pytest.fixture(scope="module")
def rubric(tmp_path_factory):
    return Rubric(PARTS, unpacked(tmp_path_factory.mktemp("rubric"), {"r.scm": RUBRIC}) / "r.scm")


@pytest.fixture
def mark(rubric, tmp_path):
    def marked(files, support=None, listed=()):
        unpacked(tmp_path, files)
        handin = gather_paths([tmp_path / name for name in listed] or [tmp_path])
        sources = [Source(*each) for each in (support or {}).items()]
        submission = read_submission(handin.files, support=sources, is_ordered=handin.is_ordered)
        checks = [mark_problem(rubric, each, submission)[0] for each in rubric.problems.values()]
        return sum(check.points for check in checks), submission.notes

    return marked


@pytest.mark.parametrize(
    "loading",
    [
        '(load "z aid.scm")',
        '(load "z aid")',
        '(load "Z AID.SCM")',
        '(load "./lib/z aid.scm")',
        '(load "/Users/ann/hw4/z aid.scm")',
        r'(load "C:\\Users\\ann\\z aid.scm")',
        '(load-relative "z aid")',
        '(include "z aid.scm")',
        '(begin (load "z aid") (define two ((scaler 2) 1)))',
        '(for-each load \'("z aid"))',
        '(load \'("z aid"))',
        '(load (string-append "z " "aid"))',
        "",
    ],
)
@pytest.mark.parametrize("name", ["z aid.scm", "lib/z_aid.scm.txt", "z aid (1).scm", "z aid-1.scm"])
def test_load_reaches_the_students_own_file(mark, loading, name):
    assert mark({"hw.scm": loading + MAIN, name: AID}) == (2, [])


@pytest.mark.parametrize(
    "files",
    [
        {"a.scm": '(load "z")' + AID + MAIN, "z.scm": STUBS},
        {"z.scm": STUBS + '(load "a")', "a.scm": AID + MAIN},
        {"m.scm": '(load "z") (load "a")', "z.scm": STUBS, "a.scm": AID + MAIN},
        {"a.scm": '(if #f (load "z"))' + AID + MAIN, "z.scm": STUBS},
        {"a.scm": '(load "b")' + AID, "b.scm": '(load "a")' + MAIN},
        {"a.scm": '(begin (load "b"))' + MAIN, "b.scm": '(begin (load "a"))' + AID},
        {"a.scm": '(load "a")' + AID + MAIN},
        {"a.scm": '(load "b")' + MAIN, "b.scm": "(car 0) (let loop () (loop))\n(define (x\n" + AID},
        {"a.scm": '(load "new/aid")' + MAIN, "new/aid.scm": AID, "v1/aid.scm": "(define scaler 0)"},
        {"a.scm": "(define double (by 2)) (define halve (by 1/2))"}
        | {"z.scm": "(define-syntax by (syntax-rules () ((_ k) (lambda (n) (* k n)))))"},
        {"a.scm": "(define (aid n) (* n 2)) (define (double n) (aid n))"}
        | {"b.scm": "(define (aid n) (/ n 2)) (define (halve n) (aid n))"},
        {"hw.scm": AID + MAIN, "hw_old.scm": STUBS, "starter.scm": STUBS, "hw.scm~": STUBS},
        {"hw.scm": STUBS, "hw (1).scm": STUBS, "hw-2.scm": STUBS, "hw-10.scm": AID + MAIN},
        {"hw.scm": AID + MAIN, "report.txt": "I tried\n(define * +)\n" + STUBS},
        {"a.scm": AID + "(define (try) (double 1))", "b.scm": MAIN},
        {"b.scm": AID + "(define (try) (double 1))", "a.scm": MAIN},
        {"hw.scm": AID + MAIN, "attempt.scm": STUBS, "tests.scm": '(load "hw")'},
        {"hw.scm": AID + MAIN, "v1/hw.scm": STUBS},
        {"test/hw.scm": AID + MAIN, "test/hw_old.scm": STUBS},
        {"hw.scm": AID + '(define double 0) (load "k.txt") (define halve (scaler 1/2))'}
        | {"k.txt": ";; Settings\n(set! double (scaler 2))"},
        {"hw.txt": "Name: Ann\n" + MAIN, "aid.scm": AID},
        {"a.rkt": '#lang racket\n(require "z.rkt")' + MAIN}
        | {"z.rkt": "#lang racket\n(provide scaler)" + AID},
        {"a.rkt": '#lang racket\n(require (prefix-in z: "z.rkt")) (define scaler z:scaler)' + MAIN}
        | {"z.rkt": "#lang racket\n(provide scaler)" + AID},
    ],
)
def test_right_work_gets_full_marks(mark, files):
    assert mark(files)[0] == 2


@pytest.mark.parametrize(
    "other",
    [
        {"examples.scm": "(define * 3)"},
        {"output.txt": '(load "hw.scm")\n;Loading\n(define * 3)\n;Value: *'},
        {"tests.scm": '(load "hw.scm") (set! double 0) (set! halve 0)'},
    ],
)
def test_a_file_that_the_work_does_not_load_cannot_break_it(mark, other):
    points, notes = mark({"hw.scm": '(load "aid")' + MAIN, "aid.scm": AID} | other)
    assert points == 2
    assert "halve was judged in hw.scm alone: other files break it." in notes


def test_a_version_that_does_not_count_gets_no_second_try(mark):
    assert mark({"hw.scm": AID + MAIN, "hw-2.scm": STUBS, "z.scm": ""})[0] == 0


def test_a_helper_may_replace_a_built_in(mark):
    main = "(define (double n) (square n)) (define (halve n) (/ n 2))"
    assert mark({"hw.scm": main, "z.scm": "(define (square n) (+ n n))"}) == (2, [])


def test_files_that_the_student_loads_together_stay_together(mark):
    files = {"m.scm": '(load "a") (load "b")', "a.scm": AID + MAIN, "b.scm": "(define * +)"}
    assert mark(files) == (0, [])


def test_a_load_that_replaces_right_work_does_so_here_too(mark):
    assert mark({"z.scm": AID + MAIN + '(load "a")', "a.scm": STUBS}) == (0, [])


def test_files_that_a_person_lists_keep_their_order(mark):
    files = {"a.scm": AID + MAIN, "z.scm": STUBS}
    assert [mark(files, listed=order)[0] for order in (files, reversed(files))] == [0, 2]


def test_a_listed_file_still_waits_for_what_it_needs(mark):
    assert mark({"a.scm": MAIN, "z.scm": AID}, listed=["a.scm", "z.scm"]) == (2, [])


def test_a_choice_between_two_definitions_is_told(mark):
    _, notes = mark({"a.scm": STUBS, "b.scm": AID + MAIN})
    assert notes[0] == "double is defined in a.scm and b.scm. The one in b.scm counts."


def test_a_definition_in_a_report_is_not_passed_over_in_silence(mark):
    _, notes = mark({"a.scm": STUBS, "b.txt": "Ann Lee\n" + AID + MAIN})
    assert notes[0] == "double is defined in b.txt and a.scm. The one in a.scm counts."


def test_a_missing_helper_gets_a_true_note(mark):
    points, notes = mark({"hw.scm": '(load "aid.scm")' + MAIN})
    assert points == 0
    assert notes[0] == 'Skipped (load "aid.scm"): that file is not part of this submission.'


@pytest.mark.parametrize(
    "files",
    [
        {"hw.scm": '(load "/course/a4code")' + MAIN},
        {"hw.scm": MAIN},
        {"a4code.scm": '(load "/course/a4code")' + MAIN},
        {"hw.scm": MAIN, "play.scm": '(load "a4code")'},
    ],
)
def test_the_teachers_support_files(mark, files):
    assert mark(files, {"a4code.scm": AID + STUBS}) == (2, [])


def test_a_students_own_copy_of_a_support_file_counts(mark):
    files = {"hw.scm": '(load "a4code")' + MAIN, "a4code.scm": AID}
    assert mark(files, {"a4code.scm": "(define scaler 0)"}) == (2, [])


def test_the_teachers_sample_earns_no_points(mark):
    files = {"hw.scm": '(load "a4code") (define (halve n) (/ (double n) 4))'}
    assert mark(files, {"a4code.scm": AID + MAIN})[0] == 1
