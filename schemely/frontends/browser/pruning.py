"""The pruning exercise: a tree to fill in, and its marks."""

from collections.abc import Collection, Mapping

from schemely.frontends.browser.course import Data
from schemely.games.errors import RuleError
from schemely.games.trees.generating import random_tree
from schemely.games.trees.marking import Marking, mark_pruned, mark_values
from schemely.games.trees.pruning import Pruning
from schemely.games.trees.reading import read_items, read_tree
from schemely.games.trees.tree import Node, Score, build

_MOST_LEAVES = 256


def _root(tree: Data) -> Node:
    """`tree` has a `text`, or else the arguments of `random_tree`."""
    root = build(read_tree(tree["text"])) if "text" in tree else random_tree(**tree)
    if not root.children or max(root.last, len(root.interior_levels())) > _MOST_LEAVES:
        raise RuleError(f"A tree on this page needs a branch, and at most {_MOST_LEAVES} leaves.")
    return root


def exercise(tree: Data) -> list[Data]:
    """The nodes, parents first. Only the leaves have their values."""
    return [
        {
            "children": [child.index for child in node.children],
            "isMax": node.is_max,
            "name": node.name,
            "leaf": None if node.children else {"number": node.first, "value": node.score.text},
        }
        for node in _root(tree).walk()
    ]


def marks(tree: Data, order: str, values: Mapping[str, str], struck: Collection[int]) -> Data:
    """`values` has what was typed at each node's index, and `struck` the pruned leaves' indexes."""
    root = _root(tree)
    nodes = list(root.walk())
    scores = {
        int(index): _score(nodes[int(index)], typed)
        for index, typed in values.items()
        if typed.strip()
    }
    leaves = {nodes[index].first for index in struck}
    return {
        "values": _shown(mark_values(root, scores), nodes),
        "pruned": _shown(mark_pruned(Pruning(root, order), leaves), nodes),
    }


def _score(node: Node, typed: str) -> Score:
    try:
        match read_items(typed):
            case [Score() as score]:
                return score
    except RuleError:
        pass
    raise RuleError(f"The {node.name} has {typed!r}, which is not a number.")


def _shown(marking: Marking, nodes: list[Node]) -> Data:
    leaves = {node.first: node.index for node in nodes if not node.children}
    mistakes = [
        {
            "nodes": [leaves[leaf] for leaf in mistake.leaves] or [mistake.node.index],
            "hint": mistake.hint,
            "explanation": mistake.explanation,
        }
        for mistake in marking.mistakes
    ]
    return {"verdict": marking.verdict, "tally": marking.tally, "mistakes": mistakes}
