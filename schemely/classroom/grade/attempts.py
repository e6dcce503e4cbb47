"""Makes a rubric's calls of a loaded submission."""

from collections.abc import Callable
from typing import NamedTuple

from schemely.classroom.grade import mistakes
from schemely.classroom.grade.marks import ERROR, MISSING, NO_END, Mistake
from schemely.classroom.grade.rubric import Rubric
from schemely.classroom.grade.visits import names_in, visit
from schemely.classroom.grade.vocabulary import Case
from schemely.classroom.sandbox.bridge import Bridge, may_change_arguments, run_to_end
from schemely.classroom.sandbox.submissions import Submission
from schemely.compiler.convention import checked_call
from schemely.course.near_misses import near_misses
from schemely.data.errors import Interrupted, SchemeError
from schemely.data.procedures import is_procedure
from schemely.data.types import UNSPECIFIC, Symbol, Value
from schemely.library.numbers.randomness import default_state
from schemely.support.text import excerpt, printable

# A submission's own `random` has one seed, so that no mark depends on the rubric's.
_SEED = 0


class Attempt(NamedTuple):
    """A call's value, or the message of its error."""

    value: Value = UNSPECIFIC
    error: str | None = None
    hit_limit: bool = False
    mistake: Mistake | None = None
    is_missing: bool = False
    used_chance: bool = False

    @property
    def error_kind(self) -> str:
        return MISSING if self.is_missing else NO_END if self.hit_limit else ERROR


class LoadedSubmission:
    """One loading of a submission, for one problem."""

    def __init__(
        self,
        rubric: Rubric,
        submission: Submission,
        names: list[Symbol],
        lent: list[Symbol],
        forbidden: tuple[Symbol, ...] = (),
        is_altered: bool = False,
    ) -> None:
        self._rubric = rubric
        self._names = names
        self._sources = submission.sources
        submission.turn_to(names[0].name)
        settings = rubric.parts, rubric.dialect, _SEED, rubric.assignment
        if lent or forbidden or is_altered:
            student = submission.confined(*settings, forbidden)
        else:
            student = submission.as_loaded(*settings)
        self.bridge = Bridge(rubric.machine, student)
        for name in lent:
            self.bridge.lend(name)

    def run_case(self, case: Case, announce: Callable[[], None]) -> Attempt:
        chance = self.bridge.student.state(default_state).generator
        before, on_call = chance.getstate(), announce if case.limits_each_call else None
        outcome = self.run(case.call_to_make(), case.steps, case.must_visit(self._names), on_call)
        return outcome._replace(used_chance=chance.getstate() != before)

    def run(
        self,
        call: Value,
        steps: int,
        is_visit: bool = False,
        on_call: Callable[[], None] | None = None,
    ) -> Attempt:
        bridge, names, judge = self.bridge, self._names, self._rubric.machine
        if refusal := self.refusal():
            return refusal._replace(mistake=mistakes.in_names(call, names, bridge))
        is_visit = is_visit or self._needs_visit(call)
        try:
            with bridge.allowance(steps, None if is_visit else on_call):
                value = visit(bridge, call, names) if is_visit else self._call(call)
            outcome = Attempt(value)
        except Interrupted:
            raise
        except SchemeError as error:
            if is_visit:
                mistake = mistakes.in_visit(error, call, names, judge)
            else:
                mistake = mistakes.in_call(error, call, names, bridge)
            outcome = Attempt(UNSPECIFIC, excerpt(str(error)), error.kind == "limit", mistake)
        keeps_changes = any(map(may_change_arguments, names))
        return outcome._replace(value=bridge.settle(outcome.value, keeps_changes))

    def refusal(self) -> Attempt | None:
        """Why no call can be made."""
        for name in self._names:
            if objection := self._objection(name):
                return Attempt(error=objection, is_missing=not self.bridge.defines(name))
        return None

    def _objection(self, name: Symbol) -> str | None:
        """What the rubric itself means by a name shows whether it wants a procedure or a macro."""
        bridge, ours = self.bridge, self._rubric.machine.user
        if not bridge.defines(name):
            return f"The submission does not define {name}.{self._near_miss(name)}"
        if bridge.is_macro(name) and is_procedure(ours.peek(name)):
            return f"{name} must be a procedure, not a macro."
        if not bridge.is_macro(name) and ours.binds(name) and ours.keyword(name):
            return f"{name} must be a macro."
        return None

    def _near_miss(self, name: Symbol) -> str:
        for written, _, span in near_misses(self._sources, [name.name]):
            return f" It has {printable(written)}, on {printable(span.line_in_words)}: rename it."
        return ""

    def _needs_visit(self, call: Value) -> bool:
        """Whether the call uses a macro or an assigned variable, which cannot cross as a value."""
        environment = self.bridge.student.environment
        staying = {
            name
            for name in self._names
            if environment.keyword(name)
            or (name in environment.registry.assigned and not is_procedure(environment.peek(name)))
        }
        return bool(staying) and not staying.isdisjoint(names_in(call))

    def _call(self, call: Value) -> Value:
        values = [self.bridge.fetch(name) for name in self._names]
        # What the call does with the student's data is as much their doing as a call of their code.
        self.bridge.has_called = not all(each is None or is_procedure(each) for each in values)
        procedure = self._rubric.procedure_for(call, self._names)
        arguments = [UNSPECIFIC if each is None else each for each in values]
        return run_to_end(
            self._rubric.machine, lambda depth: checked_call(depth, procedure, *arguments)
        )
