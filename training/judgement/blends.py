"""Made-up evaluations, each a random blend of the measures that students use, and their points in
the match that matches.py plays. Boards are in arrays, to make hundreds of matches cheap."""

import sys
from collections.abc import Callable
from pathlib import Path

import numpy as np
from matches import PAIRS

from schemely.course.games.othello.openings import openings
from schemely.course.games.othello.patterns import images

sys.path.append(str(Path(__file__).parent.parent))
from othello import bits, flips, legal_moves

FIRST_COLUMN = np.uint64(0x0101010101010101)
# One square of each kind, with a usual weight for it in a table.
TABLE = {
    "a1": 20,
    "b1": -3,
    "c1": 3,
    "d1": 2,
    "b2": -6,
    "c2": -1,
    "d2": -1,
    "c3": 1,
    "d3": 0,
    "d4": 0,
}
KINDS = [np.uint64(sum({1 << bit for (bit,) in images(square)})) for square in TABLE]
BACKWARDS_CHANCE = 0.15

Score = Callable[[np.ndarray, np.ndarray], np.ndarray]


def lead(own: np.ndarray, other: np.ndarray) -> np.ndarray:
    return np.bitwise_count(own).astype(np.int8) - np.bitwise_count(other).astype(np.int8)


def measures(own: np.ndarray, other: np.ndarray) -> np.ndarray:
    """For each board, the lead on each kind of square, in moves, and in pieces on the frontier."""
    empty = ~(own | other)
    beside = empty | (empty & ~FIRST_COLUMN) >> 1 | empty << 1 & ~FIRST_COLUMN
    frontier = beside | beside << 8 | beside >> 8
    leads = [lead(own & kind, other & kind) for kind in KINDS]
    leads += [lead(legal_moves(own, other), legal_moves(other, own))]
    return np.array([*leads, lead(own & frontier, other & frontier)], float).T


def blend(generator: np.random.Generator) -> np.ndarray:
    """Weights for the measures. Each term may be missing, large or small, and backwards."""
    squares, (corners, *_, mobility, frontier) = len(TABLE), np.eye(len(TABLE) + 2)
    table = np.array([*TABLE.values()]) * generator.lognormal(0, 0.5, squares)
    table += generator.normal(0, 2, squares)
    pieces = np.array([1] * squares + [0, 0])
    terms = [(0.6, pieces), (0.5, np.append(table, [0, 0])), (0.5, 8 * corners)]
    weights = np.zeros(len(pieces))
    for chance, term in (*terms, (0.4, 2 * mobility), (0.15, -frontier)):
        if generator.random() < chance:
            sign = -1 if generator.random() < BACKWARDS_CHANCE else 1
            weights += np.round(4 * sign * generator.lognormal(0, 1) * term)
    return weights


def children(own: np.ndarray, other: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each child's parent, and the pieces there of who has moved and of who is next. A board
    without a move has one child, a pass."""
    moves = legal_moves(own, other)
    parents, squares = np.nonzero(np.column_stack([bits(moves), moves == 0]))
    move = np.array([*(1 << square for square in range(64)), 0], np.uint64)[squares]
    flipped = flips(own[parents], other[parents], move)
    return parents, own[parents] | flipped | move, other[parents] ^ flipped


def play(score: Score, own: np.ndarray, other: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The next player's `own` and `other`, after the first best move at two plies."""
    games, moved, next_up = children(own, other)
    parents, theirs, mine = children(next_up, moved)
    worst = np.full(len(games), np.inf)
    np.minimum.at(worst, parents, score(mine, theirs))
    best = np.lexsort((-worst, games))[np.searchsorted(games, np.arange(len(own)))]
    return next_up[best], moved[best]


def points(weights: np.ndarray) -> float:
    """The blend's share of the points against `piece-difference`, in percent."""
    players: list[Score] = [lambda own, other: measures(own, other) @ weights, lead]
    starts = np.array([(each.own, each.other) for each in openings(PAIRS, seed=0)], np.uint64)
    leads = []
    for sign, (first, second) in ((1, players), (-1, players[::-1])):
        own, other = starts.T
        while (legal_moves(own, other) | legal_moves(other, own)).any():
            own, other = play(second, *play(first, own, other))
        leads.append(sign * lead(own, other))
    return float(50 + 50 * np.sign(leads).mean())
