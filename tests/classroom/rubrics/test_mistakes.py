"""A mistake in a rubric is reported as the rubric's, and costs no student a point."""

import json
import sys
from pathlib import Path

import pytest

RIGHT = "(define (double n) (* 2 n))"
WRONG = "(define (double n) 'two)"


def problem(*cases):
    return f'(problem \'double 1 (check "doubles" 1 {" ".join(cases)}))'


FINE = problem("(expect '(double 1) 2)")


def grade(run, rubric, *answers, options=()):
    """The exit status, the text shown, and each answer's total if a table was written."""
    files = {"course/r.scm": rubric} | {f"class/{n}.scm": text for n, text in enumerate(answers)}
    arguments = "--rubric", "course/r.scm", "--csv", "marks.csv", "--jobs", "1", *options
    status, shown = run("grade", "class", *arguments, files=files)
    rows = Path("marks.csv").read_text().splitlines()[1:] if Path("marks.csv").exists() else []
    return status, shown, [row.split(",")[-1] for row in rows]


MISTAKES = {
    "a name at top level": ("\n(chek 1)", "r.scm:2:2: Unbound variable: chek"),
    "a name in a call": (problem("(expect '(doubel 1) 2)"), "Unbound variable: doubel"),
    "the problem's name": (FINE.replace("'double", "'doubel"), "asks for doubel, but the call"),
    "a name in an operand": (problem("(expect '(double (lenght '(1))) 2)"), "lenght"),
    "a name in a procedure for the student": (
        problem("(expect '((lambda (f) (f 1)) (lambda (n) (doubel n))) 2)"),
        "doubel",
    ),
    "a name in a judge": (problem("(verify '(double 1) (lambda (r) (eqal? r 2)))"), "r.scm:1:"),
    "a name in a helper": (
        "(define (one) (frist '(1)))" + problem("(expect '(double (one)) 2)"),
        "r.scm:1:16: Unbound variable: frist",
    ),
    "a helper's arguments": (
        "(define (near? a b) #t)" + problem("(verify '(double 1) (lambda (r) (near? r)))"),
        "exactly 2 arguments",
    ),
    "a helper's arguments, in a call": (
        "(define (one) 1)" + problem("(expect '(double (one 1)) 2)"),
        "exactly 0 arguments",
    ),
    "a judge's parameters": (problem("(verify '(double 1) (lambda () #t))"), "take one argument"),
    "syntax in a call": (problem("(expect '(let ((n)) (double n) (if)) 2)"), "Ill-formed"),
    "a judge that recurses without end": (
        problem("(verify '(double 1) (lambda (r) (let deeper () (list (deeper)))))"),
        "maximum recursion depth",
    ),
    "a forbidden name": (FINE + "(forbid 'revers)", "Only a built-in name"),
    "a stray (hidden)": (FINE + "(hidden)", "among the cases"),
}


@pytest.mark.slow
@pytest.mark.parametrize("mistake", MISTAKES)
def test_no_marks_are_given(run, mistake):
    rubric, words = MISTAKES[mistake]
    status, shown, totals = grade(run, rubric, RIGHT)
    assert (status, totals) == (2, [])
    assert words in shown
    assert "a mistake in the rubric" in shown


LOOP = "(let loop () (loop))"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rubric", "words"),
    [
        (f"{FINE}\n{LOOP}", "r.scm:2:1: This form does not finish. Time limit"),
        (problem(f"(verify '(double 1) (lambda (r) {LOOP}))"), "Its judge does not finish"),
        (problem(f"(expect '(double {LOOP}) 2)"), "never gets as far as the student's code"),
    ],
    ids=["top level", "judge", "call"],
)
def test_a_loop(run, rubric, words):
    status, shown, totals = grade(run, rubric, RIGHT, options=["--timeout", "2"])
    assert (status, totals, words in shown) == (2, [], True)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits a worker's memory")
