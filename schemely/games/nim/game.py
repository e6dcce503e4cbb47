"""Nim, as the rest of schemely sees it."""

from schemely.games.records import Game

GAME = Game("nim", examples=("(minimax '(2 3 2) nim-gc nim-end?)", "(play-nim '(2 3 2))"))
