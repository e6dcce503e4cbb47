"""Perfect play, by alpha-beta with a table of positions.

A score is for the player to move. A game lost on its Nth move scores `N - _HORIZON`, and the winner
gets the opposite, so that a winner hurries and a loser holds out. A draw scores 0.

On a small board the table's key is the position with its points relabelled in order of what
surrounds each. Nearly all relabellings of a position then share one entry. Where a tie keeps two
apart the search only repeats some work, since equal keys always mean the same game.
"""

from collections.abc import Callable, Sequence
from itertools import combinations

from schemely.course.games.sim.rules import BLUE, RED, Edge, Position, members

LARGEST_SOLVED = 7
_HORIZON = 10_000
_POSITIONS_PER_TICK = 200


class Solver:
    """Solves any position on a small board; or, given the `playable` edges of one position, that
    position alone. Sets of edges are bit masks."""

    def __init__(self, points: int, playable: Sequence[Edge] | None = None) -> None:
        self._edge_count = points * (points - 1) // 2
        self._relabels = playable is None
        self._edges = list(combinations(range(points), 2) if playable is None else playable)
        self._bits = [[0] * points for _ in range(points)]
        for index, (first, second) in enumerate(self._edges):
            self._bits[first][second] = self._bits[second][first] = 1 << index
        # The least and the most that each position is known to score.
        self._bounds: dict[int, tuple[int, int]] = {}
        self._until_tick = _POSITIONS_PER_TICK

    def solve(self, position: Position, tick: Callable[[], None]) -> tuple[int, Edge]:
        """The score and a best edge, for a player who has a safe one. Calls `tick` as it works."""
        self._tick = tick
        # Without relabelling, the moves from here on are enough to tell positions apart.
        self._played = [list(edges) if self._relabels else [] for edges in position.edges]
        self._unlisted = len(position.moves()) - sum(map(len, self._played))
        self._joined = [[list(members(mask)) for mask in masks] for masks in position.neighbours]
        colour = position.mover
        mine, theirs = (self._mask(position.safe_edges(each)) for each in (colour, 1 - colour))
        return self._best(colour, mine, theirs, -_HORIZON, _HORIZON)

    def _mask(self, edges: Sequence[Edge]) -> int:
        return sum([self._bits[first][second] for first, second in edges])

    def _score(self, colour: int, mine: int, theirs: int, alpha: int, beta: int) -> int:
        """The value to the player to move, whose safe edges are `mine`."""
        moves = self._unlisted + len(self._played[RED]) + len(self._played[BLUE])
        if not mine:
            return 0 if moves == self._edge_count else moves + 1 - _HORIZON
        key = self._key()
        # With a safe edge, the player wins in two moves at best, and loses in three at worst.
        least, most = self._bounds.get(key) or (moves + 3 - _HORIZON, _HORIZON - moves - 2)
        if least >= beta or least == most:
            return least
        if most <= alpha:
            return most
        self._until_tick -= 1
        if not self._until_tick:
            self._until_tick = _POSITIONS_PER_TICK
            self._tick()
        score = self._best(colour, mine, theirs, alpha, beta)[0]
        self._bounds[key] = (score if score > alpha else least, score if score < beta else most)
        return score

    def _best(self, colour: int, mine: int, theirs: int, alpha: int, beta: int) -> tuple[int, Edge]:
        played, joined = self._played[colour], self._joined[colour]
        best = -_HORIZON, self._edges[0]
        for _, edge, my_rest, their_rest in self._options(joined, mine, theirs):
            first, second = edge
            played.append(edge)
            joined[first].append(second)
            joined[second].append(first)
            score = -self._score(1 - colour, their_rest, my_rest, -beta, -max(alpha, best[0]))
            played.pop()
            joined[first].pop()
            joined[second].pop()
            if score > best[0]:
                best = score, edge
                if score >= beta:
                    break
        return best

    def _options(
        self, joined: list[list[int]], mine: int, theirs: int
    ) -> list[tuple[int, Edge, int, int]]:
        """Each safe edge, with what it leaves safe for the two players. The most promising, which
        leaves the mover furthest ahead in safe edges, comes first."""
        options = []
        for index in members(mine):
            first, second = edge = self._edges[index]
            spoilt = 1 << index
            their_rest = theirs & ~spoilt
            for third in joined[first]:
                spoilt |= self._bits[second][third]
            for third in joined[second]:
                spoilt |= self._bits[first][third]
            my_rest = mine & ~spoilt
            options.append(
                (their_rest.bit_count() - my_rest.bit_count(), edge, my_rest, their_rest)
            )
        options.sort()
        return options

    def _key(self) -> int:
        red, blue = self._played
        if self._relabels:
            label = _labels(self._played, self._joined)
            red = [(label[first], label[second]) for first, second in red]
            blue = [(label[first], label[second]) for first, second in blue]
        return self._mask(red) << len(self._edges) | self._mask(blue)


def shape(position: Position) -> tuple[frozenset[int], ...]:
    """A key that nearly all relabellings of a position share, and that no other game has."""
    joined = [[list(members(mask)) for mask in masks] for masks in position.neighbours]
    label = _labels(position.edges, joined)
    return tuple(
        frozenset([1 << label[first] | 1 << label[second] for first, second in edges])
        for edges in position.edges
    )


def _labels(played: Sequence[Sequence[Edge]], joined: list[list[list[int]]]) -> list[int]:
    """Ranks the points by their counts of red and blue edges, then by their neighbours'."""
    red, blue = joined
    kinds = [8 * len(reds) + len(blues) + 1 for reds, blues in zip(red, blue, strict=True)]
    traits = [kind << 48 for kind in kinds]
    for shift, edges in zip((0, 24), played, strict=True):
        for first, second in edges:
            traits[first] += kinds[second] ** 3 << shift
            traits[second] += kinds[first] ** 3 << shift
    labels = [0] * len(kinds)
    for rank, point in enumerate(sorted(range(len(kinds)), key=traits.__getitem__)):
        labels[point] = rank
    return labels
