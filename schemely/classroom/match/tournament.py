"""Plays games between entrants, in colour-swapped pairs from seeded openings."""

from collections.abc import Generator, Sequence
from contextlib import ExitStack, closing
from functools import partial
from typing import Any, NamedTuple

from schemely.classroom.jobs import Announce, Lost
from schemely.classroom.match.entrants import Stable
from schemely.classroom.submissions import Loading
from schemely.classroom.workers import Bounds, Pool
from schemely.data.errors import SchemeError
from schemely.games.arena import Arena, Entrant, Player, PlayerFailed, Terms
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
    """`lead` is X's over O. If a colour has `forfeited`, it is 0."""

    pair: int
    x: str
    o: str
    lead: int = 0
    forfeited: str | None = None
    reason: str = ""


def fixtures(
    arena: Arena, meetings: Sequence[tuple[Entrant, Entrant]], pairs: int, terms: Terms
) -> list[Fixture]:
    """All meetings use the same openings. Each has one pair before any has its next."""
    found: list[Fixture] = []
    for opening in arena.openings(pairs, terms):
        for meeting in meetings:
            pair = len(found) // 2
            for x, o in (meeting, meeting[::-1]):
                found.append(Fixture(pair, x, o, opening))
    return found


def play_all(
    arena: Arena, games: Sequence[Fixture], terms: Terms, bounds: Bounds
) -> Generator[Result, None, None]:
    pool: Pool[Fixture] = Pool(partial(_Umpire, arena, terms), bounds)
    with closing(pool.run(games)) as results:
        for fixture, result in results:
            if not isinstance(result, Lost):
                yield result
                continue
            colour, status = result.status
            if isinstance(status, Loading):
                loss = colour, Lost(status, result.cause)
                pool.retry(fixture._replace(losses=(*fixture.losses, loss)))
            else:
                yield _forfeit(fixture, colour, result.cause)


def _forfeit(fixture: Fixture, colour: str, reason: str) -> Result:
    return Result(fixture.pair, fixture.x.name, fixture.o.name, 0, colour, excerpt(reason))


class _Umpire:
    """Plays one game after another, always making known whose turn it is."""

    def __init__(self, arena: Arena, terms: Terms) -> None:
        self._arena = arena
        self._terms = terms
        self._stable = Stable(arena, terms)
        self._turn = "x"

    def __call__(self, fixture: Fixture, announce: Announce) -> Result:
        with ExitStack() as game:
            try:
                players = [self._seat(fixture, colour, game, announce) for colour in _COLOURS]
                lead = self._arena.play(fixture.opening, *players)
            except (SchemeError, PlayerFailed) as error:
                return _forfeit(fixture, self._turn, str(error))
        return Result(fixture.pair, fixture.x.name, fixture.o.name, lead)

    def _seat(self, fixture: Fixture, colour: str, game: ExitStack, announce: Announce) -> Player:
        def take_turn(status: Any = None, restarts_clock: bool = True) -> None:
            self._turn = colour
            announce((colour, status), restarts_clock)

        def timed(position: object) -> object:
            take_turn()
            return player(position)

        take_turn()
        losses = [lost for side, lost in fixture.losses if side == colour]
        seed = f"{self._terms.seed} {fixture.pair} {colour}"
        player = self._stable.player(getattr(fixture, colour), seed, game, losses, take_turn)
        return timed
