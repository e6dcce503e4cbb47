"""Compares calls of built-in procedures with MIT's: python benchmarks/calls.py [WORD ...]

The calls are the lines of programs/calls.scm, or those that hold one of the WORDs. Each runs in a
loop, which is timed by `(runtime)` from one tick of that clock to another. The systems take turns,
and the best round counts. The loop's own time is included.
"""

import argparse
from pathlib import Path
from statistics import geometric_mean, median

from processes import MIT, SCHEMELY, measure

_TIMER = """
(define (seconds-for repeat)
  (repeat 3)
  (let ((start (let ((now (runtime))) (let wait () (if (= (runtime) now) (wait) (runtime))))))
    (let loop ((calls 0) (batch 10))
      (let ((spent (- (runtime) start)))
        (if (< spent 0.035)
            (begin (repeat batch) (loop (+ calls batch) (+ 10 (quotient calls 20))))
            (/ spent calls))))))
"""
_TIMED = "(write-line (seconds-for (lambda (n) (do ((n n (- n 1))) ((= n 0)) (set! result {})))))\n"


def time_calls(rounds: int, words: list[str]) -> dict[str, tuple[float, float]]:
    """Our seconds and MIT's, for each call."""
    text = (Path(__file__).with_name("programs") / "calls.scm").read_text(encoding="utf-8")
    definitions, _, rest = text.partition(";;;; Lists")
    calls = [line for line in rest.splitlines() if line.startswith("(")]
    calls = [call for call in calls if not words or any(word in call for word in words)]
    program = f"{definitions}{_TIMER}(define result #f)" + "".join(map(_TIMED.format, calls))
    runs = [
        [measure(each, program).output.split() for each in (SCHEMELY, MIT)] for _ in range(rounds)
    ]
    times = [
        [min(map(float, each)) for each in zip(*system, strict=True)]
        for system in zip(*runs, strict=True)
    ]
    return dict(zip(calls, zip(*times, strict=True), strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*")
    parser.add_argument("--rounds", type=int, default=3)
    settings = parser.parse_args()
    times = time_calls(settings.rounds, settings.words)
    print("| Call | Ours, µs | MIT, µs | Ratio |\n|---|--:|--:|--:|")
    for call, (ours, mit) in sorted(times.items(), key=lambda row: row[1][1] / row[1][0]):
        print(f"| `{call}` | {ours * 1e6:.2f} | {mit * 1e6:.2f} | {ours / mit:.2f} |")
    each = [ours / mit for ours, mit in times.values()]
    print(f"\nGeometric mean {geometric_mean(each):.2f}, median {median(each):.2f}.")


if __name__ == "__main__":
    main()
