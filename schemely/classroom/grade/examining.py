"""A rubric's cases for a search, which the examiner runs and judges."""

from collections.abc import Callable
from functools import cache, partial
from math import inf
from typing import NoReturn

from schemely.classroom.grade.marks import Failure
from schemely.classroom.grade.vocabulary import Case, Wrong
from schemely.classroom.sandbox.bridge import Bridge
from schemely.classroom.sandbox.twins import copy
from schemely.compiler.convention import Request
from schemely.course.examiner.candidate import FIRST_STEPS, Candidate
from schemely.course.examiner.feedback.diagnosis import Diagnosis, diagnose
from schemely.course.examiner.feedback.explanation import explanation_of
from schemely.course.examiner.forms import with_its_form
from schemely.course.examiner.history import History
from schemely.course.examiner.nested import SCORED
from schemely.course.examiner.positions import Puzzle
from schemely.course.examiner.primitives import puzzle_of
from schemely.course.examiner.record import SearchRecord
from schemely.course.examiner.verdicts import (
    Demand,
    Fault,
    best_result,
    first_fault,
    judge_result,
    outcome_text,
)
from schemely.course.examiner.wording import expression_text
from schemely.data.errors import SchemeError
from schemely.data.numbers import REAL_TYPES
from schemely.data.procedures import ProcedureInfo, describe
from schemely.data.types import (
    NIL,
    TRUE,
    Constant,
    Pair,
    Procedure,
    Symbol,
    Value,
    cons,
    list_items,
)
from schemely.runtime.machine import Machine
from schemely.syntax.reader import Form

_PLAIN = {Pair, Symbol, Constant, *REAL_TYPES}
_MOST_PLAIN_PAIRS = 2000


class SearchCase(Case):
    """A call of a search, and what is asked of it. The game is worked out when first needed."""

    def __init__(
        self, machine: Machine, call: Pair, demand: Demand, puzzle: Callable[[], Puzzle]
    ) -> None:
        super().__init__(call, _judge(puzzle, demand), FIRST_STEPS, machine.dialect)
        self.demand = demand
        self.puzzle = puzzle

    @property
    def size(self) -> tuple[float, ...]:
        """A key that puts the plainest case first: a nested list, and then the shortest call."""
        words = list_items(self.call) or []
        is_scored_game = len(words) > 4 and words[2] is not Symbol(SCORED.words[0])
        return (inf, *super().size) if is_scored_game else super().size


def _judge(puzzle: Callable[[], Puzzle], demand: Demand) -> Procedure:
    """A judge of the result alone."""

    def verdict(result: Value, depth: int) -> Value:
        fault = judge_result(puzzle(), result, demand)
        if fault is None:
            return TRUE
        return Wrong(f"{best_result(puzzle())}, or as good a line", fault.sentence)

    def judge(depth: int, result: Value) -> NoReturn:
        raise Request(partial(verdict, result))

    return describe(judge, ProcedureInfo(None, 1, 1))


def _puzzles(machine: Machine) -> dict[Pair, Callable[[], Puzzle]]:
    return {}


def _examine(machine: Machine, demand: Symbol, calls: list[Value]) -> list[Value]:
    demands = {each.value: each for each in Demand}
    if demand.name not in demands:
        raise SchemeError(f"examine takes one of {', '.join(demands)}, not", demand)
    # Checks that share a call share its game, so that the search is run on it only once.
    puzzles, cases = machine.state(_puzzles), []
    for call in calls:
        if type(call) is not Pair or type(call.car) is not Symbol or list_items(call) is None:
            raise SchemeError(
                "examine needs quoted calls, such as '(minimax 5 gc zero?), not", call
            )
        if call not in puzzles:
            puzzles[call] = cache(partial(puzzle_in, machine, call))
        cases.append(SearchCase(machine, call, demands[demand.name], puzzles[call]))
    return cases


def _judge_value(machine: Machine, *game: Value) -> Procedure:
    return _judge(cache(partial(puzzle_of, machine, list(game))), Demand.VALUE)


def _judge_line(machine: Machine, *game: Value) -> Procedure:
    return _judge(cache(partial(puzzle_of, machine, list(game))), Demand.LINE)


def _judge_best_game(machine: Machine, *game: Value) -> Procedure:
    return _judge(cache(partial(puzzle_of, machine, list(game))), Demand.BEST_MOVES)


WORDS = _examine, _judge_value, _judge_line, _judge_best_game


