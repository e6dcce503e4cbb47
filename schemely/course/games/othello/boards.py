"""Othello boards as Scheme lists: the conversions to and from bitboards, and what can be wrong.

A board is mutable, so each use reads all of it, and no two boards share a pair.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache, partial
from itertools import chain, pairwise, starmap
from operator import lshift
from typing import Any

from schemely.course.games.othello.rules import PASS, Position, Rules, each_square, rules_for
from schemely.data.errors import SchemeError, Words, check_size
from schemely.data.types import NIL, Pair, Symbol, Value, cons, list_items, make_list

X, O, EMPTY = Symbol("x"), Symbol("o"), Symbol("-")  # noqa: E741 (the players' own names)
PASS_SYMBOL = Symbol("pass")

# A board laid flat: the player, each row's pieces and what the row ends in, and the board's end.
Squares = tuple[Value, ...]
_PLAYERS = {(X, NIL): "x", (O, NIL): "o"}
_LARGEST_WRITTEN_OUT = 16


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


@cache
def _reader(size: int) -> Callable[[Value], Squares]:
    """Gives the squares of a board of this size, unchecked. Written out, it is thrice as fast as a
    loop."""
    row = "(pair := (rows := rows.cdr).car).car, " + "(pair := pair.cdr).car, " * (size - 1)
    read: Callable[[Value], Squares] = eval(
        f"lambda rows: (rows.car, {(row + 'pair.cdr, ') * size}rows.cdr)"
    )
    return read


@cache
def _writer(size: int) -> Callable[[Sequence[Value]], Value]:
    """The opposite of `_reader`."""
    if size > _LARGEST_WRITTEN_OUT:
        return partial(_looping_writer, size)
    spine = [f"row{row}" for row in range(size)]
    rows = [[f"{row}_{column}" for column in range(size)] for row in spine]
    pairs = list(chain(["board"], spine, *rows))
    places = "".join("".join(f"{pair}.car, " for pair in row) + f"{row[-1]}.cdr, " for row in rows)
    lines = [
        f"{', '.join(pairs)} = starmap(Pair, {((),) * len(pairs)})",
        f"board.car, {places}{spine[-1]}.cdr = squares",
        *(f"{pair}.car = {row[0]}" for pair, row in zip(spine, rows, strict=True)),
        *(f"{a}.cdr = {b}" for each in (["board", *spine], *rows) for a, b in pairwise(each)),
    ]
    names: dict[str, Any] = {"Pair": Pair, "starmap": starmap}
    exec(f"def write(squares): {'; '.join(lines)}; return board", names)
    write: Callable[[Sequence[Value]], Value] = names["write"]
    return write


def _looping_writer(size: int, squares: Sequence[Value]) -> Value:
    starts = range(1, len(squares) - 1, size + 1)
    return cons(squares[0], make_list(make_list(squares[at : at + size]) for at in starts))


def _checked_squares(board: Value) -> tuple[Rules, Squares]:
    """The rules and the squares of a board. Says what is wrong with anything else."""
    items = list_items(board)
    if not items or (items[0] is not X and items[0] is not O):
        message = "An Othello board must be a list of the player to move (x or o) and the rows, not"
        raise SchemeError(message, board)
    size = len(items) - 1
    squares: list[Value] = [items[0]]
    for number, row in enumerate(items[1:], 1):
        pieces = list_items(row)
        if pieces is None or len(pieces) != size:
            message = f"This Othello board has {size} rows, so each must list {size} squares,"
            raise SchemeError(f"{message} but row {number} is", row)
        for piece in pieces:
            if piece is not X and piece is not O and piece is not EMPTY:
                message = f"An Othello square must be x, o or -, but row {number} holds"
                raise SchemeError(message, piece)
        squares += [*pieces, NIL]
    return checked_rules(size), (*squares, NIL)


@lru_cache(maxsize=8192)
def _row_bits(*row: Value) -> int:
    """X's pieces in a row, and a board's area further up, O's."""
    *pieces, end = row
    if end is not NIL:
        raise KeyError(end)
    worth = {EMPTY: 0, X: 1, O: 1 << len(pieces) ** 2}
    return sum(worth[piece] << column for column, piece in enumerate(pieces))


def _position(rules: Rules, squares: Squares) -> Position:
    """The position with these squares. A stray among them is a `KeyError`."""
    size, area = rules.size, rules.area
    pieces = iter(squares)
    player = _PLAYERS[next(pieces), squares[-1]]
    both = sum(map(lshift, map(_row_bits, *[pieces] * (size + 1)), range(0, area, size)))
    black, white = both & rules.full, both >> area
    own, other = (black, white) if player == "x" else (white, black)
    return tuple.__new__(Position, (rules, player, own, other))


class Reading:
    """What a board with these squares means."""

    __slots__ = ("_moves", "position", "squares")

    def __init__(self, rules: Rules, squares: Squares) -> None:
        self.position = _position(rules, squares)
        self.squares = squares
        self._moves: int | None = None

    def moves(self, player: str) -> int:
        """The squares on which a player may play."""
        rules, mover, own, other = self.position
        if self._moves is None:
            self._moves = rules.moves(own | other << rules.area, other | own << rules.area)
        return self._moves & rules.full if player == mover else self._moves >> rules.area

    def boards_after(self, player: str, moves: Iterable[int]) -> Iterator[Value]:
        """A new board for each of the moves, which are taken to be legal."""
        rules, mover, own, other = self.position
        if player != mover:
            own, other = other, own
        before, size, write = list(self.squares), rules.size, _writer(rules.size)
        piece, before[0] = (X, O) if player == "x" else (O, X)
        for move in moves:
            squares, changed = before.copy(), rules.flips(own, other, move) | move
            while changed:
                index = changed.bit_length() - 1
                changed ^= 1 << index
                squares[1 + index + index // size] = piece
            yield write(squares)


# An evaluation asks several questions about one board.
_last: tuple[Callable[[Value], Squares], Reading] | None = None


def reading_of(board: Value) -> Reading:
    """Reads a board, all of which is checked."""
    global _last
    if _last is not None:
        read, reading = _last
        try:
            if (squares := read(board)) != reading.squares:
                reading = Reading(reading.position.rules, squares)
                _last = read, reading
            return reading
        except (AttributeError, KeyError, TypeError):
            pass
    rules, squares = _checked_squares(board)
    reading = Reading(rules, squares)
    if rules.size <= _LARGEST_WRITTEN_OUT:
        _last = _reader(rules.size), reading
    return reading


def position_of(board: Value) -> Position:
    return reading_of(board).position


def board_of(position: Position) -> Value:
    rows: list[list[Value]] = [[*map(Symbol, row.lower()), NIL] for row in position.rows()]
    return _writer(position.rules.size)([Symbol(position.player), *chain(*rows), NIL])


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
