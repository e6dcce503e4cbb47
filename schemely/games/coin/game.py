"""The coin strip, as the rest of schemely sees it."""

from schemely.games.records import Game

GAME = Game("coin")
