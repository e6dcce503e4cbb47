"""Definitions and tables where MIT Scheme 12.1 cannot be the judge."""

import pytest
from harness import failure, written

USES_LATER_DEFINITION = "(define b 1) (let () (define a b) (define b 2) a)"


def test_a_definition_covers_its_whole_body_only_in_r7rs():
    assert failure(USES_LATER_DEFINITION, "r7rs") == "Unassigned variable: b"
    assert written(USES_LATER_DEFINITION, "handout") == "1"


def test_a_second_definition_in_a_body_assigns():
    assert written("(let () (define a 1) (define (get) a) (define a (+ a 1)) (get))") == "2"


@pytest.mark.parametrize(
    ("table", "same", "hasher"),
    [
        ("(make-hash-table)", "equal?", "equal-hash"),
        ("(make-hash-table eqv?)", "eqv?", "eqv-hash"),
        ("(make-hash-table string-ci=?)", "string-ci=?", "string-ci-hash"),
        ("(hash-table-copy (make-hash-table = abs))", "=", "abs"),
        ("(make-hash-table =)", "=", "#f"),
    ],
)
def test_a_table_knows_its_procedures(table, same, hasher):
    text = f"""(list (eq? (hash-table-equivalence-function {table}) {same})
                     (eq? (hash-table-hash-function {table}) {hasher}))"""
    assert written(text) == "(#t #t)"


def test_srfi_69_is_a_library():
    text = """(eval '(hash-table-ref (alist->hash-table '((1 . one))) 1)
                    (environment '(scheme base) '(srfi 69)))"""
    assert written(text, "r7rs") == "one"
