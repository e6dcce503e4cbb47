"""`#lang` files together: `require`, rackunit, what is refused, and the grader."""

import csv
import io
import re
from contextlib import suppress

import pytest
from harness import ROOT, command, failure, printed, written

from schemely import ChecksFailed, Interpreter, SchemeError, Symbol
from schemely.advice import catalogue
from schemely.data.languages import LAYERS
from schemely.runtime import prelude
from schemely.wiring import PARTS

RACKET = "#lang racket\n"
BOARD = (
    RACKET
    + """
(provide (struct-out square) corner (rename-out [hidden shown]) twice)
(displayln "board")
(struct square (row column) #:transparent)
(define (helper) 1)
(define (corner) (square (helper) (helper)))
(define (hidden #:by [by 1]) by)
(define-syntax-rule (twice form) (list (helper) form form))
(module+ main (displayln "only when run"))
"""
)


@pytest.fixture
def run(tmp_path):
    def run(main, **others):
        for name, text in {"main": main, "board": BOARD, **others}.items():
            (tmp_path / f"{name}.rkt").write_text(text, encoding="utf-8")
        out = io.StringIO()
        with suppress(ChecksFailed):
            Interpreter(stdout=out, folders=[tmp_path]).load(tmp_path / "main.rkt")
        return out.getvalue().replace(str(tmp_path / "main.rkt"), "main.rkt")

    return run


def test_a_required_file_runs_once_and_keeps_its_own_names(run):
    main = """(require "board.rkt" (prefix-in b: "board.rkt")) (define (helper) 2)
    (print (list (corner) (shown #:by 3) (twice (helper)) (match (corner) [(b:square r c) r])))"""
    assert run(RACKET + main) == "board\n(list (square 1 1) 3 '(1 2 2) 1)"


@pytest.mark.parametrize(
    ("main", "message"),
    [
        ('(require "board.rkt") (hidden)', "Unbound variable: hidden"),
        ('(require (only-in "board.rkt" corner)) (shown)', "Unbound variable: shown"),
        ('(require "nowhere.rkt")', "Unable to find file"),
        ('(require "ring.rkt")', "This file requires itself"),
        ('(require "board.rkt") (match (corner) [(square r) r])', "one part for each field"),
    ],
)
def test_mistakes_between_files(run, main, message):
    with pytest.raises(SchemeError, match=message):
        run(RACKET + main, ring=RACKET + '(require "ring.rkt")')


def test_sicp_files_require_in_their_own_way(run):
    main = """#lang sicp
    (#%require (only racket/base printf) "tools.rkt") (printf "~a" (Cube (inc 1)))"""
    tools = "#lang sicp\n(#%provide (all-defined)) (define (Cube x) (* x x x))"
    assert run(main, tools=tools) == "8"


def test_rackunit_is_silent_when_all_checks_pass(run):
    main = """(require rackunit rackunit/text-ui)
    (check-equal? (list 1) '(1)) (check-exn #rx"no m.ve" (λ () (error 'play "no move")))
    (run-tests (test-suite "all" (test-= "near" 1 1.05 .1) (test-case "one" (check-false #f))))"""
    assert run(RACKET + main) == ""


def test_rackunit_reports_failures_and_a_test_case_ends_at_its_first(run):
    main = """(module+ test (check-exn #rx"taken" (λ () (error "full"))))
(test-case "moves" (check-equal? (list 'A) '()) (check-true #f))"""
    assert run(RACKET + main).splitlines() == [
        "main.rkt:3:20: Failed: (check-equal? (list 'A) '())",
        "  in the test moves",
        "  expected: '()",
        "  got:      '(A)",
        'main.rkt:2:15: Failed: (check-exn #rx"taken" (λ () (error "full")))',
        "  got the wrong exception: full",
        "main.rkt: 2 of 2 checks failed.",
    ]


