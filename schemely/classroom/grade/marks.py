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


class CheckMark(NamedTuple):
    problem: str
    title: str
    worth: float
    failure: Failure | None = None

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


def figure(points: float) -> str:
    return f"{points:.2f}".rstrip("0").rstrip(".")
