"""A position as SVG."""

from itertools import combinations
from math import cos, sin, tau

import drawsvg  # type: ignore[import-untyped]

from schemely.games.canvas import INK, blank_drawing, label
from schemely.games.sim.rules import COLOURS, NAMES, Position

_INKS = ("#d62728", "#1f5fd0")
_DOT = 14
# With more points than this, free edges would hide the taken ones, and thick lines each other.
_ROOMY = 12


def position_svg(position: Position) -> str:
    """Points on a circle. Blue is also dashed, for readers who cannot tell it from Red."""
    radius = max(130, 5.2 * position.points)
    centre = radius + 70
    turns = [tau * point / position.points for point in range(position.points)]
    places = [(centre + radius * sin(turn), radius + 30 - radius * cos(turn)) for turn in turns]
    drawing = blank_drawing(2 * centre, 2 * radius + 90)
    is_roomy = position.points <= _ROOMY

    def line(first: int, second: int, **style: object) -> None:
        drawing.append(drawsvg.Line(*places[first], *places[second], **style))

    if position.loss:
        for side in combinations(position.loss[1], 2):
            line(*side, stroke="#ffd84d", stroke_width=12)
    for edge in position.free_edges() if is_roomy else ():
        line(*edge, stroke="#d9dde2")
    for colour, edge in position.moves():
        dashes = "9 4" if colour else "none"
        line(
            *edge, stroke=_INKS[colour], stroke_width=3 if is_roomy else 1, stroke_dasharray=dashes
        )
    for name, place in zip(NAMES, places, strict=False):
        drawing.append(drawsvg.Circle(*place, _DOT, fill="white", stroke=INK))
        drawing.append(label(name, 13, *place))
    caption = position.outcome or f"{COLOURS[position.mover]} is to move."
    drawing.append(label(caption, 12, centre, 2 * radius + 68))
    return str(drawing.as_svg())
