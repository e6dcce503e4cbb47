"""A submission is loaded afresh for each problem, unless it can keep nothing."""

import pytest

from schemely.classroom.sandbox.submissions import Submission
from schemely.data.source import Source
from schemely.wiring import PARTS


@pytest.mark.parametrize(
    ("text", "is_kept"),
    [
        ('; Done!\n(define (f x) (display "Hi!") (cond ((map car x)) (else (max 1 2))))', True),
        ("(define b (string-builder)) (define (f) (b #\\a) (b))", False),
        ("(define n 0) (define (f) (set! n 1))", False),
        ("(define (f x) (set-car! x 1))", False),
        ("(define (f) (random 2))", False),
    ],
)
def test_only_a_program_without_state_keeps_its_loading(text, is_kept):
    submission = Submission([Source("hw.scm", text)])
    first, second = (submission.as_loaded(PARTS, "handout", 0, "search") for _ in range(2))
    assert (first is second) == is_kept
