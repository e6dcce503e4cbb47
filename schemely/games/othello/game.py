"""Othello, as the rest of schemely sees it."""

from schemely.data.errors import SchemeError
from schemely.data.procedures import info_of
from schemely.data.types import Symbol, Value, list_items
from schemely.games.arena import Arena
from schemely.games.clicking import Board
from schemely.games.othello.boards import position_of
from schemely.games.othello.pictures import as_svg, as_text
from schemely.games.records import Figure, Game
from schemely.runtime.machine import Machine
from schemely.syntax import outline


def _figure(machine: Machine, board: Value) -> Figure:
    position = position_of(board)
    return Figure(lambda: as_text(position).splitlines(), lambda: as_svg(position))


def _advise(error: SchemeError) -> str | None:
    """For an evaluation of a board and a player, to which a search has passed the board alone."""
    if error.kind != "wrong-number-of-arguments":
        return None
    info, operands = info_of(error.fields["datum"]), list_items(error.fields["operands"]) or []
    if info.name is None or (len(operands), info.least) != (1, 2):
        return None
    if info.name is not Symbol("othello-eval"):
        position_of(operands[0])
        call = outline.open_lists(error.span.text[:-1]) if error.span else []
        if info.kind != "compound-procedure" or not call or call[0].operator == info.name.name:
            return None
    return (
        "ab-minimax passes its eval-fn the state alone, so say who MAX is by giving it"
        f" (lambda (board) ({info.name} board 'o)), or 'x."
    )


def _arena() -> Arena:
    from schemely.games.othello.arena import OthelloArena

    return OthelloArena()


def _board() -> Board:
    from schemely.games.othello.clicking import OthelloBoard

    return OthelloBoard()


GAME = Game(
    "othello",
    examples=("(play-othello human-player random-player)",),
    figure=_figure,
    advise=_advise,
    arena=_arena,
    board=_board,
    searches=(
        (
            "Alpha-beta: Othello",
            "(ab-minimax '(x (- - - -) (- o o o) (- x x x) (- - - -))"
            " othello-gc othello-end? piece-difference 2)",
        ),
    ),
)
