"""A position as a picture: points on a circle."""

from collections.abc import Collection
from itertools import combinations
from math import cos, sin, tau

from schemely.course.games.scenes import Scene, Shape, circle, label, scene_svg
from schemely.course.games.sim.rules import COLOURS, NAMES, Edge, Position, edge_name

_RADIUS, _MARGIN = 160, 35
# With more points than this, free edges would hide the taken ones, and thick lines each other.
_ROOMY = 12


def as_scene(position: Position, moves: Collection[Edge]) -> Scene:
    points, is_roomy = position.points, position.points <= _ROOMY
    radius = max(_RADIUS, 4.5 * points)
    centre = radius + _MARGIN

    def place(point: int, distance: float = radius) -> tuple[float, float]:
        turn = tau * point / points
        return centre + distance * sin(turn), centre - distance * cos(turn)

    def line(look: str, ends: tuple[int, int], move: str | None = None) -> Shape:
        (x1, y1), (x2, y2) = map(place, ends)
        return Shape("line", look, {"x1": x1, "y1": y1, "x2": x2, "y2": y2}, move=move)

    corners = position.loss[1] if position.loss else []
    shapes = [line("triangle", side) for side in combinations(corners, 2)]
    if is_roomy:
        shapes += [line("free", edge) for edge in position.free_edges()]
    for colour, edge in position.moves():
        look = COLOURS[colour].lower()
        shapes.append(line(look if is_roomy else f"{look} thin", edge))
    shapes += [line("reach", edge, edge_name(edge)) for edge in moves]
    for point in range(points):
        shapes.append(circle("point", *place(point), 7 if is_roomy else 2.5))
        # Names stand outside the circle, where they hide no edge.
        shapes.append(label(NAMES[point], *place(point, radius + 22)))
    summary = " ".join(
        f"{colour.capitalize()} has {', '.join(map(edge_name, edges)) or 'no edges'}."
        for colour, edges in zip(COLOURS, position.edges, strict=True)
    )
    return Scene(2 * centre, 2 * centre, shapes, summary)


def position_svg(position: Position) -> str:
    caption = position.outcome or f"{COLOURS[position.mover]} is to move."
    return scene_svg(as_scene(position, ()), caption)
