"""Perfect play. A value is the final score, with empty squares going to the winner."""

from schemely.course.games.othello.negamax import INFINITY, Negamax, Poll, never_stop
from schemely.course.games.othello.rules import PASS, Position, Rules, each_square

# With this many empty squares or fewer, ordering moves and the table cost more than they save.
FEW_EMPTIES = 5


class Solver(Negamax):
    """An exact search, in which `depth` is always the number of empty squares. `nodes` counts the
    positions searched."""

    def __init__(self, rules: Rules, poll: Poll = never_stop) -> None:
        super().__init__(rules, poll)
        half = rules.size // 2
        first = sum((1 << half) - 1 << row * rules.size for row in range(half))
        lower = rules.area // 2
        self.quarters = [first << shift for shift in (0, half, lower, lower + half)]

    def rank(self, own: int, other: int) -> int:
        """Moves that leave few replies are both likely to be good and quick to search."""
        rules = self.rules
        replies = rules.moves(own, other)
        corners = (replies & rules.corners).bit_count() - (other & rules.corners).bit_count()
        openings = rules.around(other) & ~(own | other)
        return 3 * replies.bit_count() + 3 * corners + openings.bit_count()

    def value(self, own: int, other: int, depth: int, alpha: int, beta: int) -> int:
        rules = self.rules
        if depth <= FEW_EMPTIES:
            return self.finish(own, other, self.by_parity(rules.full ^ own ^ other), alpha, beta)
        self.nodes += 1
        if moves := rules.moves(own, other):
            return self.expand(own, other, moves, depth, alpha, beta)
        if rules.moves(other, own):
            return -self.value(other, own, depth, -beta, -alpha)
        return rules.final_score(own, other)

    def by_parity(self, empty: int) -> list[int]:
        """Squares in a quarter with an odd number left come first: that tends to win its last."""
        odd = 0
        for quarter in self.quarters:
            if (empty & quarter).bit_count() & 1:
                odd |= quarter
        return [*each_square(empty & odd), *each_square(empty & ~odd)]

    def finish(
        self, own: int, other: int, squares: list[int], alpha: int, beta: int, passed: bool = False
    ) -> int:
        """Solves by trying each empty square, which is cheaper than finding the legal moves."""
        self.nodes += 1
        flips = self.rules.flips
        best = -INFINITY
        for move in squares:
            if flipped := flips(own, other, move):
                rest = squares.copy()
                rest.remove(move)
                theirs, mine = other ^ flipped, own | flipped | move
                if len(rest) == 1:
                    value = -self.last_square(theirs, mine, rest[0])
                else:
                    value = -self.finish(theirs, mine, rest, -beta, -alpha)
                if value > best:
                    if value >= beta:
                        return value
                    best = value
                    if value > alpha:
                        alpha = value
        if best > -INFINITY:
            return best
        if passed:
            return self.rules.final_score(own, other)
        return -self.finish(other, own, squares, -beta, -alpha, True)

    def last_square(self, own: int, other: int, square: int) -> int:
        self.nodes += 1
        rules = self.rules
        if flipped := rules.flips(own, other, square):
            return rules.area - 2 * (other ^ flipped).bit_count()
        if flipped := rules.flips(other, own, square):
            return 2 * (own ^ flipped).bit_count() - rules.area
        return rules.final_score(own, other)

    def solve(self, position: Position) -> tuple[int, int]:
        """The score for the player to move, and a best move: a pass if there is no other."""
        _, _, own, other = position
        if not position.moves():
            return self.value(own, other, position.empties, -INFINITY, INFINITY), PASS
        return max(self.improvements(own, other, position.empties, PASS, -INFINITY, INFINITY))
