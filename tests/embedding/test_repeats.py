"""A text that is evaluated again means what it would mean to a fresh reading."""

import pytest

from schemely import Interpreter, SchemeError


def thrice(scheme, text):
    return [scheme.eval(text) for _ in range(3)]


@pytest.mark.parametrize(
    ("change", "value"),
    [
        ("(define x 10)", 12),
        ("(define + -)", -1),
        ("(set! + *)", 2),
        ("(define-syntax + (syntax-rules () ((_ a b) b)))", 2),
        ("(define (if a b c) c)", 0),
        ("(ge (extend-top-level-environment (the-environment) '(x) '(5)))", 7),
    ],
)
@pytest.mark.parametrize("way", ["{}", "(eval '{} (nearest-repl/environment))"])
def test_a_repeated_text_follows_a_change(change, value, way):
    scheme, text = Interpreter("mit"), way.format("(if x (+ x 2) 0)")
    scheme.eval("(define x 1)")
    assert thrice(scheme, text) == [3, 3, 3]
    scheme.eval(change)
    assert thrice(scheme, text) == [value] * 3


def test_eval_sees_a_change_to_its_datum():
    scheme = Interpreter("mit")
    scheme.eval("(define e (list '+ 1 2)) (define (go) (eval e system-global-environment))")
    assert thrice(scheme, "(go)") == [3, 3, 3]
    assert repr(scheme.eval("(set-car! (cdr e) 1.) (go)")) == "3.0"


def test_each_evaluation_has_its_own_constants():
    scheme = Interpreter("mit")
    scheme.eval("(define (bump! p) (set-car! p (+ (car p) 1)) (car p))")
    assert thrice(scheme, "(bump! '(0))") == [1, 1, 1]


def test_every_form_of_a_repeated_text_runs():
    scheme = Interpreter("mit")
    scheme.eval("(define n 0) (define (next) (set! n (+ n 1)) n)")
    assert thrice(scheme, "(next) (next)") == [2, 4, 6]


def test_a_repeated_error_is_reported_alike():
    scheme, reports = Interpreter("mit"), set()
    for _ in range(3):
        with pytest.raises(SchemeError) as caught:
            scheme.eval("(+ 1 (car 5))", "rule")
        reports.add((str(caught.value), caught.value.span.text, caught.value.span.source.name))
    assert reports == {(reports.copy().pop()[0], "(car 5)", "rule")}
