"""A position, and the game that led to it, as text."""

from textwrap import wrap

from schemely.course.games.sim.rules import (
    BLUE,
    COLOURS,
    NAMES,
    RED,
    Position,
    edge_name,
    move_name,
)
from schemely.support.terminals import Painter

_WIDEST_TABLE = 26


def position_lines(position: Position, paint: Painter) -> list[str]:
    """A table of who has each edge, where that fits in 80 columns, and each player's edges."""
    lines = _table(position, paint) if position.points <= _WIDEST_TABLE else []
    for colour in (RED, BLUE):
        edges = " ".join(map(edge_name, position.edges[colour])) or "no edges"
        heading = f"  {COLOURS[colour]}:".ljust(8)
        rows = wrap(
            edges, 80, initial_indent=heading, subsequent_indent=" " * 8, break_on_hyphens=False
        )
        lines += [paint(COLOURS[colour].lower(), row) for row in rows]
    return lines


def listing_lines(position: Position, red: str, blue: str) -> list[str]:
    """Who played each side, the moves so far as the handout lists them, and how the game ended."""
    moves = [f"  {move_name(*move)}" for move in position.moves()]
    ending = position.outcome or "The game was left unfinished."
    return [f"RED was played by {red}, and BLUE by {blue}.", "The moves were:", *moves, ending]


def _table(position: Position, paint: Painter) -> list[str]:
    marks = {RED: paint("red", "r"), BLUE: paint("blue", "b"), None: "."}
    points = range(position.points)
    lines = ["    " + " ".join(NAMES[: position.points])]
    for row in points:
        cells = [" " if row == column else marks[position.owner(row, column)] for column in points]
        lines.append(f"  {NAMES[row]} {' '.join(cells)}".rstrip())
    return lines
