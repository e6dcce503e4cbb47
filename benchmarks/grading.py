"""Times the grading of correct submissions: python benchmarks/grading.py

`(self-check 'ab-minimax)` may cost no more CPU time than a submission does, workers included. With
`--against COMMIT`, a submission may cost 1.2 times what it does there.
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
MOST_OVER_OTHER, CORES = 1.2, 2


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


def unpacked(commit: str, folder: Path) -> Path:
    """A new folder, inside the given one, with the project as it was at the commit."""
    archive, source = folder / "other.tar", folder / "other"
    subprocess.run(["git", "archive", "-o", archive, commit], cwd=ROOT, check=True)
    shutil.unpack_archive(archive, source)
    return source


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
    parser.add_argument("--against", metavar="COMMIT", help="also time this commit")
    settings = parser.parse_args()
    count, costs, ratios = settings.submissions, {}, []
    with tempfile.TemporaryDirectory() as folder:
        other = unpacked(settings.against, Path(folder)) if settings.against else ROOT
        # The first run of each fills its caches.
        for size in (1, 1, count):
            for source in (other, ROOT) if settings.against else (ROOT,):
                costs[source, size] = cost_in_class(source, size)
    for size in (1, count):
        print(f"One submission of {size}: {costs[ROOT, size]:.2f} s")
        if settings.against:
            ratio = costs[ROOT, size] / costs[other, size]
            ratios.append(ratio / MOST_OVER_OTHER)
            print(f"  {ratio:.2f} of its cost at {settings.against}")
    alone = cost_of_self_check()
    ratios.append(alone / costs[ROOT, 1])
    shares = (f"{alone / costs[ROOT, size]:.2f} of one of {size}" for size in (1, count))
    print(f"(self-check 'ab-minimax): {alone:.2f} s, {' and '.join(shares)}")
    return int(max(ratios) > 1)


if __name__ == "__main__":
    sys.exit(main())
