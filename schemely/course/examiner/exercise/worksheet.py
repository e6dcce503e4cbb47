"""The exercise, or its key, as an SVG that prints on one page of A4 or Letter.

81 leaves in a row would be specks. So a tree that is too wide is cut into pieces, which fill the
page in rows: a node's children are then letters, and each letter has a piece further down.
"""

from collections.abc import Iterator, Sequence
from copy import copy
from string import ascii_uppercase
from typing import Any, NamedTuple

import drawsvg

from schemely.course.examiner.exercise.pruning import ORDERS, Pruning
from schemely.course.examiner.exercise.sketch import FONT, HALF_LEAF, SMALL_FONT, Sketch
from schemely.course.examiner.exercise.tree import Node, Score
from schemely.course.games.canvas import INK, blank_drawing, label
from schemely.course.games.errors import RuleError

# In millimetres: what A4 and Letter both hold inside the margin.
_PAGE_WIDTH, _PAGE_HEIGHT, _MARGIN = 189, 258, 10
# The page's width in the drawing's units. At the widest, a leaf's value is in 7-point type.
_WIDTHS = range(700, 1150, 20)
_COMFORTABLE_WIDTH = 1000
_HEADING = 112
_LEAST_LEVEL, _MOST_LEVEL = 60, 130
_BOX, _BOX_ROW = 16, 21
_MOST_NODES = 1000
_ROW_NAMES = dict(zip(ORDERS, ("L to R", "R to L"), strict=True))


class _Questions(NamedTuple):
    """The leaves that each order prunes, and whether to show the answers."""

    pruned: dict[str, set[int]]
    is_key: bool


class _Piece(Sketch):
    top = 36
    half_height = 23
    least_half_width = 27

    def __init__(self, root: Node, letter: str, task: _Questions, room: float = 0) -> None:
        super().__init__(root, room)
        self.letter = letter
        self.task = task

    @property
    def foot(self) -> float:
        """The height below the middle of the lowest leaves."""
        return HALF_LEAF + 26 + _BOX_ROW * len(self.task.pruned)

    def interior_text(self, node: Node) -> str:
        return node.score.text if self.task.is_key else ""

    def fill(self, node: Node) -> str:
        return "white"

    def draw(self, drawing: Any) -> None:
        super().draw(drawing)
        if self.letter:
            _draw_letter(drawing, self.letter, self.x[self.root] - self.half_width - 22, self.top)
        self.draw_boxes(drawing)

    def draw_boxes(self, drawing: Any) -> None:
        """A row for each order, with a box under each leaf."""
        y = self.top + self.level * self.height + HALF_LEAF + 8
        leaves = [node for node in self.nodes if not node.children]
        for leaf in leaves:
            # In an uneven tree, a leaf may be far above its boxes.
            if (below := self.y(leaf) + HALF_LEAF + 20) < y:
                ends = self.x[leaf], below, self.x[leaf], y + 10
                drawing.append(drawsvg.Line(*ends, stroke="#aab1b9", stroke_dasharray="1 4"))
        for order, pruned in self.task.pruned.items():
            y += _BOX_ROW
            drawing.append(label(_ROW_NAMES[order], SMALL_FONT + 1, 12, y, anchor="start"))
            for leaf in leaves:
                corner = self.x[leaf] - _BOX / 2, y - _BOX / 2
                drawing.append(drawsvg.Rectangle(*corner, _BOX, _BOX, fill="white", stroke=INK))
                if self.task.is_key and leaf.first in pruned:
                    drawing.append(label("X", FONT, self.x[leaf], y, font_weight="bold"))


class _Fork(_Piece):
    """A node whose children are letters."""

    @property
    def foot(self) -> float:
        return HALF_LEAF + 6

    def draw_leaf(self, drawing: Any, node: Node) -> None:
        _draw_letter(drawing, node.score.text, self.x[node], self.y(node))

    def draw_boxes(self, drawing: Any) -> None:
        pass


def _draw_letter(drawing: Any, letter: str, x: float, y: float) -> None:
    drawing.append(drawsvg.Circle(x, y, HALF_LEAF, fill=INK))
    drawing.append(label(letter, FONT, x, y, "white", font_weight="bold"))


