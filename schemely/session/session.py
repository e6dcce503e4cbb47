"""The one path from a form to its outcome, for every front end."""

import gc
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any, TextIO

from schemely.compiler.convention import Action
from schemely.compiler.options import OPTIMISATIONS, Options
from schemely.data.conditions import Restart, offered_restarts
from schemely.data.dialect import DIALECTS
from schemely.data.errors import Exit, Interrupted, OutOfMemory, ReadError, SchemeError
from schemely.data.ports import ConsoleInput, ConsoleOutput, InputPort, OutputPort
from schemely.data.source import Source
from schemely.data.types import UNSPECIFIC, String, Value, Values, make_list
from schemely.runtime.checks import Tally
from schemely.runtime.loading import LastLoad, running_file
from schemely.runtime.machine import Machine, Observer, Parts
from schemely.runtime.progress import Progress
from schemely.session.front_end import FrontEnd
from schemely.session.interrupts import Interrupts
from schemely.session.levels import ABORTED, Level, restarts_of
from schemely.session.outcomes import Outcome, OutcomeKind, is_worth_explaining
from schemely.session.stops import Breakpoint
from schemely.support.memory import RESERVE, is_exhaustion
from schemely.syntax import core
from schemely.syntax.outline import form_start
from schemely.syntax.reader import Form


def _can_be_looked_into(error: SchemeError) -> bool:
    """Whether `(debug)` has anything to show, as it has after Ctrl-C in a built-in search."""
    is_stopped = isinstance(error, Interrupted) and is_worth_explaining(error)
    return (is_stopped or bool(error.backtrace)) and not isinstance(error, Exit | OutOfMemory)


