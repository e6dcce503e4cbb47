"""From a fault to what a student is told: the smallest example, the place and the likely cause."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from schemely.course.examiner.candidate import Candidate
from schemely.course.examiner.feedback.causes.cuts import cut_cause
from schemely.course.examiner.feedback.causes.experiments import Cause
from schemely.course.examiner.feedback.causes.lines import line_cause
from schemely.course.examiner.feedback.causes.memory import KEEPS_STATE, is_misled_by_memory
from schemely.course.examiner.feedback.causes.values import value_cause
from schemely.course.examiner.feedback.causes.windows import window_cause
from schemely.course.examiner.feedback.explanation import MOST_NODES, Explanation, explanation_of
from schemely.course.examiner.feedback.locating import Run, located
from schemely.course.examiner.feedback.shrinking import Shrinker
from schemely.course.examiner.forms import with_its_form
from schemely.course.examiner.history import spoilers
from schemely.course.examiner.positions import Puzzle, TooLarge
from schemely.course.examiner.record import SearchRecord
from schemely.course.examiner.verdicts import Demand, Fault, FaultKind, best_result, first_fault
from schemely.course.examiner.wording import USES_CHANCE, name_of, written
from schemely.data.errors import SchemeError

# What shrinking may cost. It is counted in steps, so that the example is the same on any machine.
_EFFORT, _COST_OF_A_RUN, _COST_OF_LOADING = 3_000_000, 2000, 100_000
_DEMANDS = {
    FaultKind.MISSED_AT_MIN: Demand.CUTS_AT_MIN,
    FaultKind.MISSED_AT_MAX: Demand.CUTS_AT_MAX,
    FaultKind.NO_NODE: Demand.LEGAL_LINE,
    FaultKind.ILLEGAL_LINE: Demand.LEGAL_LINE,
    FaultKind.SHORT_LINE: Demand.LEGAL_LINE,
}


class Diagnosis(NamedTuple):
    """A fault and its cause. It shows only once the search has met the `earlier` games."""

    record: SearchRecord
    fault: Fault
    cause: Cause | None = None
    earlier: tuple[Puzzle, ...] = ()

    @property
    def cause_text(self) -> str:
        return f"Likely cause: {self.cause.sentence}" if self.cause else ""

    @property
    def expected(self) -> str:
        value = written(self.record.puzzle.root.value)
        if self.fault.is_missed_cut and self.fault.move:
            return f"the value {value}, without evaluating {name_of(self.fault.move)}"
        if self.fault.kind is FaultKind.VALUE:
            return f"the value {value}"
        return best_result(self.record.puzzle)


def diagnose(
    afresh: Callable[[], Candidate], record: SearchRecord, fault: Fault, past: Sequence[Puzzle] = ()
) -> Diagnosis:
    """The smallest game found on which the search has the same kind of fault. `afresh` gives the
    search as it was before any call, where that is possible. It had met the `past` games first."""

    def run_alone(puzzle: Puzzle) -> SearchRecord:
        return afresh().run(puzzle)

    # If chance has a part, a second run that goes right is no sign that something was kept.
    if not record.used_chance:
        if past and _same_fault(run_alone(record.puzzle), fault.kind) is None:
            return _after_others(afresh, past, Diagnosis(record, fault))
        if is_misled_by_memory(afresh(), record):
            return Diagnosis(record, fault, KEEPS_STATE)
    puzzle = _smallest(afresh().run, 0, record.puzzle, fault.kind)
    found = _same_fault(run_alone(puzzle), fault.kind)
    if found is None:
        # Something is kept from one call to the next, and has misled the shrinking.
        puzzle = _smallest(run_alone, _COST_OF_LOADING, record.puzzle, fault.kind)
        found = _same_fault(run_alone(puzzle), fault.kind)
    record, fault, *_ = found or Diagnosis(record, fault)
    cause = _likely_cause(afresh(), record, fault)
    fault = located(run_alone, record, fault)
    if record.used_chance:
        fault = fault._replace(sentence=f"{fault.sentence} {USES_CHANCE}")
    return Diagnosis(record, fault, cause)


def _after_others(
    afresh: Callable[[], Candidate], past: Sequence[Puzzle], found: Diagnosis
) -> Diagnosis:
    """For a game that the search gets right alone: the fewest earlier games that spoil it."""

    def after(earlier: Sequence[Puzzle]) -> Diagnosis | None:
        candidate = afresh()
        for puzzle in earlier:
            candidate.run(puzzle)
        return _same_fault(candidate.run(found.record.puzzle), found.fault.kind)

    earlier = spoilers(past, lambda puzzles: after(puzzles) is not None)
    again = after(earlier)
    return again._replace(cause=KEEPS_STATE, earlier=tuple(earlier)) if again else found


def _same_fault(record: SearchRecord, kind: FaultKind) -> Diagnosis | None:
    fault = first_fault(record, _DEMANDS.get(kind, Demand.BEST_MOVES))
    return Diagnosis(record, fault) if fault is not None and fault.kind is kind else None


def _smallest(run: Run, overhead: int, puzzle: Puzzle, kind: FaultKind) -> Puzzle:
    def trial(smaller: Puzzle) -> tuple[bool, int]:
        cost = overhead + _COST_OF_A_RUN
        try:
            record = run(smaller)
            return _same_fault(record, kind) is not None, cost + record.steps
        except SchemeError as error:
            # A game may not allow the other player to start from the middle of it.
            if not error.catchable and not isinstance(error, TooLarge):
                raise
            return False, cost

    return Shrinker(trial, _EFFORT).smallest(puzzle)


def _likely_cause(candidate: Candidate, record: SearchRecord, fault: Fault) -> Cause | None:
    if fault.kind is FaultKind.VALUE:
        return value_cause(candidate, record) or window_cause(candidate, record)
    if fault.kind in (FaultKind.WORSE_MOVE, FaultKind.SHORT_LINE):
        return line_cause(candidate, record)
    return cut_cause(candidate, record, fault) if fault.is_missed_cut else None


def explain(candidate: Candidate, puzzle: Puzzle, most_nodes: int = MOST_NODES) -> Explanation:
    """Runs the search on one game, and says all that there is to say of it."""
    if puzzle.depth is not None:
        candidate = with_its_form(candidate)
    record = candidate.run(puzzle)
    if record.is_inconclusive:
        raise SchemeError(
            "Your search takes too many steps to finish this game. "
            "Does it make the same recursive call twice? Try a smaller game."
        )
    fault = first_fault(record)
    call = candidate.call_text(puzzle)
    remarks = tuple(filter(None, [candidate.remark_on_form]))
    if fault is None:
        return explanation_of(call, record, None, most_nodes)._replace(remarks=remarks)
    explanation = explanation_of(call, record, located(candidate.run, record, fault), most_nodes)
    small = diagnose(lambda: candidate, record, fault)
    example: tuple[str, ...] = ()
    if candidate.call_text(small.record.puzzle) != call:
        example = candidate.call_text(small.record.puzzle), small.fault.sentence
    return explanation._replace(remarks=remarks, cause=small.cause_text, example=example)
