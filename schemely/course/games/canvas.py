"""What the pictures share."""

from typing import Any

import drawsvg

INK = "#1f2933"


def blank_drawing(width: float, height: float) -> Any:
    """A drawing on white, so that it also reads on a dark page."""
    drawing = drawsvg.Drawing(width, height, font_family="DejaVu Sans, Verdana, sans-serif")
    drawing.append(drawsvg.Rectangle(0, 0, width, height, fill="white"))
    return drawing


def label(
    text: str,
    size: float,
    x: float,
    y: float,
    fill: str = INK,
    anchor: str = "middle",
    **style: Any,
) -> Any:
    """Text whose middle is at height `y`. Not every viewer honours `dominant-baseline`."""
    return drawsvg.Text(text, size, x, y + 0.36 * size, fill=fill, text_anchor=anchor, **style)
