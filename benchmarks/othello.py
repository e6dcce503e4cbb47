"""Measures the Othello player: solve times, search speed, and matches.

All times are this process's CPU time, so that other work on the machine does not weaken the
player. Each game of a match is added to a log as it ends, and a run plays only the games that its
log lacks. `--first` and `--last` split a match between runs; `--last 0` just reports the log.
"""

import argparse
import csv
import io
import sys
import time
from contextlib import ExitStack
from pathlib import Path

from schemely import Interpreter
from schemely.course.games.errors import PlayerFailed
from schemely.course.games.othello.boards import O, X, board_of, checked_move
from schemely.course.games.othello.game import play_game
from schemely.course.games.othello.gtp import Engine
from schemely.course.games.othello.openings import openings
from schemely.course.games.othello.players import Player, TimedPlayer
from schemely.course.games.othello.rules import Position

ENDGAMES = Path(__file__).parent.parent / "tests/games/othello/othello-endgames.tsv"
SECONDS_TO_SOLVE = {12: 1, 14: 5}
SECONDS_A_MOVE = 0.3
SEED = 2
# Each match's games, and the share of the points that it should give.
MATCHES = {
    "piece-difference": (100, 0.95),
    "grhino-3": (100, 0.9),
    "grhino-4": (100, 0.7),
    "grhino-5": (20, None),
}
COLUMNS = ("match", "game", "colour", "lead", "slowest", "opening", "moves")


def read_rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def measure_solves() -> bool:
    scheme = Interpreter(stdout=io.StringIO())
    scheme.eval_raw("othello-solve")
    is_met = True
    for row in sorted(read_rows(ENDGAMES), key=lambda row: int(row["empties"])):
        start = time.process_time()
        score = scheme.eval_raw(
            f'(car (othello-solve (string->board "{row["board"]}" \'{row["side"].lower()})))'
        )
        seconds = time.process_time() - start
        allowed = min(limit for n, limit in SECONDS_TO_SOLVE.items() if n >= int(row["empties"]))
        is_met &= score == int(row["score"]) and seconds <= allowed
        print(f"{row['empties']} empty: {score:+} (known {int(row['score']):+}) in {seconds:.2f} s")
    return is_met


def measure_speed() -> bool:
    player = TimedPlayer(SECONDS_A_MOVE, clock=time.process_time)
    times = []
    for position in openings(20, SEED, plies=24):
        start = time.process_time()
        player(position)
        times.append(time.process_time() - start)
    print(f"{player.nodes / sum(times):,.0f} nodes/s; the slowest move took {max(times):.3f} s")
    return max(times) <= 1.2 * SECONDS_A_MOVE


def minimax_player(evaluation: str) -> Player:
    scheme = Interpreter(stdout=io.StringIO())
    strategy = scheme.eval_raw(f"(create-minimax-player {evaluation} 3)")

    def choose(position: Position) -> int:
        player = X if position.player == "x" else O
        return checked_move(position, scheme.machine.call(strategy, board_of(position), player))

    return choose


def play_one(ours: Player, theirs: Player, opening: Position, colour: str) -> list[object]:
    """A game's columns in the log, from `colour` on."""
    times = [0.0]

    def timed(position: Position) -> int:
        start = time.process_time()
        move = ours(position)
        times.append(time.process_time() - start)
        return move

    final, moves = play_game(opening, *((timed, theirs) if colour == "x" else (theirs, timed)))
    names = " ".join(map(final.rules.name, moves))
    return [colour, final.lead(colour), f"{max(times):.3f}", opening.text(), names]


def measure_match(name: str, log: Path, first: int, last: int) -> bool:
    games, _ = MATCHES[name]
    if not log.exists():
        log.parent.mkdir(parents=True, exist_ok=True)
        log.write_text("\t".join(COLUMNS) + "\n", encoding="utf-8")
    starts = openings(games // 2, SEED)
    with ExitStack() as stack:
        if name == "piece-difference":
            ours, theirs = minimax_player("othello-eval"), minimax_player(name)
        else:
            ours = TimedPlayer(SECONDS_A_MOVE, clock=time.process_time)
            theirs = stack.enter_context(Engine(f"gtp-rhino -l {name[-1]} -b 0 -r 0", 3600))
        for game in range(max(first, 1) - 1, min(last, games)):
            if any(int(row["game"]) == game + 1 for row in games_in(log, name)):
                continue
            columns = play_one(ours, theirs, starts[game // 2], "xo"[game % 2])
            with log.open("a", encoding="utf-8") as file:
                print(name, game + 1, *columns, sep="\t", file=file)
    return report(name, games_in(log, name))


def games_in(log: Path, name: str) -> list[dict[str, str]]:
    return [row for row in read_rows(log) if row["match"] == name]


def report(name: str, rows: list[dict[str, str]]) -> bool:
    """Prints a match's result. One that is unfinished has not met its target."""
    games, target = MATCHES[name]
    if not rows:
        print(f"{name}: no games played")
        return False
    leads = [int(row["lead"]) for row in rows]
    won, drawn = sum(lead > 0 for lead in leads), leads.count(0)
    share = (won + drawn / 2) / len(leads)
    print(
        f"{name}, {len(leads)} of {games} games: won {won}, drew {drawn},"
        f" lost {len(leads) - won - drawn}; {share:.1%} of the points;"
        f" mean lead {sum(leads) / len(leads):+.1f}; slowest move"
        f" {max(float(row['slowest']) for row in rows):.3f} s",
        flush=True,
    )
    return len(rows) == games and (target is None or share >= target)


def main() -> int:
    timings = {"solve": measure_solves, "speed": measure_speed}
    known = [*timings, *MATCHES]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(known)}; all by default")
    parser.add_argument("--log", type=Path, default=Path("build/othello-games.tsv"))
    parser.add_argument("--first", type=int, default=1, help="the first game to play")
    parser.add_argument("--last", type=int, default=100, help="the last game to play")
    options = parser.parse_args()
    span = options.log, options.first, options.last
    if unknown := set(options.parts) - set(known):
        parser.error(f"unknown part: {', '.join(sorted(unknown))}")
    try:
        missed = [
            part
            for part in options.parts or known
            if not (timings[part]() if part in timings else measure_match(part, *span))
        ]
    except PlayerFailed as error:
        print(error, file=sys.stderr)
        return 2
    if missed:
        print(f"Targets missed: {', '.join(missed)}")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
