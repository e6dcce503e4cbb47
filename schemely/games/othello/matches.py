"""Playing games between players."""

import random

from schemely.games.arena import PlayerFailed
from schemely.games.othello.players import Player
from schemely.games.othello.rules import PASS, Position


def openings(count: int, seed: int, size: int = 8, plies: int = 6) -> list[Position]:
    """Unfinished positions after random moves. None repeats until new ones get hard to find."""
    generator = random.Random(seed)
    found: list[Position] = []
    seen: set[Position] = set()
    failures = 0
    while len(found) < count:
        position = Position.start(size)
        for _ in range(plies):
            following = position.play(generator.choice(position.options()))
            if not following.is_over():
                position = following
        if position in seen and failures < 100:
            failures += 1
        else:
            seen.add(position)
            found.append(position)
            failures = 0
    return found


def play_game(position: Position, x: Player, o: Player) -> tuple[Position, list[int]]:
    """The final position, and the moves that led to it. A player is not asked to pass."""
    played = []
    while options := position.options():
        move = PASS if options == [PASS] else (x if position.player == "x" else o)(position)
        if move not in options:
            who, name = position.player.upper(), position.rules.name(move)
            raise PlayerFailed(f"{who} played {name}, which is not a legal move.")
        played.append(move)
        position = position.play(move)
    return position, played
