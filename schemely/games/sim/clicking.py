"""Sim, to click on."""

from itertools import combinations
from math import cos, sin, tau

from schemely.data.types import Value
from schemely.games.clicking import Board, Opponent, Scene, Shape, circle, label
from schemely.games.errors import RuleError
from schemely.games.sim.rules import COLOURS, NAMES, SIZES, Position, edge_name
from schemely.games.sim.states import position_of, state_of
from schemely.games.sim.text import listing_lines
from schemely.runtime.machine import Machine

_MOST_POINTS = 10
_RADIUS, _CENTRE = 160, 195


def _playing(title: str, player: str, *needs: str) -> Opponent:
    return Opponent(title, f"(sim-move state ({player} state))", needs)


def _place(point: int, points: int, distance: float = _RADIUS) -> tuple[float, float]:
    turn = tau * point / points
    return _CENTRE + distance * sin(turn), _CENTRE - distance * cos(turn)


class SimBoard(Board):
    title = "Sim"
    how_to_play = (
        "Click a free edge to give it your colour. "
        "Whoever first makes a triangle of their own colour loses."
    )
    sides = ("Red", "Blue")
    opponents = (
        _playing("Built-in: strong", "sim-choose"),
        _playing("Built-in: random", "sim-random"),
        _playing("Your sim-choose", "sim-choose", "sim-choose"),
    )
    setting_name, setting = "Points", "6"

    def start(self, rules: Machine, numbers: list[int]) -> Value:
        if len(numbers) > 1 or not SIZES[0] <= numbers[0] <= _MOST_POINTS:
            raise RuleError(f"Give one number of points, from {SIZES[0]} to {_MOST_POINTS}.")
        return state_of(Position(numbers[0]))

    def moves(self, rules: Machine, state: Value) -> dict[str, Value]:
        position = position_of(state)
        free = [] if position.outcome else position.free_edges()
        return {edge_name(edge): state_of(position.after(edge)) for edge in free}

    def scene(self, states: list[Value], moves: dict[str, Value]) -> Scene:
        position = position_of(states[-1])
        points, free = position.points, position.free_edges()

        def line(look: str, ends: tuple[int, int], move: str | None = None) -> Shape:
            (x1, y1), (x2, y2) = (_place(end, points) for end in ends)
            return Shape("line", look, {"x1": x1, "y1": y1, "x2": x2, "y2": y2}, move=move)

        corners = position.loss[1] if position.loss else []
        shapes = [line("triangle", side) for side in combinations(corners, 2)]
        shapes += [line("free", edge) for edge in free]
        shapes += [line(COLOURS[colour].lower(), edge) for colour, edge in position.moves()]
        shapes += [line("reach", e, edge_name(e)) for e in free if edge_name(e) in moves]
        for point in range(points):
            shapes.append(circle("point", *_place(point, points), 7))
            shapes.append(label(NAMES[point], *_place(point, points, _RADIUS + 22)))
        summary = " ".join(
            f"{colour} has {', '.join(map(edge_name, edges)) or 'no edges'}."
            for colour, edges in zip(self.sides, position.edges, strict=True)
        )
        return Scene(2 * _CENTRE, 2 * _CENTRE, shapes, summary)

    def ending(self, states: list[Value], users_side: int) -> str:
        return position_of(states[-1]).outcome or ""

    def listing(self, states: list[Value]) -> str:
        return "".join(f"{line}\n" for line in listing_lines(position_of(states[-1])))
