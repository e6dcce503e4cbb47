"""What Nim and the coin strip share. Their rules are the prelude's, and a move is a new state."""

from typing import NamedTuple

from schemely.course.games.game import Game
from schemely.data.types import Symbol, Value, make_list, split_list
from schemely.runtime.machine import Machine


class Turn(NamedTuple):
    rules: Machine
    numbers: list[int]
    side: int = 0


class LastMoveWins(Game):
    sides = ("First", "Second")
    # The name of the game's `get-children`.
    children: str

    def side(self, position: Turn) -> int:
        return position.side

    def moves(self, position: Turn) -> list[list[int]]:
        rules = position.rules
        states = rules.call(rules.library.lookup(Symbol(self.children)), self.state(position))
        return [split_list(state)[0] for state in split_list(states)[0]]

    def after(self, position: Turn, move: list[int]) -> Turn:
        return Turn(position.rules, move, 1 - position.side)

    def outcome(self, position: Turn) -> int:
        return 1 if position.side else -1

    def ending(self, position: Turn, users_side: int) -> str:
        is_stuck = position.side == users_side
        return "You cannot move, so you lose." if is_stuck else "You moved last, so you win."

    def state(self, position: Turn) -> Value:
        return make_list(position.numbers)
