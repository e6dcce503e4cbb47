"""From a fault to what a student is told: the smallest example, the place and the likely cause."""

from typing import NamedTuple

from schemely.data.errors import SchemeError
from schemely.data.types import NIL, make_list
from schemely.games.search.candidate import Candidate
from schemely.games.search.feedback.causes.cuts import cut_cause
from schemely.games.search.feedback.causes.experiments import Cause
from schemely.games.search.feedback.causes.lines import line_cause
from schemely.games.search.feedback.causes.values import value_cause
from schemely.games.search.feedback.explanation import MOST_NODES, Explanation, explanation_of
from schemely.games.search.feedback.locating import located
from schemely.games.search.feedback.shrinking import Shrinker
from schemely.games.search.positions import Puzzle
from schemely.games.search.record import Record
from schemely.games.search.verdicts import Demand, Fault, Kind, first_fault
from schemely.games.search.wording import name_of, written

_TRIES = 400
# A run that reaches a limit costs as much as this many others.
_COST_OF_A_LIMIT = 60


class Diagnosis(NamedTuple):
    record: Record
    fault: Fault
    cause: Cause | None = None

    @property
    def cause_text(self) -> str:
        return f"Likely cause: {self.cause.sentence}" if self.cause else ""

    @property
    def expected(self) -> str:
        root = self.record.puzzle.root
        value = written(root.value)
        if self.fault.is_missed_cut and self.fault.move:
            return f"the value {value}, without evaluating {name_of(self.fault.move)}"
        if self.fault.kind is Kind.VALUE:
            return f"the value {value}"
        node = NIL
        for position in root.best_line():
            node = make_list([position.state, node])
        return written(make_list([root.value, node]))


def diagnose(candidate: Candidate, record: Record, fault: Fault, *demands: Demand) -> Diagnosis:
    """The smallest game found on which the search has the same kind of fault."""
    smallest = Diagnosis(record, fault)

    def fails(puzzle: Puzzle) -> bool:
        nonlocal smallest
        trial = candidate.run(puzzle)
        if trial.error is not None and trial.error.kind == "limit":
            shrinker.tries -= _COST_OF_A_LIMIT
        found = first_fault(trial, *demands)
        if found is None or found.kind is not fault.kind:
            return False
        smallest = Diagnosis(trial, found)
        return True

    shrinker = Shrinker(fails, _TRIES)
    shrinker.smallest(record.puzzle)
    cause = _likely_cause(candidate, smallest.record, smallest.fault)
    return Diagnosis(smallest.record, located(candidate, smallest.record, smallest.fault), cause)


def _likely_cause(candidate: Candidate, record: Record, fault: Fault) -> Cause | None:
    if fault.kind is Kind.VALUE:
        return value_cause(candidate, record)
    if fault.kind in (Kind.WORSE_MOVE, Kind.SHORT_LINE):
        return line_cause(candidate, record)
    return cut_cause(candidate, record, fault) if fault.is_missed_cut else None


def explain(candidate: Candidate, puzzle: Puzzle, most_nodes: int = MOST_NODES) -> Explanation:
    """Runs the search on one game, and says all that there is to say of it."""
    if puzzle.depth is not None:
        candidate = candidate.with_its_form()
    record = candidate.run(puzzle)
    if record.is_inconclusive:
        raise SchemeError(
            "Your search goes over the same positions so often that it cannot finish this game. "
            "Does it make each recursive call twice? Try a shorter game."
        )
    fault = first_fault(record)
    call = candidate.call_text(puzzle)
    remarks = tuple(filter(None, [candidate.remark_on_form]))
    if fault is None:
        return explanation_of(call, record, None, most_nodes)._replace(remarks=remarks)
    explanation = explanation_of(call, record, located(candidate, record, fault), most_nodes)
    small = diagnose(candidate, record, fault)
    example: tuple[str, ...] = ()
    if small.record is not record and candidate.call_text(small.record.puzzle) != call:
        example = candidate.call_text(small.record.puzzle), small.fault.sentence
    return explanation._replace(remarks=remarks, cause=small.cause_text, example=example)
