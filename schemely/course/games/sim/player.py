"""Choosing a move: by solving the position where that is quick, and by counting where it is not."""

from collections.abc import Callable

from schemely.course.games.errors import RuleError
from schemely.course.games.sim.rules import BLUE, RED, Edge, Position
from schemely.course.games.sim.solver import LARGEST_SOLVED, Solver

# On a larger board, the most edges that may still be safe for someone if `choose` is to solve it
# within a second, and if `solve` is to try at all.
_QUICK_ENDING = 12
_LONGEST_ENDING = 21


class Player:
    """Remembers what it has solved. Each method calls `tick` often while it thinks."""

    def __init__(self) -> None:
        self._solvers: dict[int, Solver] = {}

    def solve(self, position: Position, tick: Callable[[], None]) -> tuple[int, Edge | None]:
        """1, 0 or -1 for the player to move, and a best edge unless the game is over."""
        if position.loss:
            return (-1 if position.loss[0] == position.mover else 1), None
        if position.outcome:
            return 0, None
        if not position.safe_edges(position.mover):
            return -1, position.free_edges()[0]
        score, edge = self._solver(position).solve(position, tick)
        return (score > 0) - (score < 0), edge

    def advise(self, position: Position, tick: Callable[[], None]) -> tuple[int | None, Edge]:
        """The value if it is known, and a good edge: a safe one, while there is any."""
        position.require_unfinished()
        safe = position.safe_edges(position.mover)
        if safe and position.points > LARGEST_SOLVED and len(_playable(position)) > _QUICK_ENDING:
            return None, _least_harmful(position, safe)
        value, edge = self.solve(position, tick)
        assert edge is not None
        return value, edge

    def _solver(self, position: Position) -> Solver:
        points = position.points
        if points <= LARGEST_SOLVED:
            if points not in self._solvers:
                self._solvers[points] = Solver(points)
            return self._solvers[points]
        playable = _playable(position)
        if len(playable) > _LONGEST_ENDING:
            raise RuleError(
                f"Beyond {LARGEST_SOLVED} points, a position can be solved once at most "
                f"{_LONGEST_ENDING} edges are safe for either player. This one has {len(playable)}."
            )
        return Solver(points, playable)


def _playable(position: Position) -> list[Edge]:
    return sorted({*position.safe_edges(RED), *position.safe_edges(BLUE)})


def _least_harmful(position: Position, safe: list[Edge]) -> Edge:
    """The edge that leaves the mover furthest ahead in safe edges."""
    joined, theirs = position.neighbours[position.mover], position.neighbours[1 - position.mover]
    safe_from = [0] * position.points
    for first, second in safe:
        safe_from[first] |= 1 << second
        safe_from[second] |= 1 << first

    def cost(edge: Edge) -> int:
        first, second = edge
        spoilt = (safe_from[first] & joined[second]) | (safe_from[second] & joined[first])
        denies_them = not theirs[first] & theirs[second]
        return spoilt.bit_count() - denies_them

    return min(safe, key=cost)
