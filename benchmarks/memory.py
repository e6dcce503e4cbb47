"""What the memory limit costs, and how exact it is: python benchmarks/memory.py [ROUNDS]"""

import io
import statistics
import sys
import time

from processes import measure
from run import GENERAL, PROGRAMS, SCHEMELY

from schemely import Interpreter
from schemely.runtime.gauges import DEFAULT_MEMORY
from schemely.support.collector import collect_rarely

LIMIT = 300
CALLS = 5
RUNAWAYS = {
    "cons": "(let loop ((l '())) (loop (cons 1 l)))",
    "vectors of 10,000": "(let loop ((l '())) (loop (cons (make-vector 10000 0) l)))",
    "a list that doubles": "(let loop ((l '(1))) (loop (append l l)))",
}


def cpu_time(scheme, limit):
    scheme.machine.limits.max_memory = limit
    start = time.process_time()
    scheme.eval_raw("(run) " * CALLS)
    return time.process_time() - start


def cost(name, rounds):
    """As in run.py, loading is left out. The order of the four runs in a round cancels a drift."""
    scheme = Interpreter("mit", stdout=io.StringIO())
    scheme.load(PROGRAMS / "general" / f"{name}.scm")
    ratios = []
    for _ in range(rounds):
        a, b, c, d = (
            cpu_time(scheme, each) for each in (None, DEFAULT_MEMORY, DEFAULT_MEMORY, None)
        )
        ratios.append((b + c) / (a + d))
    return statistics.median(ratios)


def main(rounds):
    for name, program in RUNAWAYS.items():
        peak = measure([*SCHEMELY, "--max-memory", str(LIMIT)], program).megabytes
        print(f"{name}: a peak of {peak:.0f} MB under a limit of {LIMIT}")
    collect_rarely()
    ratios = []
    for name in GENERAL:
        ratios.append(cost(name, rounds))
        print(f"{name}: {ratios[-1]:.3f} of the time without a limit", flush=True)
    print(f"geometric mean: {statistics.geometric_mean(ratios):.3f}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 5)
