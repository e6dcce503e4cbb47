"""The course's games, and what they add to a session: pictures and advice."""

from contextlib import suppress

from schemely.course.games.coin.game import CoinStrip
from schemely.course.games.game import Game
from schemely.course.games.nim.game import Nim
from schemely.course.games.othello.game import Othello
from schemely.course.games.sim.game import Sim
from schemely.course.hints import why_unbound
from schemely.data.errors import SchemeError
from schemely.data.figures import Figure
from schemely.data.types import Pair, Value
from schemely.runtime.machine import Machine
from schemely.session.outcomes import Outcome

GAMES: dict[str, Game] = {"coin": CoinStrip(), "nim": Nim(), "othello": Othello(), "sim": Sim()}
# Searches that are small enough to watch, with titles.
SEARCHES = (
    *(search for game in GAMES.values() for search in game.searches),
    *(
        (
            "Alpha-beta: 9 leaves",
            "(ab-minimax '((5 9 7) (3 8 6) (10 4 2)) tree-gc tree-end? tree-eval 2)",
        ),
        (
            "Alpha-beta: a deep cut-off",
            "(ab-minimax '((((6 8) (2 9)) ((7 12) (4 11))) (((3 15) (5 14)) ((13 10) (1 16))))"
            " tree-gc tree-end? tree-eval 4)",
        ),
    ),
)
# No list that can be drawn is longer, and each game would walk all of a list to refuse it.
_LONGEST = 1000


def _is_too_long(value: Value) -> bool:
    for _ in range(_LONGEST + 1):
        if type(value) is not Pair:
            return False
        value = value.cdr
    return True


def figure_of(value: Value) -> Figure | None:
    """The picture of a value that is a state of some game."""
    if _is_too_long(value):
        return None
    for game in GAMES.values():
        with suppress(SchemeError):
            if figure := game.figure(value):
                return figure
    return None


def picture_of(machine: Machine, outcome: Outcome) -> str | None:
    """An SVG of an outcome's value, if that is a state or a game tree and not too large to draw."""
    with suppress(SchemeError):
        # Any list of numbers could pass for a tree, so only one that was made as such is drawn.
        if outcome.form and outcome.form.operator == "game-tree":
            from schemely.course.examiner.exercise.primitives import tree_svg

            return tree_svg(machine, outcome.value)
        return figure.svg() if (figure := figure_of(outcome.value)) else None
    return None


def advice_on(machine: Machine, error: SchemeError) -> str | None:
    """What the course has to add to an error's hint."""
    name = str(error.fields.get("name" if error.kind == "unbound-variable" else "missing"))
    if name in machine.system.withheld:
        return why_unbound(machine, name)
    for game in GAMES.values():
        with suppress(SchemeError):
            if advice := game.advise(error):
                return advice
    return None
