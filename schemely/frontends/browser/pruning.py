"""The pruning exercise: a tree to fill in, and its marks."""

from collections.abc import Collection, Mapping

from schemely.course.examiner.exercise.generating import random_tree
from schemely.course.examiner.exercise.marking import Marking, mark_pruned, mark_values
from schemely.course.examiner.exercise.pruning import Pruning
from schemely.course.examiner.exercise.reading import read_items, read_tree
from schemely.course.examiner.exercise.tree import Node, Score, build
from schemely.course.games.errors import RuleError
from schemely.frontends.browser.course import Data, Visit

_MOST_LEAVES = 256


def _root(tree: Data) -> Node:
    """The root of a `tree` that has a `text`, or else the arguments of `random_tree`."""
    root = build(read_tree(tree["text"])) if "text" in tree else random_tree(**tree)
    if not root.children or max(root.last, len(root.interior_levels())) > _MOST_LEAVES:
        raise RuleError(f"A tree on this page needs a branch, and at most {_MOST_LEAVES} leaves.")
    return root


def exercise(visit: Visit, tree: Data) -> list[Data]:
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


def mark(
    visit: Visit, tree: Data, order: str, values: Mapping[str, str], struck: Collection[int]
) -> Data:
    """The verdict on an attempt. `values` has what was typed at each node's index, and `struck` the
    pruned leaves' indexes."""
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
