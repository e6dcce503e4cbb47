"""Prints each evaluation's share of the points against `piece-difference`, its rating and its
marks, and then how closely the ratings follow the points."""

import io
from collections.abc import Sequence
from statistics import correlation

from matches import results
from panel import SOURCE, evaluations

from schemely import Interpreter
from schemely.classroom.grade.marking import Marker
from schemely.classroom.grade.rubric import Rubric
from schemely.classroom.sandbox.submissions import Submission
from schemely.data.source import Source
from schemely.wiring import PARTS


def ranks(values: Sequence[float]) -> list[float]:
    """Values that tie share the mean of their ranks."""
    return [sum((other < value) + (other == value) / 2 for other in values) for value in values]


def main() -> None:
    rubric, shares, held_out = Rubric(PARTS), results(), evaluations("held-out")
    scheme, losses = Interpreter(stdout=io.StringIO()), {}
    scheme.load(SOURCE)
    print("evaluation", "held out", "match points %", "discs lost", "marks", sep="\t")
    for name in sorted(shares, key=shares.__getitem__, reverse=True):
        procedure = f'(cadr (assoc "{name}" evaluations))'
        losses[name] = scheme.eval(f"(rate-evaluation {procedure})")
        text = f"{SOURCE.read_text(encoding='utf-8')} (define othello-eval {procedure})"
        submission = Submission([Source(name, text)])
        checks = Marker(rubric, rubric.problems["othello-eval"], submission).mark()
        figures = shares[name], losses[name], sum(each.points for each in checks)
        print(name, "yes" * (name in held_out), *(f"{each:g}" for each in figures), sep="\t")
    for group in ("evaluations", "panel", "held-out"):
        names = evaluations(group)
        gains, points = [-losses[name] for name in names], [shares[name] for name in names]
        print(f"Rank correlation, {group}: {correlation(ranks(gains), ranks(points)):.3f}")


if __name__ == "__main__":
    main()
