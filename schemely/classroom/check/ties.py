"""Decides whether a student's result is as good as the one that a transcript shows."""

from contextlib import suppress
from functools import cached_property

from schemely.classroom.grade.examining import candidate_in, puzzle_in
from schemely.classroom.grade.vocabulary import Wrong, judging_session
from schemely.classroom.sandbox.bridge import Bridge
from schemely.course.assignments import GENERATORS, SEARCHES
from schemely.course.examiner.feedback.diagnosis import explain
from schemely.course.examiner.positions import Puzzle
from schemely.course.examiner.verdicts import Demand, judge_result
from schemely.data.errors import Interrupted, SchemeError
from schemely.data.types import TRUE, Pair, Symbol, Value
from schemely.runtime.machine import Machine
from schemely.session.session import Session
from schemely.syntax.reader import Form

_TRANSCRIPT_IS_WRONG = "This result is right, and the one in the transcript is not."


class Referee:
    """Has an interpreter of its own, with the built-in games and none of the student's code."""

    def __init__(self, student: Machine, timeout: float) -> None:
        self._student = student
        self._timeout = timeout
        self._definitions: list[str] = []

    @cached_property
    def _scheme(self) -> Session:
        return judging_session(
            self._student.parts, self._student.dialect.name, timeout=self._timeout
        )

    def follow(self, definition: str) -> None:
        """Takes note of one of the transcript's own definitions, which a later call may use."""
        self._definitions.append(definition)

    def compare(
        self, source: str, expected: Value | None, actual: Value | None
    ) -> tuple[bool, str]:
        """Whether both values are right results of the call, and what to say of it."""
        if expected is None or actual is None:
            return False, ""
        scheme = self._scheme
        while self._definitions:
            scheme.run_all(scheme.forms(self._definitions.pop(0)))
        try:
            call = next(scheme.forms(source)).datum
            name = call.car.name if type(call) is Pair and type(call.car) is Symbol else None
            with scheme.machine.limits.applied():
                if name in SEARCHES:
                    return self._compare_lines(call, expected, actual)
                if name in GENERATORS:
                    return self._compare_children(call, expected, actual)
        except Interrupted:
            raise
        except SchemeError:
            pass
        return False, ""

    def _compare_lines(self, call: Pair, expected: Value, actual: Value) -> tuple[bool, str]:
        puzzle = puzzle_in(self._scheme.machine, call)
        if fault := judge_result(puzzle, actual, Demand.BEST_MOVES):
            return False, self._reason(call.car, puzzle, fault.kind.value) or fault.sentence
        if judge_result(puzzle, expected, Demand.BEST_MOVES):
            return False, _TRANSCRIPT_IS_WRONG
        return True, "A different game, but both are legal and optimal."

    def _reason(self, name: Symbol, puzzle: Puzzle, kind: str) -> str | None:
        """Where the search goes wrong and why, if it does so again under the examiner's eye."""
        candidate = candidate_in(Bridge(self._scheme.machine, self._student), name)
        with suppress(SchemeError):
            found = explain(candidate, puzzle, most_nodes=1)
            example = f"Try {found.example[0]}." if found.example else ""
            if found.kind == kind:
                return " ".join(filter(None, (found.verdict, found.cause, example)))
        return None

    def _compare_children(self, call: Pair, expected: Value, actual: Value) -> tuple[bool, str]:
        machine = self._scheme.machine
        judge = machine.call(machine.user_value("judge-children"), machine.evaluate(Form(call)))
        if isinstance(verdict := machine.call(judge, actual), Wrong):
            return False, verdict.reason
        if machine.call(judge, expected) is not TRUE:
            return False, _TRANSCRIPT_IS_WRONG
        return True, "The same children, in another order."
