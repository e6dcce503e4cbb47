"""Othello boards as Scheme lists: the conversions to and from bitboards, and what can be wrong.

A board is mutable, so nothing is remembered about one, and no two boards share a pair.
"""

from functools import lru_cache
from typing import NoReturn

from schemely.course.games.othello.rules import PASS, Position, Rules, each_square, rules_for
from schemely.data.errors import SchemeError, Words, check_size
from schemely.data.types import NIL, Pair, Symbol, Value, cons, list_items

X, O, EMPTY = Symbol("x"), Symbol("o"), Symbol("-")  # noqa: E741 (the players' own names)
PASS_SYMBOL = Symbol("pass")


def player_name(player: Value) -> str:
    if player is X:
        return "x"
    if player is O:
        return "o"
    raise SchemeError("An Othello player must be the symbol x or o, not", player)


def checked_rules(size: Value) -> Rules:
    if type(size) is not int or size < 4 or size % 2:
        raise SchemeError("An Othello board's size must be an even number from 4 up, not", size)
    # A pair takes about 50 bytes.
    check_size(50 * size * size)
    return rules_for(size)


@lru_cache(maxsize=16)
def _layout(size: int) -> tuple[Rules, tuple[int, ...]]:
    return checked_rules(size), tuple(1 << column for column in range(size))


_COMMON_SIZES = tuple(range(100))


def position_of(board: Value) -> Position:
    """Reads a board, all of which is checked."""
    try:
        rows = rest = board.cdr
        for size in _COMMON_SIZES:  # noqa: B007 (read after the loop)
            if rest is NIL:
                break
            rest = rest.cdr
        else:
            size = len(list_items(rows) or ())
        if size < 4 or size % 2:
            reject(board)
        rules, columns = _layout(size)
        black = white = 0
        empty, x, o = EMPTY, X, O
        for shift in range(0, rules.area, size):
            row, rows = rows.car, rows.cdr
            xs = os = 0
            for column in columns:
                piece = row.car
                row = row.cdr
                if piece is not empty:
                    if piece is x:
                        xs += column
                    elif piece is o:
                        os += column
                    else:
                        reject(board)
            if row is not NIL:
                reject(board)
            black |= xs << shift
            white |= os << shift
    except AttributeError:
        reject(board)
    if board.car is x:
        return tuple.__new__(Position, (rules, "x", black, white))
    if board.car is not o:
        reject(board)
    return tuple.__new__(Position, (rules, "o", white, black))


def reject(board: Value) -> NoReturn:
    """Says what is wrong with something that is not a board."""
    items = list_items(board)
    if not items or (items[0] is not X and items[0] is not O):
        message = "An Othello board must be a list of the player to move (x or o) and the rows, not"
        raise SchemeError(message, board) from None
    size = len(items) - 1
    for number, row in enumerate(items[1:], 1):
        squares = list_items(row)
        if squares is None or len(squares) != size:
            message = f"This Othello board has {size} rows, so each must list {size} squares,"
            raise SchemeError(f"{message} but row {number} is", row) from None
        for piece in squares:
            if piece is not X and piece is not O and piece is not EMPTY:
                message = f"An Othello square must be x, o or -, but row {number} holds"
                raise SchemeError(message, piece) from None
    checked_rules(size)
    raise AssertionError("a good board was rejected")


@lru_cache(maxsize=8192)
def _row_backwards(size: int, xs: int, os: int) -> tuple[Symbol, ...]:
    return tuple(X if xs >> n & 1 else O if os >> n & 1 else EMPTY for n in reversed(range(size)))


def board_of(position: Position) -> Value:
    rules, player, own, other = position
    black, white = (own, other) if player == "x" else (other, own)
    size = rules.size
    mask = (1 << size) - 1
    rows: Value = NIL
    for shift in range(rules.area - size, -1, -size):
        row: Value = NIL
        for piece in _row_backwards(size, black >> shift & mask, white >> shift & mask):
            pair = Pair()
            pair.car = piece
            pair.cdr = row
            row = pair
        pair = Pair()
        pair.car = row
        pair.cdr = rows
        rows = pair
    return cons(X if player == "x" else O, rows)


def move_value(rules: Rules, move: int) -> Value:
    if move == PASS:
        return PASS_SYMBOL
    column, row = rules.coordinates(move)
    return cons(column, cons(row, NIL))


def objection(position: Position, column: int, row: int) -> str | None:
    """Why the player may not play on a square, if there is a reason."""
    rules, _, own, other = position
    if not (1 <= column <= rules.size and 1 <= row <= rules.size):
        return f"is off the board, which runs from a1 to {rules.name(1 << rules.area - 1)}"
    square = rules.square(column, row)
    if square & (own | other):
        return "is already taken"
    if not rules.flips(own, other, square):
        return f"would turn over none of {position.opponent.upper()}'s pieces"
    return None


def checked_move(position: Position, move: Value) -> int:
    """The square of a legal move."""
    rules, who = position.rules, position.player.upper()
    if move is PASS_SYMBOL:
        if position.is_over():
            raise SchemeError(f"{who} cannot pass, because the game is over.")
        if legal := rules.moves(position.own, position.other):
            first = move_value(rules, next(each_square(legal)))
            raise SchemeError(f"{who} may not pass while there is a legal move, such as", first)
        return PASS
    numbers = list_items(move) or []
    if [type(number) for number in numbers] != [int, int]:
        raise SchemeError("An Othello move must be a list (column row) or pass, not", move)
    if reason := objection(position, *numbers):
        raise SchemeError(f"Illegal move for {who}: the square", move, Words(f"{reason}."))
    return rules.square(*numbers)
