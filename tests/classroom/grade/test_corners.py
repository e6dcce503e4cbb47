"""Corner cases cost little, and cases can follow from another of the student's procedures."""

import pytest

from schemely.classroom.grade.in_process import mark_text
from schemely.classroom.grade.marking import CasePlace, Marker
from schemely.classroom.grade.rubric import Rubric
from schemely.classroom.sandbox.jobs import Lost
from schemely.classroom.sandbox.submissions import Submission
from schemely.data.source import Source
from schemely.wiring import PARTS

RUBRIC = """
(problem 'size 20
  (check "counts" 2 (expect '(size '(a b)) 2) (corner "an empty list" (expect '(size '()) 0)))
  (check "counts lists" 1 (expect '(size '((a b))) 1) (corner (expect '(size '(() . 1)) 1)))
  (check "takes a vector" 1 (corner (expect '(size #(1)) 1))))"""
RIGHT = "(define (size l) (cond ((vector? l) 1) ((pair? l) (+ 1 (size (cdr l)))) (else 0)))"


@pytest.fixture
def path(tmp_path):
    (tmp_path / "rubric.scm").write_text(RUBRIC)
    return tmp_path / "rubric.scm"


def reasons(marks):
    return [check.failure.reason for check in marks.checks if check.failure]


@pytest.mark.parametrize(
    ("text", "points"),
    [
        (RIGHT, [10, 5, 5]),
        (RIGHT.replace("((vector? l) 1)", ""), [10, 5, 2]),
        ("(define (size l) (+ 1 (length (cdr l))))", [7, 5, 5]),
        ("(define (size l) 1)", [0, 5, 5]),
        ("(define (size l) 2)", [7, 0, 5]),
        ("(define (size l) 0)", [0, 0, 0]),
        ("", [0, 0, 0]),
    ],
)
def test_corners_are_paid_for_once(path, text, points):
    assert [check.points for check in mark_text(PARTS, text, path).checks] == points


def test_the_feedback_says_when_a_loss_is_only_a_corner(path):
    assert reasons(mark_text(PARTS, "(define (size l) (+ 1 (length (cdr l))))", path)) == [
        "This is only a corner case: an empty list."
    ]
    assert reasons(mark_text(PARTS, "(define (size l) 0)", path)) == ["", "", ""]


def test_a_corner_that_kills_a_worker_costs_no_more(path):
    rubric, lost = Rubric(PARTS, path), Lost(CasePlace("size", 2, 0), "It died.")
    checks = Marker(rubric, rubric.problems["size"], Submission([Source("a", RIGHT)])).mark(lost)
    assert [check.points for check in checks] == [7, 5, 5]


@pytest.mark.parametrize(
    ("helper", "points"),
    [("(define (most) 9)", 1), ("(define (most) 99)", 0), ("(define (most) (car 0))", 1), ("", 1)],
)
def test_cases_follow_from_a_result(path, helper, points):
    path.write_text("""(problem 'same 1 (check "is the same" 1 (expect '(same 1) 1)
                         (follow-up 'most '(most) (lambda (n) (expect `(same ,n) n)))))""")
    assert mark_text(PARTS, f"(define (same n) (min n 10)) {helper}", path).points() == points


def test_a_long_list_of_earlier_calls_is_only_counted(path):
    path.write_text("""(problem 'same 1
      (check "is the same" 1 (map (lambda (n) (expect `(same ,n) n)) (iota 60))))""")
    text = "(define calls 0) (define (same n) (set! calls (+ calls 1)) (if (> calls 50) 0 n))"
    failure = mark_text(PARTS, text, path).checks[0].failure
    assert (failure.earlier, "after 50 other calls" in failure.reason) == ((), True)
