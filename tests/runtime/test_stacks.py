"""The command line gives recursion a deep stack. An embedded interpreter changes nothing."""

import sys

import pytest
from harness import command

from schemely import Interpreter
from schemely.compiler.options import Options

# Each goes on with `(down (- n 1))`, some through code that uses the C stack.
WAYS_DOWN = [
    "(down (- n 1))",
    "(apply down (list (- n 1)))",
    "(apply apply (list down (list (- n 1))))",
    "((case-lambda ((a) (down a)) ((a b) b)) (- n 1))",
    "(call-with-values (lambda () (- n 1)) down)",
    "(car (map down (list (- n 1))))",
    "(force (delay (down (- n 1))))",
    "(let ((found 0)) (member 1 '(1) (lambda (a b) (set! found (down (- n 1))))) found)",
]


@pytest.mark.slow
def test_recursion_goes_deep_by_every_way(tmp_path):
    program = tmp_path / "deep.scm"
    program.write_text(
        "".join(
            f"(define (down n) (if (= n 0) 0 (+ 1 {way}))) (display (down 60000)) (newline)"
            for way in WAYS_DOWN
        )
    )
    result = command("--quiet", program)
    assert (result.stdout.split(), result.returncode) == (["60000"] * len(WAYS_DOWN), 0)


def test_tail_calls_at_the_end_of_a_deep_recursion_take_no_depth(tmp_path):
    program = tmp_path / "tails.scm"
    program.write_text("""
        (define (even n) (if (= n 0) 0 (odd (- n 1))))
        (define (odd n) (if (= n 0) 1 (even (- n 1))))
        (define (down n) (if (= n 0) (even 1000001) (+ 1 (down (- n 1)))))
        (display (down 90000))""")
    assert command("--quiet", program).stdout.strip() == "90001"


@pytest.mark.parametrize("may_deepen", [False, True])
def test_the_recursion_limit_is_left_as_it_was(may_deepen):
    before, seen = sys.getrecursionlimit(), []
    scheme = Interpreter(options=Options(may_deepen=may_deepen))
    scheme["look"] = lambda: seen.append(sys.getrecursionlimit()) or 0
    assert scheme.eval("(define (down n) (if (= n 0) (look) (+ 1 (down (- n 1))))) (down 5000)")
    assert sys.getrecursionlimit() == before
    assert may_deepen or seen == [before]
