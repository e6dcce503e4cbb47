"""The first handout's homework."""

from schemely.games.records import Assignment

ASSIGNMENT = Assignment(
    "search",
    handed_in=("minimax", "coin-end?", "coin-gc", "ab-minimax", "othello-eval"),
    stand_ins=("memo-minimax", "othello-solve", "create-timed-player"),
    searches=("minimax", "ab-minimax"),
    generators=("coin-gc",),
)
