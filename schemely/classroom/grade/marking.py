"""Applies a rubric to one submission."""

import gc
import math
from collections.abc import Callable
from contextlib import suppress
from enum import Enum, auto
from fractions import Fraction
from functools import partial
from typing import NamedTuple, NoReturn

from schemely.classroom.grade import mistakes
from schemely.classroom.grade.attempts import Attempt, LoadedSubmission
from schemely.classroom.grade.examining import ExaminedSearch, SearchCase, candidate_in
from schemely.classroom.grade.marks import NO_END, CheckMark, Failure, Mistake
from schemely.classroom.grade.rubric import Contest, Problem, Rubric, Stage
from schemely.classroom.grade.vocabulary import Case, Check, FollowUp, Wrong, sort_parts
from schemely.classroom.sandbox.bridge import run_to_end
from schemely.classroom.sandbox.jobs import Lost
from schemely.classroom.sandbox.submissions import Submission
from schemely.classroom.sandbox.twins import is_finite_data
from schemely.compiler.convention import checked_call
from schemely.course.examiner.candidate import Candidate
from schemely.course.examiner.history import History, spoilers
from schemely.course.examiner.wording import USES_CHANCE
from schemely.data.errors import Interrupted, LimitExceeded, SchemeError
from schemely.data.numbers import REAL_TYPES
from schemely.data.printer import Printer
from schemely.data.procedures import ProcedureInfo, describe, info_of, is_procedure
from schemely.data.types import FALSE, Symbol, Value
from schemely.support.text import excerpt, printable

# The share of a problem's points that corner cases cost, however many of them fail.
_CORNERS_PERCENT = 15


class Phase(Enum):
    """What is running. In all but the first two, none of the student's code is."""

    CALL = auto()
    # The experiments that explain a failure, or a follow-up's call. A death here costs nothing.
    DIAGNOSIS = auto()
    # The judge, on a result that is finite data.
    VERDICT = auto()
    # After a call has killed a worker: the call, as far as the student's code.
    REHEARSAL = auto()
    # After that: the judge, on a useless value.
    HINT = auto()


class CasePlace(NamedTuple):
    """A case, by its problem and its positions. If it `is_timed_alone`, the clock restarts."""

    problem: str
    stage: int
    case: int
    phase: Phase = Phase.CALL
    is_timed_alone: bool = False


class _Miss(NamedTuple):
    """A case that failed. Only the one that a student is shown needs the work of explaining."""

    is_error: bool
    explain: Callable[[], Failure]


