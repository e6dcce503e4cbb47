"""Causes of a wrong value that lie in alpha and beta, so that the search cuts off too much."""

from bisect import bisect_left
from itertools import product
from math import inf
from typing import NamedTuple

from schemely.course.examiner.candidate import Candidate
from schemely.course.examiner.feedback.causes.experiments import (
    Cause,
    branching_games,
    choice,
    even_trees,
)
from schemely.course.examiner.nested import height, mapped, tree_puzzle
from schemely.course.examiner.positions import Number, Position, is_same_number
from schemely.course.examiner.record import SearchRecord

_LARGEST_EXAMPLE, _LARGEST_SCORE = 200, 989
_SHARED = Cause(
    "alpha and beta are shared",
    "all nodes share one alpha and one beta. In every test, a bound that was set below a node "
    "still held after the search had come back up. Make them parameters, so that each call has "
    "its own.",
)


class _Sharing(NamedTuple):
    """An alpha-beta, in one of the usual styles, that has a single [alpha, beta] for all nodes."""

    tests_first: bool
    returns_bound: bool

    def predicts(self, record: SearchRecord) -> bool:
        seen: list[Position] = []
        value = self._search(record.puzzle.root, [-inf, inf], seen)
        return seen == list(record.seen) and is_same_number(record.value, value)

    def _search(self, node: Position, window: list[Number], seen: list[Position]) -> Number:
        if node.is_leaf:
            seen.append(node)
            return node.score
        side, choose, best = (0, max, -inf) if node.is_max else (1, min, inf)
        for index, child in enumerate(node.moves):
            if (index or self.tests_first) and window[0] >= window[1]:
                break
            best = choose(best, self._search(child, window, seen))
            window[side] = choose(window[side], best)
        return window[side] if self.returns_bound else best


def window_cause(candidate: Candidate, example: SearchRecord) -> Cause | None:
    puzzle = example.puzzle
    if puzzle.depth is None or puzzle.size(_LARGEST_EXAMPLE) > _LARGEST_EXAMPLE:
        return None
    records = [example, *map(candidate.run, branching_games(True))]
    for style in product((False, True), repeat=2):
        if all(map(_Sharing(*style).predicts, records)):
            return _SHARED
    return _narrow_start(candidate, example)


def _stopping_score(candidate: Candidate, ply: int) -> Number:
    """The least good score that makes the player at this ply look no further, if one does."""
    sign = -1 if ply else 1

    def stops(score: int) -> bool:
        row = [sign * score, sign * (score + 1)]
        return len(candidate.run(choice(row, ply, True)).seen) == 1

    scores = range(-_LARGEST_SCORE, _LARGEST_SCORE + 1)
    beyond = scores[bisect_left(scores, True, key=stops) :]
    is_a_limit = 1 < len(beyond) < len(scores) and all(map(stops, [*beyond[:3], *beyond[::97]]))
    return sign * (beyond[0] if is_a_limit else inf)


def _narrow_start(candidate: Candidate, example: SearchRecord) -> Cause | None:
    """The cause for a search that is right only while all scores lie between two numbers."""
    beta, alpha = _stopping_score(candidate, 0), _stopping_score(candidate, 1)
    low, high = max(alpha, -_LARGEST_SCORE), min(beta, _LARGEST_SCORE)
    scores = [leaf.score for leaf in example.seen if abs(leaf.score) < inf]
    if max(scores, default=-inf) >= beta:
        stop = f"MAX stops at a child worth {beta} or more, as if beta started at {beta}."
        rule = "It must start above any score."
    elif min(scores, default=inf) <= alpha:
        stop = f"MIN stops at a child worth {alpha} or less, as if alpha started at {alpha}."
        rule = "It must start below any score."
    else:
        return None
    for tree in even_trees(3, [(3, 3), (3, 2, 2), (2, 2, 2, 2)]):
        inside = mapped(tree, lambda leaf: low + (high - low) * (leaf + 128) / 256)
        if low >= high or not candidate.run(tree_puzzle(inside, height(tree))).has_right_value:
            return None
    return Cause("a best value starts too near 0", f"{stop} {rule}")
