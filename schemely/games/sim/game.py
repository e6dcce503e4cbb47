"""Sim, as the rest of schemely sees it."""

from schemely.games.records import Game
from schemely.games.sim.primitives import figure

GAME = Game("sim", figure=figure)
