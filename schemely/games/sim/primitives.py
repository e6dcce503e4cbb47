"""Sim. A state is `(points red-edges blue-edges)`, and an edge is two points, such as `(a b)`."""

from itertools import count
from math import comb
from typing import TYPE_CHECKING

from schemely.data.errors import SchemeError
from schemely.data.types import FALSE, Symbol, Value, list_items, make_list
from schemely.games.dialogue_primitives import by_the_rules, painter, print_figure
from schemely.games.errors import RuleError
from schemely.games.records import Figure
from schemely.games.sim.rules import (
    NAMES,
    SIZES,
    Edge,
    Position,
    move_name,
    named_edge,
    typed_edge,
)
from schemely.library.declare import primitive
from schemely.runtime.machine import Machine
from schemely.support.terminals import plain

if TYPE_CHECKING:
    from schemely.games.sim.player import Player

_POINTS = [Symbol(name.lower()) for name in NAMES]
_TICKS_PER_DOT = 8


def _size(points: Value) -> int:
    if type(points) is not int or points not in SIZES:
        raise SchemeError(f"Sim takes from {SIZES[0]} to {SIZES[-1]} points, not", points)
    return points


def _edge(points: int, edge: Value) -> Edge:
    ends = list_items(edge) or []
    if len(ends) != 2 or not all(type(end) is Symbol for end in ends):
        raise SchemeError("An edge must be a list of two points, such as (a b), not", edge)
    return named_edge(points, ends[0].name, ends[1].name)


def _position(state: Value) -> Position:
    parts = list_items(state) or []
    sides = [edges for edges in map(list_items, parts[1:]) if edges is not None]
    if len(parts) != 3 or len(sides) != 2:
        raise SchemeError("A Sim state must be (points red-edges blue-edges), not", state)
    points = _size(parts[0])
    with by_the_rules():
        return Position(points, *([_edge(points, edge) for edge in edges] for edges in sides))


def _written(edge: Edge) -> Value:
    return make_list([_POINTS[edge[0]], _POINTS[edge[1]]])


def _extended(state: Value, colour: int, edge: Edge) -> Value:
    parts = list_items(state) or []
    parts[1 + colour] = make_list([*(list_items(parts[1 + colour]) or []), _written(edge)])
    return make_list(parts)


def _safe_moves(position: Position) -> list[Edge]:
    return [] if position.loss else position.safe_edges(position.mover)


def _player(machine: Machine) -> "Player":
    from schemely.games.sim.player import Player

    return Player()


@primitive("sim-start")
def sim_start(points: Value = 6) -> list[Value]:
    """The state before Red's first move, on 6 points or on any number from 3 to 100."""
    return [_size(points), [], []]


@primitive("sim-move")
def sim_move(state: Value, edge: Value) -> Value:
    """The state after the player to move takes an edge. Making a triangle is legal, and loses."""
    position = _position(state)
    with by_the_rules():
        taken = _edge(position.points, edge)
        position.after(taken)
    return _extended(state, position.mover, taken)


@primitive("sim-gc")
def sim_gc(machine: Machine, state: Value) -> list[Value]:
    """The Sim states after each move that makes no triangle, with edges in alphabetical order."""
    position = _position(state)
    children = []
    for edge in _safe_moves(position):
        machine.poll()
        children.append(_extended(state, position.mover, edge))
    return children


@primitive("sim-end?")
def is_sim_end(state: Value) -> bool:
    """Whether the player to move has no edge left that makes no triangle, or the game is over."""
    return not _safe_moves(_position(state))


@primitive("sim-solve")
def sim_solve(machine: Machine, state: Value) -> list[Value]:
    """`(value edge)`: 1, 0 or -1 for the player to move, and a best edge, or `#f` if the game is
    over. Beyond 7 points, only the end of a game can be solved."""
    with by_the_rules():
        value, edge = machine.state(_player).solve(_position(state), machine.poll)
    return [value, FALSE if edge is None else _written(edge)]


@primitive("sim-choose")
def sim_choose(machine: Machine, state: Value) -> Value:
    """The edge that the program would take: perfect up to 7 points, and plausible beyond."""
    with by_the_rules():
        return _written(machine.state(_player).advise(_position(state), machine.poll)[1])


def _counted(points: Value, corners: int) -> int:
    if type(points) is not int or points < 0:
        raise SchemeError("The number of points must be a whole number, 0 or more, not", points)
    return comb(points, corners)


@primitive("sim-edge-count")
def sim_edge_count(n: Value) -> int:
    """How many edges join n points: n(n-1)/2."""
    return _counted(n, 2)


@primitive("sim-triangle-count")
def sim_triangle_count(n: Value) -> int:
    """How many triangles n points make: n(n-1)(n-2)/6."""
    return _counted(n, 3)


@primitive("print-sim")
def print_sim(machine: Machine, state: Value) -> None:
    """Prints a Sim state: each player's edges, and up to 26 points a table of them."""
    from schemely.games.sim.text import position_lines

    lines = position_lines(_position(state), painter(machine))
    print_figure(machine, lines, lambda: sim_svg(state))


def figure(machine: Machine, state: Value) -> Figure:
    from schemely.games.sim.text import position_lines

    position = _position(state)
    return Figure(lambda: position_lines(position, plain), lambda: sim_svg(state))


@primitive("sim->svg")
def sim_svg(state: Value) -> str:
    """A picture of a Sim state, as the text of an SVG file."""
    from schemely.games.sim.picture import position_svg

    return position_svg(_position(state))


@primitive("%sim-advice")
def sim_advice(machine: Machine, state: Value) -> list[Value]:
    """`(value edge)`, with `#f` for an unknown value. A long search shows its progress."""
    port, ticks = machine.output, count(1)

    def tick() -> None:
        machine.poll()
        if next(ticks) % _TICKS_PER_DOT == 0:
            port.write("." if port.column else "Thinking.")
            port.flush()

    value, edge = machine.state(_player).advise(_position(state), tick)
    return [FALSE if value is None else value, _written(edge)]


@primitive("%sim-typed-edge")
def sim_typed_edge(state: Value, words: list[Value]) -> Value:
    """The free edge that a reply names, or a string that says what is wrong."""
    position = _position(state)
    try:
        edge = typed_edge(position.points, [str(word) for word in words], position.mover)
        position.after(edge)
    except RuleError as error:
        return str(error)
    return _written(edge)


@primitive("%sim-verdict")
def sim_verdict(state: Value) -> str | bool:
    """The listing of a finished game and how it ended, or `#f`."""
    position = _position(state)
    if position.outcome is None:
        return False
    moves = [f"  {move_name(*move)}" for move in position.moves()]
    return "\n".join(["The moves were:", *moves, position.outcome])