def puzzle_in(judge: Machine, call: Pair) -> Puzzle:
    """The game in a quoted call of a search, with the judge's meaning for every name in it."""
    operands = list_items(call.cdr) or []
    arguments = [_value_of(judge, operand) for operand in operands]
    return puzzle_of(judge, arguments, tuple(map(expression_text, operands[1:4])))


def _value_of(judge: Machine, expression: Value) -> Value:
    """An operand's value. Most are names or constants, and too many to compile each."""
    if type(expression) is Symbol:
        return judge.user.lookup(expression)
    if type(expression) is not Pair:
        return expression
    if expression.car is Symbol("quote") and expression.cdr is not NIL:
        return expression.cdr.car
    return judge.evaluate(Form(expression))


def candidate_in(bridge: Bridge, name: Symbol) -> Candidate:
    search = bridge.student.environment.peek(name)
    return Candidate(name.name, search, bridge.student, partial(_hand_over, bridge))


def _hand_over(bridge: Bridge, state: Value) -> Value:
    """The search's copy of a state, made quickly for a nested list of numbers or symbols."""
    # Each of these is new, and holds the game's own parts until its turn comes.
    pairs = [cons(state, NIL)]
    for pair in pairs:
        car, cdr = pair.car, pair.cdr
        if type(car) not in _PLAIN or type(cdr) not in _PLAIN or len(pairs) > _MOST_PLAIN_PAIRS:
            return copy(state, bridge.to_student)
        if type(car) is Pair:
            pair.car = cons(car.car, car.cdr)
            pairs.append(pair.car)
        if type(cdr) is Pair:
            pair.cdr = cons(cdr.car, cdr.cdr)
            pairs.append(pair.cdr)
    return pairs[0].car


class ExaminedSearch:
    """One search of one submission. `load` gives it as it is before any call."""

    def __init__(self, load: Callable[[], Candidate], note: Callable[[str], None]) -> None:
        self._load = load
        self._note = note
        self._called: Candidate | None = None
        self._history = History(self._begin, lambda record: record.error is not None)
        self._failures: dict[tuple[object, ...], Failure] = {}

    def has_met(self, case: SearchCase) -> bool:
        return case.puzzle in self._history

    def fault(self, case: SearchCase) -> Fault | None:
        if self._called is None and case.puzzle().depth is not None:
            self._called = with_its_form(self._load())
            if self._called.remark_on_form:
                self._note(self._called.remark_on_form)
        return first_fault(self._history.result(case.puzzle, case), case.demand)

    def failure(self, case: SearchCase, may_experiment: bool) -> Failure:
        """The explained failure of a case that has a fault. One example serves for each kind."""
        record, fault = self._history.result(case.puzzle, case), self.fault(case)
        assert fault is not None
        key = fault.kind, case.corner, record.error and record.error.kind
        if key not in self._failures:
            afresh, found = partial(self._afresh, case.steps), Diagnosis(record, fault)
            if may_experiment:
                past = [each.puzzle() for each in self._history.before(case.puzzle)]
                found = diagnose(afresh, record, fault, past)
            self._failures[key] = _failure_of(afresh(), found)
        return self._failures[key]

    def _afresh(self, steps: int) -> Candidate:
        return self._prepared(self._load(), steps)

    def _prepared(self, candidate: Candidate, steps: int) -> Candidate:
        called = self._called or candidate
        return candidate._replace(steps=steps, form=called.form, gives_player=called.gives_player)

    def _begin(self) -> Callable[[SearchCase], SearchRecord]:
        candidate = self._load()

        def run(case: SearchCase) -> SearchRecord:
            record = self._prepared(candidate, case.steps).run(case.puzzle())
            if record.is_inconclusive:
                self._note(
                    f"{candidate.name} was too slow for some long or wide games, which costs "
                    "nothing. Does it make the same recursive call twice?"
                )
            return record

        return run


def _failure_of(candidate: Candidate, diagnosis: Diagnosis) -> Failure:
    record, fault, cause, earlier = diagnosis
    call = candidate.call_text(record.puzzle)
    return Failure(
        call,
        diagnosis.expected,
        outcome_text(record),
        fault.sentence,
        kind=cause.name if cause else fault.kind.value,
        cause=diagnosis.cause_text,
        explanation=explanation_of(call, record, fault)._replace(cause=diagnosis.cause_text),
    ).after([candidate.call_text(each) for each in earlier])
