"""A game tree with its minimax values. Nothing here recurses on its depth."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from operator import attrgetter
from typing import Any, NamedTuple, TypeAlias

from schemely.course.games.errors import RuleError

MOST_NODES = 250_000


class Score(NamedTuple):
    """A number, how to show it, and the number of the leaf that it came from."""

    number: Any
    text: str
    leaf: int | None = None

    def __str__(self) -> str:
        return self.text if self.leaf is None else f"{self.text} (leaf {self.leaf})"


# A tree as it is given: a score, or the subtrees in a list.
Nested: TypeAlias = "Score | list[Nested]"


class Node:
    """A node of an explicit tree. `first` and `last` are the numbers of the outermost leaves below
    it, counting from 1. `index` is its place in the root's `walk`, counting from 0."""

    __slots__ = ("children", "depth", "first", "index", "is_max", "last", "score")
    index: int
    first: int
    last: int
    score: Score

    def __init__(self, depth: int, is_max: bool) -> None:
        self.depth = depth
        self.is_max = is_max
        self.children: list[Node] = []

    @property
    def player(self) -> str:
        return "MAX" if self.is_max else "MIN"

    @property
    def leaf_numbers(self) -> range:
        return range(self.first, self.last + 1)

    @property
    def name(self) -> str:
        place = leaves_name(self.leaf_numbers)
        return f"{self.player} node over {place}" if self.children else place

    def best_of(self, scores: Iterable[Score]) -> Score:
        """The first of the scores that are best for the node's player."""
        return (max if self.is_max else min)(scores, key=attrgetter("number"))

    def walk(self) -> Iterator["Node"]:
        """This node and all below it, parents first and from left to right."""
        waiting = [self]
        while waiting:
            node = waiting.pop()
            yield node
            waiting += reversed(node.children)

    def interior_levels(self) -> list[list["Node"]]:
        levels = []
        level = [self]
        while level := [node for node in level if node.children]:
            levels.append(level)
            level = [child for node in level for child in node.children]
        return levels


def leaves_name(leaves: range) -> str:
    return f"leaf {leaves[0]}" if len(leaves) == 1 else f"leaves {leaves[0]}-{leaves[-1]}"


def build(
    source: Any,
    unfold: Callable[[Any], Score | Sequence[Any]] = lambda part: part,
    root_is_max: bool = True,
) -> Node:
    """The tree for `source`. `unfold` turns each part of it into a score or its subtrees."""
    root = Node(0, root_is_max)
    waiting = [(root, source)]
    interior: list[Node] = []
    size, leaves = 1, 0
    while waiting:
        node, part = waiting.pop()
        node.index = leaves + len(interior)
        content = unfold(part)
        if isinstance(content, Score):
            leaves += 1
            node.score, node.first, node.last = content._replace(leaf=leaves), leaves, leaves
            continue
        if not content:
            raise RuleError("A tree cannot hold an empty list: each node needs a child.")
        size += len(content)
        if size > MOST_NODES:
            raise RuleError(f"The tree has more than {MOST_NODES:,} nodes, or contains itself.")
        node.children = [Node(node.depth + 1, not node.is_max) for _ in content]
        interior.append(node)
        waiting += zip(reversed(node.children), reversed(content), strict=True)
    for node in reversed(interior):
        node.score = node.best_of(child.score for child in node.children)
        node.first, node.last = node.children[0].first, node.children[-1].last
    return root


def uniform_size(branching: int, leaves: int) -> int:
    """The fewest leaves, not below `leaves`, that a uniform tree can have."""
    size = 1
    while size < leaves:
        size *= branching
    return size


def group(
    branching: int, leaves: Sequence[Any], join: Callable[[Sequence[Any]], Any] = list
) -> Any:
    """The uniform tree over the leaves, with each node made by `join`."""
    size = uniform_size(branching, len(leaves))
    if size != len(leaves):
        nearest = f"{size // branching} or {size}" if leaves else f"{branching} or {branching**2}"
        raise RuleError(
            f"With branching {branching} the number of leaves must be a power of {branching}, "
            f"such as {nearest}, but there are {len(leaves)}."
        )
    level = leaves
    while len(level) > 1:
        level = [join(level[at : at + branching]) for at in range(0, len(level), branching)]
    return level[0]
