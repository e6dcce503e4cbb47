"""Limits on a Python like Pyodide's, which has no threads and a machine word of 32 bits."""

import threading

import pytest

from schemely import Interpreter, LimitExceeded


@pytest.fixture(autouse=True)
def no_threads(monkeypatch):
    def refuse(thread):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)


@pytest.mark.parametrize(
    "program",
    [
        "(let loop () (loop))",
        "(define (fib n) (if (< n 2) n (+ (fib (- n 1)) (fib (- n 2))))) (fib 90)",
        "(define (ping) (pong)) (define (pong) (ping)) (ping)",
        "(let loop () (ignore-errors (lambda () (iota 1000))) (loop))",
    ],
)
def test_the_time_limit_stops_a_program(program):
    scheme = Interpreter()
    scheme.eval("(define kept 7) (define (ignore-errors thunk) (thunk))")
    scheme.timeout = 0.2
    with pytest.raises(LimitExceeded, match=r"Time limit of 0\.2 s"):
        scheme.eval(program)
    scheme.timeout = 600
    assert scheme.eval("(let sum ((n 5000)) (if (= n 0) kept (+ n (sum (- n 1)))))") == 12502507


def test_a_step_limit_may_exceed_the_machine_word():
    assert Interpreter(max_steps=1 << 70).eval("(apply + (map 1+ '(1 2)))") == 5
