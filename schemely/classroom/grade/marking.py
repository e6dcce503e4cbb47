"""Applies a rubric to one submission."""

import gc
import math
from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from schemely.classroom.bridge import Bridge
from schemely.classroom.grade.marks import CheckMark, Failure
from schemely.classroom.grade.rubric import Contest, Problem, Rubric
from schemely.classroom.grade.vocabulary import Case, Check, Wrong
from schemely.classroom.submissions import Submission
from schemely.data.errors import SchemeError
from schemely.data.numbers import REAL_TYPES
from schemely.data.printer import Printer
from schemely.data.types import FALSE, UNSPECIFIC, Symbol, Value
from schemely.support.text import excerpt, printable

# How many earlier calls are tried, one at a time, as the cause of a failure.
_SUSPECTS = 4


class Place(NamedTuple):
    """A case, by its problem and its positions. `is_judge_alone` while no student's code runs."""

    problem: str
    check: int
    case: int
    is_judge_alone: bool = False


class _Outcome(NamedTuple):
    """A call's value, or the message of its error."""

    value: Value = UNSPECIFIC
    error: str | None = None
    hit_limit: bool = False


class _Sitting:
    """One loading of a submission, for one problem."""

    def __init__(
        self, rubric: Rubric, submission: Submission, names: list[Symbol], lent: list[Symbol]
    ) -> None:
        self._rubric = rubric
        self._names = names
        load = submission.confined if lent else submission.as_loaded
        self._bridge = Bridge(rubric.machine, load(rubric.dialect, rubric.seed))
        for name in lent:
            self._bridge.lend(name)
        self.history: list[Case] = []

    def run(self, call: Value, steps: int) -> _Outcome:
        try:
            values = [self._bridge.fetch(name) for name in self._names]
            for name, value in zip(self._names, values, strict=True):
                if value is None:
                    return _Outcome(error=f"The submission does not define {name}.")
            procedure = self._rubric.procedure_for(call, self._names)
            with self._bridge.allowance(steps):
                return _Outcome(self._rubric.machine.call(procedure, *values))
        except SchemeError as error:
            return _Outcome(error=excerpt(str(error)), hit_limit=not error.catchable)


