"""Alpha-beta on an explicit tree, with a record of why each leaf was checked or skipped."""

from math import inf
from typing import Literal, NamedTuple

from schemely.course.examiner.exercise.tree import Node, Score
from schemely.support.tasks import Task, complete

ORDERS = ("left-to-right", "right-to-left")


class Bound(NamedTuple):
    """Alpha or beta, and the number of the leaf that it came from."""

    score: Score
    leaf: int | None = None

    def __str__(self) -> str:
        return self.score.text if self.leaf is None else f"{self.score.text} (leaf {self.leaf})"


class Cut(NamedTuple):
    """A node that stopped early, and the leaves below the children that it skipped."""

    node: Node
    alpha: Bound
    beta: Bound
    skipped: range


class Step(NamedTuple):
    """One event of a search, with the node's alpha and beta after it. The search "enters" an
    interior node, "checks" a leaf, "narrows" a node's window, "cuts" a node short, and "leaves" it.
    `value` is what a leaf or a finished node hands up, which after a cut-off is only a bound."""

    kind: Literal["enters", "checks", "narrows", "cuts", "leaves"]
    node: Node
    alpha: Bound
    beta: Bound
    value: Score | None = None


class Pruning:
    """One search. `windows` maps each checked leaf's number, in the order checked, to the alpha and
    beta with which it was reached."""

    def __init__(self, root: Node, order: str) -> None:
        self.root = root
        self.order = order
        self.windows: dict[int, tuple[Bound, Bound]] = {}
        self.cuts: dict[Node, Cut] = {}
        self.steps: list[Step] = []
        self.entered: set[Node] = set()
        complete(self._search(root, Bound(Score(-inf, "-inf")), Bound(Score(inf, "+inf"))))
        self.pruned = [leaf for leaf in root.leaf_numbers if leaf not in self.windows]

    @property
    def headline(self) -> str:
        checked = f"{len(self.windows)} of {self.root.last} leaves"
        return f"Searching {self.order}, alpha-beta checks {checked}."

    def _search(self, node: Node, alpha: Bound, beta: Bound) -> Task[Bound]:
        self.entered.add(node)
        if not node.children:
            self.windows[node.first] = alpha, beta
            self.steps.append(Step("checks", node, alpha, beta, node.score))
            return Bound(node.score, node.first)
        self.steps.append(Step("enters", node, alpha, beta))
        children = node.children if self.order == ORDERS[0] else node.children[::-1]
        best: Bound | None = None
        for child in children:
            if alpha.score.number >= beta.score.number:
                rest = child, children[-1]
                skipped = range(min(end.first for end in rest), max(end.last for end in rest) + 1)
                self.cuts[node] = Cut(node, alpha, beta, skipped)
                self.steps.append(Step("cuts", node, alpha, beta))
                break
            found: Bound = yield self._search(child, alpha, beta)
            choose = max if node.is_max else min
            best = choose(best or found, found, key=_number)
            if node.is_max and _number(found) > _number(alpha):
                alpha = found
            elif not node.is_max and _number(found) < _number(beta):
                beta = found
            else:
                continue
            self.steps.append(Step("narrows", node, alpha, beta))
        assert best is not None
        self.steps.append(Step("leaves", node, alpha, beta, best.score))
        return best


def _number(bound: Bound) -> float:
    number: float = bound.score.number
    return number
