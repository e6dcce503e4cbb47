"""What a text sets out to define."""

import pytest

from schemely.syntax.definitions import defined_names


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("(define (f x) (define (inner) 1) x) (define y 2)", "f y"),
        ("(DEFINE ((Curried a) b) a)", "curried"),
        ("#lang racket\n(define (bestMove) 1) (struct point (x y))", "bestMove point"),
        ("(define-values (a b) (values c d))", "a b"),
        ("(define-record-type p (make x) p? (x get set))", "p make p? get set"),
        ('\'(define a 1) #;(define b 2) ; (define c 3)\n"(define d 4)"', ""),
        ("(define (f x)\n  (g x\n(define (h) 1)\n(define k", "f h k"),
        ("(define (f)) ))\n(define g {)", "f g"),
    ],
)
def test_top_level_names(text, names):
    assert {each.name for each in defined_names(text)} == set(names.split())
