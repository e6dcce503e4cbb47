"""Lets the judge's interpreter use a student's procedures, which live in another.

Data crosses as twins, a procedure or promise as a stand-in that calls back across, and a record or
any other object as a handle that is good only for passing back. Errors and escapes go on from the
call that they end, and a call has its caller's ports and parameters.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial
from typing import NoReturn

from schemely.classroom.sandbox.submissions import Sink
from schemely.classroom.sandbox.twins import (
    PLAIN,
    CrossedError,
    GlobalVariable,
    Journal,
    Side,
    copy,
    has_cycle,
)
from schemely.compiler.convention import Action, Escape, Request, checked_call
from schemely.data.conditions import CONDITION_TYPES, Condition
from schemely.data.equality import is_equal
from schemely.data.errors import Exit, Interrupted, LimitExceeded, SchemeError, Words
from schemely.data.ports import Port
from schemely.data.procedures import ProcedureInfo, describe, info_of, is_procedure
from schemely.data.types import (
    FALSE,
    UNASSIGNED,
    Opaque,
    Pair,
    Procedure,
    Promise,
    Symbol,
    Value,
    list_items,
)
from schemely.runtime.continuations import Parameter
from schemely.runtime.environment import Environment
from schemely.runtime.machine import Machine
from schemely.support.text import excerpt

# What a student's call of one of the judge's procedures costs, in steps.
CALLBACK_STEPS = 20
# How many calls across may wait for one another. Each holds about 10 of Python's frames.
MOST_NESTED = 800

_Ask = Callable[[Procedure, Sequence[Value]], Value]


class _Handle(Opaque):
    def __init__(self, name: str) -> None:
        self._name = name

    def type_name(self) -> str:
        return self._name


class _Escaping(SchemeError):
    """Unwinds one interpreter, while the other jumps to a continuation from before it called."""

    catchable = False

    def __init__(self, escape: Escape) -> None:
        super().__init__("A continuation was called after its time.")
        self.escape = escape


class _Exited(SchemeError):
    catchable = False

    def __init__(self) -> None:
        super().__init__("The program called exit.")


def run_to_end(machine: Machine, action: Action) -> Value:
    """Like `execute`, but an earlier continuation cannot put a value in place of the action's."""
    results = []

    def finish(depth: int, value: Value) -> Value:
        results.append(value)
        return value

    def start(depth: int) -> Value:
        machine.driver.push(finish)
        return action(depth)

    machine.execute(start)
    if not results:
        raise CrossedError("The submission jumped out of the call, to an earlier continuation.")
    return results[-1]


def may_change_arguments(name: Symbol) -> bool:
    """Whether the name ends in `!`, as by custom that of a procedure which changes them does."""
    return name.name.endswith("!")


def _journal(judge: Machine) -> Journal:
    return Journal()


