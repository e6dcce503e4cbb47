"""Players. A player takes a position in which it has a move, and returns that move's square."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import suppress

from schemely.course.games.othello.evaluation import estimate_for
from schemely.course.games.othello.negamax import INFINITY, Poll, never_stop
from schemely.course.games.othello.rules import PASS, Position
from schemely.course.games.othello.search import Search
from schemely.course.games.othello.solver import Solver

Player = Callable[[Position], int]

# About how many empty squares a second suffices to tell a win from a loss, and how many times
# longer each further square takes.
EMPTIES_IN_A_SECOND = 15
GROWTH = 2.6
# When a solution is in reach, the part of the time that first goes to a move to fall back on.
FALLBACK_SHARE = 0.25
# The rest is kept for freeing the tables.
THINKING_SHARE = 0.97


class _OutOfTime(Exception):
    pass


class TimedPlayer:
    """The strongest player, within `seconds` a move by `clock`. `poll` may stop it by raising."""

    def __init__(
        self,
        seconds: float,
        poll: Poll = never_stop,
        clock: Callable[[], float] = time.perf_counter,
    ) -> None:
        self.seconds = seconds
        self.poll = poll
        self.clock = clock
        self.nodes = 0
        # The weights load now, so that the first move does not pay for them.
        estimate_for(Position.start(8).rules)

    def __call__(self, position: Position) -> int:
        start = self.clock()
        moves = position.moves()
        if len(moves) < 2:
            return moves[0] if moves else PASS
        best = moves[0]
        can_solve = position.empties <= EMPTIES_IN_A_SECOND + math.log(self.seconds, GROWTH)
        share = FALLBACK_SHARE if can_solve else THINKING_SHARE
        search = Search(position.rules, self._until(start + share * self.seconds))
        with suppress(_OutOfTime):
            for move in search.deepen(position):
                best = move
        self.nodes += search.nodes
        if can_solve:
            solver = Solver(position.rules, self._until(start + THINKING_SHARE * self.seconds))
            with suppress(_OutOfTime):
                for move in _proven_moves(solver, position, best):
                    best = move
            self.nodes += solver.nodes
        return best

    def _until(self, deadline: float) -> Poll:
        poll, clock = self.poll, self.clock

        def check() -> None:
            poll()
            if clock() >= deadline:
                raise _OutOfTime

        return check


def _proven_moves(solver: Solver, position: Position, best: int) -> Iterator[int]:
    """First a move that draws or wins, which is quick to prove, and then ever better scores."""
    for alpha, beta in ((-1, 1), (-INFINITY, INFINITY)):
        found = solver.improvements(
            position.own, position.other, position.empties, best, alpha, beta
        )
        for _, best in found:
            yield best