class Marker:
    """Marks one problem. `announce` hears of each case before it runs. Unless it `explains`, it
    makes no experiments to shrink a search's failure and name the cause."""

    def __init__(
        self,
        rubric: Rubric,
        problem: Problem,
        submission: Submission,
        announce: Callable[[CasePlace], None] = lambda place: None,
        explains: bool = True,
    ) -> None:
        self._rubric = rubric.keeping(submission.capitalised_names())
        self._problem = problem if self._rubric is rubric else self._rubric.problems[problem.name]
        self._submission = submission
        self._announce = announce
        self._lent: list[Symbol] = []
        self._mistake: Mistake | None = None
        self._start_afresh()
        self._explains = explains
        self._has_died = False
        self._place = CasePlace(problem.name, 0, 0)

    def _start_afresh(self) -> None:
        # A loading that has been looked at, but has had no call yet.
        self._unused: LoadedSubmission | None = None
        self._history = History(self._begin, lambda attempt: attempt.error is not None)
        self._causes: dict[str, tuple[str, ...]] = {}
        self._followed: dict[object, Attempt] = {}
        self._searches: dict[Symbol, ExaminedSearch] = {}

    def mark(self, fatal: Lost | None = None) -> list[CheckMark]:
        """Each check's mark. `fatal` is a case that has killed a worker, and how. Nothing is run
        from its stage on."""
        self._has_died = fatal is not None
        if fatal and fatal.status.phase is Phase.DIAGNOSIS:
            fatal = None
        self._choose_form()
        marks = self._mark_checks(fatal)
        if self._problem.relies_on and not fatal and any(mark.failure for mark in marks):
            self._lent = self._problem.relies_on
            self._start_afresh()
            helped = self._mark_checks(None)
            if sum(mark.points for mark in helped) > sum(mark.points for mark in marks):
                ours = " and ".join(name.name for name in self._lent)
                self._submission.note(f"{self._problem.name} was judged with a correct {ours}.")
                return helped
        return marks

    def forfeit(self, reason: str, fatal: Lost | None = None) -> list[CheckMark]:
        """The marks for a submission that cannot be run at all."""
        is_hint = fatal is not None and fatal.status.phase is Phase.HINT
        failure = self._lost_failure(CasePlace(self._problem.name, 0, 0), reason, is_hint)
        return [self._mark(check, failure) for check in self._problem.checks]

    def _choose_form(self) -> None:
        problem, other = self._problem, self._problem.other_form
        if other is not None:
            theirs = self._look().bridge.student.environment.peek(problem.names[0])
            if is_procedure(theirs) and info_of(theirs).most == other.arguments:
                self._submission.note(printable(other.note))
                self._problem = problem._replace(checks=other.checks, other_form=None)

    def _mark_checks(self, fatal: Lost | None) -> list[CheckMark]:
        marks: dict[Check, CheckMark] = {}
        failure, has_passed, has_paid = None, False, False
        for index, stage in enumerate(self._problem.stages()):
            check, is_dead = stage.check, fatal is not None and index > fatal.status.stage
            if stage.is_corner and has_paid:
                marks.setdefault(check, self._mark(check, None))
            if check in marks and (marks[check].failure or has_paid or is_dead):
                continue
            if fatal and index == fatal.status.stage:
                failure = self._fatal_failure(fatal)
            elif not is_dead:
                run = self._hidden_failure if check.is_hidden else self._first_failure
                failure = run(index, stage)
            marks[check] = self._mark(check, failure)
            # Work that gets no ordinary check right is not wrong only in a corner.
            has_passed |= not (failure or stage.is_corner)
            if failure and stage.is_corner and has_passed:
                marks[check], has_paid = self._in_a_corner(marks[check], failure), True
        return [marks[check] for check in self._problem.checks]

    def _mark(self, check: Check, failure: Failure | None) -> CheckMark:
        problem, mistake, self._mistake = self._problem, self._mistake, None
        title, worth = printable(check.title), problem.points_for(check)
        return CheckMark(problem.name, title, worth, failure, check.is_hidden, mistake)

    def _in_a_corner(self, mark: CheckMark, failure: Failure) -> CheckMark:
        which = f": {failure.corner}" if failure.corner else ""
        kept = max(0, mark.worth - self._problem.points * _CORNERS_PERCENT / 100)
        return mark._replace(
            failure=failure.adding(f"This is only a corner case{which}."), kept=kept
        )

    def _case_at(self, place: CasePlace) -> Case:
        return self._problem.stages()[place.stage].cases[place.case]

    def _blame_rubric(self, case: Case, mistake: Mistake | None) -> None:
        if mistake and (self._mistake is None or mistake.is_certain):
            text = f"{excerpt(case.text)}, a case of {self._problem.name}: {excerpt(mistake.text)}"
            self._mistake = mistake._replace(text=text)

    def _fatal_failure(self, lost: Lost) -> Failure | None:
        place = lost.status
        case = self._case_at(place)
        if place.phase is Phase.CALL:
            self._announce(place._replace(phase=Phase.REHEARSAL))
            self._rehearse(case)
        elif place.phase is Phase.REHEARSAL:
            self._blame_rubric(case, Mistake("The call never gets as far as the student's code."))
        elif place.phase is Phase.VERDICT and lost.was_stuck:
            self._blame_rubric(case, Mistake(f"Its judge does not finish. {lost.cause}"))
        is_judge_stuck = place.phase is Phase.HINT or self._mistake is not None
        return self._lost_failure(place, lost.cause, is_judge_stuck)

    def _rehearse(self, case: Case) -> None:
        def stop(depth: int, *arguments: Value) -> NoReturn:
            raise LimitExceeded("The student's code would run here.")

        names = self._problem.names
        stops = [describe(stop, ProcedureInfo(None, 0, None))] * len(names)
        with suppress(SchemeError):
            self._rubric.machine.call(self._rubric.procedure_for(case.call, names), *stops)

    def _lost_failure(self, place: CasePlace, cause: str, is_judge_stuck: bool) -> Failure | None:
        """The failure of a case that killed a worker. The judge is asked, unless that would too."""
        case = self._case_at(place)
        if type(case) is FollowUp:
            return Failure(case.text, "a result", cause, kind=NO_END)
        if is_judge_stuck:
            reason = "The rubric's own judge of this call does not finish: tell its author."
            return Failure(case.text, "a result", cause, reason, kind=NO_END)
        self._announce(place._replace(phase=Phase.HINT))
        return self._judge(case, Attempt(error=cause, hit_limit=True))

    def _hidden_failure(self, index: int, stage: Stage) -> Failure | None:
        """A hidden check's failure. Students see notes at once, so only the loading's are kept."""
        self._look()
        notes = self._submission.notes
        count = len(notes)
        failure = self._first_failure(index, stage)
        del notes[count:]
        return failure

    def _first_failure(self, index: int, stage: Stage) -> Failure | None:
        """Why a stage fails: any error, or too many wrong results."""
        total = len(stage.cases)
        needed = math.ceil(Fraction(float(stage.check.share)).limit_denominator() * total)
        misses: list[_Miss] = []
        for number, case in enumerate(stage.cases):
            place = CasePlace(self._problem.name, index, number, Phase.CALL, case.limits_each_call)
            if (miss := self._run(place, case)) is None:
                continue
            if miss.is_error:
                return miss.explain()
            misses.append(miss)
            if total - len(misses) < needed:
                tally = f"{len(misses)} of the first {number + 1} cases failed, "
                tally += f"and {needed} of {total} must pass."
                return misses[0].explain().adding(tally if len(misses) > 1 and total > 2 else "")
        return None

    def _run(self, place: CasePlace, case: Case) -> _Miss | None:
        if type(case) is FollowUp:
            misses = (self._run(place, each) for each in self._follow_up(place, case))
            return next(filter(None, misses), None)
        miss = self._examine(place, case) if type(case) is SearchCase else self._try(place, case)
        if miss is None or not case.corner:
            return miss
        return miss._replace(explain=lambda: miss.explain()._replace(corner=case.corner))

    def _follow_up(self, place: CasePlace, case: FollowUp) -> list[Case]:
        """No cases if the call fails, since that is another problem's fault."""
        if self._has_died:
            return []
        if (key := (case.name, case.key)) not in self._followed:
            self._move_to(place._replace(phase=Phase.DIAGNOSIS))
            loaded = LoadedSubmission(self._rubric, self._submission, [case.name], [])
            self._announce(self._place)
            self._followed[key] = loaded.run(case.call, case.steps)
        outcome, judge = self._followed[key], self._rubric.machine
        if outcome.error is not None or not is_finite_data(outcome.value):
            return []
        try:
            made = judge.call(case.judge, outcome.value)
            return [] if judge.is_false(made) else sort_parts("follow-up", [made], Case)[0]
        except Interrupted:
            raise
        except SchemeError as error:
            self._blame_rubric(case, mistakes.in_judge(error, outcome.value))
            return []

    def _try(self, place: CasePlace, case: Case) -> _Miss | None:
        self._move_to(place)
        outcome = self._history.result(case.key, case)
        if outcome.hit_limit:
            # The next loading needs whatever memory this one holds.
            gc.collect()
        self._blame_rubric(case, outcome.mistake)
        if outcome.error is None and is_finite_data(outcome.value):
            self._announce(place._replace(phase=Phase.VERDICT))
        failure = self._judge(case, outcome)
        if failure is None:
            return None
        return _Miss(outcome.error is not None, partial(self._with_cause, place, case, failure))

    def _examine(self, place: CasePlace, case: SearchCase) -> _Miss | None:
        name = case.call.car
        if name not in self._searches:
            if name not in self._problem.names:
                return self._rubrics_miss(case, f"{name} is not the student's in this problem.")
            if self._look().refusal():
                return self._try(place, case)
            self._searches[name] = ExaminedSearch(
                partial(self._candidate, name), self._submission.note
            )
        search = self._searches[name]

        def explain() -> Failure:
            explains = self._explains and not self._has_died
            self._move_to(place._replace(phase=Phase.DIAGNOSIS) if explains else place)
            try:
                return search.failure(case, explains)
            except SchemeError as error:
                return self._broken_game(case, error).explain()

        # To announce a case takes longer than to judge a record again.
        if place.case == 0 or not search.has_met(case):
            self._move_to(place)
        try:
            fault = search.fault(case)
        except SchemeError as error:
            return self._broken_game(case, error)
        return fault and _Miss(fault.is_error, explain)

    def _broken_game(self, case: Case, error: SchemeError) -> _Miss:
        """A search's own errors stay in its record."""
        if isinstance(error, Interrupted):
            raise error
        return self._rubrics_miss(case, error.report or self._rubric.machine.printer.report(error))

    def _rubrics_miss(self, case: Case, text: str) -> _Miss:
        self._blame_rubric(case, Mistake(text, is_certain=True))
        return _Miss(True, partial(Failure, case.text, "a result", excerpt(text)))

    def _move_to(self, place: CasePlace) -> None:
        self._place = place
        self._announce(place)

    def _look(self) -> LoadedSubmission:
        """A loading to look at, which then serves for the next call."""
        self._unused = self._unused or self._load()
        return self._unused

    def _take(self) -> LoadedSubmission:
        loaded, self._unused = self._look(), None
        # The loading has made announcements of its own.
        self._announce(self._place)
        return loaded

    def _candidate(self, name: Symbol) -> Candidate:
        return candidate_in(self._take().bridge, name)

    def _begin(self) -> Callable[[Case], Attempt]:
        return partial(self._take().run_case, announce=lambda: self._announce(self._place))

    def _load(self) -> LoadedSubmission:
        names, forbidden = self._problem.names, self._problem.forbidden
        cases = (case for check in self._problem.checks for case in check.cases)
        is_altered = any(case.must_visit(names) for case in cases)
        return LoadedSubmission(
            self._rubric, self._submission, names, self._lent, forbidden, is_altered
        )

    def _with_cause(self, place: CasePlace, case: Case, failure: Failure) -> Failure:
        """Makes sure that the failure shows when pasted, even if it needs state that calls left."""
        outcome, history = self._history.result(case.key, case), self._history.before(case.key)
        if outcome.used_chance:
            return failure.adding(USES_CHANCE)
        self._move_to(place)

        def fails_after(earlier: list[Case]) -> bool:
            *_, last = map(self._begin(), [*earlier, case])
            return self._judge(case, last) is not None

        if failure.call not in self._causes:
            self._causes[failure.call] = tuple(each.text for each in spoilers(history, fails_after))
        if not (earlier := self._causes[failure.call]):
            return failure
        remark = "The last call is right on its own: something is kept from the earlier ones."
        return failure.adding(remark).after(earlier)

    def _judge(self, case: Case, outcome: Attempt) -> Failure | None:
        # After an error the judge sees a useless value, only so that it says what it expected.
        verdict = self._verdict(case, outcome.value)
        if outcome.error is not None:
            expected = (verdict or self._verdict(case, FALSE) or Wrong("a result")).expected
            return Failure(case.text, excerpt(expected), outcome.error, kind=outcome.error_kind)
        if verdict is None:
            return None
        actual = excerpt(Printer(case.dialect).write(outcome.value))
        return Failure(case.text, excerpt(verdict.expected), actual, excerpt(verdict.reason))

    def _verdict(self, case: Case, value: Value) -> Wrong | None:
        try:
            verdict = run_to_end(
                self._rubric.machine, lambda depth: checked_call(depth, case.judge, value)
            )
        except Interrupted:
            raise
        except SchemeError as error:
            self._blame_rubric(case, mistakes.in_judge(error, value))
            return Wrong("another kind of result", f"The rubric could not judge this one: {error}")
        if self._rubric.machine.is_false(verdict):
            return Wrong("another result")
        return verdict if isinstance(verdict, Wrong) else None


def contest_figure(
    rubric: Rubric, contest: Contest, submission: Submission, announce: Callable[[], None]
) -> float | None:
    """The submission's figure for a leaderboard, if it earns one."""
    loaded = LoadedSubmission(rubric, submission, [contest.name], [])
    announce()
    value, error, *_ = loaded.run(contest.call, contest.steps)
    if type(value) in REAL_TYPES and abs(value) < 10**300:
        return float(value)
    submission.note(f"No leaderboard entry: {error or 'the figure is not a number.'}")
    return None
