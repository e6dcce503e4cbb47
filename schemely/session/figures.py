"""Asks the games which of them can draw a value."""

from contextlib import suppress

from schemely.data.errors import SchemeError
from schemely.data.types import Pair, Value
from schemely.games.records import Figure
from schemely.games.registry import games
from schemely.runtime.machine import Machine
from schemely.session.outcomes import Outcome

# No list that can be drawn is longer, and each game would walk all of a list to refuse it.
_LONGEST = 1000


def _is_too_long(value: Value) -> bool:
    for _ in range(_LONGEST + 1):
        if type(value) is not Pair:
            return False
        value = value.cdr
    return True


def figure_of(machine: Machine, value: Value, maker: str | None = None) -> Figure | None:
    """`maker` names the procedure that gave the value, if that is known."""
    if _is_too_long(value):
        return None
    for game in games().values():
        if game.figure is not None and (not game.makers or maker in game.makers):
            with suppress(SchemeError):
                return game.figure(machine, value)
    return None


def picture_of(machine: Machine, outcome: Outcome) -> str | None:
    """An SVG of an outcome's value, if that is a state of some game and not too large to draw."""
    figure = figure_of(machine, outcome.value, outcome.form and outcome.form.operator)
    with suppress(SchemeError):
        return figure and figure.svg()
    return None
