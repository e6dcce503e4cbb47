"""A nested list as a game: the smallest way to write one down."""

from collections.abc import Callable
from itertools import count
from string import ascii_lowercase
from typing import TypeAlias

from schemely.course.examiner.positions import LONGEST_GAME, Number, Puzzle, PuzzleRules, is_number
from schemely.data.errors import SchemeError
from schemely.data.types import Pair, Symbol, Value, list_items, make_list

# A tree in Python's lists. Only low ones are kept so, and code may recurse on them.
Tree: TypeAlias = "Value | list[Tree]"
_LEAF = Symbol("leaf")


def subtrees(tree: Value) -> list[Value]:
    items = [] if is_leaf(tree) else list_items(tree)
    if items is None:
        raise SchemeError("A tree must be a real number or a list of trees, not", tree)
    return items


def is_leaf(tree: Value) -> bool:
    """Whether it is no list, or is `(leaf 5)`, as in a game whose states must all be lists."""
    if type(tree) is not Pair:
        return True
    return tree.car is _LEAF and type(tree.cdr) is Pair and is_number(tree.cdr.car)


def first_leaf(tree: Value) -> Number:
    for _ in range(LONGEST_GAME):
        if type(tree) is not Pair:
            break
        tree = tree.cdr if tree.car is _LEAF else tree.car
    if not is_number(tree):
        raise SchemeError("Each leaf must be a real number, not", tree)
    return tree


SCORED = PuzzleRules(subtrees, is_leaf, first_leaf, ("tree-gc", "tree-end?", "tree-eval"))
UNSCORED = PuzzleRules(subtrees, is_leaf, None, SCORED.words[:2])


def tree_puzzle(tree: Tree, depth: int | None) -> Puzzle:
    """The tree as a game. Without a depth, the leaves are only names, and whoever is to move at one
    has lost."""
    return Puzzle(_as_scheme(tree), UNSCORED if depth is None else SCORED, depth)


def _as_scheme(tree: Tree) -> Value:
    return make_list(map(_as_scheme, tree)) if type(tree) is list else tree


def height(tree: Tree) -> int:
    return 1 + max(map(height, tree)) if type(tree) is list else 0


def mapped(tree: Tree, change: Callable[[Value], Value]) -> Tree:
    return [mapped(child, change) for child in tree] if type(tree) is list else change(tree)


def lettered(tree: Tree) -> Tree:
    """The tree with a name for each leaf, where numbers would be taken for values."""
    names = (Symbol(f"{letter}{turn or ''}") for turn in count() for letter in ascii_lowercase)
    return mapped(tree, lambda leaf: next(names))


def leaves(tree: Tree) -> list[Value]:
    return [leaf for child in tree for leaf in leaves(child)] if type(tree) is list else [tree]
