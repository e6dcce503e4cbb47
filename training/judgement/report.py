"""Prints each evaluation's share of the points against `piece-difference`, and its marks."""

from matches import results
from panel import SOURCE, evaluations

from schemely.classroom.grade.marking import Marker
from schemely.classroom.grade.rubric import Rubric
from schemely.classroom.sandbox.submissions import Submission
from schemely.course.games.othello.rules import Position
from schemely.data.source import Source
from schemely.data.types import list_items
from schemely.wiring import PARTS


def main() -> None:
    rubric, shares, held_out = Rubric(PARTS), results(), evaluations("held-out")
    stored = rubric.machine.user_value
    rows = [*list_items(stored("corners-over-pieces-pairs")), *list_items(stored("mobility-pairs"))]
    pairs = [
        (player.name, *(Position.from_text(each.chars, mover.name) for each in boards))
        for player, mover, *boards in map(list_items, rows)
    ]
    print("evaluation", "held out", "match points %", "pairs right %", "marks", sep="\t")
    for name, score in sorted(evaluations().items(), key=lambda each: -shares[each[0]]):
        right = sum(score(better, player) > score(worse, player) for player, better, worse in pairs)
        text = f'{SOURCE.read_text()} (define othello-eval (cadr (assoc "{name}" evaluations)))'
        submission = Submission([Source(name, text)])
        checks = Marker(rubric, rubric.problems["othello-eval"], submission).mark()
        figures = shares[name], round(100 * right / len(pairs)), sum(each.points for each in checks)
        print(name, "yes" * (name in held_out), *(f"{each:g}" for each in figures), sep="\t")


if __name__ == "__main__":
    main()
