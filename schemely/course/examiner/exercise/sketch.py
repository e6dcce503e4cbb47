"""Lays out a tree and draws its nodes: MAX points up, and MIN down. Each picture of a tree is a
subclass, which says what the nodes show and adds its own marks."""

from typing import Any

import drawsvg

from schemely.course.examiner.exercise.tree import Node
from schemely.course.games.canvas import INK, label

FONT, SMALL_FONT = 15, 11
# A generous width for one character, as a share of the font's size.
ADVANCE = 0.64
# The room for the players' names.
LEFT = 66
HALF_LEAF = 13
_FILLS = {"MAX": "#cfe3ff", "MIN": "#ffe1c2"}
_GREY, _PALE = "#78818c", "#eef0f2"


class Sketch:
    """The drawing of any node and all below it, with `root` at height `top`. Few leaves spread out
    over `room`."""

    level: float = 110
    top: float = 95
    half_height = 18
    least_half_width = 20

    def __init__(self, root: Node, room: float) -> None:
        self.root = root
        self.nodes = list(root.walk())
        self.height = max(node.depth for node in self.nodes) - root.depth
        self.text_width = ADVANCE * FONT * max(len(node.score.text) for node in self.nodes)
        self.half_width = max(self.least_half_width, 0.75 * self.text_width + 5)
        self.x: dict[Node, float] = {}
        self.right = self._place_nodes(room)

    def _place_nodes(self, room: float) -> float:
        """Sets the leaves in a row, and each node over its children. Gives the right edge."""
        number_width = ADVANCE * SMALL_FONT * len(str(self.root.last))
        pitch = max(self.text_width + 8, number_width + 2, 20) + 2
        pitch = max(pitch, min(70, room / sum(not node.children for node in self.nodes)))
        self.leaf_width = min(pitch - 2, max(self.text_width + 8, 26))
        edge = float(LEFT)
        for node in self.nodes:
            if not node.children and node not in self.x:
                self.x[node] = edge + pitch / 2
                edge += pitch
            elif node.children and not any(child.children for child in node.children):
                # A node over one or two leaves needs room for itself and its cut-off.
                span = max(pitch * len(node.children), 2 * self.half_width) + 4
                for index, leaf in enumerate(node.children):
                    self.x[leaf] = edge + span / 2 + pitch * (index - (len(node.children) - 1) / 2)
                edge += span
        for node in reversed(self.nodes):
            if node.children:
                self.x[node] = (self.x[node.children[0]] + self.x[node.children[-1]]) / 2
        return edge

    def y(self, node: Node) -> float:
        return self.top + self.level * (node.depth - self.root.depth)

    def is_grey(self, node: Node) -> bool:
        return False

    def interior_text(self, node: Node) -> str:
        return node.score.text

    def leaf_caption(self, node: Node) -> str:
        return str(node.first)

    def fill(self, node: Node) -> str:
        return _FILLS[node.player] if node.children else "white"

    def draw(self, drawing: Any) -> None:
        for first, *_ in self.root.interior_levels():
            y = self.y(first)
            drawing.append(label(first.player, FONT, 12, y, anchor="start", font_weight="bold"))
        for node in self.nodes:
            for child in node.children:
                self._branch(drawing, node, child)
        for node in self.nodes:
            (self._interior if node.children else self.draw_leaf)(drawing, node)

    def _branch(self, drawing: Any, node: Node, child: Node) -> None:
        style = {"stroke": INK, "stroke_width": 1.4}
        if self.is_grey(child):
            style = {"stroke": "#aab1b9", "stroke_dasharray": "4 3"}
        drawing.append(drawsvg.Line(*self.branch_ends(node, child), **style))

    def branch_ends(self, node: Node, child: Node) -> tuple[float, float, float, float]:
        top = self.y(child) - (self.half_height if child.children else HALF_LEAF)
        return self.x[node], self.y(node) + self.half_height, self.x[child], top

    def _inks(self, node: Node) -> tuple[str, str]:
        return (_GREY, _PALE) if self.is_grey(node) else (INK, self.fill(node))

    def _interior(self, drawing: Any, node: Node) -> None:
        x, y, half = self.x[node], self.y(node), self.half_width
        ink, fill = self._inks(node)
        to_base = self.half_height if node.is_max else -self.half_height
        corners = x, y - to_base, x + half, y + to_base, x - half, y + to_base
        drawing.append(drawsvg.Lines(*corners, close=True, fill=fill, stroke=ink))
        if text := self.interior_text(node):
            drawing.append(label(text, FONT, x, y + 0.42 * to_base, ink))

    def draw_leaf(self, drawing: Any, node: Node) -> None:
        x, y, width = self.x[node], self.y(node), self.leaf_width
        ink, fill = self._inks(node)
        box = x - width / 2, y - HALF_LEAF, width, 2 * HALF_LEAF
        drawing.append(drawsvg.Rectangle(*box, rx=3, fill=fill, stroke=ink))
        drawing.append(label(node.score.text, FONT, x, y, ink))
        drawing.append(label(self.leaf_caption(node), SMALL_FONT, x, y + HALF_LEAF + 11, "#4a5560"))
