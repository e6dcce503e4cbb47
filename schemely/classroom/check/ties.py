"""Decides whether a student's result is as good as the one that a transcript shows."""

from contextlib import suppress
from functools import cached_property

from schemely.classroom.grade.vocabulary import Wrong, judging_interpreter
from schemely.data.errors import SchemeError
from schemely.data.types import TRUE, Pair, Symbol, Value, list_items, make_list
from schemely.embedding.interpreter import Interpreter
from schemely.syntax.reader import Form

# For each procedure: the judge that takes the same arguments, and what to say of a tie.
_JUDGES = {
    "minimax": ("judge-best-game", "A different game, but both are legal and optimal."),
    "ab-minimax": ("judge-line", "A different line, but both are legal and reach the right value."),
    "coin-gc": ("judge-coin-children", "The same children, in another order."),
}


class Referee:
    """Has an interpreter of its own, with the built-in games and none of the student's code."""

    def __init__(self, dialect: str, timeout: float) -> None:
        self._dialect = dialect
        self._timeout = timeout
        self._definitions: list[str] = []

    @cached_property
    def _scheme(self) -> Interpreter:
        return judging_interpreter(self._dialect, timeout=self._timeout)

    def follow(self, definition: str) -> None:
        """Takes note of one of the transcript's own definitions, which a later call may use."""
        self._definitions.append(definition)

    def compare(
        self, source: str, expected: Value | None, actual: Value | None
    ) -> tuple[bool, str]:
        """Whether both values are right results of the call, and a sentence on why or why not."""
        if expected is None or actual is None:
            return False, ""
        scheme = self._scheme
        while self._definitions:
            with suppress(SchemeError):
                scheme.eval_raw(self._definitions.pop(0))
        try:
            call = next(scheme.forms(source)).datum
            if type(call) is not Pair or type(call.car) is not Symbol or not list_items(call):
                return False, ""
            if call.car.name not in _JUDGES:
                return False, ""
            name, remark = _JUDGES[call.car.name]
            judge = scheme.machine.evaluate(Form(make_list([Symbol(name)], call.cdr)))
            verdict = scheme.machine.call(judge, actual)
            if isinstance(verdict, Wrong):
                return False, verdict.reason
            if scheme.machine.call(judge, expected) is not TRUE:
                return False, "This result is right, and the one in the transcript is not."
        except SchemeError:
            return False, ""
        return True, remark
