"""Chooses the positions on which `othello-eval` is judged, and writes them for the rubric.

Each pair is a better and a worse board for one player. It is kept only if a search with the
trained evaluation agrees, and so does every evaluation of the panel that clearly beats
`piece-difference` in matches.tsv.
"""

import random
from collections.abc import Callable, Iterator
from functools import cache
from itertools import cycle, islice, product
from typing import NamedTuple

from choices import game
from matches import CLEARLY_BETTER, results
from panel import evaluations

from schemely.course.games.othello.evaluation import evaluate
from schemely.course.games.othello.negamax import INFINITY
from schemely.course.games.othello.openings import openings
from schemely.course.games.othello.rules import Position, each_square
from schemely.course.games.othello.search import Search
from schemely.runtime import prelude

TARGET = prelude.folder() / "course" / "assignments" / "search" / "othello-positions.scm"
GAMES = 1500
# A search's value is in eighths of a piece.
SEARCH_DEPTH, CLEAR_LEAD = 4, 8 * 20
WIPE_OUT = "-------- -------- ----X--- ---XXX-- -XXXXXXX ---XXX-- ----X--- --------"
RULES = Position.start().rules
EDGES = (RULES.side_columns | RULES.end_rows) ^ RULES.corners
# It wins its match, in which a lost game is seldom in view, but has no say here.
FAULTY = {"prefers a lost game"}

generator = random.Random(0)
GOOD = [
    evaluation
    for name, evaluation in evaluations("panel").items()
    if results()[name] >= CLEARLY_BETTER and name not in FAULTY
]


class Pair(NamedTuple):
    player: str
    better: Position
    worse: Position

    def gain(self, measure: Callable[[Position, str], float]) -> float:
        return measure(self.better, self.player) - measure(self.worse, self.player)


def lead_on(squares: int) -> Callable[[Position, str], int]:
    def lead(position: Position, player: str) -> int:
        _, _, own, other = position.with_player(player)
        return (own & squares).bit_count() - (other & squares).bit_count()

    return lead


corners, edges, pieces = lead_on(RULES.corners), lead_on(EDGES), Position.lead


def mobility(position: Position, player: str) -> int:
    _, _, own, other = position.with_player(player)
    return RULES.moves(own, other).bit_count() - RULES.moves(other, own).bit_count()


def searched(position: Position, player: str) -> int:
    value = Search(RULES).value(position.own, position.other, SEARCH_DEPTH, -INFINITY, INFINITY)
    return value if player == position.player else -value


@cache
def played() -> dict[tuple[int, str], list[Position]]:
    """The games' positions, by their empty squares and the player to move."""
    found: dict[tuple[int, str], list[Position]] = {}
    for _ in range(GAMES):
        for position in game(generator):
            found.setdefault((position.empties, position.player), []).append(position)
    return found


def middle_games(mover: str) -> list[Position]:
    # Unless somebody has passed, X moves when an even number of squares is empty.
    return ordinary(2 * generator.randint(8, 16) + (mover == "o"), mover)


@cache
def ordinary(empties: int, mover: str) -> list[Position]:
    """A board on which a player has no move is a corner case, and is left out."""
    return [each for each in played()[empties, mover] if each.moves() and swapped(each).moves()]


def swapped(position: Position) -> Position:
    return position._replace(own=position.other, other=position.own)


def is_clear(pair: Pair) -> bool:
    return all(pair.gain(each) > 0 for each in GOOD) and pair.gain(searched) >= CLEAR_LEAD


def finished(player: str, mover: str, number: int) -> Pair | None:
    """Half of these games end with empty squares."""
    board = generator.choice(endings(number >= 4)).with_player(mover)
    pair = Pair(player, board, swapped(board))
    is_rout = pieces(board, player) >= 30 and corners(board, player) >= 3
    return pair if is_rout and is_clear(pair) else None


@cache
def endings(has_empties: bool) -> list[Position]:
    boards = (board for boards in played().values() for board in boards)
    return [board for board in boards if bool(board.empties) == has_empties and board.is_over()]


