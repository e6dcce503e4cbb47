"""Makes a game on which a search fails as small as it can be while the search still fails."""

from collections.abc import Callable, Iterator
from math import isfinite

from schemely.course.examiner.feedback.causes.experiments import even_trees
from schemely.course.examiner.nested import (
    SCORED,
    Tree,
    first_leaf,
    height,
    leaves,
    lettered,
    mapped,
    subtrees,
    tree_puzzle,
)
from schemely.course.examiner.positions import Position, Puzzle

# A game of so few positions is clear as it is, in its own words.
_SMALL_ENOUGH = 10
_LARGEST_TREE, _HIGHEST_TREE = 1500, 14
_STOCK_SHAPES: list[tuple[int, ...]] = [(3, 3, 3), (12, 12), (2,) * 7]


class Shrinker:
    """Finds a smaller game with the same fault. `trial` says whether the search fails on a puzzle,
    and how much of the `effort` it took."""

    def __init__(self, trial: Callable[[Puzzle], tuple[bool, int]], effort: int) -> None:
        self._trial = trial
        self._effort = effort
        self._may_have_no_move = False

    def _fails(self, puzzle: Puzzle) -> bool:
        # A finished start or a depth of 0 is a corner case, where another fault may lie.
        if self._effort <= 0 or (puzzle.root.is_leaf and not self._may_have_no_move):
            return False
        fails, cost = self._trial(puzzle)
        self._effort -= cost
        return fails

    def smallest(self, puzzle: Puzzle) -> Puzzle:
        self._may_have_no_move = puzzle.root.is_leaf
        is_nested = puzzle.rules.words == SCORED.words[: len(puzzle.rules.words)]
        while smaller := next(filter(self._fails, _later_starts(puzzle)), None):
            puzzle = smaller
        if not is_nested and puzzle.size(_SMALL_ENOUGH) <= _SMALL_ENOUGH:
            return puzzle
        for tree, depth in _as_trees(puzzle, is_nested):
            if self._fails(_puzzle(tree, depth)):
                return self._smallest_tree(tree, depth)
        return puzzle

    def _smallest_tree(self, tree: Tree, depth: int | None) -> Puzzle:
        # Each round goes on from where the last one succeeded, and ends after a whole turn in vain.
        start = 0
        while self._effort > 0:
            options = list(_simpler(tree, depth))
            for offset in range(len(options)):
                if self._fails(_puzzle(*options[index := (start + offset) % len(options)])):
                    (tree, depth), start = options[index], index
                    break
            else:
                break
        return _puzzle(tree, depth)


def _later_starts(puzzle: Puzzle) -> Iterator[Puzzle]:
    """The same game from one or two moves on, or with less depth."""
    children = puzzle.root.moves
    for child in children[:20]:
        yield from (each.restarted() for each in child.moves[:4])
    yield from (child.restarted() for child in children[:20])
    if puzzle.depth:
        yield Puzzle(puzzle.root.state, puzzle.rules, puzzle.depth - 1)


def _as_trees(puzzle: Puzzle, is_nested: bool) -> Iterator[tuple[Tree, int | None]]:
    """The game as a nested list. Where that is too large, or its estimates hide the fault, a stock
    tree may show it."""
    depth, is_small = puzzle.depth, puzzle.size(_LARGEST_TREE) <= _LARGEST_TREE
    if is_small and max(each.ply for each in puzzle.root.walk()) <= _HIGHEST_TREE:
        if is_nested and depth is not None:
            yield _whole(puzzle.root.state, _HIGHEST_TREE), depth
        else:
            yield _cut_short(puzzle.root), depth
    if depth is not None and not is_nested:
        for tree in even_trees(3, _STOCK_SHAPES):
            yield tree, min(depth, height(tree))


def _whole(state: Tree, levels: int) -> Tree:
    children = subtrees(state) if levels else []
    return [_whole(child, levels - 1) for child in children] or first_leaf(state)


def _cut_short(position: Position) -> Tree:
    return [_cut_short(child) for child in position.moves] or position.score


def _puzzle(tree: Tree, depth: int | None) -> Puzzle:
    return tree_puzzle(lettered(tree) if depth is None else tree, depth)


def _simpler(tree: Tree, depth: int | None) -> Iterator[tuple[Tree, int | None]]:
    if depth is None:
        yield from ((each, None) for each in _smaller(tree, lambda part: [0, [0]]))
        return
    if type(tree) is list:
        for child in tree:
            # The players change places, so the values change signs.
            yield mapped(child, lambda leaf: -leaf), max(depth - 1, 0)
            yield child, max(depth - 1, 0)
    for smaller in _smaller(tree, lambda part: [min(leaves(part)), max(leaves(part))]):
        yield smaller, depth
    if height(tree) > 1:
        yield _without_last_level(tree), max(depth - 1, 0)
    if depth:
        yield tree, depth - 1
    yield from ((each, depth) for each in _plainer_numbers(tree))


def _size(tree: Tree) -> int:
    return 1 + sum(map(_size, tree)) if type(tree) is list else 1


def _smaller(tree: Tree, stand_ins: Callable[[Tree], list[Tree]]) -> Iterator[Tree]:
    """The tree with one part left out or replaced by a smaller one, the largest changes first."""
    if type(tree) is not list:
        return
    if len(tree) > 4:
        yield from (tree[: len(tree) // 2], tree[len(tree) // 2 :])
    if len(tree) > 1:
        yield from (tree[:index] + tree[index + 1 :] for index in range(len(tree)))
    yield from (each for each in stand_ins(tree) if _size(each) < _size(tree))
    for child in tree:
        yield from child if type(child) is list else ()
    yield from tree
    for index, child in enumerate(tree):
        for smaller in _smaller(child, stand_ins):
            yield [*tree[:index], smaller, *tree[index + 1 :]]


def _without_last_level(tree: Tree) -> Tree:
    def lift(part: Tree, levels: int) -> Tree:
        if type(part) is not list:
            return part
        return [lift(child, levels - 1) for child in part] if levels else leaves(part)[0]

    return lift(tree, height(tree) - 1)


def _plainer_numbers(tree: Tree) -> Iterator[Tree]:
    """The leaves in the same order and with the same ties, as small whole numbers if possible."""
    values = sorted(set(map(float, leaves(tree))))
    if not all(map(isfinite, values)):
        return
    below = sum(value < 0 for value in values)
    ranks = range(1, len(values) + 1)
    signed = [rank - below - (rank <= below or 0 in values) for rank in ranks]
    for numbers in (list(ranks), signed, [round(value / 2) for value in values]):
        plain = mapped(mapped(tree, float), dict(zip(values, numbers, strict=True)).get)
        if len(set(numbers)) == len(values) and _clutter(plain) < _clutter(tree):
            yield plain


def _clutter(tree: Tree) -> tuple[int, int, float]:
    values = leaves(tree)
    odd = sum(type(value) is not int for value in values)
    return odd, sum(value < 0 for value in values), sum(abs(float(value)) for value in values)