class Bridge:
    """Joins a judge to one loading of a submission.

    What an earlier submission changed in the judge's data is taken back first. `has_called` tells
    whether any of the student's code has run since the allowance began.
    """

    def __init__(self, judge: Machine, student: Machine) -> None:
        self.judge = judge
        self.student = student
        self._journal = judge.state(_journal)
        self._journal.undo()
        self._journal.forget()
        self._keeps_changes = False
        self._judges = Side(partial(self._twin, judge), self._journal)
        self._students = Side(partial(self._twin, student))
        self._judges.face(self._students)
        # What each stand-in or handle stands for, and the reverse. Neither side can get at these.
        self._twins: dict[Value, Value] = {}
        self._pair(judge.console_in, student.console_in)
        self._pair(judge.console_out, student.console_out)
        self._pair(judge.current_input, student.current_input)
        self._pair(judge.current_output, student.current_output)
        self._steps = self._callbacks_left = self._nesting = 0
        self._may_change = True
        self._on_call: Callable[[], None] | None = None
        self.has_called = False

    def renew(self, steps: int) -> None:
        """Gives each later call of the student's code this budget."""
        self.student.limits.max_steps = self._steps = steps
        self._callbacks_left = steps // CALLBACK_STEPS
        self._judges.forget()
        stream = self.student.console_out.stream
        if isinstance(stream, Sink):
            stream.written = 0

    @contextmanager
    def allowance(self, steps: int, on_call: Callable[[], None] | None = None) -> Iterator[None]:
        """All the student's code that runs inside shares one budget. With `on_call`, each call from
        the judge is announced to that, and has a budget of its own."""
        if not self._keeps_changes:
            self._journal.undo()
            self._journal.forget()
        self.renew(steps)
        self._may_change, self.has_called = True, False
        self._on_call = on_call
        try:
            with nullcontext() if on_call else self._budget():
                yield
        finally:
            self._on_call = None

    def _budget(self) -> AbstractContextManager[object]:
        limits, is_counted = self.student.limits, self.student.options.count_steps
        # At a REPL the student's interpreter is in the middle of a form, and may count no steps.
        is_idle = is_counted and not limits.is_applied
        return limits.applied() if is_idle else limits.budget(self._steps, is_counted)

    def _budget_for_call(self) -> AbstractContextManager[object]:
        if self._on_call is None or self._nesting:
            return nullcontext()
        self._on_call()
        self.renew(self._steps)
        return self._budget()

    def settle(self, result: Value, keeps_changes: bool) -> Value:
        """The result of a case, for its judge. Unless the case `keeps_changes`, the judge's data
        is again as it was, and the student's code cannot change its lists from here on."""
        self._may_change = self._keeps_changes = keeps_changes
        if self._journal.changed():
            result = copy(result, has_tables=True)
            if not keeps_changes:
                self._journal.undo()
                self._judges.forget()
        return result

    def defines(self, name: Symbol) -> bool:
        """Whether the submission gave the name a value, or made it a macro."""
        student = self.student
        binding = student.environment.resolve(name)
        if binding is None or binding.environment in (student.system, student.library):
            return False
        return student.environment.peek(name) is not UNASSIGNED or self.is_macro(name)

    def is_macro(self, name: Symbol) -> bool:
        return self.student.environment.keyword(name) is not None

    def fetch(self, name: Symbol) -> Value:
        """The value that the submission gave a name, for the judge's use. None if it gave none."""
        if not self.defines(name) or self.is_macro(name):
            return None
        value = self.student.environment.peek(name)
        if is_procedure(value) and not isinstance(info_of(value), Parameter):
            return self._pair(value, _stand_in(value, partial(self._ask_student, name), name))
        return self._students.send(value, may_change=False)

    def lend(self, name: Symbol) -> None:
        """Replaces one of the submission's definitions with the judge's."""
        self.student.environment.define(name, self.to_student(self.judge.user.lookup(name)))

    def share(self, name: Symbol, environment: Environment) -> None:
        """Gives one of the student's environments the judge's variable, for this allowance."""
        self._judges.share(GlobalVariable(self.judge.user, name), GlobalVariable(environment, name))

    def to_student(self, value: Value) -> Value:
        return self._judges.send(value)

    def visit(self, action: Action) -> Value:
        """Runs an action to its end in the student's interpreter, for the judge."""
        return self._to_judge(self._run(self.student, action, run_to_end))

    def has_crossed(self, value: Value) -> bool:
        """Whether the value is a procedure that has a stand-in, or is one."""
        return is_procedure(value) and value in self._twins

    def _pair(self, value: Value, twin: Value) -> Value:
        self._twins[value], self._twins[twin] = twin, value
        return twin

    def _twin(self, home: Machine, value: Value) -> Value:
        if value in self._twins:
            return self._twins[value]
        if isinstance(value, Port) or value in CONDITION_TYPES.values():
            return value
        ask = self._ask_judge if home is self.judge else partial(self._ask_student, None)
        if type(value) is Promise:
            return self._pair(value, self._promise(home, ask, value))
        if not is_procedure(value):
            name = value.type_name() if isinstance(value, Opaque) else "object"
            return self._pair(value, _Handle(name))
        info = info_of(value)
        stand_in = self._pair(value, _stand_in(value, ask, info.name))
        if isinstance(info, Parameter):
            if info not in self._twins:
                converter = info.converter
                converter = FALSE if converter is FALSE else self._twin(home, converter)
                self._pair(info, Parameter(FALSE, converter, bool(info.most)))
            describe(stand_in, self._twins[info])
        return stand_in

    def _promise(self, home: Machine, ask: _Ask, promise: Promise) -> Value:
        force, delay = (home.library.lookup(Symbol(n)) for n in ("force", "make-unforced-promise"))
        thunk = describe(_calling(force, [promise]), ProcedureInfo(None, 0, 0))

        def force_at_home(depth: int) -> Value:
            if home is self.student:
                # An endless stream costs its maker few steps.
                self._spend_callback()
            return ask(thunk, [])

        return checked_call(1, delay, describe(force_at_home, info_of(thunk)))

    def _ask_student(
        self, name: Symbol | None, procedure: Procedure, arguments: Sequence[Value]
    ) -> NoReturn:
        is_pure = name is not None and not may_change_arguments(name)

        def call(depth: int) -> Value:
            outer, self._may_change = self._may_change, self._may_change and not is_pure
            try:
                budget = self._budget_for_call()
                self._judges.trim()
                self._judges.send_changes()
                twins = [self.to_student(argument) for argument in arguments]
                with budget:
                    result = self._run(self.student, _calling(procedure, twins))
                for argument, twin in zip(arguments, twins, strict=True):
                    if name is not None and is_pure:
                        self._check_argument(name, argument, twin, result)
                    else:
                        self._students.send(twin, self._may_change)
                return self._to_judge(result)
            finally:
                self._may_change = outer

        # The caller's stack is saved first, since the other side may call back into it.
        raise Request(call)

    def _check_argument(self, name: Symbol, argument: Value, twin: Value, result: Value) -> None:
        if self._students.is_unchanged_tree(twin):
            return
        # To tie a list into a ring and return that is no misuse of it.
        now = self._students.send(twin, may_change=has_cycle(twin) and has_cycle(result))
        if type(argument) in PLAIN and not is_equal(argument, now):
            shown = excerpt(self.judge.printer.write(now))
            raise CrossedError(f"{name} changed its argument into", Words(shown))

    def _to_judge(self, result: Value) -> Value:
        # The judge would never finish printing a value that this refuses.
        has_cycle(result)
        self._students.send_changes(self._may_change)
        return self._students.send(result, self._may_change)

    def _spend_callback(self) -> None:
        self._callbacks_left -= 1
        if self._callbacks_left < 0:
            raise LimitExceeded(f"Step limit of {self.student.limits.max_steps} exceeded")

    def _ask_judge(self, procedure: Procedure, arguments: Sequence[Value]) -> NoReturn:
        def call(depth: int) -> Value:
            self._spend_callback()
            self._students.trim()
            may_change = self._may_change
            if may_change:
                self._students.send_changes()
            twins = [self._students.send(argument, may_change) for argument in arguments]
            result = self._run(self.judge, _calling(procedure, twins))
            if may_change:
                self._judges.send_changes()
            for twin in twins:
                self.to_student(twin)
            # A search may sort or reverse its list of children in place, without harm to the game.
            is_borrowed = not may_change and type(result) is Pair and result not in twins
            if is_borrowed and (items := list_items(result)):
                return self._judges.send_list(result, items)
            return self.to_student(result)

        raise Request(call)

    def _run(
        self,
        machine: Machine,
        action: Action,
        execute: Callable[[Machine, Action], Value] = Machine.execute,
    ) -> Value:
        """Runs an action in one interpreter, for the other."""
        is_student = machine is self.student
        caller, side = (self.judge, self._judges) if is_student else (self.student, self._students)
        self.has_called |= is_student
        bindings = [
            (self._twins[parameter], side.send(cell.value, is_student or self._may_change))
            for parameter, cell in caller.driver.dynamic.items()
            if parameter in self._twins
        ]

        def start(depth: int) -> Value:
            for parameter, value in bindings:
                machine.driver.bind(parameter, value)
            return action(depth)

        if self._nesting >= MOST_NESTED:
            raise LimitExceeded(f"Calls to and from the rubric nest more than {MOST_NESTED:,} deep")
        self._nesting += 1
        try:
            return execute(machine, start)
        except Escape as escape:
            raise _Escaping(escape) from None
        except _Escaping as escaping:
            raise escaping.escape from None
        except Exit:
            raise _Exited from None
        except Interrupted:
            raise
        except SchemeError as error:
            raise self._crossed(error, side.other) from None
        finally:
            self._nesting -= 1

    def _crossed(self, error: SchemeError, side: Side) -> SchemeError:
        report = excerpt(str(error))
        has_place = error.reports_place
        if side is self._students and error.span and not has_place:
            report += f" ({error.span.line_in_words})"
            has_place = True
        twin = self._twin_error(error, side, report) if error.catchable else LimitExceeded(report)
        twin.report, twin.reports_place = report, has_place
        return twin

    def _twin_error(self, error: SchemeError, side: Side, report: str) -> SchemeError:
        condition = error.payload
        if not isinstance(condition, Condition):
            condition = Condition(CONDITION_TYPES[error.kind], error.fields, error)
        try:
            twin: SchemeError = side.send(condition, may_change=False).error
        except LimitExceeded:
            twin = CrossedError(report)
        return twin


def _calling(procedure: Procedure, arguments: Sequence[Value]) -> Action:
    return lambda depth: checked_call(depth, procedure, *arguments)


def _stand_in(procedure: Procedure, ask: _Ask, name: Symbol | None) -> Procedure:
    def stand_in(depth: int, *arguments: Value) -> Value:
        return ask(procedure, arguments)

    info = info_of(procedure)
    return describe(stand_in, ProcedureInfo(name, info.least, info.most, info.kind))
