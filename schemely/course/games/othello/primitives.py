"""Othello: boards and moves."""

from collections.abc import Callable

from schemely.course.games.othello.boards import (
    EMPTY,
    O,
    X,
    board_of,
    checked_move,
    checked_rules,
    player_name,
    position_of,
    reading_of,
)
from schemely.course.games.othello.rules import Position, each_square
from schemely.data.errors import SchemeError
from schemely.data.procedures import is_procedure
from schemely.data.types import FALSE, NIL, TRUE, Pair, Symbol, Value, make_list
from schemely.library.declare import primitive
from schemely.runtime.machine import Machine


@primitive("othello-start")
def othello_start(machine: Machine, size: Value = None) -> Value:
    """The Othello board at the start of a game: the player to move, then the rows from the top.
    The size is even and at least 4, and defaults to the variable `board-size`."""
    if size is None:
        size = machine.user_value("board-size")
        # A procedure of that name is a student's helper, and no setting.
        size = machine.library.lookup(Symbol("board-size")) if is_procedure(size) else size
    rules = checked_rules(size)
    return board_of(Position.start(rules.size))


@primitive("string->board")
def string_to_board(squares: str, player: Value) -> Value:
    """The Othello board with `player` to move whose squares, in reading order, are the X, O and -
    of a string, in either case. White space is ignored."""
    return board_of(Position.from_text(squares, player_name(player)))


@primitive("othello-gc")
def othello_gc(machine: Machine, board: Value) -> Value:
    """The Othello boards one move away, in reading order. A forced pass is the one child, and a
    finished game has none."""
    reading = reading_of(board)
    position, legal = reading.position, reading.moves(reading.position.player)
    children = []
    moves = each_square(legal) if legal else position.options()
    for child in reading.boards_after(position.player, moves):
        children.append(child)
        if position.rules.size > 16:
            machine.poll()
    return make_list(children)


@primitive("othello-end?")
def is_othello_end(depth: int, board: Value) -> Value:
    """Whether neither player can move on an Othello board."""
    reading = reading_of(board)
    return FALSE if reading.moves("x") or reading.moves("o") else TRUE


@primitive("board-player")
def board_player(depth: int, board: Value) -> Value:
    """The player to move on an Othello board, `x` or `o`."""
    return X if position_of(board).player == "x" else O


@primitive("board-width")
def board_width(depth: int, board: Value) -> Value:
    """The number of squares along a side of an Othello board."""
    return reading_of(board).position.rules.size


@primitive("board-ref")
def board_ref(depth: int, board: Value, column: Value, row: Value) -> Value:
    """What is on a square of an Othello board: `x`, `o` or `-`. Columns and rows count from 1."""
    # Evaluations call this for every square, so it checks only the part that it walks.
    if type(column) is int is type(row) and column > 0 and row > 0:
        try:
            piece = _SELECTORS[row][column](board)
            if piece is EMPTY or piece is X or piece is O:
                return piece
        except (AttributeError, IndexError):
            pass
    position = position_of(board)
    size = position.rules.size
    for name, number in (("column", column), ("row", row)):
        if type(number) is not int or not 1 <= number <= size:
            message = f"A {name} of this Othello board must be a whole number from 1 to {size}, not"
            raise SchemeError(message, number)
    square = position.rules.square(column, row)
    return X if square & position.pieces("x") else O if square & position.pieces("o") else EMPTY


def _selector(row: int, column: int) -> Callable[[Value], Value]:
    """Gives one square of a board. On first use it is written out, which is faster than a loop."""

    def select(board: Value) -> Value:
        path = ".cdr" * row + ".car" + ".cdr" * (column - 1) + ".car"
        _SELECTORS[row][column] = eval(f"lambda board: board{path}")
        return _SELECTORS[row][column](board)

    return select


_SELECTORS = [[_selector(row, column) for column in range(17)] for row in range(17)]


@primitive("count-pieces")
def count_pieces(depth: int, board: Value, player: Value) -> Value:
    """How many pieces a player has on an Othello board. For `-`, how many squares are empty."""
    position = position_of(board)
    return position.empties if player is EMPTY else position.pieces(player_name(player)).bit_count()


@primitive("opponent")
def opponent(depth: int, player: Value) -> Value:
    """The other Othello player: `o` for `x`, and `x` for `o`."""
    return O if player_name(player) == "x" else X


@primitive("legal-moves")
def legal_moves(depth: int, board: Value, player: Value) -> Value:
    """A player's moves on an Othello board, each `(column row)`, in reading order."""
    reading = reading_of(board)
    squares, size = reading.moves(player_name(player)), reading.position.rules.size
    moves: Value = NIL
    while squares:
        index = squares.bit_length() - 1
        squares ^= 1 << index
        link, first, second = Pair(), Pair(), Pair()
        first.car = index % size + 1
        first.cdr = second
        second.car = index // size + 1
        second.cdr = NIL
        link.car = first
        link.cdr = moves
        moves = link
    return moves


@primitive("make-move")
def make_move(depth: int, board: Value, player: Value, move: Value) -> Value:
    """A new Othello board after a player's move, with the opponent to move. A move is
    `(column row)`, or `pass` when there is no other. An illegal move is an error."""
    reading, name = reading_of(board), player_name(player)
    square = checked_move(reading.position.with_player(name), move)
    return next(reading.boards_after(name, [square]))


@primitive("piece-difference")
def piece_difference(board: Value, max_player: Value = X) -> int:
    """The simple Othello evaluation: `max-player`'s pieces minus the opponent's. `max-player`
    defaults to `x`."""
    return position_of(board).lead(player_name(max_player))
