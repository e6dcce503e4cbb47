"""Nim, to click on."""

from schemely.data.types import Value, make_list, split_list
from schemely.games.clicking import Board, Opponent, Scene, circle, label
from schemely.games.errors import RuleError
from schemely.runtime.machine import Machine

_MOST_PILES, _LARGEST_PILE = 5, 9
_STEP, _MARGIN = 52, 72


def _piles(state: Value) -> list[int]:
    return split_list(state)[0]


def _change(before: Value, after: Value) -> tuple[int, int]:
    """The number of the pile that a move took from, and what it left there."""
    pairs = enumerate(zip(_piles(before), _piles(after), strict=True), 1)
    return next((pile, left) for pile, (size, left) in pairs if left != size)


class NimBoard(Board):
    title = "Nim"
    how_to_play = (
        "Take one or two objects from a pile, by clicking its last object or the one before. "
        "Whoever takes the last of all wins."
    )
    sides = ("First", "Second")
    opponents = (
        Opponent("Built-in: perfect", "(best-move (memo-minimax state nim-gc nim-end?))"),
        Opponent("Your minimax", "(best-move (minimax state nim-gc nim-end?))", ("minimax",)),
    )
    setting_name, setting = "Piles", "2 3 2"

    def start(self, rules: Machine, numbers: list[int]) -> Value:
        if len(numbers) > _MOST_PILES or not 0 < max(numbers) <= _LARGEST_PILE:
            raise RuleError(f"Give up to {_MOST_PILES} piles, of up to {_LARGEST_PILE} objects.")
        return make_list(numbers)

    def moves(self, rules: Machine, state: Value) -> dict[str, Value]:
        moves = {}
        for child in split_list(rules.call(rules.user_value("nim-gc"), state))[0]:
            pile, left = _change(state, child)
            moves[f"take {_piles(state)[pile - 1] - left} from pile {pile}"] = child
        return moves

    def scene(self, states: list[Value], moves: dict[str, Value]) -> Scene:
        at_first, before, now = (_piles(each) for each in (states[0], states[-2:][0], states[-1]))
        clicks = {_change(states[-1], child): name for name, child in moves.items()}
        shapes = []
        for row, size in enumerate(at_first):
            y = _STEP * (row + 0.5)
            shapes.append(label(f"Pile {row + 1}", _MARGIN / 2, y))
            for place in range(size):
                look = "token" if place < now[row] else "gone" + " latest" * (place < before[row])
                x = _MARGIN + _STEP * (place + 0.5)
                shapes.append(circle(look, x, y, 19, clicks.get((row + 1, place))))
        summary = f"The piles hold {', '.join(map(str, now))}."
        return Scene(_MARGIN + _STEP * max(at_first), _STEP * len(now), shapes, summary)