def lopsided(player: str, mover: str, number: int) -> Pair | None:
    board = generator.choice(middle_games(mover))
    pair = Pair(player, board, swapped(board))
    leads = corners(board, player) >= 2 and pieces(board, player) >= 6
    return pair if leads and mobility(board, player) >= 3 and is_clear(pair) else None


def corner_given_up(player: str, mover: str, number: int) -> Pair | None:
    """A corner and an inner piece change colours. Pieces, moves and frontier stay as they are."""
    board = generator.choice(middle_games(mover))
    _, _, own, other = board.with_player(player)
    enclosed = ~RULES.around(RULES.full ^ own ^ other)
    corner = list(each_square(RULES.corners))[number // 3] & own & enclosed
    inner = other & enclosed & ~RULES.around(RULES.corners | EDGES)
    if not (corner and inner):
        return None
    both = corner | generator.choice(list(each_square(inner)))
    pair = Pair(player, board, board._replace(own=board.own ^ both, other=board.other ^ both))
    if any(len({tuple(each.with_player(side).moves()) for each in pair[1:]}) > 1 for side in "xo"):
        return None
    agree = all(pair.gain(each) >= 0 for each in GOOD) and pair.gain(evaluate) > 0
    return pair if agree and pair.gain(searched) > 0 else None


def corners_over_pieces(player: str, mover: str, number: int) -> Pair | None:
    pair = Pair(player, *generator.sample(middle_games(mover), 2))
    fits = -4 <= pair.gain(pieces) < 0 and pair.gain(corners) >= 3 and pair.gain(edges) <= 0
    return pair if fits and is_clear(pair) else None


def more_mobile(player: str, mover: str, number: int) -> Pair | None:
    pair = Pair(player, *generator.sample(middle_games(mover), 2))
    fits = pair.gain(pieces) > 0 and pair.gain(corners) == 1 and pair.gain(mobility) > 10
    return pair if fits and is_clear(pair) else None


def pairs(attempt: Callable[[str, str, int], Pair | None], count: int) -> Iterator[Pair]:
    """As many for each `max-player` as for the other, and for each player to move."""
    seen: set[Position] = set()
    for number, sides in enumerate(islice(cycle(product("xo", "xo")), count)):
        while (pair := attempt(*sides, number)) is None or not seen.isdisjoint(pair[1:]):
            pass
        seen.update(pair[1:])
        yield pair


def squares(position: Position) -> str:
    return '"' + " ".join(position.rows()) + '"'


def definition(name: str, rows: list[str]) -> str:
    return f"(define {name}\n  '(" + "\n    ".join(rows) + "))\n"


def main() -> None:
    parts = [
        ";;;; Boards for the checks of othello-eval, written by training/judgement/positions.py.\n"
        ";;;; A pair is (max-player player-to-move better-squares worse-squares). With one board,\n"
        ";;;; the worse is the same with its colours swapped.\n"
    ]
    for name, attempt, count in (
        ("finished-pairs", finished, 8),
        ("lopsided-pairs", lopsided, 12),
        ("corner-pairs", corner_given_up, 12),
        ("corners-over-pieces-pairs", corners_over_pieces, 24),
        ("mobility-pairs", more_mobile, 24),
    ):
        rows = [
            f"({player} {better.player} {squares(better)}"
            + (")" if worse == swapped(better) else f"\n         {squares(worse)})")
            for player, better, worse in pairs(attempt, count)
        ]
        parts.append(definition(name, rows))
    boards = [board for boards in played().values() for board in boards]
    usual = [ordinary(empties, "xo"[empties % 2])[0] for empties in (60, 50, 35, 20, 2, 1)]
    odd_ones = [
        Position.from_text(WIPE_OUT, "o"),
        next(board for board in boards if board.is_over() and not board.lead("x")),
        next(board for board in boards if board.options() and not board.moves()),
    ]
    for name, chosen in (
        ("usual-boards", usual),
        ("stuck-boards", odd_ones),
        ("opening-boards", openings(5, 0, plies=4)),
    ):
        parts.append(definition(name, [f"({each.player} {squares(each)})" for each in chosen]))
    TARGET.write_text("\n".join(parts), encoding="utf-8")


if __name__ == "__main__":
    main()
