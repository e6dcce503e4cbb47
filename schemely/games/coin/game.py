"""The coin strip, as the rest of schemely sees it."""

from schemely.games.clicking import Board
from schemely.games.records import Game


def _board() -> Board:
    from schemely.games.coin.clicking import CoinBoard

    return CoinBoard()


GAME = Game(
    "coin",
    board=_board,
    searches=(("Minimax: the coin strip", "(minimax '(2 4) coin-gc coin-end?)"),),
)
