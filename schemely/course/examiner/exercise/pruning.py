"""Alpha-beta on an explicit tree, with a record of why each leaf was checked or skipped."""

from math import inf
from typing import Literal, NamedTuple

from schemely.course.examiner.exercise.tree import Node, Score
from schemely.support.tasks import Task, complete

ORDERS = ("left-to-right", "right-to-left")


class Step(NamedTuple):
    """One event of a search, with the node's alpha and beta after it. The search "enters" an
    interior node, "checks" a leaf, "narrows" a node's window, "cuts" a node short, so that leaves
    are `skipped`, and "leaves" it. `value` is what a leaf or a finished node hands up, which after
    a cut-off is only a bound."""

    kind: Literal["enters", "checks", "narrows", "cuts", "leaves"]
    node: Node
    alpha: Score
    beta: Score
    value: Score | None = None
    skipped: range = range(0)


class Pruning:
    """One search. `checks` are by the leaves' numbers, in the order made."""

    def __init__(self, root: Node, order: str) -> None:
        self.root = root
        self.order = order
        self.steps: list[Step] = []
        complete(self._search(root, Score(-inf, "-inf"), Score(inf, "+inf")))
        self.entered = {step.node for step in self.steps}
        self.checks = {step.node.first: step for step in self.steps if step.kind == "checks"}
        self.cuts = {step.node: step for step in self.steps if step.kind == "cuts"}
        self.pruned = [leaf for leaf in root.leaf_numbers if leaf not in self.checks]

    @property
    def headline(self) -> str:
        checked = f"{len(self.checks)} of {self.root.last} leaves"
        return f"Searching {self.order}, alpha-beta checks {checked}."

    def _search(self, node: Node, alpha: Score, beta: Score) -> Task[Score]:
        if not node.children:
            self.steps.append(Step("checks", node, alpha, beta, node.score))
            return node.score
        self.steps.append(Step("enters", node, alpha, beta))
        children = node.children if self.order == ORDERS[0] else node.children[::-1]
        found: list[Score] = []
        for child in children:
            if alpha.number >= beta.number:
                rest = child, children[-1]
                skipped = range(min(end.first for end in rest), max(end.last for end in rest) + 1)
                self.steps.append(Step("cuts", node, alpha, beta, skipped=skipped))
                break
            found.append((yield self._search(child, alpha, beta)))
            if node.is_max and found[-1].number > alpha.number:
                alpha = found[-1]
            elif not node.is_max and found[-1].number < beta.number:
                beta = found[-1]
            else:
                continue
            self.steps.append(Step("narrows", node, alpha, beta))
        self.steps.append(Step("leaves", node, alpha, beta, best := node.best_of(found)))
        return best
