"""What grading found, as plain data that passes between processes. All its text is printable."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from schemely.course.examiner.history import MOST_SPOILERS
from schemely.support.layout import wrapped
from schemely.support.terminals import Painter
from schemely.support.text import printable

if TYPE_CHECKING:
    from schemely.course.examiner.feedback.explanation import Explanation

# The kinds of failure that any procedure can have. The examiner knows more of a search.
MISSING, ERROR, NO_END, WRONG = "not defined", "an error", "does not finish", "a wrong result"


class Failure(NamedTuple):
    """A call that went wrong. `earlier` are the calls that must come first for it to do so.

    `kind` is a short phrase, for a tally over a class. A search's failure has an `explanation`,
    and a `cause` if experiments bore one out. `corner` is what its case has there.
    """

    call: str
    expected: str
    actual: str
    reason: str = ""
    earlier: tuple[str, ...] = ()
    kind: str = WRONG
    cause: str = ""
    explanation: "Explanation | None" = None
    corner: str | None = None

    def lines(self) -> list[str]:
        """Scheme text that can be pasted into the REPL, since all but the calls is comment."""
        remarks = f"expected: {self.expected}", f"got:      {self.actual}", self.reason, self.cause
        return [*self.earlier, self.call, *(f"; {remark}" for remark in remarks if remark)]

    def adding(self, sentence: str) -> "Failure":
        """The failure, with one more sentence in its reason."""
        return self._replace(reason=f"{self.reason} {sentence}".strip())

    def after(self, calls: Sequence[str]) -> "Failure":
        """The failure, which shows only once these calls have been made."""
        if len(calls) > MOST_SPOILERS:
            return self.adding(f"It goes wrong after {len(calls)} other calls of the rubric's.")
        return self._replace(earlier=tuple(calls))

    def picture(self) -> str | None:
        """What a search did on the call, as SVG."""
        from schemely.course.examiner.feedback.picture import explanation_svg

        return explanation_svg(self.explanation) if self.explanation else None


class Mistake(NamedTuple):
    """A fault of the rubric's own. One that is not certain is none if anybody passes the check."""

    text: str
    is_certain: bool = False


class CheckMark(NamedTuple):
    """One check's result. One that `is_hidden` is not shown until the marks are published. One
    that fails only in a corner case has `kept` some of its points."""

    problem: str
    title: str
    worth: float
    failure: Failure | None = None
    is_hidden: bool = False
    mistake: Mistake | None = None
    kept: float = 0

    @property
    def points(self) -> float:
        return self.kept if self.failure else self.worth

    @property
    def lost(self) -> float:
        return self.worth - self.points


class Review(NamedTuple):
    """Why a person should look at one problem's mark."""

    problem: str
    reason: str


class Marks(NamedTuple):
    """One submission's results. If it `is_forfeit`, none of it could run, and the notes say why.
    `page` is its feedback as HTML, if that was asked for. A problem has at most one of `reviews`,
    which are for the teacher alone."""

    name: str
    checks: list[CheckMark]
    notes: list[str]
    leaderboard: dict[str, float]
    is_forfeit: bool = False
    page: str = ""
    reviews: tuple[Review, ...] = ()

    def points(self, problem: str | None = None) -> float:
        """The points for one problem, or for all."""
        return sum(check.points for check in self.checks if problem in (None, check.problem))

    def worth(self) -> dict[str, float]:
        """The most points for each problem."""
        found: dict[str, float] = {}
        for check in self.checks:
            found[check.problem] = found.get(check.problem, 0) + check.worth
        return found


def losses(checks: Iterable[CheckMark]) -> list[tuple[Failure, list[CheckMark]]]:
    """Each failure, with the checks that it cost. One example of an error will do."""
    groups: dict[object, tuple[Failure, list[CheckMark]]] = {}
    for check in checks:
        if failure := check.failure:
            fault = failure.actual if failure.kind in (MISSING, ERROR) else failure
            key = fault, check.problem, check.is_hidden
            groups.setdefault(key, (failure, []))[1].append(check)
    return list(groups.values())


def figure(points: float) -> str:
    return f"{points:.2f}".rstrip("0").rstrip(".")


def score_text(checks: Sequence[CheckMark], joint: str = "of") -> str:
    """Their points and their worth, as in "16 of 20"."""
    points, worth = sum(each.points for each in checks), sum(each.worth for each in checks)
    return f"{figure(points)} {joint} {figure(worth)}"


def loss_lines(
    checks: Iterable[CheckMark], paint: Painter, is_for_teacher: bool = False
) -> Iterator[str]:
    """The points lost, and for each failure a call to paste. A teacher sees hidden checks too."""
    indent = " " * 6
    for failure, group in losses(checks):
        if failure.kind == MISSING:
            lost = figure(sum(check.lost for check in group))
            yield f"  {paint('red', '-' + lost)} {failure.actual}"
            continue
        for check in group:
            title = f"{printable(check.problem)} {check.title}" if is_for_teacher else check.title
            yield f"  {paint('red', '-' + figure(check.lost))} {title}"
        if is_for_teacher or not group[0].is_hidden:
            for line in failure.lines():
                if not line.startswith(";"):
                    yield indent + paint("cyan", line)
                else:
                    yield from (
                        [indent + line]
                        if is_for_teacher
                        else wrapped(line, indent, indent + ";   ")
                    )
