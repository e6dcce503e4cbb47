"""The list library on lists a million long, and on data 100,000 deep."""

import gc
import io

import pytest

from schemely import Interpreter

SETUP = """
(define size 1000000)
(define long (iota size))
(define (nest depth) (do ((i 0 (+ i 1)) (tree '() (list tree))) ((= i depth) tree)))
(define (from n) (cons-stream n (from (+ n 1))))
(define (chain n) (if (= n 0) (delay 0) (delay-force (chain (- n 1)))))
"""


@pytest.fixture(scope="module")
def scheme():
    interpreter = Interpreter("mit", stdout=io.StringIO())
    # Otherwise most of the time goes to the collector, scanning the long list again and again.
    gc.disable()
    interpreter.eval_raw(SETUP)
    yield interpreter
    gc.enable()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("(length (filter (lambda (x) (even? x)) long))", 500_000),
        ("(fold-right (lambda (x n) (+ n 1)) 0 long)", 1_000_000),
        ("(last (append-map (lambda (x) (list x)) long))", 999_999),
        ("(last (delete 999999 long))", 999_998),
        ("(car (reverse! (append! (list-copy long) (list -1))))", -1),
        ("(car (take-right long 2))", 999_998),
        ("(last (list-head long (- size 1)))", 999_998),
        ("(length (delete-duplicates long))", 1_000_000),
        ("(list-index (lambda (x) (= x 999999)) long)", 999_999),
        ("(car (sort long >))", 999_999),
        ("(car (sort (list-head long 50000) (lambda (a b) (> a b))))", 49_999),
        ("(length (tree-copy long))", 1_000_000),
        ("(if (equal? (nest 100000) (tree-copy (nest 100000))) 1 0)", 1),
        ("(length (delete-duplicates (list (nest 100000) (nest 100000) (nest 99999))))", 2),
        ("(hash-table-ref (alist->hash-table (list (cons long 7))) (list-copy long))", 7),
        ("(stream-ref (stream-filter (lambda (x) (= 0 (modulo x 100000))) (from 0)) 1)", 100_000),
        ("(force (chain 100000))", 0),
    ],
)
def test_large_data(scheme, text, expected):
    assert scheme.eval_raw(text) == expected
