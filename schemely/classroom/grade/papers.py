"""Grades many submissions at once, and carries on for one whose worker dies."""

from collections.abc import Generator, Mapping, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import NamedTuple

from schemely.classroom.grade.marking import Marker, Place, contest_figure
from schemely.classroom.grade.marks import CheckMark, Marks
from schemely.classroom.grade.rubric import Rubric
from schemely.classroom.jobs import Announce, Lost
from schemely.classroom.submissions import Submission, read_submission
from schemely.classroom.workers import Bounds, Pool
from schemely.data.errors import SchemeError
from schemely.support.text import excerpt

_LEADERBOARD = "leaderboard"


class Exam(NamedTuple):
    """What each worker needs to know."""

    rubric: Path
    dialect: str
    seed: int
    problems: list[str]
    has_leaderboard: bool = False


class Paper(NamedTuple):
    """A submission's files, and where workers have died on it so far."""

    name: str
    files: Sequence[Path]
    losses: tuple[Lost, ...] = ()


def grade_all(
    exam: Exam, papers: Mapping[str, Sequence[Path]], bounds: Bounds
) -> Generator[Marks, None, None]:
    """Each submission's marks, in the order in which they finish."""
    pool: Pool[Paper] = Pool(partial(Examiner, exam), bounds)
    with closing(pool.run(Paper(*paper) for paper in papers.items())) as results:
        for paper, result in results:
            if isinstance(result, Lost):
                pool.retry(paper._replace(losses=(*paper.losses, result)))
            else:
                yield result


class Examiner:
    """Grades one paper after another, steering round whatever has killed a worker."""

    def __init__(self, exam: Exam) -> None:
        self._exam = exam
        self._rubric = Rubric(exam.rubric, exam.dialect, exam.seed)

    def __call__(self, paper: Paper, announce: Announce) -> Marks:
        rubric = self._rubric
        problems = [rubric.problems[name] for name in self._exam.problems]
        checks: list[CheckMark] = []
        fatal = {
            lost.status.problem: (lost.status, lost.cause)
            for lost in paper.losses
            if isinstance(lost.status, Place)
        }
        announce_case = partial(_announce_case, announce)
        try:
            submission = read_submission(paper.files, paper.losses, announce)
        except SchemeError as error:
            reason = excerpt(str(error))
            for problem in problems:
                marker = Marker(rubric, problem, Submission([]), announce_case)
                checks += marker.forfeit(reason, fatal.get(problem.name))
            return Marks(paper.name, checks, [reason], {})
        for problem in problems:
            marker = Marker(rubric, problem, submission, announce_case)
            checks += marker.mark(fatal.get(problem.name))
        figures = self._leaderboard(paper, submission, announce)
        return Marks(paper.name, checks, submission.notes, figures)

    def _leaderboard(
        self, paper: Paper, submission: Submission, announce: Announce
    ) -> dict[str, float]:
        figures: dict[str, float] = {}
        for lost in paper.losses:
            if lost.status == _LEADERBOARD:
                submission.note(f"No leaderboard entry: {lost.cause}")
                return figures
        for contest in self._rubric.contests if self._exam.has_leaderboard else []:
            if contest.name.name in self._exam.problems:
                begin = partial(announce, _LEADERBOARD)
                figure = contest_figure(self._rubric, contest, submission, begin)
                if figure is not None:
                    figures[contest.title] = figure
        return figures


def _announce_case(announce: Announce, place: Place) -> None:
    # The cases of one check share an allowance of time.
    announce(place, restarts_clock=place.case == 0 or place.is_judge_alone)
