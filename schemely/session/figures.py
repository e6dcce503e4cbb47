"""Asks the games which of them can draw a value."""

from contextlib import suppress

from schemely.data.errors import SchemeError
from schemely.data.types import Value
from schemely.games.records import Figure
from schemely.games.registry import games
from schemely.runtime.machine import Machine
from schemely.session.outcomes import Outcome


def figure_of(machine: Machine, value: Value, maker: str | None = None) -> Figure | None:
    """`maker` names the procedure that gave the value, if that is known."""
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
