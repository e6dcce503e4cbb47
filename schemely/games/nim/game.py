"""Nim, as the rest of schemely sees it."""

from schemely.games.clicking import Board
from schemely.games.records import Game


def _board() -> Board:
    from schemely.games.nim.clicking import NimBoard

    return NimBoard()


GAME = Game(
    "nim",
    examples=("(minimax '(2 3 2) nim-gc nim-end?)", "(play-nim '(2 3 2))"),
    board=_board,
    searches=(("Minimax: Nim", "(minimax '(1 3) nim-gc nim-end?)"),),
)
