"""Lint's findings in the grader's feedback."""

import pytest
from harness import command

from schemely.classroom.grade.in_process import mark_text
from schemely.wiring import PARTS

RUBRIC = """
(problem 'double 2 (check "doubles" 1 (verify '(double 2) (lambda (n) (eqv? n 4)))))
(problem 'halve 2 (check "halves" 1 (hidden) (verify '(halve 2) (lambda (n) (eqv? n 1)))))
"""
MISTAKE = "A likely mistake in double: submission:"


@pytest.fixture
def rubric(tmp_path):
    (tmp_path / "rubric.scm").write_text(RUBRIC)
    return tmp_path / "rubric.scm"


def likely(text, rubric):
    return [note for note in mark_text(PARTS, text, rubric).notes if note.startswith("A likely")]


@pytest.mark.parametrize(
    ("text", "start"),
    [
        ("(define (double n)\n  (* n 2)\n  n)", "2:3:"),
        ("  (DEFINE (DOUBLE N) (ADD N))\n  (DEFINE (ADD N) (+ N M))", "2:24: m is not defined"),
        ("(define double\n  (lambda (n) (+ n n2)))", "2:20:"),
        ("(define (double n)\n  (display n))\n  (* n 2)", "2:"),
        ("(define (double n)\n  (* n 2)\n\n(define (halve n) (/ n 2))", "2:"),
    ],
)
def test_a_mistake_in_the_procedure_or_its_helper(rubric, text, start):
    (note,) = likely(text, rubric)
    assert note.startswith(MISTAKE + start)


@pytest.mark.parametrize(
    "text",
    [
        "(define (double n) (if (< n 0) (oops) (* n 2)))",
        "(define (double n) n) (define (unused) (oops))",
        "(define (double n) (* n 2)) (define (halve n) (oops))",
    ],
    ids=["full marks", "elsewhere", "hidden"],
)
def test_other_mistakes_are_left_out(rubric, text):
    assert likely(text, rubric) == []


def test_the_command(rubric, tmp_path):
    (tmp_path / "hw.scm").write_text("(define (double list) (car (list (* list 2))))")
    result = command("grade", "hw.scm", "--rubric", rubric, cwd=tmp_path)
    assert "A likely mistake in double: hw.scm:1:28: The parameter list hides" in result.stdout
