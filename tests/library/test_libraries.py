"""`import`, `define-library`, `include` and the environments made from libraries."""

from pathlib import Path

import pytest
from harness import command, failure, printed, written

from schemely import Interpreter, SchemeError, Symbol
from schemely.course.assignments import ASSIGNMENTS
from schemely.syntax.standard_libraries import STANDARD_LIBRARIES

SOLUTIONS = ASSIGNMENTS["search"].withheld
COUNTER = """
(define-library (course counter 1)
  (export count (rename step! next!) twice define-stepper)
  (import (scheme base))
  (begin
    (define count 0)
    (define (step!) (set! count (+ count 1)) count)
    (define-syntax twice (syntax-rules () ((_) (begin (step!) (step!)))))
    (define-syntax define-stepper
      (syntax-rules () ((_ name) (begin (define size 10) (define (name) (* size (step!)))))))))
"""
IMPORTED = COUNTER + "(import (course counter 1)) "

CASES = [
    (IMPORTED + "(define (f) count) (next!) (next!) (f)", "2"),
    (IMPORTED + "(define (step!) 'mine) (twice)", "2"),
    (IMPORTED + "(define-stepper f) (f)", "10"),
    (IMPORTED + "(next!) (eval '(next!) (environment '(course counter 1)))", "2"),
    (IMPORTED + "(define count 'mine) (list (next!) count)", "(1 mine)"),
    (COUNTER + "(define + -) (import (course counter 1)) (next!)", "1"),
    (COUNTER + "(cond-expand ((library (course counter 1)) 'yes) (else 'no))", "yes"),
    ("(import (prefix (only (scheme base) car if) s:)) (s:if 1 (s:car '(2)))", "2"),
    ("(import (rename (scheme base) (car cdr) (cdr car))) (list (car '(1)) (cdr '(1)))", "(() 1)"),
    ("(import (rename (scheme base) (else otherwise))) (cond (#f 1) (otherwise 2))", "2"),
    ("(define first 1) (import (scheme base) (except (srfi 1) first)) first", "1"),
    ("(define first 1) (import (scheme base) (srfi 1)) (first '(2))", "2"),
    ("(define-library (a) (export (rename car head)) (import (scheme base)))"
     "(import (a)) (head '(1))", "1"),
    ("(define-library (a) (export square) (import (except (scheme base) square))"
     "  (begin (define (square x) 'mine)))"
     "(import (a) (scheme base)) (square 2)", "mine"),
    ("(define-library (a) (export x) (import (b))) (define-library (b) (export x)"
     "  (cond-expand (no-such) (else (import (scheme base)) (begin (define x 1)))))"
     "(import (a) (b)) x", "1"),
    ("(define-library (a) (export f) (import (only (scheme base) define guard let-values else))"
     "  (begin (define (f) (guard (e (else 1)) (let-values (((a b) 0)) a)))))"
     "(import (a)) (f)", "1"),
    ("(eval '(let ((x 2)) (* x x)) (scheme-report-environment 5))", "4"),
    ("((eval '(lambda (f) (f 1)) (null-environment 5)) -)", "-1"),
    ("(eval '(set! car cdr) (environment '(scheme base))) (map car '((1)))", "(1)"),
    ("(eval '(1+ 1) (environment '(mit legacy runtime)))", "2"),
]  # fmt: skip


@pytest.mark.parametrize(("text", "expected"), CASES)
def test_value(text, expected):
    assert written(text, "r7rs") == expected


