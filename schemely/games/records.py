"""All that the rest of schemely knows of a game, or of an assignment."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from schemely.data.errors import SchemeError
from schemely.data.types import Value
from schemely.games.arena import Arena
from schemely.games.clicking import Board
from schemely.runtime import prelude
from schemely.runtime.machine import Machine


class Figure(NamedTuple):
    """A state as plain text and as a picture, each made when asked for."""

    lines: Callable[[], Iterable[str]]
    svg: Callable[[], str]


class Game(NamedTuple):
    """Any of a game's functions may refuse what is not its own with a `SchemeError`."""

    name: str
    # What `(help)` suggests trying.
    examples: tuple[str, ...] = ()
    # A state's figure. If ordinary data can pass for a state, `makers` names the procedures whose
    # results alone are drawn.
    figure: Callable[[Machine, Value], Figure] | None = None
    makers: tuple[str, ...] = ()
    # A sentence to add to the hint for an error, if it is a mistake peculiar to this game.
    advise: Callable[[SchemeError], str | None] | None = None
    # Its players, for `schemely match`.
    arena: Callable[[], Arena] | None = None
    # For the web page: its board, and some searches that are small enough to watch, with titles.
    board: Callable[[], Board] | None = None
    searches: tuple[tuple[str, str], ...] = ()


class Assignment(NamedTuple):
    """Students write the procedures `handed_in`. The `stand_ins` would spare them the work."""

    name: str
    handed_in: tuple[str, ...]
    stand_ins: tuple[str, ...] = ()
    # Those that are handed in and may print as they search.
    searches: tuple[str, ...] = ()
    # Those that give a state's children, in an order that is the student's choice.
    generators: tuple[str, ...] = ()

    @property
    def withheld(self) -> frozenset[str]:
        """What `--no-solutions` leaves unbound."""
        return frozenset((*self.handed_in, *self.stand_ins))

    @property
    def rubric(self) -> Path:
        return prelude.folder() / "course" / "rubrics" / f"{self.name}.scm"
