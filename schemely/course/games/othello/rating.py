"""How well an evaluation chooses moves, in stored positions where each move's value is known."""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from schemely.course.games.othello.rules import Position
from schemely.data.types import Value

# A line with the rungs' losses, then one for each choice. training/judgement/choices.py writes it.
CHOICES_FILE = Path(__file__).with_name("choices.jsonl")
STAGES = ("opening", "middle", "end")


class Choice(NamedTuple):
    """A position, and for each of its moves the mover's final lead in discs."""

    position: Position
    values: list[float]

    @property
    def stage(self) -> str:
        return STAGES[(60 - self.position.empties) // 20]

    def preferred(self, scores: Sequence[Value]) -> list[int]:
        """The indices of the moves that score highest, with the worst of them first."""
        top = max(scores)
        tied = [index for index, score in enumerate(scores) if score == top]
        return sorted(tied, key=self.values.__getitem__)

    def loss(self, scores: Sequence[Value]) -> float:
        """The discs lost by the move that scores highest, or on average by those that tie."""
        return fmean(max(self.values) - self.values[index] for index in self.preferred(scores))


@cache
def stored() -> tuple[dict[str, float], list[Choice]]:
    """The mean loss of each named rung, and the choices."""
    rungs, *rows = map(json.loads, CHOICES_FILE.read_text(encoding="utf-8").splitlines())
    return rungs, [Choice(Position.from_text(text, mover), values) for text, mover, values in rows]
