"""A student's marks once the teacher's decisions are applied. Every report shows these figures."""

from collections.abc import Mapping
from typing import NamedTuple

from schemely.classroom.grade.marks import Marks, figure
from schemely.classroom.sandbox.handins import EXCUSED, TOTAL, Handin

# As Canvas writes it.
EXCUSED_MARK = "EX"


class Scorecard(NamedTuple):
    """`points` lack a part that is yet to be marked by hand. `total` is None for a student who is
    excused. `decisions` tell what the teacher has changed, and why."""

    handin: Handin
    marks: Marks
    worth: dict[str, float]
    points: dict[str, float]
    total: float | None
    decisions: list[str]

    @property
    def most(self) -> float:
        return sum(self.worth.values())

    def total_text(self, out_of: float | None = None) -> str:
        if self.total is None:
            return EXCUSED_MARK
        return figure(self.total * out_of / self.most if out_of else self.total)

    def cells(self, out_of: float | None = None) -> list[str]:
        """Each problem's points, and then the total."""
        points = (figure(self.points[it]) if it in self.points else "" for it in self.worth)
        return [*points, self.total_text(out_of)]


def scorecard(
    handin: Handin, marks: Marks, parts: Mapping[str, float], has_hidden: bool = True
) -> Scorecard:
    """The marks under the hand-in's adjustments. `parts` has the worth of what is marked by hand.
    Unless it `has_hidden` checks, those count only where the teacher has set the problem's mark."""
    items = {each.item for each in handin.adjustments}
    checks = [it for it in marks.checks if has_hidden or not it.is_hidden or it.problem in items]
    counting = marks._replace(checks=checks)
    worth = counting.worth() | dict(parts)
    points = {problem: counting.points(problem) for problem in counting.worth()}
    adjustments = [it for it in handin.adjustments if it.item in (*worth, TOTAL, EXCUSED, "")]
    given = points | {each.item: each.points for each in adjustments if each.item in worth}
    total = earned = sum(given.values())
    decisions = []
    for item, number, is_percent, comment in adjustments:
        what = item.capitalize()
        if item in worth:
            what = f"{item} was marked by hand, {figure(number)} of {figure(worth[item])}"
        elif item == TOTAL:
            total += earned * number / 100 if is_percent else number
            what += f" {number:+g}%" if is_percent else f" {number:+g}"
        if what or comment:
            decisions.append(": ".join(filter(None, [what, comment])))
    is_excused = EXCUSED in items - worth.keys()
    return Scorecard(handin, marks, worth, given, None if is_excused else max(0, total), decisions)
