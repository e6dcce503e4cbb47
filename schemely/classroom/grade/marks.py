"""What grading found, as plain data that passes between processes. All its text is printable."""

from typing import NamedTuple


class Failure(NamedTuple):
    """A call that went wrong. `earlier` are the calls that must come first for it to do so."""

    call: str
    expected: str
    actual: str
    reason: str = ""
    earlier: tuple[str, ...] = ()

    def lines(self) -> list[str]:
        """Scheme text that can be pasted into the REPL, since all but the calls is comment."""
        remarks = [f"expected: {self.expected}", f"got:      {self.actual}", self.reason]
        return [*self.earlier, self.call, *(f"; {remark}" for remark in remarks if remark)]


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
    """One submission's results."""

    name: str
    checks: list[CheckMark]
    notes: list[str]
    leaderboard: dict[str, float]

    def points(self, problem: str | None = None) -> float:
        """For one problem, or for all."""
        return sum(check.points for check in self.checks if problem in (None, check.problem))

    def worth(self) -> dict[str, float]:
        """The most points for each problem."""
        found: dict[str, float] = {}
        for check in self.checks:
            found[check.problem] = found.get(check.problem, 0) + check.worth
        return found


def figure(points: float) -> str:
    return f"{points:.2f}".rstrip("0").rstrip(".")
