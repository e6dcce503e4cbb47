"""Othello's rules on bitboards, for any even size.

A set of squares is an integer with one bit a square, in reading order from bit 0. A move is the set
of its one square, and a pass is the empty set. `own` holds the pieces of the player to move, and
`other` the opponent's.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from schemely.course.games.errors import RuleError
from schemely.course.games.othello.notation import square_name

PASS = 0


def each_square(squares: int) -> Iterator[int]:
    """The squares of a set, one at a time, in reading order."""
    while squares:
        square = squares & -squares
        squares ^= square
        yield square


class Rules:
    """The geometry of one size of board."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.area = size * size
        self.full = (1 << self.area) - 1
        left = int("1".zfill(size) * size, 2)
        top = (1 << size) - 1
        self.side_columns = left | left << size - 1
        self.end_rows = top | top << self.area - size
        self.corners = self.side_columns & self.end_rows
        self.inner_columns = self.full ^ self.side_columns
        # Each line's step in bits, and the squares at which a run along it cannot leave the board.
        self.lines = (
            (1, self.inner_columns),
            (size - 1, self.inner_columns & ~self.end_rows),
            (size, self.full ^ self.end_rows),
            (size + 1, self.inner_columns & ~self.end_rows),
        )
        self._lines_twice = [(step, inside | inside << self.area) for step, inside in self.lines]
        self._left, self._right = left, left << size - 1

    def __reduce__(self) -> tuple[object, tuple[int]]:
        return rules_for, (self.size,)

    def moves(self, own: int, other: int) -> int:
        """The squares on which `own` may play. A second board may lie `area` bits further up."""
        reached = 0
        for step, inside in self._lines_twice:
            flippable = other & inside
            run = own << step & flippable
            while run:
                run <<= step
                reached |= run
                run &= flippable
            run = own >> step & flippable
            while run:
                run >>= step
                reached |= run
                run &= flippable
        return reached & ~(own | other)

    def flips(self, own: int, other: int, move: int) -> int:
        """The pieces that `own` turns over by playing on an empty square."""
        flipped = 0
        for step, inside in self.lines:
            flippable = other & inside
            if run := move << step & flippable:
                square = run << step
                while square & flippable:
                    run |= square
                    square <<= step
                if square & own:
                    flipped |= run
            if run := move >> step & flippable:
                square = run >> step
                while square & flippable:
                    run |= square
                    square >>= step
                if square & own:
                    flipped |= run
        return flipped

    def around(self, squares: int) -> int:
        """The squares, and all that touch them."""
        wide = squares | (squares & ~self._right) << 1 | (squares & ~self._left) >> 1
        return (wide | wide << self.size | wide >> self.size) & self.full

    def final_score(self, own: int, other: int) -> int:
        """`own`'s lead in a finished game. Empty squares go to the winner."""
        mine, theirs = own.bit_count(), other.bit_count()
        if mine == theirs:
            return 0
        return self.area - 2 * theirs if mine > theirs else 2 * mine - self.area

    def square(self, column: int, row: int) -> int:
        """The square's bit. Columns and rows count from 1."""
        return 1 << (row - 1) * self.size + column - 1

    def coordinates(self, square: int) -> tuple[int, int]:
        row, column = divmod(square.bit_length() - 1, self.size)
        return column + 1, row + 1

    def name(self, move: int) -> str:
        return "pass" if move == PASS else square_name(*self.coordinates(move))


@lru_cache(maxsize=16)
def rules_for(size: int) -> Rules:
    if size < 4 or size % 2:
        raise RuleError(f"An Othello board's size must be an even number from 4 up, not {size}.")
    return Rules(size)


class Position(NamedTuple):
    """A board, with the `player` ("x" or "o") to move. X is black."""

    rules: Rules
    player: str
    own: int
    other: int

    @classmethod
    def start(cls, size: int = 8) -> "Position":
        rules, half = rules_for(size), size // 2
        black = rules.square(half + 1, half) | rules.square(half, half + 1)
        white = rules.square(half, half) | rules.square(half + 1, half + 1)
        return cls(rules, "x", black, white)

    @classmethod
    def from_text(cls, squares: str, player: str) -> "Position":
        """Reads X, O and - in reading order, in either case. White space is ignored."""
        marks = "".join(squares.split())
        if strays := marks.strip("XxOo-"):
            raise RuleError(f"An Othello square must be X, O or -, not {strays[0]!r}.")
        size = round(len(marks) ** 0.5)
        if size * size != len(marks):
            raise RuleError(f"{len(marks)} squares do not make a square Othello board.")
        rules, backwards = rules_for(size), marks.upper()[::-1]
        black = int(backwards.translate(str.maketrans("XO-", "100")), 2)
        white = int(backwards.translate(str.maketrans("XO-", "010")), 2)
        return cls(rules, "x", black, white).with_player(player.lower())

    @property
    def opponent(self) -> str:
        return "o" if self.player == "x" else "x"

    @property
    def empties(self) -> int:
        return self.rules.area - (self.own | self.other).bit_count()

    def pieces(self, player: str) -> int:
        return self.own if player == self.player else self.other

    def lead(self, player: str) -> int:
        """The player's pieces minus the opponent's."""
        difference = self.own.bit_count() - self.other.bit_count()
        return difference if player == self.player else -difference

    def with_player(self, player: str) -> "Position":
        return self if player == self.player else self.play(PASS)

    def moves(self) -> list[int]:
        """The squares on which the player may play, in reading order."""
        return list(each_square(self.rules.moves(self.own, self.other)))

    def options(self) -> list[int]:
        """The moves, or a pass if that is forced. A finished game has none."""
        return self.moves() or ([PASS] if self.rules.moves(self.other, self.own) else [])

    def is_over(self) -> bool:
        rules, _, own, other = self
        return not (rules.moves(own, other) or rules.moves(other, own))

    def play(self, move: int) -> "Position":
        """The position after a move, which is taken to be legal."""
        rules, _, own, other = self
        flipped = rules.flips(own, other, move)
        return Position(rules, self.opponent, other ^ flipped, own | flipped | move)

    def text(self) -> str:
        """The squares as `from_text` reads them."""
        black, white = (f"{self.pieces(player):0{self.rules.area}b}" for player in "xo")
        marks = (
            "X" if x == "1" else "O" if o == "1" else "-" for x, o in zip(black, white, strict=True)
        )
        return "".join(marks)[::-1]

    def rows(self) -> list[str]:
        text, size = self.text(), self.rules.size
        return [text[start : start + size] for start in range(0, len(text), size)]
