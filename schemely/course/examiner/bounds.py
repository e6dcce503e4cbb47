"""What the leaves that a search has seen say about the positions above them.

Each position's value lies between a low and a high. Alpha is the highest low of MAX's positions on
the way down, and beta the lowest high of MIN's. None of this depends on how the search is written,
or on the order in which it takes the children.
"""

from math import inf
from typing import NamedTuple

from schemely.course.examiner.positions import Number, Position


class Closing(NamedTuple):
    """A cut-off: below `node` nothing more can matter, since the other does better at `rival`."""

    node: Position
    bound: Number
    rival: Position
    rival_bound: Number


class Bounds:
    def __init__(self) -> None:
        self._lows: dict[Position, Number] = {}
        self._highs: dict[Position, Number] = {}

    def low(self, position: Position) -> Number:
        return self._lows.get(position, -inf)

    def high(self, position: Position) -> Number:
        return self._highs.get(position, inf)

    def assured(self, position: Position) -> Number:
        """What the player to move there can already make sure of."""
        return self.low(position) if position.is_max else self.high(position)

    def is_settled(self, position: Position) -> bool:
        return bool(self.low(position) == self.high(position))

    def see(self, leaf: Position) -> None:
        lows, highs = self._lows, self._highs
        lows[leaf] = highs[leaf] = leaf.score
        node = leaf.parent
        while node is not None:
            choose = max if node.is_max else min
            low = choose([lows.get(child, -inf) for child in node.children])
            high = choose([highs.get(child, inf) for child in node.children])
            if low == lows.get(node, -inf) and high == highs.get(node, inf):
                break
            lows[node], highs[node], node = low, high, node.parent

    def window(self, position: Position) -> tuple[Number, Number]:
        """Alpha and beta for the position's next child. A leaf has its parent's."""
        path = position.path()[:-1] if position.is_leaf else position.path()
        alpha = max(map(self.low, path[::2]), default=-inf)
        return alpha, min(map(self.high, path[1::2]), default=inf)

    def closing(self, position: Position) -> Closing | None:
        """Why the position cannot matter, if alpha is past beta above it. Equality is not enough,
        since cutting off there is the student's choice."""
        alpha, beta = -inf, inf
        maxs = mins = position
        path = position.path()[:-1]
        for node in path:
            if node.is_max:
                if (low := self._lows.get(node, -inf)) > alpha:
                    alpha, maxs = low, node
            elif (high := self._highs.get(node, inf)) < beta:
                beta, mins = high, node
            if alpha > beta:
                bound, rival = (alpha, mins) if node.is_max else (beta, maxs)
                # The bound may have come up from further down, where the choice really lies.
                source = [each for each in path[node.ply :: 2] if self.assured(each) == bound][-1]
                return Closing(source, bound, rival, self.assured(rival))
        return None
