"""Sim's states and edges as Scheme data, and back."""

from schemely.course.games.dialogue import reply_words
from schemely.course.games.errors import RuleError
from schemely.course.games.sim.rules import (
    COLOURS,
    NAMES,
    SIZES,
    Edge,
    Position,
    named_edge,
    typed_edge,
)
from schemely.data.errors import SchemeError, Words
from schemely.data.types import Char, Pair, String, Symbol, Value, list_items, make_list

POINTS = [Symbol(name.lower()) for name in NAMES]
_NUMBERS = {point: number for number, point in enumerate(POINTS)}
_LONGEST_MOVE = 40


def size_of(points: Value) -> int:
    if type(points) is not int or points not in SIZES:
        raise SchemeError(f"Sim takes from {SIZES[0]} to {SIZES[-1]} points, not", points)
    return points


def colour_of(colour: Value) -> int:
    if type(colour) is not Symbol or colour.name.upper() not in COLOURS:
        raise SchemeError("The colour must be red or blue, not", colour)
    return COLOURS.index(colour.name.upper())


def colour_name(colour: int) -> Symbol:
    return Symbol(COLOURS[colour].lower())


def _listed_edge(points: int, edge: Value) -> Edge:
    ends = list_items(edge) or []
    if len(ends) != 2 or type(ends[0]) is not Symbol or type(ends[1]) is not Symbol:
        raise SchemeError("An edge must be a list of two points, such as (a b), not", edge)
    # A player's search reads many thousands of states, nearly all in the usual form.
    first, second = _NUMBERS.get(ends[0], points), _NUMBERS.get(ends[1], points)
    if first < second < points:
        return first, second
    return named_edge(points, ends[0].name, ends[1].name)


def position_of(state: Value) -> Position:
    parts = list_items(state) or []
    sides = [edges for edges in map(list_items, parts[1:]) if edges is not None]
    if len(parts) != 3 or len(sides) != 2:
        raise SchemeError("A Sim state must be (points red-edges blue-edges), not", state)
    points = size_of(parts[0])
    return Position(points, *([_listed_edge(points, edge) for edge in side] for side in sides))


def _text_of(part: Value) -> str | None:
    if type(part) is Symbol:
        return part.name
    if type(part) is String:
        return part.chars
    return part.character if type(part) is Char else None


def edge_of(position: Position, edge: Value) -> Edge:
    """An edge as people type it: `(a b)`, `(a . b)`, `a-b`, `ab` or `"A, B"`."""
    parts = list_items(edge) or ([edge.car, edge.cdr] if type(edge) is Pair else [edge])
    texts = [_text_of(part) for part in parts]
    text = " ".join(filter(None, texts))
    words = reply_words(text) if all(texts) and len(text) <= _LONGEST_MOVE else []
    if not words:
        raise SchemeError("An edge must be a list of two points, such as (a b), not", edge)
    return typed_edge(position.points, [str(word) for word in words], position.mover)


def chosen_edge(position: Position, move: Value, player: str) -> Edge:
    """The edge that a player has returned. If that is no legal move, the error shows both."""
    try:
        edge = edge_of(position, move)
        position.require_free(edge)
    except RuleError as error:
        reason = str(error)
    except SchemeError:
        is_state = type(move) is Pair and move.car == position.points
        reason = (
            f"A move is an edge, such as (a b){', and not the next state' if is_state else ''}."
        )
    else:
        return edge
    message = f"{player} made an illegal move. {reason} It returned"
    raise SchemeError(message, move, Words("for the state"), state_of(position))


def written_edge(edge: Edge) -> Value:
    return make_list([POINTS[edge[0]], POINTS[edge[1]]])


def state_of(position: Position) -> Value:
    sides = [make_list([written_edge(edge) for edge in edges]) for edges in position.edges]
    return make_list([position.points, *sides])
