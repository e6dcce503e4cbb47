"""Decides whether a procedure is right, sharing no code and no game with the examiner.

A game is nested Python lists, `[name, score, is_over, child, ...]`, and is searched in full.
"""

import io
import random
from fractions import Fraction
from functools import cache
from itertools import combinations, count, product
from math import inf

from schemely import Interpreter, SchemeError

_HARNESS = """
(define (brute-force-run search game . depth)
  (define seen '())
  (define (over? state) (= (caddr state) 1))
  (define (children state) (list-copy (cdddr state)))
  (define (score state) (set! seen (cons (car state) seen)) (cadr state))
  (let ((result (apply search game children over? (if (null? depth) '() (cons score depth)))))
    (list (car result)
          (let climb ((node (cadr result)) (names '()))
            (cond ((null? node) names)
                  ((= (length node) 2) (climb (cadr node) (cons (caar node) names)))
                  (else (error "Not a node"))))
          (reverse seen)
          (length result))))"""


def _moves(state, depth):
    return [] if state[2] or depth == 0 else state[3:]


def _value(state, depth, is_max, scores):
    moves = _moves(state, depth)
    if not moves:
        return scores(state, is_max)
    values = [_value(child, depth - 1, not is_max, scores) for child in moves]
    return max(values) if is_max else min(values)


def _line_is_best(names, state, depth, scores):
    value, is_max = _value(state, depth, True, scores), True
    if names[:1] != [state[0]]:
        return False
    for name in names[1:]:
        state = next((child for child in _moves(state, depth) if child[0] == name), None)
        depth, is_max = depth - 1, not is_max
        if state is None or _value(state, depth, is_max, scores) != value:
            return False
    return not _moves(state, depth)


def _leaves(state, depth):
    moves = _moves(state, depth)
    return [leaf for child in moves for leaf in _leaves(child, depth - 1)] if moves else [state]


def _matters(name, known, game, depth):
    """Whether some values of the unseen leaves would let this leaf change the game's value."""

    def ends(state, depth, is_max, unseen):
        if name not in [leaf[0] for leaf in _leaves(state, depth)]:
            return [_value(state, depth, is_max, lambda leaf, _: known.get(leaf[0], unseen))] * 2
        below = [
            ends(child, depth - 1, not is_max, -inf if is_max else inf)
            for child in _moves(state, depth)
        ]
        return list(map(max if is_max else min, zip(*below, strict=True))) or [-inf, inf]

    low, high = ends(game, depth, True, None)
    return low != high


def _wastes_a_leaf(seen, game, depth):
    scores, known = {leaf[0]: leaf[1] for leaf in _leaves(game, depth)}, {}
    if len(set(scores.values())) < len(scores):
        return False
    for name in seen:
        if name in scores and name not in known:
            if not _matters(name, known, game, depth):
                return True
            known[name] = scores[name]
    return False


@cache
def _games():
    dice, names = random.Random(99), count()

    def state(score, children=(), is_over=False):
        return [next(names), score, int(is_over or not children), *children]

    def grown(height, widths, score):
        children = [
            grown(0 if dice.random() < 0.1 else height - 1, widths, score)
            for _ in range(dice.choice(widths) if height else 0)
        ]
        return state(score(), children, dice.random() < 0.05)

    scores = [
        lambda: dice.randint(-1, 1),
        lambda: dice.randint(-5, 5),
        lambda: dice.randint(-985, 985),
        lambda: dice.randint(-985, -900),
        lambda: dice.randint(900, 985),
        lambda: Fraction(dice.randint(-2000, 2000), 1024),
    ]
    games = [
        (state(0, [state(0, [state(a), state(b)]), state(0, [state(c), state(d)])]), 2)
        for a, b, c, d in product((-1, 0, 1), repeat=4)
    ]
    for height, score in product((0, 1, 2, 3, 3, 4, 4, 5, 5, 6), scores * 2):
        games.append((grown(height, (1, 2, 2, 3), score), max(0, height + dice.randint(-1, 1))))
    games += [(grown(2, (1, 15, 25), score), 2) for score in scores[:2]]
    games += [(grown(14, (1, 1, 1, 1, 2), score), 13) for score in scores]
    return games


def _slides(coins):
    """The strips that differ in one coin, which has kept its place in the order and gone left."""
    return [
        list(after)
        for after in combinations(range(1, coins[-1] + 1), len(coins))
        if [new < old for new, old in zip(after, coins, strict=True) if new != old] == [True]
    ]


def _plays_coins(procedure, name):
    for coins in (list(each) for size in range(1, 9) for each in combinations(range(1, 9), size)):
        result, children = procedure(coins), _slides(coins)
        if name == "coin-end?":
            if (result is False) != bool(children):
                return False
        elif type(result) is not list or sorted(result, key=str) != sorted(children, key=str):
            return False
    return True


def is_right(text, name):
    """An `ab-minimax` must have our parameters, and score only leaves."""
    scheme = Interpreter(stdout=io.StringIO(), max_steps=2_000_000)
    try:
        scheme.eval(text + _HARNESS)
        if name.startswith("coin"):
            return _plays_coins(scheme[name], name)
        run, search = scheme["brute-force-run"], scheme[name]
        for game, depth in _games():
            if name == "minimax":
                value, line, _, length = run(search, game)
                depth, seen, scores = inf, [], lambda leaf, is_max: -1 if is_max else 1
            else:
                value, line, seen, length = run(search, game, depth)
                scores = lambda leaf, is_max: leaf[1]  # noqa: E731
            if length != 2 or value != _value(game, depth, True, scores):
                return False
            if not _line_is_best(line, game, depth, scores) or _wastes_a_leaf(seen, game, depth):
                return False
    except SchemeError:
        return False
    return True