def test_a_teaching_languages_checks_show_structures_as_they_are_made(run):
    main = """#lang htdp/isl
    (define-struct cell (n)) (check-random (random 9999) (random 9999))
    (check-expect (make-cell 1) (make-cell 2))"""
    assert run(main).splitlines()[1:] == [
        "  expected: (cell 2)",
        "  got:      (cell 1)",
        "main.rkt: 1 of 2 checks failed.",
    ]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("(require 2htdp/image)", "2htdp/image"),
        ("(define c (class object% (super-new)))", "class"),
        ("(define/contract (f x) (-> number? number?) x)", "define/contract"),
        ("(provide (contract-out [f any/c]))", "contract-out"),
        ("(struct p (x) #:guard values)", "#:guard"),
        ("(match 1 [x (=> next) 1])", "=>"),
        ("(for/foldr ([a '()]) ([i 3]) (cons i a))", "for/foldr"),
        ("(define (f) (thread-wait (launch x))) (f)", "thread-wait"),
    ],
)
def test_what_is_not_here_is_refused_by_its_name(text, name):
    assert name in failure(RACKET + text)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("(module game racket (provide f) (define (f) 1))", "module"),
        ("(define game% (class object% (super-new) (define turn 1)))", "class"),
        ("#lang typed/racket\n(define (f [x : Integer]) : Integer x)", "#lang typed/racket"),
        ("#lang typed/racket/base\n(define x : Integer 1)", "#lang typed/racket/base"),
    ],
)
def test_a_sound_definition_is_not_blamed_for_the_form_around_it(text, name):
    assert failure(text).startswith(f"{name} is not supported")
    assert written("(define (f) (class (list 1))) (define (class x) x) (f)") == "(1)"


def test_an_exception_that_nothing_handles_shows_its_message():
    program = '(raise (exn:fail "No move." (current-continuation-marks)))'
    assert failure(RACKET + program) == "No move."


def test_the_language_holds_in_its_own_file_alone(tmp_path):
    (tmp_path / "a.rkt").write_text(RACKET + "(list (display 'A) (display 'B))")
    text = f"""(load "{tmp_path.as_posix()}/a.rkt") (list (display 'C) (display 'D))"""
    shown = printed(text, folders=None)
    assert ("AB" in shown, shown.endswith("dc")) == (True, True)


def test_every_version_of_an_immutable_table_keeps_its_entries():
    program = """(define tables (list (cons (hash) '())))
    (for ([turn 300])
      (match-define (cons table entries) (random-ref tables))
      (define key (list (random 12)))
      (define others (filter-not (λ (entry) (equal? (car entry) key)) entries))
      (set! tables (cons (if (zero? (random 3))
                             (cons (hash-remove table key) others)
                             (cons (hash-set table key turn) (cons (cons key turn) others)))
                         tables)))
    (for/and ([each (shuffle tables)]) (equal? (car each) (make-immutable-hash (cdr each))))"""
    assert written(RACKET + program, seed=1) == "#t"


@pytest.mark.parametrize("layer", LAYERS)
def test_each_of_a_languages_variables_can_be_the_first_that_a_program_names(layer):
    for name, entry in prelude.entries(layer).items():
        if not entry.is_procedure and not entry.is_macro:
            assert Interpreter().machine.library.lookup(Symbol(name)) is not None


@pytest.mark.parametrize("layer", LAYERS)
def test_the_manual_lists_every_name(layer):
    listed = set(re.findall(r"`([^`\s]+)`", (ROOT / "docs" / "racket.md").read_text("utf-8")))
    missing = {
        name
        for name in catalogue.layer_names(PARTS, layer)
        if name.replace("for*", "for") not in listed and not name.startswith("struct:")
    }
    assert [name for name in missing if "not supported" not in failure(f"{RACKET}({name})")] == []


def test_the_grader_follows_require_between_a_students_files(tmp_path):
    coins = """(require (prefix-in s: "strip.rkt") "course.rkt")
    (define (helper coins) (s:packed? coins 1))
    (define (coin-end? coins) (helper coins))
    (module+ main (error "only when run"))"""
    strip = """(provide packed?)
    (define (helper coins from) (range from (+ from (length coins))))
    (define (packed? coins from) (equal? coins (helper coins from)))"""
    (folder := tmp_path / "class" / "ada").mkdir(parents=True)
    (folder / "coins.rkt").write_text(RACKET + coins)
    (folder / "strip.rkt").write_text(RACKET + strip)
    command("grade", folder.parent, "--by-student", "--csv", tmp_path / "marks.csv")
    with (tmp_path / "marks.csv").open(encoding="utf-8-sig") as marks:
        assert [row["coin-end?"] for row in csv.DictReader(marks)] == ["20"]
