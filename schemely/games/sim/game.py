"""Sim, as the rest of schemely sees it."""

from schemely.games.arena import Arena
from schemely.games.clicking import Board
from schemely.games.records import Game
from schemely.games.sim.primitives import figure


def _arena() -> Arena:
    from schemely.games.sim.arena import SimArena

    return SimArena()


def _board() -> Board:
    from schemely.games.sim.clicking import SimBoard

    return SimBoard()


GAME = Game("sim", figure=figure, arena=_arena, board=_board)
