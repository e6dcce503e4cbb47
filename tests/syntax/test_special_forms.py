"""MIT Scheme's own special forms, and what is said about a form that is written wrongly."""

import random

import pytest
from harness import failure, printed, written

from schemely import Interpreter, SchemeError
from schemely.data.errors import InternalError
from schemely.syntax.keywords import SPECIAL_FORMS

CASES = [
    ("(let ((x 1) (y 2)) (list (fluid-let ((x y) (y x)) (list x y)) x))", "((2 1) 1)"),
    ("(define x 1) (guard (e (#t x)) (fluid-let ((x 2)) (raise 0)))", "1"),
    ("(define x) (fluid-let ((x 2)) x)", "2"),
    ("(let () (define x) (fluid-let ((x 2)) x))", "2"),
    ("(define (f) (car '(1 2))) (list (fluid-let ((car cadr)) (f)) (f))", "(2 1)"),
    ("(let ((x 1) (k #f) (seen '()))"
     "  (fluid-let ((x 2)) (call/cc (lambda (c) (set! k c))) (set! x (* x 10)))"
     "  (set! seen (cons x seen))"
     "  (if (null? (cdr seen)) (k 0) seen))", "(1 1)"),
    ("(list (and-let* ()) (and-let* ((x 1) x ((+ x 1)))) (and-let* ((x #f)) (car x)))",
     "(#t 2 #f)"),
    ("(define-integrable (twice x) (declare (integrate x)) (* 2 x)) (twice 4)", "8"),
    ("(declare (usual-integrations)) 1", "1"),
    ("(define x 1) (define here (the-environment))"
     "(let ((x 2)) (set! (access x here) 3) (list x (access x here)))", "(2 3)"),
    ("(define (car x) 0) ((access car #f) '(1))", "1"),
    ("(assert 1 (car 0)) (for-each assert '(1 2)) 'passed", "passed"),
    ("(receive (a #!optional b) 1 (default-object? b))", "#t"),
]  # fmt: skip


@pytest.mark.parametrize(("text", "expected"), CASES)
def test_value(text, expected):
    assert written(text) == expected


@pytest.mark.parametrize(
    "form",
    [
        "(let-values (((a) (display 1)) ((b) (display 2))) 0)",
        "(let ((a 0) (b 0)) (fluid-let ((a (display 1)) (b (display 2))) 0))",
        "(let ((p (make-parameter 0))) (parameterize ((p (display 1)) (p (display 2))) 0))",
    ],
)
def test_values_are_computed_from_right_to_left(form):
    assert printed(form) == "21"


ILL_FORMED = [
    "(case 1 (1 2))", "(case 1 ((1)))", "(cond (else))", "(cond (1 =>))", "(lambda (#!optional) 1)",
    "(lambda (a #!rest) 1)", "(named-lambda f 1)", "(let ((1 2)) 1)", "(guard 1 1)",
    "(guard (e (else)) 1)", "(fluid-let (a) 1)", "(and-let* (1) 1)", "(define-values (1) 1)",
    "(case-lambda 1)", "(access 1 2)", "(let-values (((a) 1) ((a) 2)) a)",
    "(cond-expand ((odd) 1))", "(include 1)", "(let (x y) x)",
]  # fmt: skip


@pytest.mark.parametrize("form", ILL_FORMED)
def test_an_ill_formed_form_is_shown_whole(form):
    assert failure(form) == f"Ill-formed syntax: {form}"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("(when)", "Ill-formed special form: (when)"),
        ("`,@(f)", ",@ in illegal context: (f)"),
        ("(fluid-let ((if 1)) 1)", "Variable required in this context: if"),
        ("(fluid-let ((zork 1)) 1)", "Unbound variable: zork"),
        ('(assert (= 1 2) "why" (+ 1 2))', 'Assertion failed: (= 1 2) "why" 3'),
        ("(map assert '(#f))", "Assertion failed: #f"),
        ("((case-lambda ((a) 1) ((a b c) 3)) 1 2)", "No matching case-lambda clause: (1 2)"),
        ("(list define)", "Classifier may not be used as an expression: #[classifier-item 12]"),
        ("(if 1 (define x 1))", "Definition may not be used as an expression: (define x 1)"),
        (
            "(let ((x 1)) (the-environment))",
            "This form allowed only at top level: (the-environment)"
            " #[syntactic-environment 12 internal]",
        ),
    ],
)
def test_mistake(text, message):
    assert failure(text) == message


ATOMS = [
    "a",
    "b",
    "a",
    "1",
    '"s"',
    "#f",
    "#t",
    "()",
    "else",
    "=>",
    "...",
    "_",
    "#!optional",
    "#(a)",
]
ATOMS += ["type", "named", "constructor", "export", "rename", "only", "library", "(scheme base)"]


def random_forms(chance, depth):
    def form():
        if depth == 0 or chance.random() < 0.5:
            return chance.choice(ATOMS)
        head = chance.choice(sorted(SPECIAL_FORMS)) if chance.random() < 0.15 else "a"
        tail = " . b" if chance.random() < 0.1 else ""
        return f"({chance.choice([head, form()])} {random_forms(chance, depth - 1)}{tail})"

    return " ".join(form() for _ in range(chance.randrange(5 if depth == 3 else 3)))


@pytest.mark.slow
@pytest.mark.parametrize("keyword", sorted(SPECIAL_FORMS))
def test_any_operands_give_a_value_or_a_scheme_error(keyword):
    chance = random.Random(keyword)
    scheme = Interpreter("mit", max_steps=1000)
    for _ in range(40):
        text = f"({keyword} {random_forms(chance, 3)})"
        try:
            scheme.eval_raw(text)
        except SchemeError as error:
            assert not isinstance(error, InternalError), text
