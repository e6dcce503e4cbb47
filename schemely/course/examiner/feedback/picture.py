"""An explanation as SVG: the tree with its true values, and what the search did to each node."""

from textwrap import wrap
from typing import Any

import drawsvg

from schemely.course.examiner.exercise.sketch import FONT, LEFT, SMALL_FONT, Sketch
from schemely.course.examiner.exercise.tree import Node, Score, build
from schemely.course.examiner.feedback.explanation import Explanation
from schemely.course.games.canvas import INK, blank_drawing, label

_WRONG, _LINE, _WASTED, _FAINT = "#c21807", "#1a7f37", "#ffe066", "#4a5560"
_NARROWEST, _RIGHT = 680, 40
_LINE_HEIGHT = 20
_LONGEST_VALUE = 8


def explanation_svg(explanation: Explanation) -> str:
    return _Picture(explanation).svg()


class _Picture(Sketch):
    level = 76

    def __init__(self, explanation: Explanation) -> None:
        self.explanation, self.facts = explanation, explanation.nodes
        # Both list the nodes parents first, so their indexes agree.
        root = build(0, lambda index: self.facts[index].children or Score(0, ""))
        for node in root.walk():
            value = self.facts[node.index].value
            node.score = Score(0, value if len(value) <= _LONGEST_VALUE else value[:7] + "…")
        super().__init__(root, _NARROWEST - LEFT - _RIGHT)

    def is_grey(self, node: Node) -> bool:
        return self.facts[node.index].order is None

    def fill(self, node: Node) -> str:
        return _WASTED if self.facts[node.index].is_wasted else super().fill(node)

    def leaf_caption(self, node: Node) -> str:
        """The state, if it says more than the value and has room."""
        fact = self.facts[node.index]
        if fact.hidden:
            return "…"
        return fact.state if fact.state != fact.value and len(fact.state) <= 7 else ""

    def svg(self) -> str:
        width = max(_NARROWEST, self.right + _RIGHT)
        explanation = self.explanation
        key = (
            f"Each node shows its true value, and beside it when {explanation.whose} search came. "
            f"Grey was skipped, yellow should have been, and green is {explanation.whose} line."
        )
        ink = _WRONG if explanation.kind else INK
        heading = [(line, FONT - 1, ink) for line in wrap(explanation.verdict, int(width / 8.2))]
        heading += [(line, SMALL_FONT + 1, _FAINT) for line in wrap(key, int(width / 7))]
        self.top = _LINE_HEIGHT * len(heading) + 55
        drawing = blank_drawing(width, self.y(max(self.nodes, key=self.y)) + 50)
        for row, (line, size, colour) in enumerate(heading, 1):
            drawing.append(label(line, size, 12, _LINE_HEIGHT * row, colour, anchor="start"))
        self._underlay(drawing)
        self.draw(drawing)
        for node in self.nodes:
            if (order := self.facts[node.index].order) is not None:
                # On the side away from the branch that comes in.
                parent = self.nodes[self.facts[node.index].parent or 0]
                side, anchor = (5, "start") if self.x[parent] < self.x[node] else (-5, "end")
                x = self.x[node] + side
                y = self.y(node) - (self.half_height if node.children else 13) - 7
                drawing.append(label(f"#{order}", SMALL_FONT - 1, x, y, _FAINT, anchor=anchor))
        return str(drawing.as_svg())

    def _underlay(self, drawing: Any) -> None:
        for node in self.nodes:
            for child in node.children:
                if self.facts[child.index].is_on_line:
                    ends = self.branch_ends(node, child)
                    drawing.append(drawsvg.Line(*ends, stroke=_LINE, stroke_width=6, opacity=0.45))
            if node.index == self.explanation.wrong_node:
                ring = self.x[node], self.y(node), self.half_width + 12
                drawing.append(drawsvg.Circle(*ring, fill="#fdecea", stroke=_WRONG, stroke_width=2))
