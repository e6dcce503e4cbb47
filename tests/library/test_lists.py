"""Lists, sorting, streams and tables.

In lists.cases, each expression is followed by what MIT Scheme 12.1 gives for it: anything that it
prints, and then `=>` and its values, or `error:` and its message.
"""

import io
import random
import subprocess
from pathlib import Path

import pytest
from harness import failure, needs_mit, printed, written

from schemely import Interpreter

HELPERS = """
(define (noted x) (write x) (display " ") x)
(define (traced f) (lambda arguments (write arguments) (apply f arguments)))
(define (from k) (cons-stream k (begin (display k) (from (+ k 1)))))
(define (fill! table keys) (for-each (lambda (key) (hash-table-set! table key key)) keys) table)
(define (table-of . keys) (fill! (make-equal-hash-table) keys))
(define (show thunk)
  (display "@")
  (call/cc
   (lambda (return)
     (with-exception-handler
      (lambda (e) (display " error: ") (display (condition/report-string e)) (return #f))
      (lambda ()
        (call-with-values thunk
          (lambda results
            (display " =>")
            (for-each (lambda (x) (display " ") (write x)) results)))))))
  (display "@"))
"""
LINES = Path(__file__).with_name("lists.cases").read_text(encoding="utf-8").splitlines()
LINES = [line.strip() for line in LINES if line and not line.startswith(";")]
CASES = dict(zip(LINES[::2], LINES[1::2], strict=True))


def program(expressions):
    return "".join(f"(show (lambda () {expression}))\n" for expression in expressions)


def outcomes(output):
    return [" ".join(part.split()) for part in output.split("@")[1::2]]


def mit_outcomes(expressions):
    text = HELPERS + program(expressions)
    done = subprocess.run(
        ["mit-scheme", "--quiet"],
        input=text,
        capture_output=True,
        text=True,
        timeout=60,
        check=True,
    )
    return outcomes(done.stdout)


@pytest.fixture(scope="module")
def outcome():
    out = io.StringIO()
    scheme = Interpreter("mit", stdout=out)
    scheme.eval_raw(HELPERS)

    def run(expression):
        scheme.eval_raw(program([expression]))
        return outcomes(out.getvalue())[-1]

    return run


@pytest.mark.parametrize("expression", CASES)
def test_case(outcome, expression):
    assert outcome(expression) == CASES[expression]


@needs_mit
def test_the_cases_are_what_mit_gives():
    assert dict(zip(CASES, mit_outcomes(CASES), strict=True)) == CASES


def random_expressions(chance):
    def words(make, most):
        return " ".join(str(make()) for _ in range(chance.randrange(most)))

    def atom():
        return chance.choice([chance.randrange(-5, 90), *"abc"])

    key_makers = [
        lambda: chance.randrange(-50, 2000),
        lambda: f"k{chance.randrange(99)}",
        lambda: f'"s{chance.randrange(99)}"',
        lambda: f"({atom()} {atom()})",
        lambda: f'({atom()} ({atom()} "x" ()) . {atom()})',
    ]
    for make_key in key_makers * 4:
        yield f"(hash-table-keys (apply table-of '({words(make_key, 40)})))"
    for name in ["sort", "quick-sort"] * 10:
        yield f"({name} '({words(lambda: chance.randrange(8), 12)}) (traced <))"
    for name in ["-xor", "-union", "-intersection", "-difference", "=", "<="] * 4:
        sets = ["'(" + " ".join(chance.sample("abcde", chance.randrange(5))) + ")" for _ in "123"]
        yield f"(lset{name} {chance.choice(['eq?', '(traced eq?)'])} {' '.join(sets)})"


@needs_mit
def test_random_orders_are_mits(outcome):
    expressions = list(random_expressions(random.Random(1)))
    assert list(map(outcome, expressions)) == mit_outcomes(expressions)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("(list-transform-positive '(1 2 3) odd?)", "(1 3)"),
        ("(list-transform-negative '(1 2 3) odd?)", "(2)"),
        ("(list-search-positive '(1 2 4) even?)", "2"),
        ("(list-search-negative '(1 2 4) odd?)", "2"),
        ("(find-matching-item '(1 3) even?)", "#f"),
        ("(exists? '(1 2) even?)", "#t"),
        ("(list-sort < '(2 1 3))", "(1 2 3)"),
        ("stream-nil", "()"),
        ("(let ((l (list 3 1 2))) (sort! l <) l)", "(1 2 3)"),
        ("(alist-copy '(1 (2 . 3)))", "(1 (2 . 3))"),
        ("(pair-fold cons* '() '(1 2) '(3 4 5))", "((2) (4 5) (1 2) (3 4 5))"),
        ("(stream->list (stream 1 2 3) 2)", "(1 2)"),
        ("(stream->list (stream-head (stream 1 2 3) 2))", "(1 2)"),
        ("(hash-table-count (alist->hash-table '((a . 1))))", "1"),
        (
            """(define table (make-hash-table (lambda (a b) (= (abs a) (abs b))) abs))
               (hash-table-set! table 2 'plus)
               (hash-table-set! table -2 'minus)
               (hash-table->alist table)""",
            "((2 . minus))",
        ),
    ],
)
def test_what_only_other_releases_and_reports_allow(text, expected):
    assert written(text) == expected


