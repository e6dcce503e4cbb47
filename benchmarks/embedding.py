"""Checks what embedding costs: python benchmarks/embedding.py

A further interpreter must cost under 5 ms, and 100,000 evaluations must leave memory flat. Times
are CPU times. Memory is Python's count of allocated blocks, after a collection.
"""

import gc
import io
import platform
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import count

from schemely import Interpreter, SchemeError

FURTHER_INTERPRETER_MS = 5
EVALUATIONS = 100_000
SAMPLES = 400
# Keeping one block for every fourth evaluation would break this.
MOST_GROWTH = 1.05

TEXTS = [
    "(+ {n} 1)",
    "(define (f x) (* x {n}))",
    "(f {n})",
    '\'({n} "text {n}" #({n}) (a . {n}))',
    "(lambda () {n})",
    "(twice f {n})",
    "(car {n})",
    "(invert 0)",
    "(call/cc (lambda (k) (twice k {n})))",
    "(define x {n})",
]


def milliseconds(action: Callable[[], object], times: int) -> float:
    action()
    started = time.process_time()
    for _ in range(times):
        action()
    return (time.process_time() - started) * 1000 / times


def evaluate(scheme: Interpreter, number: int) -> None:
    if number % 100 == 0:
        scheme["twice"] = lambda procedure, x: procedure(procedure(x))
    run = scheme.eval_text if number % 3 else scheme.eval
    with suppress(SchemeError):
        run(TEXTS[number % len(TEXTS)].format(n=number))


def discard_interpreter(number: int) -> None:
    Interpreter(stdout=io.StringIO()).eval(f"(define (f x) (+ x 1)) (f {number})")


def keep_alive(interpreters: int) -> list[Interpreter]:
    alive = [Interpreter() for _ in range(interpreters)]
    for scheme in alive:
        scheme.eval("(define (f x) (+ x 1)) (f 1) (define (f x) x) (f 2)")
    return alive


def peaks(work: Callable[[int], object], times: int) -> tuple[int, int]:
    """The most blocks in use in each half of the run. Bounded caches make the count go up and
    down, so two single readings could differ with no leak."""
    samples = []
    for number in range(times):
        work(number)
        if number % (times // SAMPLES) == 0:
            gc.collect()
            samples.append(sys.getallocatedblocks())
    return max(samples[: SAMPLES // 2]), max(samples[SAMPLES // 2 :])


def main() -> int:
    scheme, timed = Interpreter(), Interpreter(timeout=60)
    scheme["invert"] = lambda n: 1 / n
    calls = scheme.eval("(lambda () (do ((n 0 (+ n 1))) ((= n 1000)) (invert 2)))")
    add, timed_add = scheme["+"], timed["+"]
    numbers = count()
    further = milliseconds(lambda: Interpreter().eval("(+ 1 2)"), 500)
    times = {
        "A further interpreter": milliseconds(Interpreter, 500),
        "A further interpreter, and `(+ 1 2)` in it": further,
        '`eval("(+ 1 2)")`': milliseconds(lambda: scheme.eval("(+ 1 2)"), 2000),
        "`eval` of a new text of that size": milliseconds(
            lambda: scheme.eval(f"(+ {next(numbers)} 2)"), 2000
        ),
        "A call from Python to Scheme": milliseconds(lambda: add(1, 2), 5000),
        "The same, with a timeout": milliseconds(lambda: timed_add(1, 2), 1000),
        "A call from Scheme to Python": milliseconds(calls, 20) / 1000,
        "100 live interpreters": milliseconds(partial(keep_alive, 100), 10),
        "1,000 live interpreters": milliseconds(partial(keep_alive, 1000), 2),
    }
    memory = {
        f"{EVALUATIONS:,} mixed evaluations": peaks(partial(evaluate, scheme), EVALUATIONS),
        "2,000 interpreters, used and dropped": peaks(discard_interpreter, 2000),
    }
    print(f"Python {platform.python_version()} on {platform.machine()}\n")
    print("| Action | CPU ms |\n|---|---|")
    print(*(f"| {name} | {float(f'{each:.2g}'):g} |" for name, each in times.items()), sep="\n")
    print("\n| Work | Most blocks, first half | Second half | Ratio |\n|---|---|---|---|")
    for name, (first, second) in memory.items():
        print(f"| {name} | {first:,} | {second:,} | {second / first:.2f} |")
    missed = [name for name, (first, second) in memory.items() if second > first * MOST_GROWTH]
    missed += ["A further interpreter"] * (further >= FURTHER_INTERPRETER_MS)
    if missed:
        print(f"\nOver the limit: {'; '.join(missed)}")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
