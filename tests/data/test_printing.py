"""Printing data that is very long, very deep, or exponentially shared."""

import pytest
from harness import failure, printed

LONG = 1_000_000
DEEP = 100_000
NEST = "(define (nest n wrap x) (if (= n 0) x (nest (- n 1) wrap (wrap x))))"


@pytest.mark.slow
def test_a_list_a_million_long():
    assert printed(f"(write (iota {LONG}))") == f"({' '.join(map(str, range(LONG)))})"


def test_a_long_cycle():
    text = f"(define x (make-list {DEEP} 0)) (set-cdr! (last-pair x) x) (display x)"
    assert printed(text) == f"#0=({'0 ' * DEEP}. #0#)"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("procedure", "wrap", "opening"),
    [("display", "list", "("), ("write-shared", "vector", "#("), ("pretty-print", "list", "(")],
)
def test_data_100_000_deep(procedure, wrap, opening):
    text = f"{NEST} ({procedure} (nest {DEEP} {wrap} 0))"
    assert printed(text) == opening * DEEP + "0" + ")" * DEEP


def test_pp_of_a_long_list():
    assert printed(f"(pp (iota {DEEP}))").count("\n") == DEEP - 1


@pytest.mark.parametrize("procedure", ["write", "pp"])
def test_printing_exponentially_shared_data_obeys_the_time_limit(procedure):
    text = f"{NEST} ({procedure} (nest 60 (lambda (x) (list x x)) 0))"
    assert failure(text, timeout=0.5) == "Time limit of 0.5 s exceeded"
