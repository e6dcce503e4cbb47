"""Referees a game of Nim between two students' files, and prints it as JSON.

    python referee.py ada.scm ben.scm

Each file defines `(choose game)`, which gives `(pile count)`: take so many from that pile, counted
from 0. Whoever takes the last one wins. A player who fails, or breaks a rule or a limit, loses.
"""

import io
import json
import sys
from dataclasses import dataclass, field
from itertools import cycle

from schemely import Interpreter, LimitExceeded, SchemeError, plain


@dataclass
class Game:
    """A player reads this with `(python-field game 'piles)`, and cannot change it."""

    piles: list[int]
    moves: list[dict] = field(default_factory=list)


class Player:
    """One student's program, in an interpreter of its own. Each move gets the whole allowance."""

    def __init__(self, path, seconds=2, steps=1_000_000):
        self.name = str(path)
        self.printed = io.StringIO()
        self.scheme = Interpreter(
            stdout=self.printed,
            timeout=seconds,
            max_steps=steps,
            max_memory=200_000_000,
            solutions=False,
        )

    def move(self, game):
        move = self.scheme["choose"](game)
        match move:
            case [pile, count] if type(pile) is type(count) is int:
                if 0 <= pile < len(game.piles) and 1 <= count <= game.piles[pile]:
                    return pile, count
        raise SchemeError(f"Illegal move: {self.scheme.written(move)}")


def referee(first, second, piles=(3, 4, 5)):
    """Plays one game, and gives its record."""
    game, forfeit = Game(list(piles)), None
    try:
        for player in first, second:
            player.scheme.load(player.name)
        for player in cycle([first, second]):
            if not any(game.piles):
                break
            pile, count = player.move(game)
            game.piles[pile] -= count
            game.moves.append({"player": player.name, "pile": pile, "count": count})
    except SchemeError as error:
        forfeit = {
            "reason": str(error),
            "place": error.location and str(error.location),
            "limit": error.limit if isinstance(error, LimitExceeded) else None,
        }
    winner = second if player is first else first
    return {
        **plain(game),
        "winner": winner.name,
        "forfeit": forfeit,
        "printed": [each.printed.getvalue() for each in (first, second)],
    }


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit("usage: python referee.py FIRST.scm SECOND.scm")
    print(json.dumps(referee(Player(sys.argv[1]), Player(sys.argv[2])), indent=2))
