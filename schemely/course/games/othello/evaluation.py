"""The best evaluation for each size of board, and the value of a finished game."""

from collections.abc import Callable
from functools import partial

from schemely.course.games.othello import classical, patterns
from schemely.course.games.othello.rules import PASS, Position, Rules

# The value of an unfinished position, given as `own` and `other`, to the player to move.
Estimate = Callable[[int, int], int]


def estimate_for(rules: Rules) -> Estimate:
    return patterns.load() if rules.size == 8 else partial(classical.evaluate, rules)


def ceiling(rules: Rules) -> int:
    """The most that an unfinished game is worth. Up to 8x8, even a win stays below 1,000."""
    return max(900, 14 * rules.area)


def final_value(rules: Rules, own: int, other: int) -> int:
    score = rules.final_score(own, other)
    return score + ceiling(rules) * ((score > 0) - (score < 0))


def evaluate(position: Position, max_player: str) -> int:
    """The position's value to `max_player`. Any win is above any unfinished game."""
    rules = position.rules
    if not rules.moves(position.own, position.other):
        position = position.play(PASS)
        if not rules.moves(position.own, position.other):
            value = final_value(rules, position.own, position.other)
            return value if position.player == max_player else -value
    limit = ceiling(rules)
    value = max(-limit, min(estimate_for(rules)(position.own, position.other), limit))
    return value if position.player == max_player else -value
