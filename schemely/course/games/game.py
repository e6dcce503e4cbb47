"""All that the rest of schemely knows of a game, and the one loop that plays it.

A position and a move are in the game's own form. The side that moves first is 0, and the other 1.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Sequence
from contextlib import ExitStack
from typing import Any, NamedTuple, TypeAlias

from schemely.course.games.errors import PlayerFailed
from schemely.course.games.scenes import Scene
from schemely.data.errors import SchemeError
from schemely.data.figures import Figure
from schemely.data.types import Value
from schemely.runtime.machine import Machine

# Takes a position and gives a move.
Player: TypeAlias = Callable[[Any], Any]


class Opponent(NamedTuple):
    """Whom a user can play. `reply` is a Scheme expression for the state that follows `state`. The
    names in it are the library's, but for those of the student's that it `needs`. It `borrows` our
    solutions where it would otherwise call theirs."""

    title: str
    reply: str
    needs: tuple[str, ...] = ()
    borrows: tuple[str, ...] = ()


class Entrant(NamedTuple):
    """A player in a match. `kind` is "submission", with a path as its `detail`, or a word of the
    game's own. A move may take `seconds` beyond the usual limit."""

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


class Game(ABC):
    title: str
    how_to_play: str
    sides: tuple[str, str]
    opponents: tuple[Opponent, ...]
    # The numbers that a game starts from: what they are called, and the usual ones.
    setting_name: str
    setting: str
    # What `(help)` suggests trying, and some searches that are small enough to watch, with titles.
    examples: tuple[str, ...] = ()
    searches: tuple[tuple[str, str], ...] = ()

    @abstractmethod
    def start(self, rules: Machine, numbers: list[int]) -> Any:
        """The first position. Numbers that make no game, or too large a one, are refused."""

    @abstractmethod
    def side(self, position: Any) -> int:
        """Who is to move."""

    @abstractmethod
    def moves(self, position: Any) -> list[Any]:
        """The legal moves. A game that is over has none."""

    @abstractmethod
    def after(self, position: Any, move: Any) -> Any: ...

    @abstractmethod
    def move_name(self, position: Any, move: Any) -> str:
        """What a player would call the move."""

    @abstractmethod
    def outcome(self, position: Any) -> int:
        """The first side's lead, in a game that is over."""

    @abstractmethod
    def ending(self, position: Any, users_side: int) -> str:
        """The outcome in words."""

    @abstractmethod
    def state(self, position: Any) -> Value:
        """The position as Scheme code has it."""

    @abstractmethod
    def scene(self, history: Sequence[Any], moves: Collection[Any]) -> Scene:
        """The last of the positions, with a shape to click for each of the moves."""

    def listing(self, position: Any, players: Sequence[str]) -> str | None:
        """The game as a text to hand in, if the course asks for one. `players` say who had each
        side."""
        return None

    def figure(self, state: Value) -> Figure | None:
        """The state's picture. A value that is no state may be refused with a `SchemeError`."""
        return None

    def advise(self, error: SchemeError) -> str | None:
        """A sentence to add to an error's hint, if the mistake is peculiar to this game."""
        return None


class MatchGame(Game):
    """A game in which `schemely match` can run a tournament."""

    # The built-in players, in words, and the procedure that a submission plays by.
    choices: str
    handed_in: str
    # What `--size` may be, and is by default.
    sizes: range
    usual_size: int

    @abstractmethod
    def entrant(self, word: str) -> Entrant | None:
        """The built-in player that a word names, if any."""

    @abstractmethod
    def admit(self, entrant: Entrant, terms: Terms) -> None:
        """Raises `PlayerFailed` if the entrant could play no game at all."""

    @abstractmethod
    def openings(self, count: int, terms: Terms) -> list[Any]:
        """The positions from which the pairs of games start."""

    @abstractmethod
    def player(
        self, entrant: Entrant, terms: Terms, seed: str, judge: Machine, game: ExitStack
    ) -> Player:
        """A built-in player that knows nothing of earlier games, and lasts until `game` closes."""

    @abstractmethod
    def player_from(self, procedure: Value, terms: Terms, judge: Machine) -> Player:
        """The player that goes by a procedure like the one handed in, which `judge` can call."""

    @abstractmethod
    def widest_lead(self, terms: Terms) -> int: ...

    @abstractmethod
    def conditions(self, terms: Terms) -> str:
        """What follows "20 games" under the table."""


def play(game: Game, position: Any, players: Sequence[Player]) -> tuple[list[Any], list[Any]]:
    """The positions from this one until the game ends, and the moves between."""
    history, played = [position], []
    while moves := game.moves(position):
        side = game.side(position)
        if (move := players[side](position)) not in moves:
            who, name = game.sides[side].split()[0], game.move_name(position, move)
            raise PlayerFailed(f"{who} played {name}, which is not a legal move.")
        played.append(move)
        history.append(position := game.after(position, move))
    return history, played
