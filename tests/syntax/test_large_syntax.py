"""Large programs expand, and those that cannot are refused."""

import pytest
from harness import failure, written

from schemely.syntax import budget


def macro(rules):
    return f"(define-syntax m (syntax-rules () {rules})) "


def nested(opening, core, count):
    return opening * count + core + ")" * count


DEPTH = "(define (depth x) (do ((x x (car x)) (n 0 (+ n 1))) ((not (pair? x)) n))) "
CLAUSES = "".join(f"((= x {index}) {-index})" for index in range(2000))

LARGE = {
    "quoted data": (DEPTH + f"(depth '{nested('(', 'x', 50_000)})", "50000"),
    "quasiquoted data": (DEPTH + f"(depth `{nested('(', ',1', 50_000)})", "50000"),
    "literal list": (f"(length '({'1 ' * 200_000}))", "200000"),
    "quasiquoted list": (f"(apply + `({'1 ,2 ' * 5000} {',@(list 3) ' * 20}))", "15060"),
    "cond": (f"(let ((x 1999)) (cond {CLAUSES}))", "-1999"),
    "calls": (nested("(+ 1 ", "0", 10_000), "10000"),
    "lets": ("(define x 0)" + nested("(let ((x (+ x 1))) ", "x", 3000), "3000"),
    "deep pattern and template": (
        DEPTH
        + macro(f"((_ {nested('(', 'x', 5000)}) '{nested('(', 'x', 6000)})")
        + f"(depth (m {nested('(', '1', 5000)}))",
        "6000",
    ),
    "macro down a long list": (
        macro("((_ () a ...) '(a ...)) ((_ (x r ...) a ...) (m (r ...) x a ...))")
        + f"(car (m ({'1 ' * 60_000} last)))",
        "last",
    ),
    "macro that nests scopes": (
        macro("((_) #f) ((_ e r ...) (let ((t e)) (if t t (m r ...))))") + f"(m {'#f ' * 5000} 1)",
        "1",
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", LARGE)
def test_large_input_works(name):
    text, expected = LARGE[name]
    assert written(text) == expected


def test_an_endless_macro_is_refused():
    assert failure(macro("((_) (m))") + "(m)") == "Aborting!: macro expansion does not end"


@pytest.fixture
def small_budget(monkeypatch):
    monkeypatch.setattr(budget, "BASE_ALLOWANCE", 50_000)


ENDLESS = [
    macro("((_ x ...) (m x ... 1))") + "(m)",
    macro("((_ x ...) (m x ... x ...))") + "(m 1)",
    macro("((_) (let ((x (m))) (m)))") + "(m)",
    macro("((_) (begin 1 (m)))") + "(m)",
    macro("((_) (begin (define x 1) (m)))") + "(let () (m))",
    macro("((_ x) (list 'x (m (x x))))") + "(m 1)",
    macro("((_ x ...) (list (m 1 x ...) x ...))") + "(m)",
    macro("((_ () x) x) ((_ (a . r) x) (m r (+ x x)))") + f"(m ({'1 ' * 60}) 1)",
    "(define-syntax m (er-macro-transformer (lambda (form r c) (append form form)))) (m)",
    "(define-syntax m (sc-macro-transformer (lambda (form env) form))) (m)",
]


@pytest.mark.parametrize("text", ENDLESS)
def test_a_growing_expansion_is_refused(text, small_budget):
    assert failure(text) == "Aborting!: macro expansion does not end"


CIRCULAR = [
    "#0=(list #0#)",
    "#0=(begin 1 #0#)",
    "(let () #0=(begin #0#))",
    "`#0=(1 . #0#)",
    "(define #0=(#0# a) 1)",
    "(cond-expand (#0=(and #0#) 1))",
    "(define-library (a) #0=(cond-expand (else #0#)))",
    macro("((_ . #0=(1 . #0#)) 1)"),
    macro("((_) #0=(a . #0#))"),
]


@pytest.mark.parametrize("text", CIRCULAR)
def test_circular_code_is_refused(text, small_budget):
    assert failure(text) == "Aborting!: the code is circular"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("(list . #0=(1 . #0#))", "Combination must be a proper list:"),
        ("(lambda #0=(a . #0#) 1)", "Ill-formed syntax:"),
        (macro("((_ a ...) 1)") + "(m . #0=(1 . #0#))", "Ill-formed special form:"),
        ("(import #0=(only #0#))", "Unable to parse import set:"),
    ],
)
def test_a_circular_list_of_operands_is_ill_formed(text, message):
    assert failure(text).startswith(message)


def test_a_loop_through_a_top_level_begin_is_not_an_endless_macro(small_budget):
    text = """(define n 0) (define k #f)
              (begin (call/cc (lambda (c) (set! k c))) (set! n (+ n 1)) (if (< n 600) (k 0) n))"""
    assert written(text) == "600"
