"""Random trees for practice. A seed names one tree for good, since teachers set trees by seed."""

from random import Random

from schemely.course.examiner.exercise.pruning import ORDERS, Pruning
from schemely.course.examiner.exercise.tree import Node, Score, build, group
from schemely.course.games.errors import RuleError

DEFAULT_DEPTH, DEFAULT_BRANCHING = 4, 3
_MOST_LEAVES = 10_000


def random_tree(
    seed: int,
    depth: int = DEFAULT_DEPTH,
    branching: int = DEFAULT_BRANCHING,
    root_is_max: bool = True,
) -> Node:
    """A uniform tree in which both orders prune, and differently."""
    if depth < 2 or branching < 2:
        raise RuleError("Nothing can be pruned unless the depth and the branching are 2 or more.")
    size = branching ** min(depth, _MOST_LEAVES.bit_length())
    if size > _MOST_LEAVES:
        raise RuleError(
            f"A random tree may have {_MOST_LEAVES:,} leaves, and depth {depth} "
            f"with branching {branching} makes more."
        )
    chance = Random(str(seed))
    while True:
        leaves = [Score(number, str(number)) for number in _numbers(chance, size)]
        root = build(group(branching, leaves), root_is_max=root_is_max)
        one, other = (len(Pruning(root, order).pruned) for order in ORDERS)
        # Four leaves allow one cut-off in each order, at opposite ends.
        if one and other and (one != other or size == 4):
            return root


def _numbers(chance: Random, size: int) -> list[int]:
    """Distinct numbers, so that the answer does not hang on whether a tie cuts off. Of Python's
    generator only `random` is used, which alone gives the same numbers in every version."""
    if size == 4:
        # Here both orders prune only if there is a tie.
        return [1 + int(9 * chance.random()) for _ in range(size)]
    highest = 10 ** len(str(size)) - 1
    return sorted(range(1, highest + 1), key=lambda _: chance.random())[:size]
