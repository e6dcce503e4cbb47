"""A tree as SVG: MAX nodes point up, MIN nodes point down, and what is pruned is grey."""

from typing import Any

import drawsvg

from schemely.games.canvas import INK, blank_drawing, label
from schemely.games.errors import RuleError
from schemely.games.trees.pruning import Cut, Pruning
from schemely.games.trees.tree import Node

_FILLS = {"MAX": "#cfe3ff", "MIN": "#ffe1c2"}
_GREY, _PALE, _CUT = "#78818c", "#eef0f2", "#c21807"
_FONT, _SMALL_FONT = 15, 11
# A generous width for one character, as a share of the font's size.
_ADVANCE = 0.64
_LEVEL, _TOP, _LEFT, _RIGHT = 110, 95, 66, 40
_HALF_NODE, _HALF_LEAF = 18, 13
_NARROWEST = 680
_MOST_NODES = 5000


def tree_svg(root: Node, pruning: Pruning | None = None) -> str:
    if sum(1 for _ in root.walk()) > _MOST_NODES:
        raise RuleError(f"A tree of more than {_MOST_NODES:,} nodes is too large to draw.")
    return _Picture(root, pruning).draw()


class _Picture:
    def __init__(self, root: Node, pruning: Pruning | None) -> None:
        self.root = root
        self.pruning = pruning
        self.nodes = list(root.walk())
        self.height = max(node.depth for node in self.nodes)
        self.text_width = _ADVANCE * _FONT * max(len(node.score.text) for node in self.nodes)
        self.half_node = max(20, 0.75 * self.text_width + 5)
        self.x: dict[Node, float] = {}
        self.width = max(_NARROWEST, self._place_nodes() + _RIGHT)
        self.drawing: Any = blank_drawing(self.width, _TOP + _LEVEL * self.height + 50)

    def _place_nodes(self) -> float:
        """Sets the leaves in a row, and each node over its children. Gives the right edge."""
        number_width = _ADVANCE * _SMALL_FONT * len(str(self.root.last))
        pitch = max(self.text_width + 8, number_width + 2, 20) + 2
        # Few leaves spread out. A node over one or two needs room for itself and its cut-off.
        pitch = max(pitch, min(70, (_NARROWEST - _LEFT - _RIGHT) / self.root.last))
        self.leaf_width = min(pitch - 2, max(self.text_width + 8, 26))
        edge = float(_LEFT)
        for node in self.nodes:
            if not node.children and node not in self.x:
                self.x[node] = edge + pitch / 2
                edge += pitch
            elif node.children and not any(child.children for child in node.children):
                room = max(pitch * len(node.children), 2 * self.half_node) + 4
                for index, leaf in enumerate(node.children):
                    self.x[leaf] = edge + room / 2 + pitch * (index - (len(node.children) - 1) / 2)
                edge += room
        for node in reversed(self.nodes):
            if node.children:
                self.x[node] = (self.x[node.children[0]] + self.x[node.children[-1]]) / 2
        return edge

    def draw(self) -> str:
        self._legend()
        for node in self.nodes:
            for child in node.children:
                self._branch(node, child)
        for node in self.nodes:
            (self._interior if node.children else self._leaf)(node)
        for cut in self.pruning.cuts.values() if self.pruning else ():
            self._cut(cut)
        return str(self.drawing.as_svg())

    def _y(self, node: Node) -> float:
        return _TOP + _LEVEL * node.depth

    def _is_pruned(self, node: Node) -> bool:
        return self.pruning is not None and node not in self.pruning.entered

    def _legend(self) -> None:
        title = f"The value is {self.root.score.text}."
        key = "Each node shows its minimax value, and each leaf has its number below it."
        if self.pruning is not None:
            title += f" {self.pruning.headline}"
            key += " Grey is pruned."
        self.drawing.append(label(title, _FONT, 12, 20, anchor="start"))
        self.drawing.append(label(key, 12, 12, 42, anchor="start"))
        for first, *_ in self.root.interior_levels():
            name = label(
                first.player, _FONT, 12, self._y(first), anchor="start", font_weight="bold"
            )
            self.drawing.append(name)

    def _branch(self, node: Node, child: Node) -> None:
        top = self._y(child) - (_HALF_NODE if child.children else _HALF_LEAF)
        style = {"stroke": INK, "stroke_width": 1.4}
        if self._is_pruned(child):
            style = {"stroke": "#aab1b9", "stroke_dasharray": "4 3"}
        ends = self.x[node], self._y(node) + _HALF_NODE, self.x[child], top
        self.drawing.append(drawsvg.Line(*ends, **style))

    def _inks(self, node: Node, fill: str) -> tuple[str, str]:
        return (_GREY, _PALE) if self._is_pruned(node) else (INK, fill)

    def _interior(self, node: Node) -> None:
        x, y, half = self.x[node], self._y(node), self.half_node
        ink, fill = self._inks(node, _FILLS[node.player])
        to_base = _HALF_NODE if node.is_max else -_HALF_NODE
        corners = x, y - to_base, x + half, y + to_base, x - half, y + to_base
        self.drawing.append(drawsvg.Lines(*corners, close=True, fill=fill, stroke=ink))
        self.drawing.append(label(node.score.text, _FONT, x, y + 0.42 * to_base, ink))

    def _leaf(self, node: Node) -> None:
        x, y, width = self.x[node], self._y(node), self.leaf_width
        ink, fill = self._inks(node, "white")
        box = x - width / 2, y - _HALF_LEAF, width, 2 * _HALF_LEAF
        self.drawing.append(drawsvg.Rectangle(*box, rx=3, fill=fill, stroke=ink))
        self.drawing.append(label(node.score.text, _FONT, x, y, ink))
        self.drawing.append(label(str(node.first), _SMALL_FONT, x, y + _HALF_LEAF + 11, "#4a5560"))

    def _cut(self, cut: Cut) -> None:
        """Two short lines below the node, since its neighbours leave no room for a long one."""
        lines = f"α {cut.alpha.score.text}", f"≥ β {cut.beta.score.text}"
        x, top = self.x[cut.node], self._y(cut.node) + _HALF_NODE + 10
        width = _ADVANCE * _SMALL_FONT * max(map(len, lines)) + 2
        box = drawsvg.Rectangle(x - width / 2, top, width, 30, rx=4, fill="white", stroke=_CUT)
        self.drawing.append(box)
        for index, line in enumerate(lines):
            self.drawing.append(label(line, _SMALL_FONT, x, top + 8 + 13 * index, _CUT))
