"""The games on which causes are put to the test."""

import random
from itertools import permutations, product
from typing import NamedTuple

from schemely.course.examiner.nested import (
    SCORED,
    Tree,
    height,
    is_leaf,
    lettered,
    mapped,
    tree_puzzle,
)
from schemely.course.examiner.positions import Number, Puzzle

# With a list estimated by its first leaf, a search that stops too soon would seem to choose that.
_NO_ESTIMATES = SCORED._replace(score=lambda tree: tree if is_leaf(tree) else 55)


class Cause(NamedTuple):
    """A likely cause. Its `name` is short, for a tally over a class."""

    name: str
    sentence: str


def hung(tree: Tree, moves: int) -> Tree:
    """The tree below so many forced moves, so that either player's choice can be tested alone."""
    for _ in range(moves):
        tree = [tree]
    return tree


def choice(values: list[Number], ply: int, has_scores: bool, spare: int = 0) -> Puzzle:
    """A game whose one choice, between these values, comes after `ply` forced moves. It allows
    no cut-off. Without scores the values are 1 and -1. Some depth may be `spare`, or else
    some pairs of forced moves at the end."""
    if has_scores:
        start = tree_puzzle(hung(values, ply), None).root.state
        return Puzzle(start, _NO_ESTIMATES, ply + 1 + spare)
    mover_wins = 1 if ply % 2 == 0 else -1
    endings = [hung(0, 2 * spare + (value != mover_wins)) for value in values]
    return tree_puzzle(lettered(hung(endings, ply)), None)


def choices(ply: int, has_scores: bool) -> list[Puzzle]:
    rows: list[tuple[int, ...]] = [(1,), (-1,), *product((1, -1), repeat=3)]
    if has_scores:
        rows = [(5,), (-5,), *permutations((-4, 2, 7)), (600, 900), (-900, -600), (3, 1), (-3, -1)]
    return [choice(list(row), ply, has_scores, index % 3) for index, row in enumerate(rows)]


def branching_games(has_scores: bool) -> list[Puzzle]:
    """Games with no forced move."""
    trees = even_trees(4, [(2, 3), (3, 2, 2), (2, 2, 2, 2)])
    if has_scores:
        return [tree_puzzle(tree, height(tree)) for tree in trees]
    uneven = (mapped(tree, lambda leaf: [0, 0] if leaf < 0 else 0) for tree in trees)
    return [tree_puzzle(lettered(tree), None) for tree in uneven]


def even_trees(count: int, shapes: list[tuple[int, ...]]) -> list[Tree]:
    """Always the same trees, with no two leaves equal. A shape gives each level's branching."""
    dice = random.Random(0)

    def grow(shape: tuple[int, ...], values: list[int]) -> Tree:
        return [grow(shape[1:], values) for _ in range(shape[0])] if shape else values.pop()

    return [grow(shape, dice.sample(range(-90, 90), 180)) for shape in shapes * count]