def test_a_loop_that_fills_the_memory(run):
    rubric = "(do ((all '() (cons (make-vector 4000000 0) all))) (#f))"
    status, shown, _ = grade(run, rubric, RIGHT, options=["--memory", "300"])
    assert (status, "a mistake in the rubric" in shown, "memory" in shown.lower()) == (
        2,
        True,
        True,
    )


OR = "(define-syntax double (syntax-rules () ((_ (x v) body) (let ((x v)) (* 2 body)))))"


@pytest.mark.parametrize(
    ("case", "answers", "totals"),
    [
        ("(verify '(double 1) (lambda (r) (= r 2)))", [WRONG], ["0"]),
        ("(expect '(double 1) 2)", ["(define (doubel n) 2)"], ["0"]),
        ("(expect '(+ (double 1) 1) 3)", [WRONG], ["0"]),
        (
            "(expect '(apply double '(1)) 2)",
            ["(define (double) 2)", "(define double 2)"],
            ["0"] * 2,
        ),
        ("(expect '(double 1) 2)", ["(define (double n) (doubel n))"], ["0"]),
        ("(verify '(double 1) (lambda (r) (eval r system-global-environment)))", [WRONG], ["0"]),
        ("(expect '(double (n 1) n) 2)", [RIGHT, OR], ["0", "1"]),
        ("(expect '(double (n 1) n) 2)", [OR.replace("(x v)) (*", "(y v)) (*")], ["0"]),
    ],
)
def test_a_students_fault_is_not_taken_for_the_rubrics(run, case, answers, totals):
    assert grade(run, problem(case), *answers)[::2] == (0, totals)


def test_a_misspelt_name_beside_a_macro(run):
    status, shown, _ = grade(run, problem("(expect '(double (n 1) (lenght (list n))) 2)"), OR)
    assert (status, "Unbound variable: lenght" in shown) == (2, True)


@pytest.mark.slow
def test_a_judge_that_loops_on_no_result_costs_nobody_anything(run):
    rubric = problem("(verify '(double 1) (lambda (n) (let loop () (or (eqv? n 2) (loop)))))")
    options = ["--timeout", "2", "--junit", "j.xml"]
    status, _, totals = grade(run, rubric, RIGHT, b"%PDF-1.4", options=options)
    assert (status, totals) == (0, ["1", "0"])
    assert "The rubric's own judge of this call does not finish" in Path("j.xml").read_text()


def test_load_looks_beside_the_rubric(run):
    files = {
        "course/cases/one.scm": '(load "two")',
        "course/cases/two.scm": FINE,
        "two.scm": "(car)",
    }
    run("grade", files=files)
    assert grade(run, '(load "cases/one.scm")', RIGHT)[::2] == (0, ["1"])


def test_hidden_checks_come_last_and_wait_for_publication(run):
    rubric = """(problem 'double 3 (check "secret" 2 (hidden) (expect '(double 41) 82))
                                   (check "open" 1 (expect '(double 1) 2)))"""
    spy = "(define seen '()) (define (double n) (set! seen (cons n seen)) seen)"
    assert grade(run, rubric, spy, options=["--gradescope", "g.json"])[::2] == (0, ["0"])
    shown, secret = json.loads(Path("g.json").read_text())["tests"]
    assert (shown["visibility"], secret["visibility"]) == ("visible", "after_published")
    assert ("41" in shown["output"], "41" in secret["output"]) == (False, True)


def test_a_hidden_case_stays_out_of_the_notes(run):
    rubric = """(problem 'double 1 (check "secret" 1 (hidden) (expect '(double 4177) 0)))"""
    answer = "(car 'leftover) (define (double n) (load (number->string n)))"
    grade(run, rubric, answer, options=["--gradescope", "g.json"])
    notes = json.loads(Path("g.json").read_text())["output"]
    assert ("leftover" in notes, "4177" in notes) == (True, False)
