"""What grading found, as plain data that passes between processes. All its text is printable."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from schemely.games.search.feedback.explanation import Explanation

# The kinds of failure that any procedure can have. The examiner knows more of a search.
MISSING, ERROR, NO_END, WRONG = "not defined", "an error", "does not finish", "a wrong result"


class Failure(NamedTuple):
    """A call that went wrong. `earlier` are the calls that must come first for it to do so.

    `kind` is a short phrase, for a tally over a class. A search's failure has an `explanation`,
    and a `cause` if experiments bore one out.
    """

    call: str
    expected: str
    actual: str
    reason: str = ""
    earlier: tuple[str, ...] = ()
    kind: str = WRONG
    cause: str = ""
    explanation: "Explanation | None" = None

    def lines(self) -> list[str]:
        """Scheme text that can be pasted into the REPL, since all but the calls is comment."""
        remarks = f"expected: {self.expected}", f"got:      {self.actual}", self.reason, self.cause
        return [*self.earlier, self.call, *(f"; {remark}" for remark in remarks if remark)]

    def picture(self) -> str | None:
        """What a search did on the call, as SVG."""
        from schemely.games.search.feedback.picture import explanation_svg

        return explanation_svg(self.explanation) if self.explanation else None


class Mistake(NamedTuple):
    """A fault of the rubric's own. One that is not certain is none if anybody passes the check."""

    text: str
    is_certain: bool = False


class CheckMark(NamedTuple):
    """Students may see nothing of a check that `is_hidden` until their marks are published."""

    problem: str
    title: str
    worth: float
    failure: Failure | None = None
    is_hidden: bool = False
    mistake: Mistake | None = None

    @property
    def points(self) -> float:
        return 0 if self.failure else self.worth


class Marks(NamedTuple):
    """One submission's results. If it `is_forfeit`, none of it could run, and the notes say why.
    `page` is its feedback as HTML, if that was asked for."""

    name: str
    checks: list[CheckMark]
    notes: list[str]
    leaderboard: dict[str, float]
    is_forfeit: bool = False
    page: str = ""

    def points(self, problem: str | None = None) -> float:
        """For one problem, or for all."""
        return sum(check.points for check in self.checks if problem in (None, check.problem))

    def worth(self) -> dict[str, float]:
        """The most points for each problem."""
        found: dict[str, float] = {}
        for check in self.checks:
            found[check.problem] = found.get(check.problem, 0) + check.worth
        return found


def losses(checks: Iterable[CheckMark]) -> Iterator[tuple[Failure, list[CheckMark]]]:
    """Each failure, with the neighbouring checks that it cost."""
    lost = (check for check in checks if check.failure)
    for (failure, *_), group in groupby(lost, lambda it: (it.failure, it.problem, it.is_hidden)):
        assert failure is not None
        yield failure, list(group)


def figure(points: float) -> str:
    return f"{points:.2f}".rstrip("0").rstrip(".")
