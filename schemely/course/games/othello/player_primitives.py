"""Othello: the strong evaluation, the solver, and what the strategies need from Python."""

import math

from schemely.course.games.dialogue import painter, print_figure
from schemely.course.games.othello.boards import (
    PASS_SYMBOL,
    X,
    checked_move,
    move_value,
    objection,
    player_name,
    position_of,
)
from schemely.course.games.othello.evaluation import evaluate
from schemely.course.games.othello.notation import parse_square, square_name
from schemely.course.games.othello.pictures import as_svg, as_text
from schemely.course.games.othello.players import TimedPlayer
from schemely.course.games.othello.solver import Solver
from schemely.data.errors import SchemeError
from schemely.data.numbers import REAL_TYPES
from schemely.data.types import FALSE, Symbol, Value, make_list
from schemely.library.declare import Flag, primitive
from schemely.runtime.machine import Machine

HINT_SECONDS = 0.5


@primitive("othello-eval")
def othello_eval(board: Value, max_player: Value = X) -> int:
    """The strong Othello evaluation: a board's value to `max-player`, which defaults to `x`. It
    uses trained patterns on 8x8, and mobility, corners, stability and frontier on other sizes. A
    won game is worth more than any unfinished one."""
    return evaluate(position_of(board), player_name(max_player))


@primitive("othello-solve")
def othello_solve(machine: Machine, board: Value) -> list[Value]:
    """`(score move)` under perfect play, for the player to move on an Othello board. Empty squares
    go to the winner, and the move is `pass` if there is no other. 14 empty squares take about a
    second, and each further one two or three times as long."""
    position = position_of(board)
    score, move = Solver(position.rules, machine.poll).solve(position)
    return [score, move_value(position.rules, move)]


@primitive("%prepare-timed-player")
def prepare_timed_player(seconds: Value) -> float:
    """Checks the time, and loads the weights so that no move has to."""
    if type(seconds) not in REAL_TYPES or not 0 < seconds < math.inf:
        raise SchemeError("The time for a move must be a positive number of seconds, not", seconds)
    return TimedPlayer(float(max(1e-9, min(seconds, 1e9)))).seconds


@primitive("%timed-move")
def timed_move(machine: Machine, seconds: float, board: Value, player: Value) -> Value:
    position = position_of(board).with_player(player_name(player))
    return move_value(position.rules, TimedPlayer(seconds, machine.poll)(position))


@primitive("%othello-hint")
def othello_hint(machine: Machine, board: Value) -> str:
    """Where the timed player is hidden, a program must not be able to ask for and read a hint."""
    at_console = machine.input is machine.console_in and machine.output is machine.console_out
    if not (at_console or machine.system.offers(Symbol("create-timed-player"))):
        return "Without the solutions, hints are given only at the console."
    position = position_of(board)
    return f"Try {position.rules.name(TimedPlayer(HINT_SECONDS, machine.poll)(position))}."


@primitive("print-board")
def print_board(machine: Machine, board: Value) -> None:
    """Prints an Othello board, with the count of pieces and the player to move."""
    show_board(machine, board, FALSE)


@primitive("%show-board")
def show_board(machine: Machine, board: Value, marks_moves: Flag) -> None:
    position = position_of(board)
    signs = {} if marks_moves is FALSE else dict.fromkeys(position.moves(), "*")
    text = as_text(position, painter(machine), signs)
    print_figure(machine, text.splitlines(), lambda: as_svg(position))


@primitive("%othello-move-name")
def move_name(board: Value, move: Value) -> str:
    position = position_of(board)
    return position.rules.name(checked_move(position, move))


@primitive("%interpret-othello-move")
def interpret_move(board: Value, words: list[Value]) -> Value:
    """The legal move that the user's words name, or else a string that says what is wrong."""
    position = position_of(board)
    names = [position.rules.name(move) for move in position.moves()]
    choices = f"Your moves: {' '.join(names)}."
    if words == [PASS_SYMBOL]:
        return f"You may pass only when you have no move. {choices}"
    square = parse_square(" ".join(map(str, words)))
    if square is None:
        column, row = position.rules.coordinates(position.moves()[0])
        return f"Type a column and a row, as in {names[0]} or {column} {row}. {choices}"
    if reason := objection(position, *square):
        name = square_name(*square) if 0 < square[0] <= position.rules.size else "That"
        return f"{name} {reason}. {choices}"
    return make_list(square)
