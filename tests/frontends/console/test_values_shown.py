"""Which forms of a file get a `;Value` line, and how a wide value is laid out on a terminal."""

import io
import random

import pytest
from harness import session, written

from schemely import Interpreter
from schemely.frontends.console import layout
from schemely.frontends.console.batch import Batch


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("(define x 1) (set! x 2) (if #f #f) (values) (begin)", []),
        ("(define (define-foo) 1) (define-foo)", ["1"]),
        ("(define-syntax def (syntax-rules () ((_ n) (define n 1)))) (def x) 'def x", ["def", "1"]),
        ("(define-syntax m (syntax-rules () ((_ n) (define-syntax n if)))) (m test)", []),
        ("(define-record-type p (make-p) p?) (define-values (a b) (values 1 2))", []),
        ("(define-structure point x) (define-integrable (f) 1)", []),
        ("(define x 1) (when #t (set! x 2)) (let ((y 1)) (set! y 2)) (begin 1 (set! x 3))", []),
        ("(begin (define x 1) x) (let () (define y 2) y)", ["1", "2"]),
        ("(define (set! a b) b) (set! 1 2)", ["2"]),
        ("(values 1 2) #f '()", ["1", "2", "#f", "()"]),
        (
            "(define k #f) (begin (call/cc (lambda (c) (set! k c))) 1) (k 0)",
            ["1", "1"],
        ),
    ],
)
def test_only_expressions_show_values(text, values):
    out = io.StringIO()
    scheme = Interpreter("mit", stdout=out)
    Batch(scheme.session)
    scheme.session.run_all(scheme.forms(text))
    assert out.getvalue().splitlines() == [f";Value: {value}" for value in values]


def test_a_program_can_switch_hash_numbers():
    switch = "(set! repl:write-result-hash-numbers? {}) (list 1)"
    assert ";Value 12: (1)\n" in session(switch.format("#t"), "mit")[0]
    assert ";Value: (1)\n" in session(switch.format("#f"), "handout")[0]


def laid_out(line, width):
    heading, _, text = line.partition(": ")
    scheme = Interpreter()
    return layout.laid_out(
        scheme.machine.printer, width, f"{heading}: ", scheme.eval_raw(f"'{text}")
    )


def test_a_path_reads_down_the_page():
    line = ";Value 1: (-1 ((0 0 0) ((0 0 1) ((0 1 1) ((2 3 2) ())))))"
    assert laid_out(line, len(line)) == line
    assert laid_out(line, 50).splitlines() == [
        ";Value 1: (-1 ((0 0 0)",
        "              ((0 0 1)",
        "              ((0 1 1)",
        "              ((2 3 2) ())))))",
    ]


def test_atoms_fill_lines_and_lists_get_their_own():
    assert laid_out(';Value: #(100 "a ) b" #\\( 400 500 (1 2) (3 4))', 26).splitlines() == [
        ';Value: #(100 "a ) b" #\\(',
        "          400 500",
        "          (1 2)",
        "          (3 4))",
    ]


def test_layout_changes_only_white_space():
    chance = random.Random(5)
    atoms = ["a", "12345", '"x  (y"', "|p q|", "#\\)", "#\\space", "()", "#u8(1 2)", "(a . b)"]

    def datum(depth):
        if depth == 0 or chance.random() < 0.3:
            return chance.choice(atoms)
        items = " ".join(datum(depth - 1) for _ in range(chance.randint(1, 4)))
        return f"{chance.choice(['(', '#('])}{items})"

    for _ in range(60):
        text = datum(4)
        lines = laid_out(f";Value: {text}", chance.randint(20, 60))
        assert written("'" + lines.removeprefix(";Value: ")) == text


def test_deep_data_is_laid_out_without_recursion():
    line = ";Value: " + "(a " * 5000 + ")" * 5000
    assert "".join(laid_out(line, 80).split()) == "".join(line.split())
