"""Game trees, as the rest of schemely sees them."""

from schemely.games.records import Game
from schemely.games.trees.primitives import figure

GAME = Game(
    "trees",
    figure=figure,
    makers=("game-tree",),
    searches=(
        (
            "Alpha-beta: 9 leaves",
            "(ab-minimax '((5 9 7) (3 8 6) (10 4 2)) tree-gc tree-end? tree-eval 2)",
        ),
        (
            "Alpha-beta: a deep cut-off",
            "(ab-minimax '((((6 8) (2 9)) ((7 12) (4 11))) (((3 15) (5 14)) ((13 10) (1 16))))"
            " tree-gc tree-end? tree-eval 4)",
        ),
    ),
)