MISTAKES = [
    (IMPORTED + "step!", "Unbound variable: step!"),
    ("(import (no such))", "Unregistered import libraries: ((no such))"),
    ("(import 1)", "Unable to parse import set: 1"),
    ("(import (prefix (scheme base)))", "Unable to parse import set: (prefix (scheme base))"),
    ("(import (only (srfi 8) car))", "The import set (srfi 8) does not have the name car"),
    ("(import (srfi 8) (rename (srfi 23) (error receive)))",
     "Two different things are imported under the name receive"),
    ("(define-library (a) (export x)) (import (a))",
     "The library (a) exports a name that it does not define: x"),
    ("(define-library (a) (import (b))) (define-library (b) (import (a))) (import (a))",
     "This library imports itself: (a)"),
    ("(define-library (a) (import (scheme base)) (begin (display 1))) (import (a))",
     "Unbound variable: display"),
    ("(define-library (a) (define x 1))", "Ill-formed library declaration: (define x 1)"),
    ("(define-library (a) (export 1))", "Ill-formed export: 1"),
    ('(define-library ("a"))', 'Ill-formed library name: ("a")'),
    ("(eval 'car (null-environment 5))", "Unbound variable: car"),
    ("(scheme-report-environment 4)", "Unsupported version: 4"),
]  # fmt: skip


@pytest.mark.parametrize(("text", "message"), MISTAKES)
def test_mistake(text, message):
    assert failure(text, "r7rs") == message


def test_a_body_runs_once_when_first_imported():
    text = """(define-library (a) (import (scheme write)) (begin (display "body ")))
              (display "before ") (import (a)) (import (a))"""
    assert printed(text) == "before body "


@pytest.mark.parametrize("library", STANDARD_LIBRARIES)
def test_a_standard_library_exports_all_its_names(library):
    environment = Interpreter("r7rs").eval_raw(f"(environment '({library}))")
    names = STANDARD_LIBRARIES[library].split()
    assert [name for name in names if environment.resolve(Symbol(name)) is None] == []
    assert SOLUTIONS.isdisjoint(names)


@pytest.mark.parametrize("name", [*sorted(SOLUTIONS), "%import", "call-guarded"])
def test_no_library_reaches_a_hidden_or_private_name(name):
    for environment in ("(environment '(mit legacy runtime))", "(scheme-report-environment 5)"):
        text = f"(eval '{name} {environment})"
        assert failure(text, solutions=False) == f"Unbound variable: {name}"


def test_a_built_in_form_gives_a_macro_no_way_into_the_prelude():
    text = """(define-syntax m (sc-macro-transformer (lambda (f env) (close-syntax 'minimax env))))
              (define-structure (s keyword-constructor) (a (m)))
              (make-s)"""
    assert failure(text, solutions=False) == "Unbound variable: minimax"


def test_a_program_includes_files_from_beside_it(tmp_path):
    (tmp_path / "lib").mkdir()
    files = {
        "main.scm": """(import (scheme base) (scheme write))
                       (define-library (a) (include-library-declarations "lib/a.sld"))
                       (import (a))
                       (let () (include-ci "loud.scm") (write (list Small loud)))""",
        "lib/a.sld": '(export Small) (import (scheme base)) (include "body.scm")',
        "lib/body.scm": "(define Small 1)",
        "loud.scm": "(DEFINE LOUD 2)",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    result = command("--dialect", "r7rs", tmp_path / "main.scm")
    assert (result.stdout.strip(), result.stderr, result.returncode) == ("(1 2)", "", 0)


def test_an_error_in_an_included_file_is_placed_there(tmp_path):
    (tmp_path / "part.scm").write_text("1\n  (if)")
    with pytest.raises(SchemeError) as caught:
        written(f'(include "{(tmp_path / "part.scm").as_posix()}")', folders=None)
    span = caught.value.span
    assert (Path(span.source.name).name, span.line, span.column) == ("part.scm", 2, 3)


def test_include_refuses_a_loop_and_a_forbidden_file(tmp_path):
    (tmp_path / "a.scm").write_text('(include "a.scm")')
    text = f'(include "{(tmp_path / "a.scm").as_posix()}")'
    assert failure(text, folders=None) == 'This file includes itself: "a.scm"'
    assert failure(text).startswith("This interpreter has no access to the file")
