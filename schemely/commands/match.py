"""`schemely match`: a tournament between submissions, built-in players and engines."""

import argparse
import os
from collections.abc import Sequence
from functools import cache, partial
from itertools import combinations, product
from pathlib import Path
from statistics import fmean

from rich.text import Text

from schemely.classroom.exports.archives import ARCHIVE_NAME
from schemely.classroom.exports.roster import read_export
from schemely.classroom.match.entrants import PlayerMaker, choices, entrants_named
from schemely.classroom.match.standings import Standing, csv_table, standings, verdict
from schemely.classroom.match.tournament import fixtures, play_all
from schemely.classroom.reports import display
from schemely.classroom.sandbox.handins import Handin
from schemely.commands import options
from schemely.course.catalogue import GAMES
from schemely.course.games.game import Entrant, MatchGame, Terms
from schemely.data.errors import SchemeError
from schemely.support.saving import obstacle, save
from schemely.support.statuses import INTERRUPTED_STATUS
from schemely.support.text import counted, printable
from schemely.wiring import PARTS

_USUAL_GAME = "othello"
_MOST_REASONS = 3


def _match_games() -> dict[str, MatchGame]:
    return {name: game for name, game in GAMES.items() if isinstance(game, MatchGame)}


def _parser(games: dict[str, MatchGame]) -> argparse.ArgumentParser:
    description = "Plays games between players, in colour-swapped pairs from seeded openings."
    parser = options.parser_for("match", description, "each move")
    add, number = parser.add_argument, options.whole_number
    players = "; ".join(f"for {name}: {choices(game)}" for name, game in games.items())
    sizes = ", ".join(f"{game.usual_size} for {name}" for name, game in games.items())
    add("players", nargs="+", metavar="PLAYER", help=players)
    add("--game", choices=games, default=_USUAL_GAME, help="default: %(default)s")
    add(
        "--against",
        action="append",
        default=[],
        metavar="PLAYER",
        help="each player meets only this one; repeatable",
    )
    add("--pairs", type=number(1, 10_000), default=10, metavar="N", help="a meeting (default: 10)")
    add(
        "--depth",
        type=number(1, 60),
        default=2,
        metavar="N",
        help="of Othello's search (default: 2)",
    )
    add("--size", type=int, metavar="N", help=f"of the board (default: {sizes})")
    add("--csv", type=Path, metavar="FILE", help="also write the table to this file")
    options.add_export_options(add)
    options.add_worker_options(parser)
    return parser


@options.subcommand("match")
def main(arguments: Sequence[str]) -> int:
    games = _match_games()
    parser = _parser(games)
    settings = parser.parse_intermixed_args(arguments)
    game = games[settings.game]
    if settings.size is None:
        settings.size = game.usual_size
    if settings.size not in (sizes := game.sizes):
        kind = "an even" if sizes.step == 2 else "a whole"
        parser.error(f"argument --size: needs {kind} number from {sizes[0]} to {sizes[-1]}")
    return _match(game, settings)


def _match(game: MatchGame, settings: argparse.Namespace) -> int:
    terms = Terms(settings.depth, settings.size, settings.dialect, settings.seed, settings.timeout)
    class_in = cache(partial(_class_in, settings))
    handins = entrants_named(game, [*settings.players, *settings.against], class_in)
    entrants = list(handins)
    if len(entrants) < 2:
        raise SchemeError("a match needs two players.")
    if settings.csv is not None:
        _refuse_bad_report(settings.csv, entrants)
    for entrant in entrants:
        game.admit(entrant, terms)
    split = len(entrants_named(game, settings.players, class_in))
    players, against = entrants[:split], entrants[split:]
    meetings = list(product(players, against) if against else combinations(players, 2))
    planned = fixtures(game, meetings, settings.pairs, terms)
    extra = max(entrant.seconds for entrant in entrants)
    bounds = options.bounds_of(settings)._replace(seconds=terms.timeout + extra)
    playing = play_all(PlayerMaker(PARTS, game, terms, handins), game, planned, terms, bounds)
    played, is_complete = display.collect(playing, len(planned), "Playing")
    results = standings([entrant.name for entrant in entrants], played)
    widest = game.widest_lead(terms)
    status = _write_csv(settings.csv, results, widest) if settings.csv and played else 0
    _show(results, widest)
    display.console().print(f"\n{counted(len(played), 'game')} {game.conditions(terms)}")
    if len(entrants) == 2:
        # As in `match old.scm new.scm`, and `match new.scm --against old.scm`.
        judged = entrants[0 if settings.against else 1].name
        display.console().print(verdict(*sorted(results, key=lambda each: each.name != judged)))
    if not is_complete:
        options.complain("match", f"interrupted after {len(played)} of {len(planned)} games.")
        return INTERRUPTED_STATUS
    return status


def _refuse_bad_report(path: Path, entrants: list[Entrant]) -> None:
    files = {os.path.realpath(each.detail) for each in entrants if each.kind == "submission"}
    if problem := "it is a player" if os.path.realpath(path) in files else obstacle(path):
        raise SchemeError(f"cannot write {path}: {problem}.")


def _write_csv(path: Path, results: list[Standing], widest: int) -> int:
    try:
        save(path, csv_table(results, widest).encode("utf-8"))
    except OSError as error:
        return options.complain("match", options.cannot_write(error, path))
    return 0


def _class_in(settings: argparse.Namespace, path: Path) -> list[Handin]:
    """The students, if the path is an export. An archive can be nothing else."""
    if not (settings.by_student if path.is_dir() else ARCHIVE_NAME.search(path.name)):
        return []
    roster = read_export(path, filter(None, [settings.csv]), settings.layout)
    print(*map(printable, roster.lines(roster.handins)), "", sep="\n", flush=True)
    return roster.handins


def _show(results: list[Standing], widest: int) -> None:
    out = display.console()
    grid = display.table("player", "wins", "draws", "losses", "points", "margin", "95% interval")
    # Where a game is only won or lost, tenths would be too coarse.
    style = "+.1f" if widest > 1 else "+.2f"
    for standing in results:
        margin = format(fmean(standing.margins), style) if standing.margins else "-"
        interval = " to ".join(format(end, style) for end in standing.interval(widest) or ()) or "-"
        counts = map(str, (standing.wins, standing.draws, standing.losses))
        grid.add_row(Text(standing.name), *counts, f"{standing.share:.1%}", margin, interval)
        heading = f"{standing.name} forfeited {counted(standing.forfeits.total(), 'game')}:"
        for index, (reason, _) in enumerate(standing.forfeits.most_common(_MOST_REASONS)):
            out.print("  also:" if index else heading, reason)
    if any(standing.forfeits for standing in results):
        out.print()
    out.print(grid, soft_wrap=False)