class Session(Observer):
    """One Scheme system and its front end. Each way of running gives an outcome, which the front
    end has been shown. The other settings are the `Machine`'s."""

    def __init__(
        self,
        parts: Parts,
        front_end: FrontEnd,
        dialect: str = "handout",
        *,
        options: Options | None = None,
        **settings: Any,
    ) -> None:
        self.machine = Machine(
            parts,
            DIALECTS[dialect],
            ConsoleInput(),
            ConsoleOutput(front_end.output),
            options=options or developer_options(),
            **settings,
        )
        self.machine.host = self
        # What `(debug)` looks at.
        self.failure: SchemeError | None = None
        # This hears of each file that `load` is about to run, unless another file loads it.
        self.on_load: Callable[[Source], None] = lambda source: None
        # This hears of the user's texts and files before any part of them runs.
        self.on_reading: Callable[[list[Source], list[Source]], None] = lambda texts, files: None
        self.on_expansion: Callable[[core.Expression], None] = lambda expression: None
        # Goes on with the last `run_file`, after the form at which that stopped.
        self.resume_file: Callable[[], Outcome] = lambda: Outcome(OutcomeKind.NO_VALUE)
        self.interrupts = Interrupts(self.machine)
        self.progress = self.machine.state(Progress)
        self._form: Form | None = None
        self._is_definition = False
        self.attach(front_end)

    @staticmethod
    def of(machine: Machine) -> "Session":
        """The session in which a primitive has been called."""
        assert isinstance(machine.host, Session)
        return machine.host

    def attach(self, front_end: FrontEnd) -> None:
        """Goes on with another front end, as when files are followed by the REPL."""
        machine, self.front_end = self.machine, front_end
        machine.console_in.next_line = front_end.read_line
        machine.console_out.stream = front_end.output
        machine.console_out.show = front_end.show_picture if front_end.shows_pictures else None
        self.level = Level(machine, None, []) if front_end.opens_levels else None

    def forms(self, text: str, name: str = "string") -> Iterator[Form]:
        """The forms in a text, each read only when the one before has been dealt with."""
        port = InputPort(text, name)
        self.on_reading([port.source], [])
        yield from self._forms_in(port)

    def _forms_in(self, port: InputPort) -> Iterator[Form]:
        while (form := self.machine.read(port)) is not None:
            yield form

    def run(self, form: Form) -> Outcome:
        return self.perform(partial(self._evaluate, form))

    def run_compiled(self, form: Form, compiled: Action) -> Outcome:
        """Like `run`, for an expression whose code the caller has kept."""

        def evaluate(depth: int) -> Value:
            self._form = form
            return compiled(depth)

        return self.perform(evaluate)

    def run_all(self, forms: Iterable[Form]) -> Outcome:
        """Runs forms until one fails or cannot be read. The outcome is the last one's."""
        outcome = Outcome(OutcomeKind.NO_VALUE)
        try:
            for form in forms:
                self.machine.limits.check()
                if (outcome := self.run(form)).error:
                    break
        except SchemeError as error:
            self._form, self._is_definition = None, False
            return self.fail(error)
        return outcome

    def run_file(self, text: str, name: str) -> Outcome:
        """Like `run_all`, for a whole file: its checks are summed up, and `reload` knows it."""
        port = InputPort(text, name)
        self.machine.state(LastLoad).note(port.source)
        self.on_reading([], [port.source])
        forms, tally = self._forms_in(port), Tally(self.machine, name)
        self.resume_file = partial(self._run_rest, name, forms, tally)
        return self.resume_file()

    def _run_rest(self, name: str, forms: Iterator[Form], tally: Tally) -> Outcome:
        with running_file(self.machine, name, tally):
            outcome = self.run_all(forms)
            stops = OutcomeKind.ERROR, OutcomeKind.ABORT, OutcomeKind.BREAKPOINT
            if tally.is_empty or outcome.kind in stops:
                return outcome
            ending = self.perform(partial(tally.settle, UNSPECIFIC), shows_result=False)
        return ending if ending.error else outcome

    def let_threads_run(self) -> SchemeError | None:
        """Runs the other threads, before a wait for the user or the program's end. Gives whatever
        stopped the threads."""
        scheduler = self.machine.driver.scheduler
        return self.perform(scheduler.settle, shows_result=False).error if scheduler else None

    def evaluation(self, read: Callable[[], Form | None]) -> Action:
        """The action that reads a form and runs it. A failure to read is then like any other."""

        def evaluate(depth: int) -> Value:
            try:
                form = read()
            except ReadError as error:
                if error.span is not None:
                    text = error.span.source.text[: error.span.end]
                    self.on_reading([Source("", text[form_start(text, error.span.start) :])], [])
                raise
            if form is None:
                return UNSPECIFIC
            if form.span is not None:
                self.on_reading([Source("", form.span.text)], [])
            return self._evaluate(form, depth)

        return evaluate

    def _evaluate(self, form: Form, depth: int) -> Value:
        self._form = form
        if self.level is None or self.level.breakpoint is None:
            return self.machine.evaluation(form, None, self)(depth)
        call = self.level.breakpoint.call
        return self.machine.parts.evaluation_in(self.machine, call, form, self)(depth)

    def perform(self, action: Action, shows_result: bool = True) -> Outcome:
        """Runs an action at the current level."""
        # A host's procedure may come back in here while a form is running.
        outer = self._form, self._is_definition
        self._form, self._is_definition = None, False
        try:
            with self.front_end.running(), self.interrupts.timing():
                outcome = self._result(self._execute(action))
                if shows_result or outcome.kind is OutcomeKind.ABORT:
                    self.front_end.show(outcome)
            return outcome
        except SchemeError as error:
            return self.fail(error)
        except (MemoryError, SystemError) as fault:
            if not is_exhaustion(fault):
                raise
            RESERVE.clear()
            fault.__traceback__ = fault.__context__ = None
            self.machine.needs_repair = True
            return self.fail(OutOfMemory())
        finally:
            self._form, self._is_definition = outer
            self.progress.counter = None

    def _execute(self, action: Action) -> Value:
        machine = self.machine
        machine.repair()
        try:
            return machine.execute(action, self.level)
        finally:
            # A continuation brings back the level at which it was captured.
            if self.level is not None and isinstance(root := machine.driver.root, Level):
                self.level = root

    def _result(self, value: Value) -> Outcome:
        if value is ABORTED:
            return Outcome(OutcomeKind.ABORT, form=self._form)
        is_nothing = value is UNSPECIFIC or (type(value) is Values and not value.values)
        if self.front_end.shows_values and self._form and (module := self._form.module):
            is_nothing |= bool(module.language.notation)
        kind = OutcomeKind.NO_VALUE if is_nothing else OutcomeKind.VALUE
        defines = self._is_definition
        return Outcome(
            OutcomeKind.DEFINITION if defines else kind, value, None, self._form, defines
        )

    def fail(self, error: SchemeError) -> Outcome:
        """Ends the work in hand with an error, a limit, an interrupt or an exit."""
        machine, form, descriptions = self.machine, self._form, []
        if isinstance(error, OutOfMemory):
            # What the program has left in cycles would count against the next one.
            gc.collect()
        error.span = error.span or (form and form.span)
        error.report = error.report or machine.printer.report(error)
        last = machine.state(LastLoad)
        last.stop = last.stop or error.span
        if self.level is not None and error.catchable:
            restarts = restarts_of(machine, error)
            descriptions = [self._describe(each) for each in offered_restarts(make_list(restarts))]
            self.level = Level(machine, self.level, restarts, error)
        elif _can_be_looked_into(error):
            self.failure = error
            if self.level is not None and self.level.number > 1:
                self.level.note(error)
        stop = OutcomeKind.EXIT if isinstance(error, Exit) else OutcomeKind.ABORT
        kind = OutcomeKind.ERROR if error.catchable else stop
        kind = OutcomeKind.BREAKPOINT if isinstance(error, Breakpoint) else kind
        outcome = Outcome(kind, UNSPECIFIC, error, form, self._is_definition, tuple(descriptions))
        self.front_end.show(outcome)
        return outcome

    def explain(self, error: SchemeError, stream: TextIO, taken: int = 0) -> None:
        """Writes what follows an error's message. Other lines have `taken` rows of the screen."""
        self.machine.parts.explain(self.machine, error, stream, taken)

    def _describe(self, restart: Restart) -> str:
        if isinstance(restart.reporter, String):
            return restart.reporter.chars
        port = OutputPort()
        # A restart whose own description fails is still worth listing.
        with suppress(SchemeError), self.front_end.running(), self.interrupts.timing():
            self.machine.call(restart.reporter, port)
        return port.written() or ""

    def classify(self, defines: bool) -> None:
        def finish_defining(depth: int, value: Value) -> Value:
            self._is_definition = True
            return value

        self._is_definition = defines
        if defines:
            # The definition may have parts, or be finished by a continuation in a later form.
            self.machine.driver.push(finish_defining)

    def show_module_value(self, notation: str, depth: int, value: Value) -> Value:
        machine = self.machine
        for each in value.values if type(value) is Values else [value]:
            if self.front_end.shows_values and each is not UNSPECIFIC:
                machine.output.write(machine.parts.racket_writer(machine, notation)(each) + "\n")
        return value

    def loading(self, source: Source, is_nested: bool) -> None:
        self.on_reading([], [source])
        if not is_nested:
            self.on_load(source)

    def adjust(self, expression: core.Expression) -> core.Expression:
        self.on_expansion(expression)
        return _muted(expression) if self.front_end.mutes_assignments else expression


def _muted(expression: core.Expression) -> core.Expression:
    """The expression, with each assignment whose value it would return made unspecified."""
    assignments = {
        each for each in core.tails(expression) if isinstance(each, core.GlobalSet | core.LocalSet)
    }

    def mute(part: core.Expression) -> core.Expression:
        return core.Sequence([part, core.Quote(UNSPECIFIC)]) if part in assignments else part

    return core.rewrite(expression, mute) if assignments else expression


def developer_options() -> Options:
    """The compiler's options, as changed by `SCHEMELY_COUNTDOWN` and `SCHEMELY_DISABLE`."""
    options = Options(OPTIMISATIONS.difference(os.environ.get("SCHEMELY_DISABLE", "").split(",")))
    countdown = os.environ.get("SCHEMELY_COUNTDOWN", "")
    return options._replace(countdown=max(1, int(countdown))) if countdown.isdecimal() else options
