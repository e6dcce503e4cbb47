"""Sim, as the rest of schemely sees it."""

from schemely.games.arena import Arena
from schemely.games.records import Game
from schemely.games.sim.primitives import figure


def _arena() -> Arena:
    from schemely.games.sim.arena import SimArena

    return SimArena()


GAME = Game("sim", figure=figure, arena=_arena)
