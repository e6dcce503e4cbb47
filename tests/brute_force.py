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


def _wastes_a_leaf(seen, game, depth, sorts):
    """Whether a leaf was scored that plain alpha-beta skips, going in the same order. A search that
    `sorts` scores sibling leaves together, so it is held only to trees of one height."""
    leaves, needed, heights = _leaves(game, depth), set(), set()
    if len({leaf[1] for leaf in leaves}) < len(leaves):
        return False

    def turn(state, depth):
        names = {leaf[0] for leaf in _leaves(state, depth)}
        return next((at for at, name in enumerate(seen) if name in names), inf)

    def search(state, depth, sign, alpha, beta):
        moves, best = _moves(state, depth), -inf
        if not moves:
            needed.add(state[0])
            return sign * state[1]
        if sorts:
            needed.update(child[0] for child in moves)
        for child in sorted(moves, key=lambda child: turn(child, depth - 1)):
            best = max(best, -search(child, depth - 1, -sign, -beta, -max(alpha, best)))
            if best > beta:
                break
        return best

    def measure(state, depth):
        for child in _moves(state, depth):
            measure(child, depth - 1)
        if not _moves(state, depth):
            heights.add(depth)

    measure(game, depth)
    search(game, depth, 1, -inf, inf)
    is_wasted = any(leaf[0] in seen and leaf[0] not in needed for leaf in leaves)
    return is_wasted and not (sorts and len(heights) > 1)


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
    for _ in range(40):
        # Lines of play meet again, after the same number of moves or another.
        pool = [state(scores[1]()) for _ in range(3)]
        for _ in range(9):
            pool.append(state(scores[1](), dice.sample(pool[-5:], dice.randint(1, 3))))
        games.append((pool[-1], dice.randint(3, 5)))

    def even(height):
        return state(scores[2](), [even(height - 1) for _ in range(3 if height else 0)])

    return games + [(even(height), height) for height in (3, 3, 4, 4)]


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


def is_right(text, name, sorts=False):
    """An `ab-minimax` must have our parameters, and score only leaves unless it `sorts`."""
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
            if not _line_is_best(line, game, depth, scores):
                return False
            if _wastes_a_leaf(seen, game, depth, sorts):
                return False
    except SchemeError:
        return False
    return True
