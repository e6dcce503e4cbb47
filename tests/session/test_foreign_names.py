"""Hints about names from other languages, and about slips of spelling."""

import io
import re

import pytest
from harness import command

from schemely import Interpreter, SchemeError
from schemely.advice import catalogue, foreign
from schemely.advice.hints import hint_for
from schemely.wiring import PARTS

RACKET = "#lang racket\n"


def hint(text):
    scheme = Interpreter(stdout=io.StringIO())
    with pytest.raises(SchemeError) as caught:
        scheme.eval_raw(text)
    return hint_for(scheme.machine, caught.value).text


@pytest.mark.parametrize(
    ("text", "start"),
    [
        ("(require rackunit)", "require is from Racket"),
        ("(define-struct node (state parent))", "define-struct is from Racket"),
        ("(for/list ([i (in-range 3)]) (* i i))", "for/list is from Racket"),
        ("(for/first ([i '(1)]) i)", "for/first is from Racket"),
        ("(define (f x) (match x [1 2] [else 3]))", "match is from Racket"),
        ("(dolist (x '(1)) (print x))", "dolist is from Common Lisp"),
        ("(lamda (x) x)", "lamda is not defined. Did you mean lambda?"),
        ("(sqr 2)", "sqr is from Racket. Here, write square."),
        ("(range 3)", "range is from Racket. Here, write (iota count)"),
        ("(ormap odd? '(1))", "ormap is from Racket and Chez Scheme. Here, write any."),
        ("(foldr + 0 '())", "foldr is from Racket and Chicken. Here, write fold-right."),
        ("(map 1- '(1))", "1- is from Common Lisp and Chez Scheme. Here, write -1+."),
        ("(gdbm-open 1)", "MIT Scheme binds gdbm-open, but schemely does not."),
        ("(gdbm-open file)", "MIT Scheme binds gdbm-open, but schemely does not."),
        ("(fx+ 1 2)", "MIT Scheme binds fx+, but schemely does not. Here, write fix:+."),
        ("(lenght '(1))", "Did you mean length?"),
        ("(lenght '(1) 2)", "No procedure lenght"),
        ("(rangle 3 4)", "No procedure rangle"),
        ("(xormap car '(1))", "No procedure xormap"),
        ("(f 1 #:key 2)", "#:key is a keyword of Racket's"),
        (RACKET + "(circle 1)", "Racket has circle, but schemely has only"),
        (RACKET + "(foldll + 0 '())", "Did you mean foldl?"),
        (RACKET + "(for/lst ([x 3]) x)", "Did you mean for/list"),
    ],
)
def test_the_hint_names_the_real_fault_and_does_not_advise_quoting(text, start):
    advice = hint(text)
    assert advice.startswith(start)
    assert "quote" not in advice


def test_the_programs_own_names_come_first():
    assert "before its definition" in hint("(range 3)\n(define (range n) n)")
    assert hint("(define (f positions) position) (f 1)").startswith("Did you mean positions?")
    assert hint(RACKET + "(define (f Row) row) (f 1)").startswith("Did you mean Row?")


def test_a_name_with_capitals_is_suggested_between_bars():
    scheme = Interpreter()
    scheme.eval("(define (|bestMove|) 1)")
    with pytest.raises(SchemeError) as caught:
        scheme.eval("(bestMove)")
    assert "Did you mean |bestMove|?" in hint_for(scheme.machine, caught.value).text


def test_a_plain_word_may_have_been_meant_as_a_symbol():
    assert hint("(eq? 1 empty)").endswith("quote it: 'empty.")


def test_each_equivalent_is_bound_here_and_each_foreign_name_is_not():
    bound, examples = (
        catalogue.built_in_names(PARTS),
        {"f", "g", "wanted?", "name", "k", "x", "y", "i"},
    )
    assert not foreign.equivalents().keys() & bound.keys()
    for name, (_, text, _) in foreign.equivalents().items():
        code = re.sub(r"\(lambda \(.*?\)", "(lambda", text)
        operators = re.findall(r"\(([^\s()]+)", code) if " " in text or "(" in text else [text]
        assert set(operators) <= bound.keys() | examples, name


def test_one_keyword_gives_one_error():
    run = command("--transcript", stdin="(sort '(2 1) < #:key -)\n(+ 1 2)\n")
    assert run.stdout.count(";To continue") == 1
    assert "too many" not in run.stderr
    assert ";Value: 3" in run.stdout
