"""Compares a student's list of pruned leaves with the search, and explains each difference."""

from collections.abc import Iterator
from itertools import groupby

from schemely.games.trees.pruning import ORDERS, Cut, Pruning, leaves_name
from schemely.games.trees.text import wrapped


def marking_lines(pruning: Pruning, answer: set[int]) -> Iterator[str]:
    for paragraph in _paragraphs(pruning, answer):
        yield from wrapped(paragraph)


def _paragraphs(pruning: Pruning, answer: set[int]) -> Iterator[str]:
    pruned = set(pruning.pruned)
    search = f"searching {pruning.order}, alpha-beta prunes {len(pruned)} of {pruning.root.last}"
    if answer == pruned:
        yield f"Correct: {search} leaves, just as you say."
        return
    yield (
        f"Not correct: {search} leaves. You have {len(answer & pruned)} of those, "
        f"and {len(answer - pruned)} that it checks."
    )
    other = next(order for order in ORDERS if order != pruning.order)
    if answer == set(Pruning(pruning.root, other).pruned):
        yield f"Your answer is the right one for {other}."
    cuts = {leaf: cut for cut in pruning.cuts.values() for leaf in cut.skipped}
    for cut, leaves in groupby(sorted(answer ^ pruned), cuts.get):
        if cut is None:
            yield from (_why_checked(pruning, leaf) for leaf in leaves)
        else:
            yield _why_pruned(cut, list(leaves))


def _why_checked(pruning: Pruning, leaf: int) -> str:
    alpha, beta = pruning.windows[leaf]
    return (
        f"Leaf {leaf} is checked, not pruned: the search reaches it with alpha {alpha} "
        f"still below beta {beta}."
    )


def _why_pruned(cut: Cut, missed: list[int]) -> str:
    listed = " ".join(map(str, missed))
    subject = f"Leaf {listed} is" if len(missed) == 1 else f"Leaves {listed} are"
    tie = " A tie is enough to cut." if cut.alpha.score.number == cut.beta.score.number else ""
    return (
        f"{subject} pruned, but not in your answer: the {cut.node.player} node over "
        f"{leaves_name(cut.node.leaf_numbers)} skips {leaves_name(cut.skipped)}, "
        f"because alpha {cut.alpha} >= beta {cut.beta}.{tie}"
    )
