"""The variables in an error's report, and in the Python API's backtrace."""

import io
from types import SimpleNamespace

import pytest

from schemely import Interpreter, SchemeError
from schemely.advice.reports import error_report


def failed(text, **settings):
    scheme = Interpreter(stdout=io.StringIO(), **settings)
    with pytest.raises(SchemeError) as caught:
        scheme.eval(text, "t.scm")
    return caught.value, error_report(scheme.machine, caught.value)


def test_arguments_loop_variables_dead_ones_and_an_inlined_call():
    error, report = failed("""
        (define (first-of l) (car l))
        (define (walk items)
          (let loop ((rest items) (sum 0))
            (let ((dead (* sum 2)))
              (loop (cdr rest) (+ sum (first-of rest))))))
        (walk '(1 2))""")
    assert [(call.procedure, call.variables) for call in error.backtrace] == [
        ("first-of", {"l": []}),
        ("walk", {"items": [1, 2], "rest": [], "sum": 3, "dead": 6}),
    ]
    assert "items=(1 2)  rest=()  sum=3  dead=6" in report


def test_long_and_circular_values_are_cut():
    _, report = failed("(define (f a b) (car 0)) (f (iota 100000) (circular-list 1 2))")
    assert "a=(0 1 2 3 " in report
    assert max(map(len, report.splitlines())) <= 100


def test_a_board_is_drawn():
    _, report = failed("(define (f board) (+ 1 (board-ref board 2 2))) (f (othello-start 4))")
    assert "board=\n          a b c d\n        1 - - - -\n        2 - O X -\n" in report


def test_repeated_calls_are_folded():
    _, report = failed("(define (f n) (if (= n 0) (car n) (+ 1 (f (- n 1))))) (f 100)")
    assert "n=2\n  ... 97 more calls of f\n" in report
    assert "n=100" in report


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("(f state (+ n 1))", ", with state=(1 2) in every call. "),
        ("(f (list 1 2) (+ n 1))", ", with state=(1 2) in every call. "),
        ("(f (reverse state) (+ n 1))", " every 2 calls. "),
        ("(f state n)", ", with state=(1 2) in every call, and n=0 in every call. "),
        ("(f (cons n state) (+ n 1))", "keeps calling itself. "),
        ("(f (append state '(0)) (+ n 1))", "keeps calling itself. "),
    ],
)
def test_runaway_recursion_names_what_repeats(body, said):
    _, report = failed(f"(define (f state n) (+ 1 {body})) (f '(1 2) 0)", max_depth=500)
    assert said in " ".join(report.split())


def test_showing_values_runs_no_code():
    _, report = failed("(define (f s) (car 0)) (f (cons-stream 1 (exit 3)))")
    assert "s={1 ...}" in report


def test_no_game_is_asked_to_draw_a_huge_list(monkeypatch):
    asked = []
    game = SimpleNamespace(figure=asked.append, advise=lambda error: None)
    monkeypatch.setattr("schemely.course.catalogue.GAMES", {"any": game})
    failed("(define (f items) (car 0)) (f (iota 5000))")
    assert asked == []
    failed("(define (f items) (car 0)) (f (iota 5))")
    assert asked
