"""The first assignment: minimax and alpha-beta, over any game."""
