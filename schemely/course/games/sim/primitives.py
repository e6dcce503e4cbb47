"""Sim. A state is `(points red-edges blue-edges)`, and an edge is two points, such as `(a b)`."""

from itertools import count
from math import comb
from typing import TYPE_CHECKING

from schemely.course.games.dialogue import painter, print_figure
from schemely.course.games.errors import RuleError
from schemely.course.games.sim.player import Player
from schemely.course.games.sim.rules import Edge, Position, typed_edge
from schemely.course.games.sim.states import (
    chosen_edge,
    colour_name,
    colour_of,
    edge_of,
    position_of,
    size_of,
    state_of,
    written_edge,
)
from schemely.course.games.sim.text import listing_lines, position_lines
from schemely.data.errors import SchemeError
from schemely.data.types import FALSE, Symbol, Value, list_items, make_list
from schemely.library.declare import primitive
from schemely.runtime.machine import Machine

if TYPE_CHECKING:
    from schemely.course.games.sim.trial import Trial

_TICKS_PER_DOT = 8


def _extended(state: Value, colour: int, edge: Edge) -> Value:
    parts = list_items(state) or []
    parts[1 + colour] = make_list([*(list_items(parts[1 + colour]) or []), written_edge(edge)])
    return make_list(parts)


def _safe_moves(position: Position) -> list[Edge]:
    return [] if position.loss else position.safe_edges(position.mover)


def built_in_player(machine: Machine) -> Player:
    return Player()


@primitive("sim-start")
def sim_start(points: Value = 6) -> list[Value]:
    """The state before Red's first move, on 6 points or on any number from 3 to 100."""
    return [size_of(points), [], []]


@primitive("sim-move")
def sim_move(state: Value, edge: Value) -> Value:
    """The state after the player to move takes an edge, written as `(a b)`, `a-b`, `ab` or
    `"A, B"`. Making a triangle is legal, and loses."""
    position = position_of(state)
    taken = edge_of(position, edge)
    position.after(taken)
    return _extended(state, position.mover, taken)


@primitive("sim-turn")
def sim_turn(state: Value) -> Value:
    """Whose turn it is in a Sim state: `red` or `blue`."""
    return colour_name(position_of(state).mover)


def _colour(position: Position, colour: Value) -> int:
    return position.mover if colour is None else colour_of(colour)


@primitive("sim-edges")
def sim_edges(state: Value, colour: Value = None) -> list[Value]:
    """The edges that `red` or `blue` has taken, in order. By default, the player to move."""
    position = position_of(state)
    return [written_edge(edge) for edge in position.edges[_colour(position, colour)]]


@primitive("sim-free-edges")
def sim_free_edges(state: Value) -> list[Value]:
    """The edges that nobody has taken, in alphabetical order."""
    return [written_edge(edge) for edge in position_of(state).free_edges()]


@primitive("sim-safe-edges")
def sim_safe_edges(state: Value, colour: Value = None) -> list[Value]:
    """The free edges that close no triangle for `red` or `blue`. By default, the player to move."""
    position = position_of(state)
    return [written_edge(edge) for edge in position.safe_edges(_colour(position, colour))]


@primitive("sim-closes-triangle?")
def sim_closes_triangle(state: Value, edge: Value, colour: Value = None) -> bool:
    """Whether an edge is the third side of a triangle whose other two are `red`'s, or `blue`'s.
    By default, the player to move."""
    position = position_of(state)
    return position.closes_triangle(edge_of(position, edge), _colour(position, colour))


@primitive("sim-gc")
def sim_gc(machine: Machine, state: Value) -> list[Value]:
    """The Sim states after each move that makes no triangle, with edges in alphabetical order."""
    position = position_of(state)
    children = []
    for edge in _safe_moves(position):
        machine.poll()
        children.append(_extended(state, position.mover, edge))
    return children


@primitive("sim-end?")
def is_sim_end(state: Value) -> bool:
    """Whether the player to move has no edge left that makes no triangle, or the game is over."""
    return not _safe_moves(position_of(state))


@primitive("sim-solve")
def sim_solve(machine: Machine, state: Value) -> list[Value]:
    """`(value edge)`: 1, 0 or -1 for the player to move, and a best edge, or `#f` if the game is
    over. Beyond 7 points, only the end of a game can be solved."""
    value, edge = machine.state(built_in_player).solve(position_of(state), machine.poll)
    return [value, FALSE if edge is None else written_edge(edge)]


@primitive("sim-choose")
def sim_choose(machine: Machine, state: Value) -> Value:
    """The edge that the program would take: perfect up to 7 points, and plausible beyond."""
    return written_edge(machine.state(built_in_player).advise(position_of(state), machine.poll)[1])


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
    lines = position_lines(position_of(state), painter(machine))
    print_figure(machine, lines, lambda: sim_svg(state))


@primitive("sim->svg")
def sim_svg(state: Value) -> str:
    """A picture of a Sim state, as the text of an SVG file."""
    from schemely.course.games.sim.picture import position_svg

    return position_svg(position_of(state))


@primitive("%sim-advice")
def sim_advice(machine: Machine, state: Value) -> list[Value]:
    """`(value edge)`, with `#f` for an unknown value. A long search shows its progress."""
    port, ticks = machine.output, count(1)

    def tick() -> None:
        machine.poll()
        if next(ticks) % _TICKS_PER_DOT == 0:
            port.write("." if port.column else "Thinking.")
            port.flush()

    value, edge = machine.state(built_in_player).advise(position_of(state), tick)
    return [FALSE if value is None else value, written_edge(edge)]


@primitive("%sim-typed-edge")
def sim_typed_edge(state: Value, words: list[Value]) -> Value:
    """The free edge that a reply names, or a string that says what is wrong."""
    position = position_of(state)
    try:
        edge = typed_edge(position.points, [str(word) for word in words], position.mover)
        position.after(edge)
    except RuleError as error:
        return str(error)
    return written_edge(edge)


@primitive("%sim-chosen-edge")
def sim_chosen_edge(state: Value, move: Value, player: str) -> Value:
    return written_edge(chosen_edge(position_of(state), move, player))


@primitive("%sim-trial")
def sim_trial() -> "Trial":
    from schemely.course.games.sim.trial import Trial

    return Trial()


@primitive("%sim-trial-state")
def sim_trial_state(trial: Value) -> Value:
    return FALSE if trial.position is None else state_of(trial.position)


@primitive("%sim-trial-move!")
def sim_trial_move(trial: Value, move: Value) -> None:
    trial.move(chosen_edge(trial.position, move, "The player"))


@primitive("%sim-trial-result")
def sim_trial_result(trial: Value) -> list[Value]:
    verdict = Symbol("better" if trial.is_better else "no-better")
    return [verdict, round(100 * trial.share), trial.games]


@primitive("%sim-result")
def sim_result(state: Value) -> Value:
    """`red`, `blue` or `draw`, or `#f` while the game goes on."""
    position = position_of(state)
    if position.winner is not None:
        return colour_name(position.winner)
    return Symbol("draw") if position.outcome else FALSE


@primitive("%sim-listing")
def sim_listing(state: Value, red: str, blue: str) -> str:
    return "\n".join(listing_lines(position_of(state), red, blue))
