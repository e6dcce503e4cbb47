"""Times a Canvas zip's way to gradebook and feedback: python benchmarks/whole_class.py

It may take 1.25 times as long as grading the same files alone. CPU time counts the workers.
"""

import argparse
import csv
import sys
import tempfile
import time
import zipfile
from itertools import cycle
from pathlib import Path

from grading import CORES, ROOT, SAMPLES, run

MOST_OVER_ALONE = 1.25


def lay_out(folder: Path, count: int) -> None:
    """The same right and faulty samples as plain files and as an export, and a gradebook."""
    rows = ["Student,ID,SIS User ID,SIS Login ID,Section,HW 4 (1)", "Points Possible,,,,,100"]
    (folder / "files").mkdir()
    with zipfile.ZipFile(folder / "export.zip", "w", zipfile.ZIP_DEFLATED) as export:
        for number, sample in zip(range(1000, 1000 + count), cycle(sorted(SAMPLES.glob("*.scm")))):
            (folder / "files" / f"{number}.scm").write_bytes(sample.read_bytes())
            export.write(sample, f"student{number}_{number}_9{number}_hw4.scm")
            rows.append(f"Student {number},{number},,,A,")
    (folder / "in.csv").write_text("\n".join(rows), encoding="utf-8")


def timed(*arguments: object) -> tuple[float, float]:
    """The CPU time and the time on the clock."""
    start = time.perf_counter()
    # On a busy machine, the usual limit on the clock would cost marks.
    seconds, _ = run(ROOT, "grade", *arguments, "--jobs", CORES, "--timeout", 600)
    return seconds, time.perf_counter() - start


def column(path: Path, title: str) -> list[str]:
    return [row[title] for row in csv.DictReader(path.read_text(encoding="utf-8").splitlines())]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=300)
    count = parser.parse_args().students
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        marks, pages, book = folder / "marks.csv", folder / "pages", folder / "out.csv"
        lay_out(folder, count)
        # The first run fills the caches.
        timed(folder / "files" / "1000.scm", "--feedback", folder / "first")
        alone = timed(folder / "files", "--csv", marks)
        outputs = "--feedback", pages, "--gradebook", folder / "in.csv", book
        whole = timed(folder / "export.zip", "--by-student", *outputs)
        if column(book, "HW 4 (1)")[1:] != column(marks, "total"):
            sys.exit("The gradebook's totals are not those of the files alone.")
        if len(list(pages.glob("student*.html"))) != count:
            sys.exit("A student has no page.")
    for kind, ours, theirs in zip(("CPU", "Clock"), whole, alone, strict=True):
        print(f"{kind}: {ours:.1f} s, {ours / theirs:.2f} of {theirs:.1f} s for the files alone")
    return int(whole[0] / alone[0] > MOST_OVER_ALONE)


if __name__ == "__main__":
    sys.exit(main())
