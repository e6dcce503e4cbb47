"""Whether a player does better on 6 points than one that takes any safe edge at random.

Wins are noisy, so a game is scored by the player's own moves: each adds what it does to the
player's chance of winning, were both sides to play at random from there. The mean of that sum is
exactly the player's gain in wins over the random player, and the opponent's luck is no part of it.

Games go on until Wald's sequential test can tell a gain of `_SLIGHT` from none.
"""

from math import log
from random import Random

from schemely.course.games.sim.rules import Edge, Position
from schemely.course.games.sim.solver import shape
from schemely.data.types import Opaque
from schemely.support.clock import processor_time

_POINTS = 6
# The smallest gain that is sure to be found. The test for a large one lets a strong player, which
# may well be slow, finish in a few games.
_SLIGHT, _LARGE = 0.04, 0.35
# Of one game's score, for the random player.
_VARIANCE = 0.35**2
# The odds at which the test decides.
_SURE = log(2000)
_FEWEST_GAMES, _MOST_GAMES = 20, 4000
# In CPU time. Only a slow player that is close to the line meets this.
_MOST_SECONDS = 120

_chances: dict[object, float] = {}


def chance_to_win(position: Position) -> float:
    """The mover's chance of winning, if both take safe edges at random. No game on 6 points is
    drawn."""
    key = shape(position)
    if key not in _chances:
        after = [1 - chance_to_win(position.after(e)) for e in position.safe_edges(position.mover)]
        _chances[key] = sum(after) / len(after) if after else 0
    return _chances[key]


class Trial(Opaque):
    """A series of games. `position` waits for the player's `move`, or is None at the end."""

    def __init__(self, seed: int = 0) -> None:
        self.games = 0
        self.position: Position | None = Position(_POINTS)
        self._gain = 0.0
        self._opponent = Random(seed)
        self._deadline = processor_time() + _MOST_SECONDS

    def type_name(self) -> str:
        return "sim-trial"

    @property
    def share(self) -> float:
        """An estimate of the share of its games that the player wins."""
        return min(max(0.5 + self._gain / self.games, 0), 1)

    @property
    def is_better(self) -> bool:
        """Whether the games show it. Where they stop by the clock, a toss-up must not decide."""
        is_cut_short = self.games < _MOST_GAMES and not self._is_clear()
        return not is_cut_short and self._evidence(_SLIGHT) > 0

    def move(self, edge: Edge) -> None:
        before = self.position
        assert before is not None
        after = before.after(edge)
        has_lost = before.closes_triangle(edge, before.mover)
        self._gain += (0 if has_lost else 1 - chance_to_win(after)) - chance_to_win(before)
        answered = None if has_lost else self._answer(after)
        # With no safe edge the player has lost, whatever it would return.
        goes_on = answered is not None and answered.safe_edges(answered.mover)
        self.position = answered if goes_on else self._next_game()

    def _answer(self, position: Position) -> Position | None:
        """The position after the opponent's move, unless the opponent has lost."""
        safe = position.safe_edges(position.mover)
        return position.after(safe[int(self._opponent.random() * len(safe))]) if safe else None

    def _next_game(self) -> Position | None:
        self.games += 1
        if self.games % 2:
            return self._answer(Position(_POINTS))
        return None if self._is_over() else Position(_POINTS)

    def _evidence(self, gain: float) -> float:
        """The log of the odds that the player has this gain, against none."""
        return gain * (self._gain - self.games * gain / 2) / _VARIANCE

    def _is_over(self) -> bool:
        if self.games >= _MOST_GAMES or processor_time() > self._deadline:
            return True
        return self._is_clear() and self.games >= _FEWEST_GAMES

    def _is_clear(self) -> bool:
        return abs(self._evidence(_SLIGHT)) > _SURE or self._evidence(_LARGE) > _SURE
