"""A solved tree as SVG, in which what is pruned is grey."""

from typing import Any

import drawsvg

from schemely.course.examiner.exercise.pruning import Pruning, Step
from schemely.course.examiner.exercise.sketch import ADVANCE, FONT, LEFT, SMALL_FONT, Sketch
from schemely.course.examiner.exercise.tree import Node
from schemely.course.games.canvas import blank_drawing, label
from schemely.course.games.errors import RuleError

_CUT = "#c21807"
_RIGHT = 40
_NARROWEST = 680
_MOST_NODES = 5000


def tree_svg(root: Node, pruning: Pruning | None = None) -> str:
    if sum(1 for _ in root.walk()) > _MOST_NODES:
        raise RuleError(f"A tree of more than {_MOST_NODES:,} nodes is too large to draw.")
    return _Solution(root, pruning).svg()


class _Solution(Sketch):
    def __init__(self, root: Node, pruning: Pruning | None) -> None:
        super().__init__(root, _NARROWEST - LEFT - _RIGHT)
        self.pruning = pruning

    def is_grey(self, node: Node) -> bool:
        return self.pruning is not None and node not in self.pruning.entered

    def svg(self) -> str:
        width = max(_NARROWEST, self.right + _RIGHT)
        drawing = blank_drawing(width, self.top + self.level * self.height + 50)
        self._legend(drawing)
        self.draw(drawing)
        if self.pruning:
            for cut in self.pruning.cuts.values():
                self._cut(drawing, cut)
        return str(drawing.as_svg())

    def _legend(self, drawing: Any) -> None:
        title = f"The value is {self.root.score.text}."
        key = "Each node shows its minimax value, and each leaf has its number below it."
        if self.pruning is not None:
            title += f" {self.pruning.headline}"
            key += " Grey is pruned."
        drawing.append(label(title, FONT, 12, 20, anchor="start"))
        drawing.append(label(key, 12, 12, 42, anchor="start"))

    def _cut(self, drawing: Any, cut: Step) -> None:
        """Marks a cut-off below the node, since its neighbours leave no room beside it."""
        lines = f"α {cut.alpha.text}", f"≥ β {cut.beta.text}"
        x, top = self.x[cut.node], self.y(cut.node) + self.half_height + 10
        width = ADVANCE * SMALL_FONT * max(map(len, lines)) + 2
        box = drawsvg.Rectangle(x - width / 2, top, width, 30, rx=4, fill="white", stroke=_CUT)
        drawing.append(box)
        for index, line in enumerate(lines):
            drawing.append(label(line, SMALL_FONT, x, top + 8 + 13 * index, _CUT))
