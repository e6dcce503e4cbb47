"""The evaluation for every size: mobility, corners, stability and frontier."""

from schemely.course.games.othello.rules import Rules

MOBILITY = 8
CORNER = 50
STABLE = 10
FRONTIER = -3
BESIDE_EMPTY_CORNER = -8
DIAGONAL_TO_EMPTY_CORNER = -25


def stable(rules: Rules, pieces: int) -> int:
    """Pieces that can never be turned: on each line, they touch the rim or another such piece."""
    found, grown = 0, pieces & rules.corners
    while grown != found:
        found, grown = grown, pieces
        for step, inside in rules.lines:
            grown &= ~inside | found << step | found >> step
    return found


def evaluate(rules: Rules, own: int, other: int) -> int:
    """How good an unfinished position is for `own`."""
    empty = rules.full ^ own ^ other
    frontier = rules.around(empty)
    risky = rules.around(empty & rules.corners)
    rim = rules.side_columns | rules.end_rows

    def strength(mine: int, theirs: int) -> int:
        return (
            MOBILITY * rules.moves(mine, theirs).bit_count()
            + CORNER * (mine & rules.corners).bit_count()
            + STABLE * stable(rules, mine).bit_count()
            + FRONTIER * (mine & frontier).bit_count()
            + BESIDE_EMPTY_CORNER * (mine & risky & rim).bit_count()
            + DIAGONAL_TO_EMPTY_CORNER * (mine & risky & ~rim).bit_count()
        )

    return strength(own, other) - strength(other, own)
