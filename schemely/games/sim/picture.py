"""A position as SVG."""

from itertools import combinations
from math import cos, sin, tau

import drawsvg

from schemely.games.canvas import INK, blank_drawing, label
from schemely.games.sim.rules import COLOURS, NAMES, Position

_INKS = ("#d62728", "#1f5fd0")
# With more points than this, free edges would hide the taken ones, and thick lines each other.
_ROOMY = 12


def position_svg(position: Position) -> str:
    """Points on a circle. Blue is also dashed, for readers who cannot tell it from Red."""
    radius = max(130, 4.5 * position.points)
    centre = radius + 70

    def ring(distance: float) -> list[tuple[float, float]]:
        turns = [tau * point / position.points for point in range(position.points)]
        return [(centre + distance * sin(at), radius + 40 - distance * cos(at)) for at in turns]

    places = ring(radius)
    drawing = blank_drawing(2 * centre, 2 * radius + 110)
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
    # Names stand outside the circle, where they hide no edge.
    for name, place, beside in zip(NAMES, places, ring(radius + 20), strict=False):
        drawing.append(drawsvg.Circle(*place, 5 if is_roomy else 2.5, fill=INK))
        drawing.append(label(name, 14, *beside))
    caption = position.outcome or f"{COLOURS[position.mover]} is to move."
    drawing.append(label(caption, 12, centre, 2 * radius + 90))
    return str(drawing.as_svg())
