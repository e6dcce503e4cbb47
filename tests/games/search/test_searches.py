"""The three searches, against one another, against closed forms and against plain minimax."""

import io
import random
from functools import reduce
from itertools import combinations, product
from math import inf
from operator import xor

import pytest
from harness import failure, printed, written

from schemely import Interpreter

SEARCHES = ("minimax", "ab-minimax", "memo-minimax")


@pytest.fixture(scope="module")
def value_of():
    scheme = Interpreter("mit", stdout=io.StringIO())
    return lambda text: scheme.machine.printer.write(scheme.eval_raw(text))


def datum(tree):
    if isinstance(tree, list | tuple):
        return f"({' '.join(map(datum, tree))})"
    return {inf: "+inf.0", -inf: "-inf.0"}.get(tree, str(tree))


def nim_value(piles):
    return 1 if reduce(xor, [pile % 3 for pile in piles], 0) else -1


def coin_value(coins):
    gaps = [coin - before - 1 for before, coin in zip([0, *coins], coins, strict=False)]
    return 1 if reduce(xor, gaps[::-2], 0) else -1


NIM = [("nim", piles, nim_value(piles)) for n in range(4) for piles in product(range(4), repeat=n)]
COIN = [
    ("coin", coins, coin_value(coins)) for n in range(5) for coins in combinations(range(1, 8), n)
]


@pytest.mark.slow
def test_the_searches_agree_with_each_other_and_with_the_closed_forms(value_of):
    for game, state, value in NIM + COIN:
        call = f"'{datum(state)} {game}-gc {game}-end?"
        plain, *others = (value_of(f"({search} {call})") for search in SEARCHES)
        assert others == [plain, plain]
        assert plain.startswith(f"({value} ")


def test_larger_games_agree_with_the_closed_forms(value_of):
    chance = random.Random(1)
    for _ in range(15):
        piles = [chance.randrange(8) for _ in range(3)]
        coins = sorted(chance.sample(range(1, 12), chance.randint(1, 5)))
        for game, state, value in (
            ("nim", piles, nim_value(piles)),
            ("coin", coins, coin_value(coins)),
        ):
            call = f"(memo-minimax '{datum(state)} {game}-gc {game}-end?)"
            assert value_of(f"(car {call})") == str(value)


def test_the_searches_agree_on_games_of_any_shape(value_of):
    chance = random.Random(2)
    for _ in range(40):
        # State n moves to some lower ones, so states recur at odd and even depths.
        moves = [chance.sample(range(n), chance.randint(0, min(n, 3))) for n in range(12)]
        children = f"(lambda (n) (list-ref '{datum(moves)} n))"
        call = f"11 {children} (lambda (n) (null? ({children} n)))"
        assert len({value_of(f"({search} {call})") for search in SEARCHES}) == 1


def random_state(chance, numbers, depth):
    """(evaluation name child ...)"""
    width = chance.randint(1, 3) if depth and chance.random() < 0.85 else 0
    children = [random_state(chance, numbers, depth - 1) for _ in range(width)]
    return [chance.choice(numbers), chance.randrange(10**6), *children]


def unpruned(state, depth, choose=max, parent=()):
    node = (state, parent)
    if depth == 0 or len(state) == 2:
        return state[0], node
    other = min if choose is max else max
    return choose(
        (unpruned(child, depth - 1, other, node) for child in state[2:]), key=lambda r: r[0]
    )


@pytest.mark.parametrize("numbers", [range(3), range(-50, 50), [inf, -inf], [inf, -inf, 0, 1]])
def test_pruning_changes_neither_value_nor_node(value_of, numbers):
    chance = random.Random(3)
    for _ in range(40):
        state, depth = random_state(chance, numbers, 5), chance.randint(0, 6)
        call = f"(ab-minimax '{datum(state)} cddr (lambda (s) (null? (cddr s))) car {depth})"
        assert value_of(call) == datum(unpruned(state, depth))


def test_exact_values_are_compared_exactly():
    big = 10**30
    tree = f"'(({big} {big + 5}) ({big + 2} {big + 1}))"
    assert written(f"(car (ab-minimax {tree} values number? values 2))") == str(big + 1)
    assert written("(car (ab-minimax '((1/3 1/2) (1/4)) values number? values 2))") == "1/3"


def test_memo_minimax_expands_each_state_once():
    program = """(define calls 0)
      (memo-minimax '(4 4 4) (lambda (state) (set! calls (+ calls 1)) (nim-gc state)) nim-end?)
      calls"""
    assert written(program) == str(5**3 - 1)


@pytest.mark.parametrize("search", SEARCHES)
def test_report(search):
    call = f"({search} '(1) nim-gc nim-end?)"
    assert printed(f"(display 1) {call}") == "1\nEvaluated 1 states.\n"
    assert printed(f"(set! report-states? #f) {call}") == ""


@pytest.mark.parametrize("search", SEARCHES)
def test_a_very_long_game(search):
    assert written(f"(car ({search} 20001 (lambda (n) (list (- n 1))) zero?))") == "1"


def test_each_interpreter_has_its_own_child_count():
    assert written("((counting nim-gc) '(2 1)) ((counting coin-gc) '(3)) (child-count)") == "5"
    assert written("(child-count)") == "0"
    assert written("((counting nim-gc) '(2 1)) (reset-child-count!) (child-count)") == "0"
    assert written("(eq? (reset-child-count!) (if #f #f))") == "#t"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("car -1", "The depth must be a whole number, 0 or more, not -1"),
        ("car 1.5", "The depth must be a whole number, 0 or more, not 1.5"),
        ("car", "needs a depth"),
        ("3 car", "The evaluation function must be a procedure, not 3"),
        ("(lambda (state) 'good) 1", "must return a real number, but it returned good for (1 2)"),
        ("(lambda (state) +nan.0) 1", "must return a real number, but it returned +nan.0"),
    ],
)
def test_bad_arguments(arguments, cause):
    assert cause in failure(f"(ab-minimax '(2 2) nim-gc nim-end? {arguments})")


@pytest.mark.parametrize("search", SEARCHES)
def test_a_state_without_children_is_shown(search):
    message = failure(f"({search} '(stuck) (lambda (state) '()) null?)")
    assert message.endswith("has no children: (stuck)")
