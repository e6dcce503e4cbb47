"""Game trees, as the rest of schemely sees them."""

from schemely.games.records import Game
from schemely.games.trees.primitives import figure

GAME = Game("trees", figure=figure, makers=("game-tree",))
