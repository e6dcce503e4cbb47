"""A tree, solved or not, and a search's steps, as text that fits 80 columns."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import count

from schemely.course.examiner.exercise.pruning import Pruning, Step
from schemely.course.examiner.exercise.tree import Node, leaves_name
from schemely.support.layout import NO_BREAK, branches, wrapped
from schemely.support.terminals import Painter

# Deeper nodes are not indented further, and say their depth.
_DEEPEST_INDENT = 12
_STYLED = re.compile(r"(?P<dim>\[[^\]]*\])|(?P<yellow>cut: .*)")


def tree_lines(root: Node, pruning: Pruning | None, paint: Painter) -> Iterator[str]:
    """The outline, and after it what the search found, if there was one."""
    for line in _outline(root, pruning):
        yield _STYLED.sub(lambda part: paint(str(part.lastgroup), part[0]), line)
    if pruning is not None:
        yield ""
        yield from _summary(pruning)


def _outline(root: Node, pruning: Pruning | None) -> Iterator[str]:
    def shown_below(node: Node) -> list[Node]:
        return node.children if any(child.children for child in node.children) else []

    for node, _, branch, below in branches(root, shown_below, _DEEPEST_INDENT, "(depth {}) "):
        further = below + ("|  " if shown_below(node) else "   ")
        yield from wrapped(_row(node, pruning), branch, further)


def _row(node: Node, pruning: Pruning | None) -> str:
    """A node's line. A node that has only leaves for children shows them too."""

    def marked(shown: Node, text: str) -> str:
        return text if pruning is None or shown in pruning.entered else f"[{text}]"

    place = leaves_name(node.leaf_numbers)
    if not node.children:
        return f"{place}: {marked(node, node.score.text)}"
    row = marked(node, f"{node.player} {node.score.text}")
    if not any(child.children for child in node.children):
        row += f"  {place}: " + " ".join(marked(leaf, leaf.score.text) for leaf in node.children)
    if pruning is not None and (cut := pruning.cuts.get(node)):
        reason = f"cut: alpha {cut.alpha.text} >= beta {cut.beta.text}"
        row += "  " + reason.replace(" ", NO_BREAK)
    return row


def _summary(pruning: Pruning) -> Iterator[str]:
    root = pruning.root
    yield from wrapped("Each node shows its minimax value. What is in [brackets] is pruned.")
    for level in root.interior_levels():
        values = " ".join(node.score.text for node in level)
        yield from wrapped(f"Depth {level[0].depth} ({level[0].player}): {values}")
    yield from _result(pruning)


def _result(pruning: Pruning) -> Iterator[str]:
    yield pruning.headline
    yield from wrapped(f"Pruned leaves: {' '.join(map(str, pruning.pruned)) or 'none'}")


def exercise_lines(root: Node) -> Iterator[str]:
    """A uniform tree with its leaves alone, as a nested list that reads back as a tree's file."""
    ancestors = [node for level in root.interior_levels()[:-1] for node in level]
    opened = Counter(node.first for node in ancestors)
    closed = Counter(node.last for node in ancestors)
    rows = root.interior_levels()[-1]
    width = max(len(leaf.score.text) for node in rows for leaf in node.children)
    for node in rows:
        leaves = " ".join(leaf.score.text.rjust(width) for leaf in node.children)
        before = ("(" * opened[node.first]).rjust(node.depth)
        after = (")" * closed[node.last]).ljust(node.depth)
        yield f"{before}({leaves}){after}  ; {leaves_name(node.leaf_numbers)}"


def step_lines(pruning: Pruning, paint: Painter) -> Iterator[str]:
    """A row for each step. Visits are numbered, and alpha and beta are those after the step."""
    width = max(5, *(len(node.score.text) for node in pruning.entered))
    digits = max(5, len(str(len(pruning.entered))))

    def row(visit: object, alpha: str, beta: str, event: str) -> str:
        return f"{visit:>{digits}}  {alpha:>{width}}  {beta:>{width}}  {event}"

    yield paint("bold", row("Visit", "alpha", "beta", "Node"))
    visits = count(1)
    for step in pruning.steps:
        is_visit = step.kind in ("enters", "checks")
        indent = "  " * min(step.node.depth + (not is_visit), _DEEPEST_INDENT)
        window = step.alpha.text, step.beta.text
        line = row(next(visits) if is_visit else "", *window, indent + _event(step))
        yield paint("yellow", line) if step.kind == "cuts" else line
    yield ""
    yield from _result(pruning)


def _event(step: Step) -> str:
    node = step.node
    if step.value is not None:
        verb = "returns" if node.children else "is"
        return f"{node.player if node.children else node.name} {verb} {step.value.text}"
    if step.kind == "cuts":
        return f"alpha >= beta: skip {leaves_name(step.skipped)}"
    if step.kind == "enters":
        return node.name
    if node.is_max:
        return f"alpha rises to {step.alpha.text}"
    return f"beta falls to {step.beta.text}"
