"""Plays each evaluation that matches.tsv lacks against `piece-difference`, and adds its row.

Both sides look two plies ahead. A pair of games shares an opening, with the colours swapped.
"""

import math
import statistics
from functools import partial
from pathlib import Path

from panel import Evaluation, evaluations

from schemely.course.games.othello.game import play_game
from schemely.course.games.othello.openings import openings
from schemely.course.games.othello.rules import Position

RESULTS = Path(__file__).with_name("matches.tsv")
PAIRS = 50
# Shares of the points, in percent. One standard error is about 5.
CLEARLY_BETTER, NO_BETTER = 67, 55


def choose(evaluation: Evaluation, position: Position) -> int:
    """The first best move, by alpha-beta."""
    best, alpha = position.moves()[0], -math.inf
    for move in position.moves():
        child, worst = position.play(move), math.inf
        for leaf in map(child.play, child.options()) if child.options() else [child]:
            worst = min(worst, evaluation(leaf, position.player))
            if worst <= alpha:
                break
        else:
            best, alpha = move, worst
    return best


def leads(evaluation: Evaluation) -> list[int]:
    """The evaluation's final lead in each game."""
    ours, theirs = partial(choose, evaluation), partial(choose, Position.lead)
    return [
        play_game(opening, *players)[0].lead(side)
        for opening in openings(PAIRS, seed=0)
        for side, players in (("x", (ours, theirs)), ("o", (theirs, ours)))
    ]


def results() -> dict[str, float]:
    """Each evaluation's share of the points, in percent."""
    rows = [line.split("\t") for line in RESULTS.read_text(encoding="utf-8").splitlines()[1:]]
    return {name: float(points) for name, points, _ in rows}


def main() -> None:
    for name, evaluation in evaluations().items():
        if name not in results():
            games = leads(evaluation)
            points = statistics.mean(100 * (lead > 0) + 50 * (lead == 0) for lead in games)
            with RESULTS.open("a", encoding="utf-8") as file:
                print(name, f"{points:g}", f"{statistics.mean(games):+.1f}", sep="\t", file=file)


if __name__ == "__main__":
    main()