@pytest.mark.parametrize(
    "call", ["ref 5 1", "set! 5 1 1", "update! 5 1 -", "intern! 5 1 +", "walk 5 +", "keys 5"]
)
def test_a_bad_table_is_blamed_on_the_procedure_called(call):
    name = f"hash-table-{call.split()[0]}"
    assert f"5, passed as an argument to {name}, is" in failure(f"(hash-table-{call})")


def test_a_stream_selector_names_itself():
    assert "passed as an argument to stream-cdr, is not an" in failure("(stream-rest '(1 2))")


@pytest.mark.parametrize(
    ("call", "first", "second"),
    [
        ("(filter (lambda (x) (odd? (twice x))) '(1 2 3))", "(1 3)", "(1 2 3)"),
        ("(remove (lambda (x) (odd? (twice x))) '(1 2 3))", "(2)", "()"),
        ("(filter-map twice '(1 2 3))", "(1 2 3)", "(1 9 3)"),
        ("(append-map (lambda (x) (list (twice x))) '(1 2 3))", "(1 2 3)", "(1 9 3)"),
        ("(fold (lambda (x r) (cons (twice x) r)) '() '(1 2 3))", "(3 2 1)", "(3 9 1)"),
        ("(fold-right (lambda (x r) (cons (twice x) r)) '() '(1 2 3))", "(1 2 3)", "(1 9 3)"),
        ("(list-tabulate 4 twice)", "(0 1 2 3)", "(0 1 9 3)"),
        ("(take-while (lambda (x) (odd? (twice x))) '(1 2 3))", "(1)", "(1 2 3)"),
        ("(count (lambda (x) (odd? (twice x))) '(1 2 3))", "2", "3"),
        ("(sort '(3 2 4 5) (lambda (a b) (< (twice a) b)))", "(2 3 4 5)", "(3 2 4 5)"),
    ],
)
def test_a_continuation_may_return_again_without_changing_the_first_result(call, first, second):
    text = f"""
      (define again #f)
      (define (twice x)
        (if (and (= x 2) (not again)) (call/cc (lambda (k) (set! again k) x)) x))
      (let ((results '()))
        (let ((result {call}))
          (set! results (cons result results)))
        (if (null? (cdr results)) (again 9) (reverse results)))"""
    assert written(text) == f"({first} {second})"


@pytest.mark.parametrize(
    "call",
    [
        *(f"({name} ring)" for name in ("list-copy", "tree-copy", "last", "last-pair", "reverse!")),
        *(f"({name} ring)" for name in ("except-last-pair", "except-last-pair!", "alist-copy")),
        *(f"({name} ring)" for name in ("delete-duplicates", "alist->hash-table", "concatenate")),
        *(f"({name} ring 1)" for name in ("take-right", "drop-right", "drop-right!", "append!")),
        *(f"({name} 1 ring)" for name in ("delete", "delete!", "delq", "del-assv", "alist-delete")),
        "(sort ring <)",
        "(fold-right + 0 ring)",
        "(append-map list ring)",
        "(tree-copy (let ((p (list 1))) (set-car! p p) p))",
    ],
)
def test_a_circular_list_is_refused(call):
    assert "not the correct type" in failure(f"(define ring (circular-list '(1) '(2))) {call}")


def test_circular_keys_are_found():
    text = """(define table (make-equal-hash-table))
              (hash-table-set! table (circular-list 1 2) 'found)
              (map (lambda (key) (hash-table-ref/default table key #f))
                   (list (circular-list 1 2 1 2) (circular-list 2 1)))"""
    assert written(text) == "(found #f)"


def test_keys_are_the_same_just_when_equal():
    text = """
      (define (keys)
        (map tree-copy
             '(1 1. 0. -0. 1/2 .5 a "a" #\\a () (()) (() ()) ((())) (1) (1.) (1 . 2) (1 2) ((1) 2)
               ((1 2)) (1 (2)) ("a") (a) (1 . "a") #() #(1) #(1 2) (#(1) 2) (#(1 2)) #u8(97))))
      (define table (make-equal-hash-table))
      (for-each (lambda (key) (hash-table-set! table key key)) (keys))
      (equal? (keys) (map (lambda (key) (hash-table-ref table key)) (keys)))"""
    assert written(text) == "#t"


def test_a_table_may_change_while_it_is_walked():
    text = """(define table (alist->hash-table '((1 . 1) (2 . 2))))
              (hash-table-walk table (lambda (key value)
                                       (hash-table-delete! table key)
                                       (hash-table-set! table (* key 10) value)))
              (sort (hash-table-keys table) <)"""
    assert written(text) == "(10 20)"


def test_each_interpreter_has_its_own_2d_table():
    assert printed("(2d-put! 'a 'b 1) (display (2d-get 'a 'b))") == "1"
    assert written("(2d-get 'a 'b)") == "#f"
