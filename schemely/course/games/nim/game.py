"""Nim, as the rest of schemely sees it."""

from collections.abc import Collection, Sequence

from schemely.course.games.errors import RuleError
from schemely.course.games.game import Opponent
from schemely.course.games.last_move_wins import LastMoveWins, Turn
from schemely.course.games.scenes import Scene, circle, label
from schemely.runtime.machine import Machine

_MOST_PILES, _LARGEST_PILE = 5, 9
_STEP, _MARGIN = 52, 72


def _change(before: list[int], after: list[int]) -> tuple[int, int]:
    """The number of the pile that a move took from, and what it left there."""
    pairs = enumerate(zip(before, after, strict=True), 1)
    return next((pile, left) for pile, (size, left) in pairs if left != size)


class Nim(LastMoveWins):
    title = "Nim"
    how_to_play = (
        "Take one or two objects from a pile, by clicking its last object or the one before. "
        "Whoever takes the last of all wins."
    )
    children = "nim-gc"
    examples = ("(minimax '(2 3 2) nim-gc nim-end?)", "(play-nim '(2 3 2))")
    searches = (("Minimax: Nim", "(minimax '(1 3) nim-gc nim-end?)"),)
    opponents = (
        Opponent("Built-in: perfect", "(best-move (memo-minimax state nim-gc nim-end?))"),
        Opponent("Your minimax", "(best-move (minimax state nim-gc nim-end?))", ("minimax",)),
    )
    setting_name, setting = "Piles", "2 3 2"

    def start(self, rules: Machine, numbers: list[int]) -> Turn:
        if len(numbers) > _MOST_PILES or not 0 < max(numbers) <= _LARGEST_PILE:
            raise RuleError(f"Give up to {_MOST_PILES} piles, of up to {_LARGEST_PILE} objects.")
        return Turn(rules, numbers)

    def move_name(self, position: Turn, move: list[int]) -> str:
        pile, left = _change(position.numbers, move)
        return f"take {position.numbers[pile - 1] - left} from pile {pile}"

    def scene(self, history: Sequence[Turn], moves: Collection[list[int]]) -> Scene:
        at_first, before, now = (
            each.numbers for each in (history[0], history[-2:][0], history[-1])
        )
        clicks = {_change(now, move): self.move_name(history[-1], move) for move in moves}
        shapes = []
        for row, size in enumerate(at_first):
            y = _STEP * (row + 0.5)
            shapes.append(label(f"Pile {row + 1}", _MARGIN / 2, y))
            for place in range(size):
                look = (
                    "token"
                    if place < now[row]
                    else "gone" + (" latest" if place < before[row] else "")
                )
                x = _MARGIN + _STEP * (place + 0.5)
                shapes.append(circle(look, x, y, 19, clicks.get((row + 1, place))))
        summary = f"The piles hold {', '.join(map(str, now))}."
        return Scene(_MARGIN + _STEP * max(at_first), _STEP * len(now), shapes, summary)
