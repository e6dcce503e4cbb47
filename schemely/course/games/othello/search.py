"""The depth-limited search."""

from collections.abc import Iterator

from schemely.course.games.othello.evaluation import estimate_for, final_value
from schemely.course.games.othello.negamax import INFINITY, Negamax, Poll, never_stop
from schemely.course.games.othello.rules import PASS, Position, Rules


class Search(Negamax):
    """A search with a table. `nodes` counts the positions searched or evaluated."""

    def __init__(self, rules: Rules, poll: Poll = never_stop) -> None:
        super().__init__(rules, poll)
        self.estimate = estimate_for(rules)
        # At each number of pieces, the move that last caused a cut-off next to the leaves.
        self.killers: dict[int, int] = {}

    def rank(self, own: int, other: int) -> int:
        self.nodes += 1
        if self.rules.size > 8:
            self.poll()
        return self.estimate(own, other)

    def value(self, own: int, other: int, depth: int, alpha: int, beta: int) -> int:
        rules = self.rules
        if not depth and own and own | other != rules.full:
            return self.rank(own, other)
        self.nodes += 1
        moves = rules.moves(own, other)
        if not moves:
            if not rules.moves(other, own):
                return final_value(rules, own, other)
            return -self.value(other, own, depth, -beta, -alpha)
        if depth > 1:
            return self.expand(own, other, moves, depth, alpha, beta)
        # Ranking these children would cost as much as searching them all.
        self.poll()
        pieces = (own | other).bit_count()
        is_last = pieces + 1 == rules.area
        best = -INFINITY
        move = self.killers.get(pieces, PASS) & moves or moves & -moves
        while move:
            flipped = rules.flips(own, other, move)
            theirs, mine = other ^ flipped, own | flipped | move
            if is_last or not theirs:
                value = final_value(rules, mine, theirs)
            else:
                value = -self.rank(theirs, mine)
            if value > best:
                best = value
                if value >= beta:
                    self.killers[pieces] = move
                    break
            moves ^= move
            move = moves & -moves
        return best

    def deepen(self, position: Position) -> Iterator[int]:
        """The best move so far, again and again, as the search looks ever further ahead."""
        best = PASS
        for depth in range(1, position.empties + 1):
            found = self.improvements(
                position.own, position.other, depth, best, -INFINITY, INFINITY
            )
            for _, best in found:
                yield best
