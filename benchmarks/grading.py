"""Times the grading of correct submissions: python benchmarks/grading.py

A submission may cost 2.5 times the CPU time that it costs at the first release, which is taken from
git, and `(self-check 'ab-minimax)` no more than a submission. CPU time counts the workers.
"""

import argparse
import csv
import os
import shutil
import subprocess
import sys
import tempfile
from itertools import cycle, islice
from pathlib import Path

ROOT = Path(__file__).parent.parent
SAMPLES = ROOT / "tests" / "classroom" / "submissions"
RELEASE, MOST_OVER_RELEASE, CORES = "c566a5a", 2.5, 2


def correct_samples() -> list[Path]:
    lines = (SAMPLES / "expected.tsv").read_text(encoding="utf-8").splitlines()
    return [SAMPLES / name for name, faulty in map(str.split, lines) if faulty == "-"]


def run(source: Path, *arguments: object) -> tuple[float, str]:
    """The CPU time and the output of the schemely that is in the folder `source`."""
    before = os.times()
    output = subprocess.run(
        [sys.executable, "-m", "schemely", *map(str, arguments)],
        cwd=source,
        env=os.environ | {"PYTHONPATH": str(source)},
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    ).stdout
    after = os.times()
    spent = after.children_user + after.children_system
    return spent - before.children_user - before.children_system, output


def cost_in_class(source: Path, count: int) -> float:
    """The CPU time for each of so many submissions, graded together."""
    with tempfile.TemporaryDirectory() as folder:
        for number, sample in enumerate(islice(cycle(correct_samples()), count)):
            shutil.copy(sample, Path(folder, f"{number:04}.scm"))
        marks = Path(folder, "marks.csv")
        seconds, _ = run(source, "grade", folder, "--jobs", CORES, "--csv", marks)
        rows = csv.DictReader(marks.read_text(encoding="utf-8").splitlines())
        if sum(row["total"] == "100" for row in rows) != count:
            sys.exit(f"A correct submission lost marks in {source}.")
    return seconds / count


def cost_of_self_check() -> float:
    """What the first call in a session adds, with the loading of the rubric."""
    costs = []
    for sample in correct_samples():
        seconds, output = run(ROOT, sample, "-e", "(self-check 'ab-minimax)")
        if "20 of 20" not in output:
            sys.exit(f"{sample.name} lost marks in self-check.")
        costs.append(seconds - run(ROOT, sample)[0])
    return sum(costs) / len(costs)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--submissions", type=int, default=60)
    count = parser.parse_args().submissions
    with tempfile.TemporaryDirectory() as folder:
        archive, released = Path(folder, "released.tar"), Path(folder, "released")
        subprocess.run(["git", "archive", "-o", archive, RELEASE], cwd=ROOT, check=True)
        shutil.unpack_archive(archive, released)
        costs = {}
        for size in (1, count):
            # The first run of each fills its caches.
            for source in (released, ROOT) * (2 if size == 1 else 1):
                costs[source, size] = cost_in_class(source, size)
    ratios = []
    for size in (1, count):
        now, then = costs[ROOT, size], costs[released, size]
        ratios.append(now / then / MOST_OVER_RELEASE)
        print(
            f"One submission of {size}: {now:.2f} s, {now / then:.2f} of the release's {then:.2f} s"
        )
    alone = cost_of_self_check()
    ratios.append(alone / costs[ROOT, 1])
    shares = (f"{alone / costs[ROOT, size]:.2f} of one of {size}" for size in (1, count))
    print(f"(self-check 'ab-minimax): {alone:.2f} s, {' and '.join(shares)}")
    return int(max(ratios) > 1)


if __name__ == "__main__":
    sys.exit(main())
