"""Compares schemely's CPU time with MIT Scheme's: python benchmarks/run.py [PROGRAM ...]

Each program runs in a fresh process, once as it is and once followed by further calls of `(run)`.
The difference gives the time of one call, without start-up and compilation. The systems take turns,
and the best of several rounds counts. Guile's interpreter and Racket join in if they are installed,
and Calysto Scheme with --calysto.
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
from statistics import geometric_mean, median
from typing import NamedTuple

from processes import MIT, SCHEMELY, Cost, measure

import schemely

PROGRAMS = Path(__file__).with_name("programs")
GENERAL, CONTROL, STUDENT = (
    sorted(path.stem for path in (PROGRAMS / kind).glob("*.scm"))
    for kind in ("general", "control", "student")
)

EMBEDDED = [
    sys.executable,
    "-c",
    "import sys, schemely; schemely.Interpreter().eval(open(sys.argv[1]).read())",
    "{}",
]
# For each: its command, a program's first line, and a factor for the repeats that it needs to rise
# above the noise of its start-up.
OTHERS = {
    "Guile": (
        ["guile", "--no-auto-compile", "-s", "{}"],
        "(use-modules (srfi srfi-1) (srfi srfi-9))",
        1,
    ),
    "Racket": (["racket", "{}"], "#lang racket/base\n(require racket/list)", 20),
}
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
    batch: int = 1

    def runs(self) -> bool:
        """Whether the system is installed, and has all that the program uses."""
        if shutil.which(self.command[0]) is None:
            return False
        return measure(self.command, self.program, 60).output.strip() == self.expected

    def cost(self, repeats: int = 0) -> Cost:
        turns = " ".join("0" * repeats * self.batch)
        loop = f"\n(for-each (lambda (turn) {self.call}) '({turns}))"
        cost = measure(self.command, self.program + loop if repeats else self.program)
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

    @property
    def overhead(self) -> float:
        """What starting and compiling take."""
        return self.process - self.call


def time_in_turn(works: list[Work], rounds: int, repeats: int) -> list[Timing]:
    costs = [[(work.cost(), work.cost(repeats)) for work in works] for _ in range(rounds)]
    timings = []
    for work, runs in zip(works, zip(*costs, strict=True), strict=True):
        once = min(short.seconds for short, _ in runs)
        often = min(long.seconds for _, long in runs)
        timings.append(Timing((often - once) / repeats / work.batch, once, runs[0][0].megabytes))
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


def shown(ratio: float) -> str:
    return f"{ratio:.2f}" if ratio < 10 else f"{ratio:.0f}"


def compare(label: str, works: dict[str, Work], rounds: int, repeats: int) -> dict[str, Timing]:
    """Times the work of each system, and prints its row."""
    timings = dict(zip(works, time_in_turn([*works.values()], rounds, repeats), strict=True))
    ours, mit = timings["schemely"], timings["MIT"]
    row(
        label,
        f"{ours.call * 1000:.0f}",
        f"{ours.call / mit.call:.2f}",
        f"{ours.process / mit.process:.1f}",
        *(shown(ours.call / timings[name].call) if name in timings else "-" for name in OTHERS),
    )
    return timings


def works_for(name: str) -> dict[str, Work]:
    program, expected = source_of(name)
    works = {"schemely": Work(SCHEMELY, program, expected), "MIT": Work(MIT, program, expected)}
    for system, (command, header, batch) in OTHERS.items():
        if (work := Work(command, f"{header}\n{program}", expected, batch=batch)).runs():
            works[system] = work
    return works


def ratios(results: list[dict[str, Timing]], system: str) -> list[float]:
    return [each["schemely"].call / each[system].call for each in results if system in each]


def summarise(label: str, results: list[dict[str, Timing]]) -> None:
    whole = [each["schemely"].process / each["MIT"].process for each in results]
    mit, *others = (ratios(results, system) for system in ("MIT", *OTHERS))
    for name, average in (("geometric mean", geometric_mean), ("median", median)):
        cells = [shown(average(each)) if each else "-" for each in others]
        row(f"**{label}, {name}**", "", f"**{average(mit):.2f}**", f"{average(whole):.1f}", *cells)


def overall(results: list[dict[str, Timing]]) -> None:
    pairs = [(each["schemely"], each["MIT"]) for each in results]
    slower = sum(ours.process > mit.process for ours, mit in pairs)
    # How long MIT must compute before our faster calls have made up for our longer start.
    even = sorted(
        (ours.overhead - mit.overhead) / (1 - ours.call / mit.call)
        for ours, mit in pairs
        if ours.call < mit.call
    )
    print(f"\nThe whole process is slower than MIT's on {slower} of {len(pairs)} programs.")
    print(f"{len(even)} would be ahead if they ran for longer: at the median, from")
    print(f"{median(even):.2f} s of MIT's time; the last of them, from {even[-1]:.1f} s.")
    for name, timings in zip(("Our", "MIT's"), zip(*pairs, strict=True), strict=True):
        sizes = [each.megabytes for each in timings]
        print(
            f"{name} peak memory: {median(sizes):.0f} MB at the median, {max(sizes):.0f} at most."
        )


def our_minimax(state: str) -> Work:
    call = f"(minimax '{state} nim-gc nim-end?)"
    return Work(SCHEMELY, "(set! report-states? #f) (minimax '(1) nim-gc nim-end?)", "", call)


def special_cases(rounds: int, repeats: int) -> None:
    program, expected = source_of("deep")
    works = {"schemely": Work(EMBEDDED, program, expected), "MIT": Work(MIT, program, expected)}
    compare("deep, embedded", works, rounds, repeats)
    program, expected = source_of("nim")
    ours = our_minimax("(2 3 3 2)")
    works = {"schemely": ours, "MIT": Work(MIT, program, expected, ours.call)}
    compare("our minimax", works, rounds, 2)


def start_up(rounds: int) -> None:
    handout = "(minimax '(2 3 2) nim-gc nim-end?)"
    starts = [
        (measure([*SCHEMELY[:3], "{}"], handout), measure(MIT, "")) for _ in range(5 * rounds)
    ]
    assert all("Evaluated 1682 states." in start.output for start, _ in starts)
    our_start, mit_start = (
        min(cost.seconds for cost in costs) for costs in zip(*starts, strict=True)
    )
    print(f"Start-up and the first handout call: {our_start / mit_start:.2f} of MIT's start-up.")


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
    print(f"Loading {lines} lines of definitions: {ours / mit:.2f} of MIT's time.")


def _procedures_in(text: str) -> str:
    return "".join(re.findall(r"^\(define \(.*\n(?: .*\n)*", text, re.MULTILINE))


def growth(rounds: int) -> None:
    states = {"(3 3 3)": 20_760, "(2 3 3 2)": 248_098}
    small, large = time_in_turn([our_minimax(state) for state in states], rounds, 5)
    more = max(states.values()) / min(states.values())
    print(f"{more:.1f} times the states take {large.call / small.call:.1f} times as long.")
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
    row("Work", "Ours, ms", "Over MIT", "Whole process", *(f"Over {name}" for name in OTHERS))
    row("---", *["--:"] * 5)
    results = {}
    for label, names in (("general", GENERAL), ("", CONTROL), ("student", STUDENT)):
        for name in names:
            if name in settings.programs or not settings.programs:
                results[name] = compare(name, works_for(name), settings.rounds, settings.repeats)
        if label and results.keys() >= set(names):
            summarise(label, [results[name] for name in names])
    if not settings.programs:
        special_cases(settings.rounds, settings.repeats)
        overall([*results.values()])
        start_up(settings.rounds)
        loading(settings.rounds)
        growth(settings.rounds)
    if settings.calysto:
        print("\nCalysto Scheme's time over ours:")
        for name, timings in results.items():
            print(f"- {name}: {calysto_ratio(name, timings['schemely'])}", flush=True)


if __name__ == "__main__":
    main()
