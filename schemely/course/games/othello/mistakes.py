"""A bad choice of move, in the game's words."""

from collections import Counter
from collections.abc import Iterator, Sequence

from schemely.course.games.othello.rules import Position

_SEVERAL = 3
# A fault is a habit if this share of the choices has it, and twice as many as have its opposite.
_HABIT = 1 / 3


def faults(position: Position, move: int, best: int) -> Iterator[str]:
    """What a move does that the best one does not."""
    rules, player, own, other = position
    corners = rules.corners
    beside = rules.around(corners & ~(own | other)) & ~corners
    after, after_best = position.play(move), position.play(best)
    replies, best_replies = (rules.moves(it.own, it.other) for it in (after, after_best))
    left, best_left = (rules.moves(it.other, it.own).bit_count() for it in (after, after_best))
    if best & corners and not move & corners:
        yield "passed up a corner"
    if replies & corners and not best_replies & corners:
        yield "gave up a corner to the opponent"
    if move & beside and not best & beside:
        yield "played next to an empty corner"
    if replies.bit_count() >= best_replies.bit_count() + _SEVERAL:
        yield "left the opponent several more moves"
    if best_left and not left:
        yield "left itself no moves"
    elif left + _SEVERAL <= best_left:
        yield "left itself several fewer moves"
    if after.lead(player) > after_best.lead(player):
        yield "turned more discs than the best move"


def habits(choices: Sequence[tuple[Position, int, int]]) -> list[tuple[str, int]]:
    """The faults that the choices share, each with how many have it. A choice is a position, the
    move made and the best move."""
    made = Counter(fault for choice in choices for fault in faults(*choice))
    avoided = Counter(fault for at, move, best in choices for fault in faults(at, best, move))
    return [
        (fault, count)
        for fault, count in made.most_common()
        if count >= max(_HABIT * len(choices), 2 * avoided[fault])
    ]
