"""Plays Othello games between entrants, in colour-swapped pairs from seeded openings."""

from collections.abc import Generator, Sequence
from contextlib import ExitStack, closing
from functools import partial
from typing import Any, NamedTuple

from schemely.classroom.match.entrants import Entrant, Stable, Terms
from schemely.classroom.submissions import Loading
from schemely.classroom.workers import Announce, Bounds, Lost, Pool
from schemely.data.errors import SchemeError
from schemely.games.othello.matches import PlayerFailed, openings, play_game
from schemely.games.othello.players import Player
from schemely.games.othello.rules import Position
from schemely.support.text import excerpt

_COLOURS = ("x", "o")
# A 4x4 game would be half over after the usual six.
_OPENING_PLIES = {4: 2}
_USUAL_PLIES = 6


class Fixture(NamedTuple):
    """A game to play. The two games of a `pair` have the same opening, given as text."""

    pair: int
    x: Entrant
    o: Entrant
    squares: str
    mover: str
    # For each colour, the top-level forms that have killed a worker.
    losses: tuple[tuple[str, Lost], ...] = ()


class Game(NamedTuple):
    """`lead` is X's pieces minus O's. If a colour has `forfeited`, it is 0."""

    pair: int
    x: str
    o: str
    lead: int = 0
    forfeited: str | None = None
    reason: str = ""


def fixtures(
    meetings: Sequence[tuple[Entrant, Entrant]], pairs: int, terms: Terms
) -> list[Fixture]:
    """All meetings use the same openings. Each has one pair before any has its next."""
    plies = _OPENING_PLIES.get(terms.size, _USUAL_PLIES)
    found: list[Fixture] = []
    for opening in openings(pairs, terms.seed, terms.size, plies):
        for meeting in meetings:
            pair = len(found) // 2
            for x, o in (meeting, meeting[::-1]):
                found.append(Fixture(pair, x, o, opening.text(), opening.player))
    return found


def play_all(games: Sequence[Fixture], terms: Terms, bounds: Bounds) -> Generator[Game, None, None]:
    pool: Pool[Fixture] = Pool(partial(_Umpire, terms), bounds)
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


def _forfeit(fixture: Fixture, colour: str, reason: str) -> Game:
    return Game(fixture.pair, fixture.x.name, fixture.o.name, 0, colour, excerpt(reason))


class _Umpire:
    """Plays one game after another, always making known whose turn it is."""

    def __init__(self, terms: Terms) -> None:
        self._terms = terms
        self._stable = Stable(terms)
        self._turn = "x"

    def __call__(self, fixture: Fixture, announce: Announce) -> Game:
        opening = Position.from_text(fixture.squares, fixture.mover)
        with ExitStack() as game:
            try:
                players = [self._seat(fixture, colour, game, announce) for colour in _COLOURS]
                final, _ = play_game(opening, *players)
            except (SchemeError, PlayerFailed) as error:
                return _forfeit(fixture, self._turn, str(error))
        return Game(fixture.pair, fixture.x.name, fixture.o.name, final.lead("x"))

    def _seat(self, fixture: Fixture, colour: str, game: ExitStack, announce: Announce) -> Player:
        def take_turn(status: Any = None, restarts_clock: bool = True) -> None:
            self._turn = colour
            announce((colour, status), restarts_clock)

        def timed(position: Position) -> int:
            take_turn()
            return player(position)

        take_turn()
        losses = [lost for side, lost in fixture.losses if side == colour]
        seed = f"{self._terms.seed} {fixture.pair} {colour}"
        player = self._stable.player(getattr(fixture, colour), seed, game, losses, take_turn)
        return timed
