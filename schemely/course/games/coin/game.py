"""The coin strip, as the rest of schemely sees it."""

from collections.abc import Collection, Sequence

from schemely.course.games.errors import RuleError
from schemely.course.games.game import Opponent
from schemely.course.games.last_move_wins import LastMoveWins, Turn
from schemely.course.games.scenes import Scene, circle, label, square
from schemely.runtime.machine import Machine

_MOST_BOXES = 14
_STEP = 56


def _entered(before: list[int], after: list[int]) -> int:
    """The box that has a coin only afterwards."""
    return min(set(after) - set(before))


class CoinStrip(LastMoveWins):
    title = "Coin strip"
    how_to_play = (
        "Click an empty box, and the next coin to its right slides into it. "
        "Whoever moves last wins."
    )
    children = "coin-gc"
    searches = (("Minimax: the coin strip", "(minimax '(2 4) coin-gc coin-end?)"),)
    opponents = (
        Opponent("Built-in: perfect", "(best-move (memo-minimax state coin-gc coin-end?))"),
        Opponent(
            "Your minimax, coin-gc and coin-end?",
            "(best-move (minimax state coin-gc coin-end?))",
            ("minimax", "coin-gc", "coin-end?"),
        ),
    )
    setting_name, setting = "Coins in boxes", "3 5 6"

    def start(self, rules: Machine, numbers: list[int]) -> Turn:
        if not 1 <= min(numbers) <= max(numbers) <= _MOST_BOXES or len({*numbers}) < len(numbers):
            raise RuleError(f"Give each coin a box of its own, from 1 to {_MOST_BOXES}.")
        return Turn(rules, sorted(numbers))

    def move_name(self, position: Turn, move: list[int]) -> str:
        return f"box {_entered(move, position.numbers)} to box {_entered(position.numbers, move)}"

    def scene(self, history: Sequence[Turn], moves: Collection[list[int]]) -> Scene:
        length, before, now = max(history[0].numbers), history[-2:][0].numbers, history[-1].numbers
        clicks = {_entered(now, move): self.move_name(history[-1], move) for move in moves}
        shapes = []
        for box in range(1, length + 1):
            x = _STEP * (box - 0.5)
            shapes += [square("box", x, _STEP / 2, _STEP - 6, clicks.get(box)), label(box, x, 70)]
            if box in now + before:
                look = "token" if box in now else "gone latest"
                shapes.append(circle(look, x, _STEP / 2, 17))
        summary = f"The coins are in boxes {', '.join(map(str, sorted(now)))}."
        return Scene(_STEP * length, 84, shapes, summary)