class Marker:
    """Marks one problem. `announce` hears of each case before it runs."""

    def __init__(
        self,
        rubric: Rubric,
        problem: Problem,
        submission: Submission,
        announce: Callable[[Place], None] = lambda place: None,
    ) -> None:
        self._rubric = rubric
        self._problem = problem
        self._submission = submission
        self._announce = announce
        self._lent: list[Symbol] = []
        self._sitting: _Sitting | None = None
        # Checks often judge the same call in different ways, and it is made only once.
        self._known: dict[str, tuple[_Outcome, list[Case]]] = {}
        self._causes: dict[str, tuple[str, ...]] = {}

    def mark(self, fatal: tuple[Place, str] | None = None) -> list[CheckMark]:
        """`fatal` is a case that has killed a worker, and how. Nothing is run from its check on."""
        marks = self._mark_checks(fatal)
        if self._problem.relies_on and not fatal and any(mark.failure for mark in marks):
            self._lent, self._sitting, self._known = self._problem.relies_on, None, {}
            self._causes = {}
            helped = self._mark_checks(None)
            if sum(mark.points for mark in helped) > sum(mark.points for mark in marks):
                ours = " and ".join(name.name for name in self._lent)
                self._submission.note(f"{self._problem.name} was judged with a correct {ours}.")
                return helped
        return marks

    def forfeit(self, reason: str, fatal: tuple[Place, str] | None = None) -> list[CheckMark]:
        """The marks for a submission that cannot be run at all."""
        is_judge_alone = fatal is not None and fatal[0].is_judge_alone
        return self._mark_checks((Place(self._problem.name, 0, 0, is_judge_alone), reason))

    def _mark_checks(self, fatal: tuple[Place, str] | None) -> list[CheckMark]:
        problem = self._problem
        marks: list[CheckMark] = []
        for index, check in enumerate(problem.checks):
            if fatal and index > fatal[0].check:
                failure = marks[-1].failure
            elif fatal and index == fatal[0].check:
                failure = self._fatal_failure(*fatal)
            else:
                failure = self._first_failure(index, check)
            title = printable(check.title)
            marks.append(CheckMark(problem.name, title, problem.points_for(check), failure))
        return marks

    def _fatal_failure(self, place: Place, cause: str) -> Failure | None:
        """Asks the judge what it expected, unless that very question has killed a worker."""
        case = self._problem.checks[place.check].cases[place.case]
        if place.is_judge_alone:
            reason = "The rubric's own judge of this call does not finish: tell its author."
            return Failure(case.text, "a result", cause, reason)
        self._announce(place._replace(is_judge_alone=True))
        return self._judge(case, _Outcome(error=cause))

    def _first_failure(self, index: int, check: Check) -> Failure | None:
        """An error always fails a check; wrong results do once there are too many."""
        needed = math.ceil(Fraction(float(check.share)).limit_denominator() * len(check.cases))
        misses: list[tuple[Place, Case, Failure]] = []
        for number, case in enumerate(check.cases):
            place = Place(self._problem.name, index, number)
            outcome = self._outcome(place, case)
            failure = self._judge(case, outcome)
            if failure is None:
                continue
            if outcome.error is not None:
                return self._with_cause(place, case, failure)
            misses.append((place, case, failure))
            if len(check.cases) - len(misses) < needed:
                failure = self._with_cause(*misses[0])
                if len(misses) > 1 and len(check.cases) > 2:
                    tally = (
                        f"{len(misses)} of the first {number + 1} cases failed, "
                        f"and {needed} of {len(check.cases)} must pass."
                    )
                    failure = failure._replace(reason=f"{failure.reason} {tally}".strip())
                return failure
        return None

    def _outcome(self, place: Place, case: Case) -> _Outcome:
        text = case.text
        if text in self._known:
            self._announce(place)
        else:
            sitting = self._sitting = self._sitting or self._sit()
            self._announce(place)
            self._known[text] = sitting.run(case.call, case.steps), list(sitting.history)
            sitting.history.append(case)
            if self._known[text][0].error is not None:
                # The call stopped half-way, and may have left wrong state.
                self._sitting = None
            if self._known[text][0].hit_limit:
                # The next loading needs whatever memory this one holds.
                del sitting
                gc.collect()
        return self._known[text][0]

    def _sit(self) -> _Sitting:
        return _Sitting(self._rubric, self._submission, self._problem.names, self._lent)

    def _with_cause(self, place: Place, case: Case, failure: Failure) -> Failure:
        """Makes sure that the failure shows when pasted, even if it needs state that calls left."""
        history = self._known[case.text][1]

        def fails_after(earlier: list[Case]) -> bool:
            sitting = self._sit()
            self._announce(place)
            for each in earlier:
                sitting.run(each.call, each.steps)
            return self._judge(case, sitting.run(case.call, case.steps)) is not None

        if failure.call not in self._causes:
            suspects = [[], *([each] for each in history[::-1][:_SUSPECTS])] if history else []
            cause = next(filter(fails_after, suspects), history)
            self._causes[failure.call] = tuple(each.text for each in cause)
        if not (earlier := self._causes[failure.call]):
            return failure
        remark = "The last call is right on its own: something is kept from the earlier ones."
        return failure._replace(earlier=earlier, reason=f"{failure.reason} {remark}".strip())

    def _judge(self, case: Case, outcome: _Outcome) -> Failure | None:
        # After an error the judge sees a useless value, only so that it says what it expected.
        verdict = self._verdict(case, outcome.value)
        if outcome.error is not None:
            expected = (verdict or self._verdict(case, FALSE) or Wrong("a result")).expected
            return Failure(case.text, excerpt(expected), outcome.error)
        if verdict is None:
            return None
        actual = excerpt(Printer(case.dialect).write(outcome.value))
        return Failure(case.text, excerpt(verdict.expected), actual, excerpt(verdict.reason))

    def _verdict(self, case: Case, value: Value) -> Wrong | None:
        try:
            verdict = self._rubric.machine.call(case.judge, value)
        except SchemeError as error:
            return Wrong("another kind of result", f"The rubric could not judge this one: {error}")
        if self._rubric.machine.is_false(verdict):
            return Wrong("another result")
        return verdict if isinstance(verdict, Wrong) else None


def contest_figure(
    rubric: Rubric, contest: Contest, submission: Submission, announce: Callable[[], None]
) -> float | None:
    """The submission's figure for a leaderboard, if it earns one."""
    sitting = _Sitting(rubric, submission, [contest.name], [])
    announce()
    value, error, _ = sitting.run(contest.call, contest.steps)
    if type(value) in REAL_TYPES and abs(value) < 10**300:
        return float(value)
    submission.note(f"No leaderboard entry: {error or 'the figure is not a number.'}")
    return None
