"""A rubric's cases for a search, which the examiner runs and judges."""

from collections.abc import Callable
from functools import cache, partial
from math import inf
from typing import NoReturn

from schemely.classroom.bridge import Bridge
from schemely.classroom.grade.marks import Failure
from schemely.classroom.grade.vocabulary import Case, Wrong
from schemely.classroom.twins import copy
from schemely.compiler.convention import Request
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
from schemely.games.search.candidate import FIRST_STEPS, Candidate
from schemely.games.search.feedback.diagnosis import Diagnosis, diagnose
from schemely.games.search.feedback.explanation import explanation_of
from schemely.games.search.nested import SCORED
from schemely.games.search.positions import Puzzle
from schemely.games.search.primitives import puzzle_of
from schemely.games.search.record import Record
from schemely.games.search.verdicts import (
    Demand,
    Fault,
    best_result,
    first_fault,
    judge_result,
    outcome_text,
)
from schemely.games.search.wording import expression_text
from schemely.runtime.machine import Machine
from schemely.syntax.reader import Form

_PLAIN = {Pair, Symbol, Constant, *REAL_TYPES}
_MOST_PLAIN_PAIRS = 2000


class Examination(Case):
    """A call of a search, and what is asked of it. The game is worked out when first needed."""

    def __init__(
        self, machine: Machine, call: Pair, demand: Demand, puzzle: Callable[[], Puzzle]
    ) -> None:
        super().__init__(call, _judge(puzzle, demand), FIRST_STEPS, machine.dialect)
        self.demand = demand
        self.puzzle = puzzle

    @property
    def size(self) -> tuple[float, ...]:
        """Scores are plainest in a nested list, and a short call can start a large game."""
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
        cases.append(Examination(machine, call, demands[demand.name], puzzles[call]))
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
    """Most operands are names or constants, and a rubric has too many to compile each."""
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
    """Most states are nested lists of numbers or symbols, which need none of a full copy's care."""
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


class Examinee:
    """One search of one submission. `load` gives it as it is before any call."""

    def __init__(self, load: Callable[[], Candidate], note: Callable[[str], None]) -> None:
        self._load = load
        self._note = note
        self._form: tuple[str, ...] | None = None
        self._candidate: Candidate | None = None
        # The games that this loading has met, in turn.
        self._history: list[Puzzle] = []
        self._records: dict[Callable[[], Puzzle], tuple[Record, list[Puzzle]]] = {}
        self._failures: dict[tuple[Puzzle, str], Failure] = {}

    def has_met(self, case: Examination) -> bool:
        return case.puzzle in self._records

    def fault(self, case: Examination) -> Fault | None:
        if not self.has_met(case):
            self._records[case.puzzle] = self._run(case.puzzle(), case.steps)
        return first_fault(self._records[case.puzzle][0], case.demand)

    def failure(self, case: Examination, may_experiment: bool) -> Failure:
        """For a case that has a fault."""
        (record, past), fault = self._records[case.puzzle], self.fault(case)
        assert fault is not None
        if (key := (record.puzzle, fault.sentence)) not in self._failures:
            afresh, found = partial(self._afresh, case.steps), Diagnosis(record, fault)
            if may_experiment:
                found = diagnose(afresh, record, fault, past)
            self._failures[key] = _failure_of(afresh(), found)
        return self._failures[key]

    def _afresh(self, steps: int) -> Candidate:
        candidate = self._load()._replace(steps=steps)
        return candidate._replace(form=self._form or candidate.form)

    def _run(self, puzzle: Puzzle, steps: int) -> tuple[Record, list[Puzzle]]:
        """The record, and the games that came before it."""
        if self._form is None and puzzle.depth is not None:
            chosen = self._load().with_its_form()
            self._form, self._candidate = chosen.form, None
            if chosen.remark_on_form:
                self._note(chosen.remark_on_form)
        if self._candidate is None:
            self._candidate, self._history = self._afresh(steps), []
        record = self._candidate._replace(steps=steps).run(puzzle)
        past = self._history.copy()
        self._history.append(puzzle)
        if record.is_inconclusive:
            self._note(
                f"{self._candidate.name} was too slow for some long or wide games, which costs "
                "nothing. Does it make the same recursive call twice?"
            )
        if record.error is not None:
            # The call stopped half-way, and may have left wrong state.
            self._candidate = None
        return record, past


def _failure_of(candidate: Candidate, diagnosis: Diagnosis) -> Failure:
    record, fault, cause, earlier = diagnosis
    call = candidate.call_text(record.puzzle)
    return Failure(
        call,
        diagnosis.expected,
        outcome_text(record),
        fault.sentence,
        tuple(map(candidate.call_text, earlier)),
        cause.name if cause else fault.kind.value,
        diagnosis.cause_text,
        explanation_of(call, record, fault)._replace(cause=diagnosis.cause_text),
    )
