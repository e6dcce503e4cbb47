"""What `rate-evaluation` has to say, as data for the console, the notebook and the page."""

import math
from collections import Counter
from collections.abc import Callable, Iterator
from statistics import fmean, stdev
from typing import NamedTuple

from schemely.course.games.othello.mistakes import faults, habits
from schemely.course.games.othello.pictures import with_signs
from schemely.course.games.othello.rating import STAGES, Choice, stored
from schemely.course.games.othello.rules import Position
from schemely.course.games.scenes import Scene
from schemely.data.types import Value

_SHOWN, _STUDIED = 3, 30


class Mistake(NamedTuple):
    """A position in which the evaluation chose badly. `signs` mark its move and the best one."""

    position: Position
    signs: dict[int, str]
    remarks: list[str]

    @property
    def scene(self) -> Scene:
        return with_signs(self.position, self.signs)


class Report(NamedTuple):
    """A loss is in discs a move. `ladder` has the rungs' and this evaluation's, the worst first,
    with this one at `place`. `losses` has one for each stored position."""

    name: str
    loss: float
    stages: dict[str, float]
    ladder: list[tuple[str, float]]
    place: int
    remarks: list[str]
    mistakes: list[Mistake]
    losses: list[float]


class _Answer(NamedTuple):
    """An evaluation's scores of a choice's moves: as it gave them, and for the player to move."""

    choice: Choice
    given: list[Value]
    scores: list[Value]

    @property
    def indices(self) -> tuple[int, int]:
        """Of its move, and of the best."""
        values = self.choice.values
        return self.choice.preferred(self.scores)[0], values.index(max(values))

    @property
    def moves(self) -> tuple[Position, int, int]:
        position, (chosen, best) = self.choice.position, self.indices
        return position, position.moves()[chosen], position.moves()[best]

    @property
    def cost(self) -> float:
        return max(self.choice.values) - self.choice.values[self.indices[0]]

    def mistake(self, write: Callable[[Value], str]) -> Mistake:
        (position, move, best), (at, best_at) = self.moves, self.indices
        name, tied = position.rules.name, len(self.choice.preferred(self.scores))
        tie = f" It is the worst of {tied} that tie." if tied > 1 else ""
        remarks = [
            f"? Its move is {name(move)}, which it scored {write(self.given[at])}.{tie}",
            f"! The best is {name(best)}, which it scored {write(self.given[best_at])}.",
            "; it ".join([f"It lost about {self.cost:.0f} discs", *faults(*self.moves)]) + ".",
        ]
        return Mistake(position, {move: "?", best: "!"}, remarks)


def report_on(
    name: str,
    scores: list[list[Value]],
    takes_player: bool,
    write: Callable[[Value], str],
    earlier: Report | None,
) -> Report:
    """The report on an evaluation that gave these `scores` to each stored position's moves. Unless
    it `takes_player`, they are X's view."""
    rungs, choices = stored()
    answers = []
    for choice, given in zip(choices, scores, strict=True):
        is_own_view = takes_player or choice.position.player == "x"
        answers.append(_Answer(choice, given, given if is_own_view else [-it for it in given]))
    losses = [each.choice.loss(each.scores) for each in answers]
    loss = round(fmean(losses), 2)
    staged = [(choice.stage, lost) for choice, lost in zip(choices, losses, strict=True)]
    stages = {stage: fmean(lost for at, lost in staged if at == stage) for stage in STAGES}
    ladder = sorted(((rung, round(lost, 2)) for rung, lost in rungs.items()), key=lambda it: -it[1])
    place = sum(lost >= loss for _, lost in ladder)
    ladder.insert(place, (name, loss))
    ranked = sorted(range(len(losses)), key=lambda index: -losses[index])
    worst = [answers[index] for index in ranked[:_STUDIED] if losses[index]]
    remarks = [_comparison(losses, earlier)] if earlier else []
    if not takes_player:
        remarks.append("It takes the board alone, so its scores were read as X's view.")
    remarks += _shared(worst)
    mistakes = [each.mistake(write) for each in sorted(worst[:_SHOWN], key=lambda it: -it.cost)]
    return Report(name, loss, stages, ladder, place, remarks, mistakes, losses)


def _comparison(losses: list[float], earlier: Report) -> str:
    """Better or worse means that the 95% confidence interval of the mean change excludes 0."""
    gains = [old - new for old, new in zip(earlier.losses, losses, strict=True)]
    last = f"the last one rated ({earlier.name}, {earlier.loss:.2f})"
    if not any(gains):
        return f"The same as {last} in every position."
    if abs(fmean(gains)) <= 1.96 * stdev(gains) / math.sqrt(len(gains)):
        return f"Too close to tell from {last}."
    return f"{'Better' if fmean(gains) > 0 else 'Worse'} than {last}."


def _shared(worst: list[_Answer]) -> Iterator[str]:
    found = habits([each.moves for each in worst])
    blind = sum(each.indices[1] in each.choice.preferred(each.scores) for each in worst)
    if blind > len(worst) / 2:
        found.append(("scored its move and the best alike", blind))
    for side, count in Counter(each.choice.position.player for each in worst).items():
        if count >= 0.9 * _STUDIED:
            found.append((f"was playing {side.upper()}: see how it uses max-player", count))
    for habit, count in found:
        yield f"In {count} of its {len(worst)} worst choices it {habit}."
