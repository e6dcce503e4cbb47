"""Plays games between entrants, in colour-swapped pairs from seeded openings."""

from collections.abc import Generator, Sequence
from contextlib import ExitStack, closing
from functools import partial
from typing import Any, NamedTuple

from schemely.classroom.match.entrants import PlayerMaker
from schemely.classroom.sandbox.jobs import Announce, Lost
from schemely.classroom.sandbox.submissions import FormPlace
from schemely.classroom.sandbox.workers import Pool, PoolLimits
from schemely.course.games.game import Entrant, MatchGame, Player, Terms, play
from schemely.data.errors import SchemeError
from schemely.support.text import excerpt

# In any game, these stand for the side that starts and the other.
_COLOURS = ("x", "o")


class Fixture(NamedTuple):
    """A game to play. The two games of a `pair` have the same opening."""

    pair: int
    x: Entrant
    o: Entrant
    opening: Any
    # For each colour, the top-level forms that have killed a worker.
    losses: tuple[tuple[str, Lost], ...] = ()


class Result(NamedTuple):
    """How a game ended, with X's `lead` over O. If a colour has `forfeited`, it is 0."""

    pair: int
    x: str
    o: str
    lead: int = 0
    forfeited: str | None = None
    reason: str = ""


def fixtures(
    game: MatchGame, meetings: Sequence[tuple[Entrant, Entrant]], pairs: int, terms: Terms
) -> list[Fixture]:
    """All meetings use the same openings. Each has one pair before any has its next."""
    found: list[Fixture] = []
    for opening in game.openings(pairs, terms):
        for meeting in meetings:
            pair = len(found) // 2
            for x, o in (meeting, meeting[::-1]):
                found.append(Fixture(pair, x, o, opening))
    return found


def play_all(
    players: PlayerMaker,
    game: MatchGame,
    planned: Sequence[Fixture],
    terms: Terms,
    bounds: PoolLimits,
) -> Generator[Result, None, None]:
    pool: Pool[Fixture] = Pool(partial(_GameRunner, players, game, terms), bounds)
    with closing(pool.run(planned)) as results:
        for fixture, result in results:
            if not isinstance(result, Lost):
                yield result
                continue
            colour, status = result.status
            if isinstance(status, FormPlace):
                loss = colour, Lost(status, result.cause)
                pool.retry(fixture._replace(losses=(*fixture.losses, loss)))
            else:
                yield _forfeit(fixture, colour, result.cause)


def _forfeit(fixture: Fixture, colour: str, reason: str) -> Result:
    return Result(fixture.pair, fixture.x.name, fixture.o.name, 0, colour, excerpt(reason))


class _GameRunner:
    """Plays one game after another, always making known whose turn it is."""

    def __init__(self, players: PlayerMaker, game: MatchGame, terms: Terms) -> None:
        self._game = game
        self._terms = terms
        self._players = players
        self._turn = "x"

    def __call__(self, fixture: Fixture, announce: Announce) -> Result:
        with ExitStack() as resources:
            try:
                players = [self._seat(fixture, colour, resources, announce) for colour in _COLOURS]
                history, _ = play(self._game, fixture.opening, players)
            except SchemeError as error:
                return _forfeit(fixture, self._turn, str(error))
        return Result(fixture.pair, fixture.x.name, fixture.o.name, self._game.outcome(history[-1]))

    def _seat(
        self, fixture: Fixture, colour: str, resources: ExitStack, announce: Announce
    ) -> Player:
        def take_turn(status: Any = None, restarts_clock: bool = True) -> None:
            self._turn = colour
            announce((colour, status), restarts_clock)

        def timed(position: object) -> object:
            take_turn()
            return player(position)

        take_turn()
        losses = [lost for side, lost in fixture.losses if side == colour]
        seed = f"{self._terms.seed} {fixture.pair} {colour}"
        player = self._players.player(getattr(fixture, colour), seed, resources, losses, take_turn)
        return timed
