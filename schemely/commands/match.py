"""`schemely match`: Othello between evaluation functions, built-in players and engines."""

import argparse
from collections.abc import Sequence
from itertools import combinations, product
from statistics import fmean

from rich.text import Text

from schemely.classroom import display
from schemely.classroom.match.entrants import choices, entrants_named
from schemely.classroom.match.standings import Standing, half_width, standings
from schemely.classroom.match.tournament import fixtures, play_all
from schemely.commands import options
from schemely.data.errors import SchemeError
from schemely.games.arena import Arena, Entrant, PlayerFailed, Terms
from schemely.games.registry import games
from schemely.support.text import counted

_GAME = "othello"
_MOST_REASONS = 3


def _arena(game: str) -> Arena:
    make = games()[game].arena
    assert make is not None
    return make()


def _parser() -> argparse.ArgumentParser:
    description = "Plays Othello between players, in colour-swapped pairs from seeded openings."
    parser = options.parser_for("match", description, "each move")
    add, number = parser.add_argument, options.whole_number
    add("players", nargs="+", metavar="PLAYER", help=choices(_arena(_GAME)))
    add(
        "--against",
        action="append",
        default=[],
        metavar="PLAYER",
        help="each player meets only this one; repeatable",
    )
    add("--pairs", type=number(1, 10_000), default=10, metavar="N", help="a meeting (default: 10)")
    add("--depth", type=number(1, 60), default=2, metavar="N", help="of each search (default: 2)")
    add("--size", type=number(4, 26), default=8, metavar="N", help="of the board (default: 8)")
    options.add_worker_options(parser)
    return parser


def main(arguments: Sequence[str]) -> int:
    parser = _parser()
    settings = parser.parse_intermixed_args(arguments)
    if settings.size % 2:
        parser.error("argument --size: needs an even number")
    return options.status_of("match", lambda: _match(settings))


def _match(settings: argparse.Namespace) -> int:
    terms = Terms(settings.depth, settings.size, settings.dialect, settings.seed, settings.timeout)
    arena = _arena(_GAME)
    entrants = entrants_named(arena, [*settings.players, *settings.against])
    if len(entrants) < 2:
        raise SchemeError("a match needs two players.")
    try:
        for entrant in entrants:
            arena.admit(entrant, terms)
    except PlayerFailed as error:
        return options.complain("match", error)
    planned = fixtures(arena, _meetings(arena, entrants, settings.against), settings.pairs, terms)
    extra = max(entrant.seconds for entrant in entrants)
    bounds = options.bounds_of(settings)._replace(seconds=terms.timeout + extra)
    played, is_complete = display.collect(
        play_all(arena, planned, terms, bounds), len(planned), "Playing"
    )
    _show(standings([entrant.name for entrant in entrants], played), arena.widest_lead(terms))
    display.console().print(f"\n{counted(len(played), 'game')} {arena.conditions(terms)}")
    if not is_complete:
        options.complain("match", f"interrupted after {len(played)} of {len(planned)} games.")
        return options.INTERRUPTED_STATUS
    return 0


def _meetings(
    arena: Arena, entrants: list[Entrant], against: list[str]
) -> list[tuple[Entrant, Entrant]]:
    if not against:
        return list(combinations(entrants, 2))
    split = len(entrants) - len(entrants_named(arena, against))
    return list(product(entrants[:split], entrants[split:]))


def _show(results: list[Standing], widest: int) -> None:
    out = display.console()
    grid = display.table("player", "wins", "draws", "losses", "points", "margin", "95% interval")
    for standing in results:
        margins = standing.margins
        margin = interval = "-"
        if margins:
            margin = f"{fmean(margins):+.1f}"
        if len(margins) > 1:
            mean, reach = fmean(margins), half_width(margins)
            interval = f"{max(mean - reach, -widest):+.1f} to {min(mean + reach, widest):+.1f}"
        counts = map(str, (standing.wins, standing.draws, standing.losses))
        grid.add_row(Text(standing.name), *counts, f"{standing.share:.1%}", margin, interval)
        heading = f"{standing.name} forfeited {counted(standing.forfeits.total(), 'game')}:"
        for index, (reason, _) in enumerate(standing.forfeits.most_common(_MOST_REASONS)):
            out.print("  also:" if index else heading, reason)
    if any(standing.forfeits for standing in results):
        out.print()
    out.print(grid, soft_wrap=False)
