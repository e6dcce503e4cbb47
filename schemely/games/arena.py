"""What a game provides so that `schemely match` can run a tournament in it."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import Any, NamedTuple, Protocol, TypeAlias

from schemely.data.types import Value
from schemely.runtime.machine import Machine

# Takes a position and gives a move, each in the game's own form.
Player: TypeAlias = Callable[[Any], Any]


class PlayerFailed(Exception):
    """A player could not give a legal move. The message is a sentence for the user."""


class Entrant(NamedTuple):
    """`kind` is "submission", with a path as its `detail`, or a word of the game's own. A move may
    take `seconds` beyond the usual limit."""

    name: str
    kind: str
    detail: str = ""
    seconds: float = 0


class Terms(NamedTuple):
    """What all the games of a tournament have in common."""

    depth: int
    size: int
    dialect: str
    seed: int
    timeout: float


class Arena(Protocol):
    # The built-in players, in words, and the procedure that a submission plays by.
    choices: str
    handed_in: str
    # What `--size` may be, and is by default.
    sizes: range
    usual_size: int

    def entrant(self, word: str) -> Entrant | None:
        """The built-in player that a word names, if any."""

    def admit(self, entrant: Entrant, terms: Terms) -> None:
        """Raises `PlayerFailed` if the entrant could play no game at all."""

    def openings(self, count: int, terms: Terms) -> list[Any]:
        """Where the pairs of games start, in a form that can be pickled."""

    def player(
        self, entrant: Entrant, terms: Terms, seed: str, judge: Machine, game: ExitStack
    ) -> Player:
        """A built-in player that knows nothing of earlier games, and lasts until `game` closes."""

    def player_from(self, procedure: Value, terms: Terms, judge: Machine) -> Player:
        """The player that goes by a procedure like the one handed in, which `judge` can call."""

    def play(self, opening: Any, first: Player, second: Player) -> int:
        """Plays a game, and gives the lead of the side that moves first."""

    def widest_lead(self, terms: Terms) -> int: ...

    def conditions(self, terms: Terms) -> str:
        """What follows "20 games" under the table."""
