"""Causes of a right value that comes with the wrong line."""

from collections.abc import Callable
from itertools import pairwise

from schemely.course.examiner.candidate import Candidate
from schemely.course.examiner.feedback.causes.experiments import Cause, choices, hung
from schemely.course.examiner.nested import Tree, tree_puzzle
from schemely.course.examiner.positions import Position, Puzzle
from schemely.course.examiner.record import SearchRecord
from schemely.course.examiner.verdicts import line_of

_TIE = Cause(
    "a tie takes a cut branch",
    "a tie takes a cut branch. A child that alpha-beta gives up on returns only a bound, which "
    "can equal the best value although the child is worse. In every test a tie went to the later "
    "child: let a child replace the best only if it is strictly better.",
)
_TIES: list[Tree] = [[3, [3]], [[3], 3], [[3], [[3]], 3], [[[-2]], [-2]]]


def line_cause(candidate: Candidate, example: SearchRecord) -> Cause | None:
    line, _ = line_of(example)
    node, chosen = next(((a, b) for a, b in pairwise(line) if a.value != b.value), (None, None))
    if node is None or chosen is None or chosen not in example.visits:
        return None
    has_scores, ply = example.puzzle.depth is not None, node.ply % 2

    def always(rule: Callable[[Position, list[Position]], bool], games: list[Puzzle]) -> bool:
        for record in map(candidate.run, games):
            moves = line_of(record)[0][ply : ply + 2]
            # Among wrong values, a line may only seem to ignore them.
            if len(moves) < 2 or not record.has_right_value:
                return False
            if not rule(moves[1], _visited(record, moves[0])):
                return False
        return True

    for which, rule in (("first", _is_first), ("last", _is_last)):
        if rule(chosen, _visited(example, node)) and always(rule, choices(ply, has_scores)):
            sentence = (
                f"{node.player}'s line follows the {which} child searched, whatever it is worth. "
                "Keep the best value and its node together."
            )
            return Cause("the line ignores the values", sentence)
    earlier = [
        each for each in node.moves if example.visits.get(each, 1e9) < example.visits[chosen]
    ]
    is_like_a_tie = not chosen.is_leaf and any(each.value == node.value for each in earlier)
    ties = [tree_puzzle(hung(tree, ply), 5) for tree in _TIES]
    if has_scores and is_like_a_tie and always(_is_last, ties):
        return _TIE if always(_is_best, choices(ply, True)) else None
    return None


def _visited(record: SearchRecord, node: Position) -> list[Position]:
    return [each for each in record.visits if each.parent is node]


def _is_first(child: Position, visited: list[Position]) -> bool:
    return visited[:1] == [child]


def _is_last(child: Position, visited: list[Position]) -> bool:
    return visited[-1:] == [child]


def _is_best(child: Position, visited: list[Position]) -> bool:
    return child.parent is not None and child.value == child.parent.value
