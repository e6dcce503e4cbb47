"""Writes the positions on which `rate-evaluation` tries an evaluation, with each move's value.

In most positions, to choose well one move ahead says little about winning games. So positions are
chosen, from many more, on which the losses of made-up evaluations follow their match points. Those
in evaluations.scm have no part in the choice.
"""

import json
import random
from collections.abc import Iterator
from statistics import fmean

import blends
import numpy as np
from panel import Evaluation, evaluations

from schemely.course.games.othello.evaluation import ceiling, evaluate
from schemely.course.games.othello.negamax import INFINITY
from schemely.course.games.othello.patterns import UNITS_PER_PIECE
from schemely.course.games.othello.rating import CHOICES_FILE, STAGES, Choice
from schemely.course.games.othello.rules import Position
from schemely.course.games.othello.search import Search
from schemely.course.games.othello.solver import Solver

GAMES, BLENDS, KEPT_A_STAGE = 2000, 200, 200
RANDOM_MOVE_CHANCE = 0.3
# The share of the candidates that may be chosen: those that follow the points best on their own.
SHORTLIST = 0.6
# Plies to search, and the most empty squares to solve: to choose positions, and then to store.
QUICK, DEEP = (4, 9), (6, 14)


def game(generator: random.Random) -> list[Position]:
    """Each side is greedy or strong, one ply deep, and often moves at random."""
    styles = {player: generator.choice([Position.lead, evaluate]) for player in "xo"}
    line = [Position.start()]
    while children := [line[-1].play(move) for move in line[-1].options()]:
        player = line[-1].player
        if generator.random() < RANDOM_MOVE_CHANCE:
            line.append(generator.choice(children))
        else:
            line.append(max(children, key=lambda child: styles[player](child, player)))
    return line


def candidates() -> Iterator[Position]:
    """From each stage of each game, a position with a choice of moves."""
    generator = random.Random(0)
    for _ in range(GAMES):
        line = [each for each in game(generator) if 4 <= each.empties <= 54 and each.moves()[1:]]
        for stage in STAGES:
            if found := [each for each in line if Choice(each, []).stage == stage]:
                yield generator.choice(found)


def valued(position: Position, plies: int, most_to_solve: int) -> Choice:
    rules, children = position.rules, map(position.play, position.moves())
    if position.empties <= most_to_solve:
        solver = Solver(rules)
        return Choice(position, [-solver.solve(child)[0] for child in children])
    search, values = Search(rules), []
    for child in children:
        value = -search.value(child.own, child.other, plies - 1, -INFINITY, INFINITY)
        if abs(value) > ceiling(rules):
            values.append(value - ceiling(rules) if value > 0 else value + ceiling(rules))
        else:
            values.append(round(max(-rules.area, min(value / UNITS_PER_PIECE, rules.area)), 1))
    return Choice(position, values)


def loss(evaluation: Evaluation, choice: Choice) -> float:
    position = choice.position
    return choice.loss([evaluation(position.play(m), position.player) for m in position.moves()])


def blends_losses(weights: np.ndarray, choice: Choice) -> list[float]:
    children = map(choice.position.play, choice.position.moves())
    boards = np.array([(child.other, child.own) for child in children], np.uint64)
    return [choice.loss(scores) for scores in (weights @ blends.measures(*boards.T).T).tolist()]


def chosen(choices: list[Choice]) -> list[Choice]:
    """Adds, for each stage in turn, the position with which the total follows the points best."""
    generator = np.random.default_rng(0)
    weights = np.array([blends.blend(generator) for _ in range(BLENDS)])
    points = np.array([blends.points(each) for each in weights])
    losses = np.array([blends_losses(weights, choice) for choice in choices])
    losses -= losses.mean(axis=1, keepdims=True)

    def agreement(rows: np.ndarray) -> np.ndarray:
        """For each row of losses, a multiple of its correlation with the points lost."""
        return rows @ (points.mean() - points) / (np.linalg.norm(rows, axis=1) + 1e-9)

    waiting = []
    for stage in STAGES:
        numbers = np.flatnonzero([choice.stage == stage for choice in choices])
        ranked = numbers[np.argsort(-agreement(losses[numbers]), kind="stable")]
        waiting.append(list(ranked[: round(SHORTLIST * len(ranked))]))
    kept: list[int] = []
    for shortlist in waiting * KEPT_A_STAGE:
        totals = losses[kept].sum(axis=0) + losses[shortlist]
        kept.append(shortlist.pop(agreement(totals).argmax()))
    return [choices[number] for number in kept]


def rungs() -> dict[str, Evaluation]:
    panel = evaluations("panel")
    return {
        # All its moves tie, so its loss is a random player's mean.
        "random": panel["constant"],
        "piece-difference": panel["piece-difference"],
        "a table of squares": panel["steep table"],
        "corners with mobility": panel["corners and mobility"],
        "the built-in othello-eval": evaluate,
    }


def main() -> None:
    kept = chosen([valued(position, *QUICK) for position in dict.fromkeys(candidates())])
    kept.sort(key=lambda choice: -choice.position.empties)
    choices = [valued(choice.position, *DEEP) for choice in kept]
    ladder = {name: fmean(loss(each, it) for it in choices) for name, each in rungs().items()}
    rows = ([position.text(), position.player, values] for position, values in choices)
    lines = (json.dumps(each) + "\n" for each in (ladder, *rows))
    CHOICES_FILE.write_text("".join(lines), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
