"""Where the games of a match start."""

import random

from schemely.course.games.othello.rules import Position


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
