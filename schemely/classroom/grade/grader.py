"""Grades many submissions at once, and carries on for one whose worker dies."""

import gc
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from schemely.classroom.grade.linting import findings_in, note_mistakes
from schemely.classroom.grade.marking import CasePlace, Marker, Phase, contest_figure
from schemely.classroom.grade.marks import CheckMark, Marks, Review
from schemely.classroom.grade.reviews import tried_doubts, written_doubts
from schemely.classroom.grade.rubric import BUILT_IN, Problem, Rubric
from schemely.classroom.sandbox.handins import Handin
from schemely.classroom.sandbox.jobs import Announce, Lost
from schemely.classroom.sandbox.submissions import FormPlace, Submission, read_submission
from schemely.classroom.sandbox.workers import Pool, PoolLimits
from schemely.data.errors import SchemeError
from schemely.data.source import Source, Span
from schemely.runtime.machine import Parts
from schemely.support.text import excerpt

if TYPE_CHECKING:
    from schemely.advice.lint.findings import Finding

_LEADERBOARD, _LINT, _LISTING, _REVIEW = "leaderboard", "lint", "listing", "review"
_CASES_OWN = (Phase.CALL, Phase.VERDICT)


class GradingSettings(NamedTuple):
    """What each worker needs to know. With no `problems`, it grades all. `page_of` makes a
    student's page, from their hand-in, marks, code and lint's findings in it."""

    parts: Parts
    rubric: Path
    dialect: str
    seed: int
    problems: list[str]
    has_leaderboard: bool = False
    assignment: str | None = None
    support: Sequence[Source] = ()
    page_of: Callable[[Handin, Marks, Sequence[Source], Sequence["Finding"]], str] | None = None


class GradingJob(NamedTuple):
    """A hand-in, and where workers have died on it so far."""

    handin: Handin
    losses: tuple[Lost, ...] = ()


class _RubricForm(NamedTuple):
    """What a worker announces as it loads a teacher's rubric: the place of a top-level form."""

    place: str


class _Refusal(NamedTuple):
    """Why no job can be graded."""

    text: str
    is_rubrics: bool = False


class RubricError(SchemeError):
    """The rubric has a mistake, so that the marks would be wrong."""

    def __init__(self, text: str) -> None:
        super().__init__(f"a mistake in the rubric, so no marks were given: {text}")


def grade_all(
    settings: GradingSettings, handins: Iterable[Handin], bounds: PoolLimits
) -> Generator[tuple[Handin, Marks], None, None]:
    """Each submission's marks, in the order in which they finish. A `RubricError`, which may come
    after the last of them, makes them all void."""
    pool: Pool[GradingJob] = Pool(partial(Grader, settings), bounds)
    doubts: dict[tuple[str, str], str] = {}
    passed: set[tuple[str, str]] = set()
    with closing(pool.run(map(GradingJob, handins))) as results:
        for job, result in results:
            if isinstance(result, _Refusal):
                raise (RubricError if result.is_rubrics else SchemeError)(result.text)
            if isinstance(result, Lost):
                if result.status == _LISTING and _LISTING in (it.status for it in job.losses):
                    raise SchemeError(f"cannot make {job.handin.title}'s page: {result.cause}")
                if isinstance(result.status, _RubricForm):
                    place = result.status.place
                    raise RubricError(f"{place}: This form does not finish. {result.cause}")
                pool.retry(job._replace(losses=(*job.losses, result)))
                continue
            for check in result.checks:
                if check.mistake and check.mistake.is_certain:
                    raise RubricError(check.mistake.text)
                if not check.failure:
                    passed.add((check.problem, check.title))
                elif check.mistake:
                    doubts.setdefault((check.problem, check.title), check.mistake.text)
            yield job.handin, result
    for key, text in doubts.items():
        if key not in passed:
            raise RubricError(text)


