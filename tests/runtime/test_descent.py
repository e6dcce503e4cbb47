"""A deep recursion that hands its frames over cannot be told from one that is unwound."""

import io

import pytest

from schemely import Interpreter, SchemeError
from schemely.runtime import descent

DEEP = 3 * descent.LEAST_HEIGHT
PROGRAMS = [
    "(define (f n) (if (= n 0) '() (cons n (f (- n 1))))) (apply + (f deep))",
    """(define (f n) (if (= n 0) 0 (+ 1 (g (- n 1) 2))))
       (define (g n k) (* 1 (+ k (f n)))) (f deep)""",
    "(define (f k) (let go ((n deep)) (if (= n 0) k (+ k (go (- n 1)))))) (f 3)",
    """(define (helper n) (length (map (lambda (x) (helper 0)) (iota (min n 1)))))
       (define (f n) (if (= n 0) 0 (let ((x (helper n))) (+ x (f (- n 1)))))) (f deep)""",
    """(define (f n) (cond ((= n 0) 0) ((even? n) (+ 2 (f (- n 1)))) (else (* -1 (f (- n 1))))))
       (f deep)""",
    """(define k #f) (define seen '())
       (define (f n) (if (= n 0) (call/cc (lambda (c) (set! k c) 0)) (+ 1 (f (- n 1)))))
       (let ((x (f deep))) (set! seen (cons x seen)) (if (< (length seen) 3) (k x) seen))""",
    """(define (f n) (if (= n 9) (set! f (lambda (n . more) 100))) (+ 1 (f (- n 1)))) (f deep)""",
    """(define (f n) (if (= n 9) (set! f -)) (+ 1 (f (- n 1)))) (f deep)""",
    """(define (f s n) (if (= n 0) (car '()) (+ 1 (f (stream-cdr s) (- n 1)))))
       (f (circular-stream 1) deep)""",
    "(define (f n) (if (= n 9) (set! f 5)) (+ 1 (f (- n 1)))) (f deep)",
    "(define (f n) (if (= n 9) (set! f (lambda () 0))) (+ 1 (f (- n 1)))) (f deep)",
    "(define (f l) (+ 1 (f (cdr l)))) (f (iota deep))",
    "(define reached 0) (define (f) (set! reached (+ reached 1)) (+ 1 (f))) (f)",
]


def outcome(program):
    """The value, or else the error with its place and its calls, and how far the program came."""
    scheme = Interpreter(stdout=io.StringIO(), max_depth=2 * DEEP + 500)
    try:
        return scheme.eval(f"(define deep {DEEP}) (define reached 0) {program}")
    except SchemeError as error:
        calls = [str(call.span) for call in error.stack or ()]
        return str(error), str(error.span), calls, scheme["reached"]


@pytest.mark.parametrize("program", PROGRAMS)
def test_handing_frames_over_changes_no_outcome(program, monkeypatch):
    # An unwind that saves a single frame shows no recursion, so nothing would be handed over.
    monkeypatch.delenv("SCHEMELY_COUNTDOWN", raising=False)
    recompiled, recompile = [], descent.recompile
    monkeypatch.setattr(descent, "recompile", lambda it: (recompiled.extend(it), recompile(it)))
    handed_over = outcome(program)
    assert recompiled
    monkeypatch.setattr(descent, "LEAST_HEIGHT", 10 * DEEP)
    assert handed_over == outcome(program)


def test_an_endless_descent_meets_the_step_limit():
    with pytest.raises(SchemeError, match="Step limit"):
        Interpreter(max_steps=DEEP).eval("(define (f n) (+ 1 (f n))) (f 0)")
