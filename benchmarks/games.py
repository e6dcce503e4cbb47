"""Checks that the games answer in time: python benchmarks/games.py

Each case runs in a new interpreter, so its time includes compiling the prelude's procedures and
solving from nothing. Times are CPU times, and the best of three counts. The limits are how long a
person will wait, so they are in seconds; each time is also shown as a share of its limit.
"""

import io
import platform
import random
import sys
import time
from collections.abc import Callable
from functools import partial

from schemely import Interpreter
from schemely.course.games.sim.player import Player
from schemely.course.games.sim.rules import BLUE, NAMES, RED, Position

ROUNDS = 3


def call_time(call: str, expected: str, typed: str = "") -> float:
    output = io.StringIO()
    scheme = Interpreter(stdout=output, stdin=io.StringIO(typed))
    started = time.process_time()
    scheme.eval_raw(call)
    seconds = time.process_time() - started
    if expected not in output.getvalue():
        sys.exit(f"{call} printed {output.getvalue()!r}, without {expected!r}")
    return seconds


def slowest_sim_move(points: int, games: int) -> float:
    """In whole games of each colour, against a seeded player who picks any safe edge."""
    chance, slowest = random.Random(points), 0.0
    for colour in [RED, BLUE] * games:
        player, position = Player(), Position(points)
        while not position.outcome:
            if position.mover == colour:
                started = time.process_time()
                edge = player.advise(position, lambda: None)[1]
                slowest = max(slowest, time.process_time() - started)
            else:
                edge = chance.choice(position.safe_edges(position.mover) or position.free_edges())
            position = position.after(edge)
    return slowest


def late_sim_state(points: int) -> str:
    """A crowded board: half the points are joined to the other half."""
    edges = [f"({a} {b})" for a in NAMES[: points // 2] for b in NAMES[points // 2 : points]]
    return f"'({points} ({' '.join(edges[::2])}) ({' '.join(edges[1::2])}))"


def timed(call: str, expected: str, typed: str = "") -> Callable[[], float]:
    return partial(call_time, call, expected, typed)


CASES: list[tuple[str, float, Callable[[], float]]] = [
    (
        "memo-minimax on Nim (9 9 9 9)",
        2,
        timed("(write (car (memo-minimax '(9 9 9 9) nim-gc nim-end?)))", "\n-1"),
    ),
    ("play-nim (7 8 9), first answer", 1, timed("(play-nim '(7 8 9))", "My turn", "1 1\n")),
    ("play-coin (7 8 9), first answer", 1, timed("(play-coin '(7 8 9))", "My turn", "7 1\n")),
    ("Sim, 6 points, first move", 1, timed("(play-sim 'blue 6)", "RED A-B")),
    ("Sim, 7 points, first move", 10, timed("(play-sim 'blue 7)", "RED A-B")),
    ("Sim, 6 points, slowest move", 1, partial(slowest_sim_move, 6, 10)),
    ("Sim, 8 points, slowest move", 1, partial(slowest_sim_move, 8, 10)),
    ("Sim, 20 points, slowest move", 1, partial(slowest_sim_move, 20, 3)),
    ("Sim, 100 points, first move", 1, timed("(play-sim 'blue 100)", "RED A-B")),
    (
        "Sim, 100 points, move 2,501",
        1,
        timed(f"(write (length (sim-choose {late_sim_state(100)})))", "2"),
    ),
]


def main() -> int:
    print(f"Python {platform.python_version()} on {platform.machine()}\n")
    print("| Case | CPU seconds | Limit | Share of limit |\n|---|---|---|---|")
    missed = []
    for name, limit, measure in CASES:
        seconds = min(measure() for _ in range(ROUNDS))
        print(f"| {name} | {seconds:.2f} | {limit} | {seconds / limit:.0%} |", flush=True)
        if seconds > limit:
            missed.append(name)
    if missed:
        print(f"\nOver the limit: {'; '.join(missed)}")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
