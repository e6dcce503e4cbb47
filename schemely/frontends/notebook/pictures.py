"""Which values a notebook shows as pictures."""

from contextlib import suppress

from schemely.data.errors import SchemeError
from schemely.data.types import Pair, Symbol, Value
from schemely.games.othello.boards import O, X, position_of
from schemely.games.othello.pictures import as_svg
from schemely.games.sim.primitives import sim_svg
from schemely.games.trees.primitives import tree_svg
from schemely.runtime.machine import Machine


def picture_of(machine: Machine, value: Value, form: Value) -> str | None:
    """An SVG of the value that a form gave, if it is a board, a Sim state or a game tree."""
    if type(value) is not Pair:
        return None
    with suppress(SchemeError):
        # Any list of numbers could be a tree, so only the form can tell that this one is.
        if type(form) is Pair and form.car is Symbol("game-tree"):
            return tree_svg(machine, value)
        if value.car is X or value.car is O:
            return as_svg(position_of(value))
        if type(value.car) is int:
            return sim_svg(value)
    return None
