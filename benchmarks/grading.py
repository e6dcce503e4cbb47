"""Times `schemely grade` on a class of correct submissions: python benchmarks/grading.py

The target is 300 submissions in 3 minutes on 2 cores. CPU time, which counts the workers, shows
what an idle machine would do even when this one is busy.
"""

import argparse
import csv
import os
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

SAMPLES = Path(__file__).parent.parent / "tests" / "classroom" / "submissions"
TARGET_SUBMISSIONS, TARGET_SECONDS, CORES = 300, 180, 2


def correct_samples() -> list[str]:
    lines = (SAMPLES / "expected.tsv").read_text(encoding="utf-8").splitlines()
    names = [name for name, faulty in map(str.split, lines) if faulty == "-"]
    return [(SAMPLES / name).read_text(encoding="utf-8") for name in names]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--submissions", type=int, default=TARGET_SUBMISSIONS)
    count = parser.parse_args().submissions
    with tempfile.TemporaryDirectory() as folder:
        for number, text in enumerate(islice(cycle(correct_samples()), count)):
            Path(folder, f"{number:04}.scm").write_text(text, encoding="utf-8")
        marks = Path(folder, "marks.csv")
        command = ["-m", "schemely", "grade", folder, "--jobs", str(CORES), "--csv", str(marks)]
        start = time.perf_counter()
        subprocess.run([sys.executable, *command], stdout=subprocess.DEVNULL, check=True)
        wall = time.perf_counter() - start
        rows = csv.DictReader(marks.read_text(encoding="utf-8").splitlines())
        full = sum(row["total"] == "100" for row in rows)
    cpu = os.times().children_user + os.times().children_system
    print(f"{count} submissions, {full} with full marks, on {CORES} workers")
    print(f"{wall:.1f} s of wall time; {cpu:.1f} s of CPU time, {cpu / count:.2f} s a submission")
    if count != TARGET_SUBMISSIONS:
        return int(full != count)
    print(f"{wall / TARGET_SECONDS:.2f} of the {TARGET_SECONDS} s allowed")
    return int(full != count or wall > TARGET_SECONDS)


if __name__ == "__main__":
    sys.exit(main())