def _fork(node: Node, letters: Sequence[str]) -> Node:
    stump = copy(node)
    stump.children = [copy(child) for child in node.children]
    for child, letter in zip(stump.children, letters, strict=True):
        child.children, child.score = [], Score(None, letter)
    return stump


class _PageLayout:
    def __init__(self, root: Node, task: _Questions, width: int) -> None:
        self.width = width
        self.height = width * _PAGE_HEIGHT / _PAGE_WIDTH
        self.pieces = list(self._cut_up(root, task))
        self.rows: list[list[_Piece]] = [[]]
        for piece in self.pieces:
            if sum(each.right for each in self.rows[-1]) + piece.right > width:
                self.rows.append([])
            self.rows[-1].append(piece)
        spare = self.height - _HEADING - sum(self._row_height(row, 0) for row in self.rows if row)
        levels = sum(max(piece.height for piece in row) for row in self.rows if row)
        self.level = min(_MOST_LEVEL, spare / max(levels, 1))

    def _cut_up(self, root: Node, task: _Questions) -> Iterator[_Piece]:
        waiting = [(root, "")]
        for node, letter in waiting:
            piece = _Piece(node, letter, task, 0.75 * self.width if node is root else 0)
            letters = ascii_uppercase[len(waiting) - 1 :][: len(node.children)]
            if piece.right > self.width and len(letters) == len(node.children) > 0:
                piece = _Fork(_fork(node, letters), letter, task, self.width / 3)
                waiting += zip(node.children, letters, strict=True)
            yield piece

    @property
    def fits(self) -> bool:
        return self.level >= _LEAST_LEVEL and all(each.right <= self.width for each in self.pieces)

    @staticmethod
    def _row_height(row: list[_Piece], level: float) -> float:
        return _Piece.top + level * max(each.height for each in row) + max(e.foot for e in row)

    def draw(self, drawing: Any) -> None:
        y: float = _HEADING
        for row in self.rows:
            gap = (self.width - sum(piece.right for piece in row)) / (len(row) + 1)
            x = gap
            for piece in row:
                piece.level = self.level
                group = drawsvg.Group(transform=f"translate({x:.1f} {y:.1f})")
                piece.draw(group)
                drawing.append(group)
                x += piece.right + gap
            y += self._row_height(row, self.level)


def worksheet_svg(root: Node, orders: Sequence[str] = ORDERS, is_key: bool = False) -> str:
    """A sheet that asks for the interior values, and for the leaves that each order prunes."""
    task = _Questions({order: set(Pruning(root, order).pruned) for order in orders}, is_key)
    widths = _WIDTHS if sum(1 for _ in root.walk()) <= _MOST_NODES else ()
    pages = [page for page in (_PageLayout(root, task, width) for width in widths) if page.fits]
    if not pages:
        raise RuleError(
            f"This tree of {root.last:,} leaves would be too small to read on one page. "
            "A worksheet holds about 100."
        )
    page = min(pages, key=lambda page: (page.width > _COMFORTABLE_WIDTH, len(page.pieces)))
    drawing = blank_drawing(page.width, page.height)
    drawing.set_render_size(f"{_PAGE_WIDTH}mm", f"{_PAGE_HEIGHT}mm")
    drawing.append_css(f"@page {{ margin: {_MARGIN}mm }}")
    _draw_heading(drawing, root, task, page)
    page.draw(drawing)
    return str(drawing.as_svg())


def _draw_heading(drawing: Any, root: Node, task: _Questions, page: _PageLayout) -> None:
    title = "Minimax and alpha-beta" + (": the key" if task.is_key else "")
    drawing.append(label(title, 20, 12, 16, anchor="start", font_weight="bold"))
    if not task.is_key:
        drawing.append(label("Name: " + "_" * 30, FONT, page.width - 12, 18, anchor="end"))
    searches = " and ".join(f"{order} ({_ROW_NAMES[order]})" for order in task.pruned)
    lines = [
        f"1. Write its minimax value in each triangle. {root.player} moves first.",
        "2. Put an X under each leaf that alpha-beta never checks. It cuts off when alpha ≥ beta.",
        f"Search {searches}.",
        ("The tree goes on at each letter." if len(page.pieces) > 1 else ""),
    ]
    for index, line in enumerate(filter(None, lines)):
        drawing.append(
            label(line, FONT - 1, 29 if index == 2 else 12, 48 + 19 * index, anchor="start")
        )
