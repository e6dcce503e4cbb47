"""What the depth-limited search and the exact solver share.

Both are negamax alpha-beta: a value is for the player to move, and one outside the window is a
bound on the true value. A node's first child gets the whole window. Each later one is only tested
for being better, with an empty window, and is searched again if it is.
"""

from collections.abc import Callable, Iterator

from schemely.course.games.othello.rules import PASS, Rules

# Called often during a search, which it may stop by raising.
Poll = Callable[[], None]
# A key that sorts the most promising first, the move, and the next player's `own` and `other`.
Child = tuple[int, int, int, int]

INFINITY = 1 << 29
# The transposition table's bound on 8x8, about 50 MB. It starts afresh when full.
TABLE_ENTRIES = 200_000


def never_stop() -> None:
    pass


class Negamax:
    """A search in which `depth` is the number of moves still to look ahead. A pass does not use one
    up."""

    def __init__(self, rules: Rules, poll: Poll) -> None:
        self.rules = rules
        self.poll = poll
        self.nodes = 0
        # For each position: the depth searched, bounds on its value, and the best move found.
        self.table: dict[tuple[int, int], tuple[int, int, int, int]] = {}
        self.capacity = TABLE_ENTRIES * 64 // max(rules.area, 64)

    def value(self, own: int, other: int, depth: int, alpha: int, beta: int) -> int:
        raise NotImplementedError

    def rank(self, own: int, other: int) -> int:
        """A quick guess at a position's value, by which moves are ordered."""
        raise NotImplementedError

    def children(self, own: int, other: int, moves: int, first: int = PASS) -> Iterator[Child]:
        """The most promising first. `first` often ends the search, so the rest are ranked later."""
        flips, rank = self.rules.flips, self.rank
        if first:
            flipped = flips(own, other, first)
            yield -INFINITY, first, other ^ flipped, own | flipped | first
            moves ^= first
        ranked = []
        while moves:
            move = moves & -moves
            moves ^= move
            flipped = flips(own, other, move)
            theirs, mine = other ^ flipped, own | flipped | move
            ranked.append((rank(theirs, mine), move, theirs, mine))
        ranked.sort()
        yield from ranked

    def expand(self, own: int, other: int, moves: int, depth: int, alpha: int, beta: int) -> int:
        """The value of a position that has moves, by way of the table."""
        self.poll()
        key = own, other
        known_depth, lower, upper, best_move = self.table.get(key) or (-1, 0, 0, PASS)
        if known_depth != depth:
            lower, upper = -INFINITY, INFINITY
        elif lower >= beta or lower == upper:
            return lower
        elif upper <= alpha:
            return upper
        best, floor, value_of = -INFINITY, alpha, self.value
        for _, move, theirs, mine in self.children(own, other, moves, best_move):
            if best == -INFINITY:
                value = -value_of(theirs, mine, depth - 1, -beta, -floor)
            else:
                value = -value_of(theirs, mine, depth - 1, -floor - 1, -floor)
                if floor < value < beta:
                    value = -value_of(theirs, mine, depth - 1, -beta, -value)
            if value > best:
                best = value
                if value > floor:
                    floor, best_move = value, move
                    if value >= beta:
                        break
        if len(self.table) >= self.capacity:
            self.table.clear()
        lower, upper = best if best > alpha else lower, best if best < beta else upper
        self.table[key] = depth, lower, upper, best_move
        return best

    def improvements(
        self, own: int, other: int, depth: int, first: int, alpha: int, beta: int
    ) -> Iterator[tuple[int, int]]:
        """The value and move of each move that beats `alpha` and all the moves before it.

        A search that is stopped part of the way has therefore still given its best move so far.
        """
        children = self.children(own, other, self.rules.moves(own, other), first)
        for number, (_, move, theirs, mine) in enumerate(children):
            if number and -self.value(theirs, mine, depth - 1, -alpha - 1, -alpha) <= alpha:
                continue
            value = -self.value(theirs, mine, depth - 1, -beta, -alpha)
            if value > alpha:
                yield value, move
                alpha = value
                if alpha >= beta:
                    return
