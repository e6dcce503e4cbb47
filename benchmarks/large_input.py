"""How time and memory grow when a large program grows tenfold. Linear growth is a ratio of 10.

Costs are CPU time and peak memory, less those of the same program at size 1.
"""

import sys
from collections.abc import Callable
from multiprocessing import get_context

from large_programs import SIZES
from processes import Cost, measure

_COMMAND = [sys.executable, "-m", "schemely", "{}"]
# Below these, a difference between two runs is mostly noise.
_LEAST_SECONDS = 0.05
_LEAST_MEGABYTES = 1.0


def _cost(make: Callable[[int], tuple[str, str]], size: int) -> Cost:
    program, expected = make(size)
    cost = measure(_COMMAND, program)
    if cost.output != expected:
        sys.exit(f"{make.__name__} at size {size} printed:\n{cost.output[:500]}")
    return cost._replace(output="")


def _growth(bare: float, small: float, large: float, least: float) -> str:
    ratio = f"{(large - bare) / (small - bare):.1f}" if small - bare >= least else "-"
    return f"{max(0, small - bare):8.2f}{large - bare:8.2f}{ratio:>7}"


def _row(make: Callable[[int], tuple[str, str]]) -> str:
    size = SIZES[make]
    _, seconds, megabytes = zip(*(_cost(make, n) for n in (1, size, 10 * size)), strict=True)
    growth = _growth(*seconds, _LEAST_SECONDS) + _growth(*megabytes, _LEAST_MEGABYTES)
    return f"{make.__name__:18}{size:8}{growth}"


def main(names: list[str]) -> None:
    print(f"{'program':18}{'size':>8}       s  s, x10  ratio      MB MB, x10  ratio")
    chosen = [make for make in SIZES if make.__name__ in names or not names]
    # A child's peak memory starts at its parent's, so each row is measured from a fresh process.
    with get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        for row in pool.imap(_row, chosen):
            print(row, flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