class Grader:
    """Grades one job after another, steering round whatever has killed a worker."""

    _rubric: Rubric

    def __init__(self, settings: GradingSettings) -> None:
        self._settings = settings
        self._problems: list[Problem] = []

    def __call__(self, job: GradingJob, announce: Announce) -> Marks | _Refusal:
        if self._problems:
            return self._grade(job, announce)
        result = self._load_rubric(announce) or self._grade(job, announce)
        # The rubric's games are worked out by now, and later collections need not walk them.
        gc.collect()
        gc.freeze()
        return result

    def _load_rubric(self, announce: Announce) -> _Refusal | None:
        """Loads the rubric here, where a form that runs away is stopped, and says why it cannot."""
        settings = self._settings

        def announce_form(span: Span | None) -> None:
            if settings.rubric.parent != BUILT_IN.parent:
                announce(_RubricForm(str(span)))

        try:
            self._rubric = Rubric(
                settings.parts,
                settings.rubric,
                settings.dialect,
                settings.seed,
                announce_form,
                settings.assignment,
            )
        except SchemeError as error:
            text = excerpt(str(error))
            place = f"{error.span}: " if error.span else ""
            return _Refusal(place + text, is_rubrics=True)
        problems = self._rubric.problems
        for name in settings.problems:
            if name not in problems:
                return _Refusal(f"the rubric has no problem {name}; it has {', '.join(problems)}.")
        chosen = settings.problems or problems
        self._problems = [problem for name, problem in problems.items() if name in chosen]
        gc.freeze()
        return None

    def _grade(self, job: GradingJob, announce: Announce) -> Marks:
        rubric, settings, handin = self._rubric, self._settings, job.handin
        fatal = {
            lost.status.problem: lost for lost in job.losses if isinstance(lost.status, CasePlace)
        }
        on_case = partial(_announce_case, announce)
        submission, reason = Submission([]), "" if handin.files else handin.notes[0]
        try:
            submission = read_submission(
                handin.files, job.losses, announce, settings.support, handin.is_ordered
            )
        except SchemeError as error:
            submission.note(reason := excerpt(str(error)))
        checks: list[CheckMark] = []
        for problem in self._problems:
            loss = fatal.get(problem.name)
            if reason:
                checks += Marker(rubric, problem, submission, on_case).forfeit(reason, loss)
            else:
                checks += mark_problem(rubric, problem, submission, on_case, loss)
        findings, deaths = None, [lost.status for lost in job.losses]
        if not reason and _LINT not in deaths:
            announce(_LINT)
            findings = findings_in(rubric, submission) if settings.page_of else None
            note_mistakes(rubric, submission, checks, findings)
        figures = {} if reason else self._leaderboard(job, submission, announce)
        notes = [*handin.notes, *submission.notes]
        reviews = tuple(self._reviews(job, submission, checks, announce))
        marks = Marks(handin.title, checks, notes, figures, bool(reason), reviews=reviews)
        if settings.page_of is None:
            return marks
        announce(_LISTING)
        sources = [] if _LISTING in deaths else submission.sources
        return marks._replace(page=settings.page_of(handin, marks, sources, findings or []))

    def _reviews(
        self, job: GradingJob, submission: Submission, checks: list[CheckMark], announce: Announce
    ) -> Iterator[Review]:
        def begin(status: object = None, restarts_clock: bool = True) -> None:
            announce(_REVIEW, restarts_clock)

        def reload() -> Submission:
            support, is_ordered = self._settings.support, job.handin.is_ordered
            return read_submission(submission.sources, job.losses, begin, support, is_ordered)

        deaths = [lost for lost in job.losses if isinstance(lost.status, FormPlace)]
        for name, group in groupby(checks, lambda check: check.problem):
            marked, reasons = list(group), [submission.rivalry(name)]
            if any(check.failure for check in marked):
                reasons += [
                    f"It met a limit in loading: {lost.cause.rstrip('.')}." for lost in deaths[:1]
                ]
                if submission.sources:
                    reasons += written_doubts(self._rubric, submission, marked)
                # What has killed one worker would kill the next.
                if submission.sources and not job.losses:
                    reasons += tried_doubts(self._rubric, reload, marked, begin)
            if any(reasons):
                yield Review(name, " ".join(filter(None, reasons)))

    def _leaderboard(
        self, job: GradingJob, submission: Submission, announce: Announce
    ) -> dict[str, float]:
        figures: dict[str, float] = {}
        for lost in job.losses:
            if lost.status == _LEADERBOARD:
                submission.note(f"No leaderboard entry: {lost.cause}")
                return figures
        if self._settings.has_leaderboard:
            for contest in self._rubric.contests:
                if any(contest.name.name == problem.name for problem in self._problems):
                    begin = partial(announce, _LEADERBOARD)
                    figure = contest_figure(self._rubric, contest, submission, begin)
                    if figure is not None:
                        figures[contest.title] = figure
        return figures


def mark_problem(
    rubric: Rubric,
    problem: Problem,
    submission: Submission,
    announce: Callable[[CasePlace], None] = lambda place: None,
    fatal: Lost | None = None,
) -> list[CheckMark]:
    """One problem's marks. Files that no `load` joins may never have run together on the student's
    machine, so a procedure that loses points among them is tried in its own file too."""
    checks = Marker(rubric, problem, submission, announce).mark(fatal)
    has_lost = not fatal and any(check.failure for check in checks)
    if has_lost and (found := submission.apart(problem.names[0].name)):
        home, apart = found
        alone = Marker(rubric, problem, apart, announce).mark()
        if sum(check.points for check in alone) > sum(check.points for check in checks):
            file = excerpt(home.name)
            submission.note(f"{problem.name} was judged in {file} alone: other files break it.")
            return alone
    return checks


def _announce_case(announce: Announce, place: CasePlace) -> None:
    # The cases of one check share an allowance of time.
    is_first = (place.case == 0 or place.is_timed_alone) and place.phase is Phase.CALL
    announce(place, restarts_clock=is_first or place.phase not in _CASES_OWN)
