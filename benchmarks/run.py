"""Compares schemely's CPU time with MIT Scheme's: python benchmarks/run.py [PROGRAM ...]

Each program runs in a fresh process, once as it is and once followed by further calls of `(run)`.
The difference gives the time of one call, without start-up and compilation. The systems take turns,
and the best of several rounds counts. Calysto Scheme joins in with --calysto, if it is installed.
"""

import argparse
import compileall
import platform
import re
import shutil
import sys
from importlib.util import find_spec
from itertools import count
from pathlib import Path
from statistics import geometric_mean
from typing import NamedTuple

from processes import Cost, measure

import schemely

PROGRAMS = Path(__file__).with_name("programs")
GENERAL, CONTROL, STUDENT = (
    sorted(path.stem for path in (PROGRAMS / kind).glob("*.scm"))
    for kind in ("general", "control", "student")
)

SCHEMELY = [sys.executable, "-m", "schemely", "--quiet", "{}"]
MIT = ["mit-scheme", "--quiet", "--load", "{}", "--eval", "(exit)"]
# Calysto takes long to start, so it times the program itself.
CALYSTO = [
    sys.executable,
    "-c",
    "import sys, time; from calysto_scheme import scheme; start = time.process_time();"
    "scheme.execute_string_rm(open(sys.argv[1]).read()); print(time.process_time() - start)",
    "{}",
]
CALYSTO_SECONDS = 20


