"""The coin strip, to click on."""

from schemely.data.types import Value, make_list, split_list
from schemely.games.clicking import Board, Opponent, Scene, circle, label, square
from schemely.games.errors import RuleError
from schemely.runtime.machine import Machine

_MOST_BOXES = 14
_STEP = 56


def _boxes(state: Value) -> set[int]:
    return set(split_list(state)[0])


def _entered(before: Value, after: Value) -> int:
    """The box that has a coin only afterwards."""
    return min(_boxes(after) - _boxes(before))


class CoinBoard(Board):
    title = "Coin strip"
    how_to_play = (
        "Click an empty box, and the next coin to its right slides into it. "
        "Whoever moves last wins."
    )
    sides = ("First", "Second")
    opponents = (
        Opponent("Built-in: perfect", "(best-move (memo-minimax state coin-gc coin-end?))"),
        Opponent(
            "Your minimax, coin-gc and coin-end?",
            "(best-move (minimax state coin-gc coin-end?))",
            ("minimax", "coin-gc", "coin-end?"),
        ),
    )
    setting_name, setting = "Coins in boxes", "3 5 6"

    def start(self, rules: Machine, numbers: list[int]) -> Value:
        if not 1 <= min(numbers) <= max(numbers) <= _MOST_BOXES or len({*numbers}) < len(numbers):
            raise RuleError(f"Give each coin a box of its own, from 1 to {_MOST_BOXES}.")
        return make_list(sorted(numbers))

    def moves(self, rules: Machine, state: Value) -> dict[str, Value]:
        children = split_list(rules.call(rules.user_value("coin-gc"), state))[0]
        return {
            f"box {_entered(child, state)} to box {_entered(state, child)}": child
            for child in children
        }

    def scene(self, states: list[Value], moves: dict[str, Value]) -> Scene:
        length, before, now = max(_boxes(states[0])), _boxes(states[-2:][0]), _boxes(states[-1])
        clicks = {_entered(states[-1], child): name for name, child in moves.items()}
        shapes = []
        for box in range(1, length + 1):
            x = _STEP * (box - 0.5)
            shapes += [square("box", x, _STEP / 2, _STEP - 6, clicks.get(box)), label(box, x, 70)]
            if box in now | before:
                look = "token" if box in now else "gone latest"
                shapes.append(circle(look, x, _STEP / 2, 17))
        summary = f"The coins are in boxes {', '.join(map(str, sorted(now)))}."
        return Scene(_STEP * length, 84, shapes, summary)
