"""Times examples/submission.scm's Othello search and evaluation, here and at another commit:
python benchmarks/student_search.py COMMIT

Both search the same mid-game positions to depth 4, in turn. The time leaves out start-up.
"""

import argparse
import sys
import tempfile
from pathlib import Path
from statistics import median

from grading import ROOT, run, unpacked

from schemely.course.games.othello.openings import openings

POSITIONS, PLIES, SEED, ROUNDS = 8, 24, 1, 5
PROGRAM = """
(let* ((start (runtime))
       (scores (map (lambda (board)
                      (let ((score (lambda (leaf) (othello-eval leaf (board-player board)))))
                        (car (ab-minimax board othello-gc othello-end? score 4))))
                    (list {boards}))))
  (write-line scores)
  (write-line (- (runtime) start)))"""


def search(source: Path) -> tuple[str, float]:
    """The positions' values and the CPU time, by the schemely that is in the folder `source`."""
    boards = " ".join(
        f'(string->board "{"".join(each.rows())}" \'{each.player})'
        for each in openings(POSITIONS, SEED, plies=PLIES)
    )
    _, output = run(source, ROOT / "examples/submission.scm", "-e", PROGRAM.format(boards=boards))
    *_, values, seconds = output.strip().splitlines()
    return values, float(seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit")
    commit, ratios = parser.parse_args().commit, []
    with tempfile.TemporaryDirectory() as folder:
        other = unpacked(commit, Path(folder))
        for _ in range(ROUNDS):
            (expected, theirs), (values, ours) = search(other), search(ROOT)
            if values != expected:
                sys.exit(f"The values are {values} here, and {expected} at {commit}.")
            ratios.append(ours / theirs)
    print(f"{ours / POSITIONS:.2f} s a move: {median(ratios):.2f} of the time at {commit}")
    print(f"The rounds ran from {min(ratios):.2f} to {max(ratios):.2f}.")


if __name__ == "__main__":
    main()