class Work(NamedTuple):
    """A program that prints `expected`, and a call to repeat after it."""

    command: list[str]
    program: str
    expected: str
    call: str = "(run)"

    def cost(self, repeats: int = 0) -> Cost:
        program = self.program + f"\n{self.call}" * repeats
        cost = measure(self.command, program)
        # MIT Scheme 12.1 can crash on repeated deep recursion. Fewer calls then stand for them all.
        if self.command is MIT and "Killed by SIGSEGV" in cost.output and repeats > 1:
            base, fewer = self.cost().seconds, self.cost(repeats // 2)
            return fewer._replace(seconds=base + (fewer.seconds - base) * repeats / (repeats // 2))
        if cost.output.strip() != self.expected:
            sys.exit(f"{self.command[0]} printed {cost.output!r}, not {self.expected!r}")
        return cost


class Timing(NamedTuple):
    call: float
    process: float
    megabytes: float


def time_in_turn(works: list[Work], rounds: int, repeats: int) -> list[Timing]:
    costs = [[(work.cost(), work.cost(repeats)) for work in works] for _ in range(rounds)]
    timings = []
    for runs in zip(*costs, strict=True):
        once = min(short.seconds for short, _ in runs)
        often = min(long.seconds for _, long in runs)
        timings.append(Timing((often - once) / repeats, once, runs[0][0].megabytes))
    return timings


def source_of(name: str) -> tuple[str, str]:
    program = next(PROGRAMS.glob(f"*/{name}.scm")).read_text(encoding="utf-8")
    expected = re.search("Expect: (.*)", program)
    assert expected, f"{name} does not say what it prints"
    return program, expected[1]


def calysto_ratio(name: str, ours: Timing) -> str:
    """Calysto's time for one run of the program, over ours for one call."""
    program, expected = source_of(name)
    cost = measure(CALYSTO, program, CALYSTO_SECONDS)
    if not cost.output:
        # Stopped by the clock. Start-up took some of its CPU time.
        return f"over {(cost.seconds - measure(CALYSTO, '1').seconds) / ours.call:.0f}"
    printed, _, seconds = cost.output.strip().rpartition("\n")
    return f"{float(seconds) / ours.call:.1f}" if printed == expected else "cannot run it"


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def compare(label: str, works: list[Work], rounds: int, repeats: int) -> Timing:
    ours, mit = time_in_turn(works, rounds, repeats)
    ratio = ours.call / mit.call
    row(
        label,
        f"{ours.call * 1000:.1f}",
        f"{mit.call * 1000:.1f}",
        f"{ratio:.2f}",
        f"{ours.process / mit.process:.1f}",
        f"{ours.megabytes:.0f}",
        f"{mit.megabytes:.0f}",
    )
    RATIOS[label] = ratio
    return ours


RATIOS: dict[str, float] = {}


def summary(label: str, ratio: float) -> None:
    row(f"**{label}**", "", "", f"**{ratio:.2f}**", "", "", "")


def our_minimax(state: str) -> Work:
    call = f"(minimax '{state} nim-gc nim-end?)"
    return Work(SCHEMELY, "(set! report-states? #f) (minimax '(1) nim-gc nim-end?)", "", call)


def searches(rounds: int) -> None:
    program, expected = source_of("nim")
    ours = our_minimax("(2 3 3 2)")
    compare("our minimax", [ours, Work(MIT, program, expected, ours.call)], rounds, 2)
    handout = "(minimax '(2 3 2) nim-gc nim-end?)"
    starts = [
        (measure([*SCHEMELY[:3], "{}"], handout), measure(MIT, "")) for _ in range(5 * rounds)
    ]
    assert all("Evaluated 1682 states." in start.output for start, _ in starts)
    our_start, mit_start = (
        min(cost.seconds for cost in costs) for costs in zip(*starts, strict=True)
    )
    summary("start-up and the first handout call", our_start / mit_start)


def loading(rounds: int) -> None:
    """A file of definitions, made of the programs' own. Ten copies rise above the noise."""
    text = "".join(_procedures_in(source_of(name)[0]) for name in GENERAL + CONTROL + STUDENT)
    serials = count()
    copies = [
        re.sub(r"(?m)^\(define \(", lambda start: f"{start[0]}p{next(serials)}-", text)
        for _ in range(10)
    ]
    lines = copies[0].count("\n")
    ours, mit = (
        min(measure(command, "".join(copies)).seconds for _ in range(3 * rounds))
        - min(measure(command, "").seconds for _ in range(3 * rounds))
        for command in (SCHEMELY, MIT)
    )
    summary(f"loading {lines} lines of definitions", ours / mit)


def _procedures_in(text: str) -> str:
    return "".join(re.findall(r"^\(define \(.*\n(?: .*\n)*", text, re.MULTILINE))


def growth(rounds: int) -> None:
    states = {"(3 3 3)": 20_760, "(2 3 3 2)": 248_098}
    small, large = time_in_turn([our_minimax(state) for state in states], rounds, 5)
    more = max(states.values()) / min(states.values())
    print(f"\n{more:.1f} times the states take {large.call / small.call:.1f} times as long.")
    for label, program in (
        ("Runaway recursion", "(define (f n) (+ 1 (f n))) (f 0)"),
        ("5 million tail calls", _tail_calls(5_000_000)),
        ("50 million tail calls", _tail_calls(50_000_000)),
    ):
        cost = measure(SCHEMELY, program)
        print(
            f"{label}: {cost.seconds:.1f} s, {cost.megabytes:.0f} MB.", cost.output.split("\n")[0]
        )


def _tail_calls(calls: int) -> str:
    return f"(define (a n) (if (> n 0) (b (- n 1)))) (define (b n) (a (- n 1))) (a {calls})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", nargs="*", help="by default all, with the searches and growth")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--repeats", type=int, default=20)
    parser.add_argument("--calysto", action="store_true")
    settings = parser.parse_args()
    if shutil.which("mit-scheme") is None:
        parser.error("mit-scheme is not installed")
    if settings.calysto and find_spec("calysto_scheme") is None:
        parser.error("--calysto needs: pip install calysto-scheme")
    if unknown := set(settings.programs) - {*GENERAL, *CONTROL, *STUDENT}:
        parser.error(f"no such program: {', '.join(sorted(unknown))}")
    # An installed package has its bytecode ready; a checkout may not.
    compileall.compile_dir(Path(schemely.__file__).parent, quiet=1)
    print(f"Python {platform.python_version()} on {platform.machine()}\n")
    row("Work", "Ours, ms", "MIT, ms", "Ratio", "Whole process", "Ours, MB", "MIT, MB")
    row("---", *["---:"] * 6)
    timings = {}
    for label, names in (("general", GENERAL), ("", CONTROL), ("student", STUDENT)):
        for name in names:
            if name in settings.programs or not settings.programs:
                works = [Work(command, *source_of(name)) for command in (SCHEMELY, MIT)]
                timings[name] = compare(name, works, settings.rounds, settings.repeats)
        if label and RATIOS.keys() >= set(names):
            summary(f"{label} programs, geometric mean", geometric_mean(map(RATIOS.get, names)))
    if not settings.programs:
        searches(settings.rounds)
        loading(settings.rounds)
        growth(settings.rounds)
    if settings.calysto:
        print("\nCalysto Scheme's time over ours:")
        for name, timing in timings.items():
            print(f"- {name}: {calysto_ratio(name, timing)}", flush=True)


if __name__ == "__main__":
    main()
