"""The rubric at the REPL."""

import io

import pytest
from harness import command, failure

from schemely import Interpreter, LimitExceeded

COIN_END = "(define (coin-end? s) (= (last s) (length s)))"


def checked(text, name, **settings):
    out = io.StringIO()
    scheme = Interpreter(stdout=out, **settings)
    scheme.eval(text)
    return scheme, scheme.eval(f"(self-check '{name})"), " ".join(out.getvalue().split())


def test_it_follows_the_current_definitions(sound):
    right = sound["minimax: one loop"]
    scheme, is_right, shown = checked(right.replace("> <", "> >"), "minimax")
    assert is_right is False
    assert "(minimax '(3) nim-gc nim-end?)" in shown
    assert "MIN at (2): the children are worth 1 and -1; your search gave 1." in shown
    assert scheme.eval(right + "(self-check minimax)") is True


def test_the_whole_rubric_under_no_solutions():
    result = command("--no-solutions", "-e", COIN_END, "-e", "(self-check)")
    assert result.stdout.splitlines()[:2] == [
        "minimax: 0 of 20. You have not defined it yet.",
        "coin-end?: 20 of 20",
    ]
    assert result.stdout.splitlines()[-2:] == ["Total: 20 of 100", ";Value: #f"]


def test_a_built_in_solution_earns_nothing_and_is_there_afterwards():
    text = "(define (minimax . a) (apply memo-minimax a))"
    scheme, is_right, shown = checked(text, "minimax", solutions=True)
    assert (is_right, "cannot use the built-in memo-minimax" in shown) == (False, True)
    assert scheme.eval("(car (minimax '(3) nim-gc nim-end?))") == -1


@pytest.mark.slow
@pytest.mark.parametrize("name", ["minimax", "coin-gc"])
def test_an_endless_loop_is_stopped_and_the_session_keeps_no_limit(name):
    text = f"(define ({name} . a) (display 'noise) (let loop () (loop)))"
    scheme, is_right, shown = checked(text, name)
    assert (is_right, "Step limit" in shown, "noise" in shown) == (False, True, False)
    assert scheme.eval("(do ((i 0 (+ i 1))) ((= i 4000000) i))") == 4_000_000


def test_a_wrong_helper_is_replaced_only_for_the_check():
    text = "(define (coin-gc s) '()) (define (coin-end? s) (null? (coin-gc s)))"
    scheme, is_right, shown = checked(text, "coin-end?")
    assert (is_right, "judged with a correct coin-gc" in shown) == (True, True)
    assert scheme.eval("(coin-gc '(5))") == []


def test_the_sessions_own_limit_is_no_fault_of_the_search(sound):
    with pytest.raises(LimitExceeded):
        checked(sound["minimax: one loop"], "minimax", max_steps=5000)


def test_bad_names():
    assert "It has minimax, coin-end?" in failure("(self-check 'mini-max)")
    assert "takes a name" in failure("(self-check 5)")
