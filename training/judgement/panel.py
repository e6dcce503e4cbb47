"""The evaluations of evaluations.scm, as Python functions of a position and `max-player`."""

from collections.abc import Callable
from functools import lru_cache, partial
from pathlib import Path

from schemely import Interpreter, Symbol
from schemely.course.games.othello.boards import board_of
from schemely.course.games.othello.rules import Position
from schemely.data.types import Procedure, list_items
from schemely.runtime.machine import Machine

SOURCE = Path(__file__).with_name("evaluations.scm")

Evaluation = Callable[[Position, str], float]
# Each evaluation in turn is given the same few boards, and none changes them.
_board = lru_cache(board_of)


def _score(machine: Machine, procedure: Procedure, position: Position, player: str) -> float:
    return float(machine.call(procedure, _board(position), Symbol(player)))


def evaluations(group: str = "evaluations") -> dict[str, Evaluation]:
    """All of them, or the `panel` or `held-out` ones."""
    scheme = Interpreter(seed=0)
    scheme.load(SOURCE)
    entries = map(list_items, list_items(scheme.eval_raw(group)))
    return {name.chars: partial(_score, scheme.machine, procedure) for name, procedure in entries}
