"""Loads a student's file so that whatever in it can work, does."""

import io
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from functools import partial
from pathlib import Path
from typing import NamedTuple, NoReturn, TextIO, cast

from schemely.classroom.sandbox.arrangement import Arrangement, forms_in
from schemely.classroom.sandbox.jobs import Announce, Lost
from schemely.classroom.sandbox.purity import may_keep_state
from schemely.compiler.convention import Action, Request
from schemely.course.homework import start_session
from schemely.data.errors import (
    Exit,
    InputEndedEarly,
    LimitExceeded,
    OutOfMemory,
    SchemeError,
    wrong_type,
)
from schemely.data.languages import LAYERS, layered
from schemely.data.pathnames import file_name
from schemely.data.ports import InputPort
from schemely.data.procedures import ProcedureInfo, describe
from schemely.data.source import Source, Span
from schemely.data.types import UNSPECIFIC, String, Symbol, Value, list_items, make_list
from schemely.runtime.loading import run_port
from schemely.runtime.machine import Machine, Parts
from schemely.session.front_end import FrontEnd
from schemely.session.session import Session
from schemely.support.clock import processor_time
from schemely.support.text import excerpt, printable
from schemely.syntax.capitals import capitalised_names
from schemely.syntax.core import Expression
from schemely.syntax.files import read_source
from schemely.syntax.keywords import Macro, SpecialForm
from schemely.syntax.reader import Form

# In characters, for one call or one top-level form.
OUTPUT_LIMIT = 20_000_000
MAX_DEPTH = 100_000
# For a leftover test, and for a definition, which may build a table that is needed later.
_STEPS = (1_000_000, 10_000_000)
# What a form gets once it has used up a budget, or once several others have.
_LAST_STEPS = 20_000
_MOST_OVERRUNS = 5
# After half this many, only definitions are loaded.
_MOST_DEATHS = 4
_NEVER_CLOSED = "What starts here is never closed."
_MOST_NOTES = 20
# Of one file in one interpreter. It ends a ring of files that load each other.
_MOST_RUNS = 10
# The clocks that a program can time itself by, and their ticks in a second.
_CLOCKS = {"real-time": 1e3, "real-time-clock": 1000, "current-jiffy": 1_000_000}


class FormPlace(NamedTuple):
    """What a worker announces: a top-level form, by its file's position and its own."""

    file: int
    start: int


_READING = FormPlace(-1, 0)


class _Runs:
    """The files that one interpreter has run, and those whose top-level forms it is running."""

    def __init__(self, machine: Machine) -> None:
        self.underway: list[Source] = []
        self.finished: set[Source] = set()
        self.counts: Counter[Source] = Counter()


class Sink(io.TextIOBase):
    """Discards output, up to a limit."""

    written = 0

    def write(self, text: str) -> int:
        self.written += len(text)
        if self.written > OUTPUT_LIMIT:
            self.written = 0
            raise LimitExceeded(f"Output limit of {OUTPUT_LIMIT:,} characters exceeded")
        return len(text)


def _may_define(machine: Machine, form: Form) -> bool:
    """Whether the form is a definition or assignment, or a macro's use that could become one."""
    keyword = machine.environment.keyword(Symbol(form.operator)) if form.operator else None
    return keyword.defines if isinstance(keyword, SpecialForm) else keyword is not None


def built_ins_named(machine: Machine, name: Symbol) -> list[Symbol]:
    """The library's names for it: the ordinary one, and those of the `#lang` languages."""
    in_layers = (Symbol(layered(layer, name.name)) for layer in LAYERS)
    return ([name] if machine.system.offers(name) else []) + list(
        filter(machine.library.binds, in_layers)
    )


def _forbid(machine: Machine, name: Symbol) -> None:
    """Makes it an error to call a built-in procedure, or to reach a use of a special form."""

    def refuse(depth: int, *arguments: Value) -> NoReturn:
        raise SchemeError(f"This problem must be solved without the built-in {name}.")

    # The compiler would inline the real one in place of a procedure that had its name.
    system, refusal = machine.system, describe(refuse, ProcedureInfo(None, 0, None))
    if any(map(machine.library.keyword, built_ins_named(machine, name))):
        system.define_keyword(name, Macro(lambda form, scope, budget: make_list([refusal])))
    else:
        system.define(name, refusal)
    system.withheld |= {name.name}


def _clock(name: Symbol, ticks: float) -> Value:
    """A clock of CPU time, so that a program that thinks for a second does as much when the machine
    is busy."""
    return describe(lambda depth: type(ticks)(processor_time() * ticks), ProcedureInfo(name, 0, 0))


def read_files(files: Iterable[Source | Path]) -> list[Source]:
    return [it if isinstance(it, Source) else Source(it.name, read_source(it)) for it in files]


def read_submission(
    files: Sequence[Source | Path],
    losses: Sequence[Lost] = (),
    announce: Announce | None = None,
    support: Sequence[Source] = (),
    is_ordered: bool = True,
) -> "Submission":
    """The submission, unless its files cannot be read or have killed too many workers."""
    fatal = {lost.status: lost.cause for lost in losses if isinstance(lost.status, FormPlace)}
    cause = fatal.get(_READING) or (len(fatal) >= _MOST_DEATHS and [*fatal.values()][-1])
    if cause:
        raise SchemeError(f"The submission could not be loaded: {cause}")
    if announce:
        announce(_READING)
    return Submission(read_files(files), fatal, announce, support, is_ordered)


class Submission:
    """A program that is loaded many times, each time afresh.

    The `fatal` forms have killed a worker, and are left out. `notes` tell what went wrong in
    loading, which in itself costs nothing. The last two settings are the `Arrangement`'s.
    """

    def __init__(
        self,
        sources: Sequence[Source],
        fatal: Mapping[FormPlace, str] | None = None,
        announce: Announce | None = None,
        support: Sequence[Source] = (),
        is_ordered: bool = True,
    ) -> None:
        self.notes: list[str] = []
        self.sources, self.support = sources, support
        self._files = [*sources, *support]
        self._arrangement = Arrangement(sources, support, is_ordered)
        self._order = self._arrangement.order()
        self._name = ""
        self._borrowed: Symbol | None = None
        self._fatal = fatal or {}
        self._announce = announce
        self._overruns: set[FormPlace] = set()
        self._may_keep_state = False
        self._loaded: Machine | None = None

    def capitalised_names(self) -> set[str]:
        """The names with capitals in its `#lang` files."""
        return {name for source in self._files for name in capitalised_names(source.text)}

    def turn_to(self, name: str) -> None:
        """Has it loaded from now on as the student would load it to try this name."""
        if name == self._name:
            return
        self._name, order = name, self._arrangement.order(name)
        borrowed = Symbol(name) if self._arrangement.is_borrowed(name) else None
        if (order, borrowed) != (self._order, self._borrowed):
            self._order, self._borrowed, self._loaded = order, borrowed, None
        if rivalry := self.rivalry(name):
            self.note(rivalry)

    def rivalry(self, name: str) -> str:
        """Which definition counts, if several files have one and no `load` settles it."""
        rivals = [printable(each.name) for each in self._arrangement.rivals(name)]
        if not rivals:
            return ""
        files = excerpt(" and ".join(rivals))
        return f"{printable(name)} is defined in {files}. The one in {rivals[-1]} counts."

    def apart(self, name: str) -> "tuple[Source, Submission] | None":
        """The file that defines the name, and a submission that runs no other unless it is loaded.
        None if that would be no different."""
        if (order := self._arrangement.order_apart(name)) is None:
            return None
        self.turn_to(name)
        apart = copy(self)
        apart.notes, apart._order, apart._loaded = [], order, None
        return order[-1], apart

    def as_loaded(self, parts: Parts, dialect: str, seed: int, assignment: str) -> Machine:
        """Like `confined`, but a program that calls cannot change is compiled only once."""
        machine = self._loaded or self.confined(parts, dialect, seed, assignment)
        self._loaded = None if self._may_keep_state else machine
        return machine

    def confined(
        self,
        parts: Parts,
        dialect: str,
        seed: int,
        assignment: str,
        forbidden: Sequence[Symbol] = (),
    ) -> Machine:
        """A new interpreter that holds the program, with limits, no other files and no input."""
        front_end = FrontEnd(cast(TextIO, Sink()))
        session = start_session(
            parts,
            front_end,
            dialect,
            max_steps=0,
            max_depth=MAX_DEPTH,
            solutions=False,
            assignment=assignment,
            seed=seed,
        )
        machine = session.machine
        session.on_expansion = partial(self._inspect, machine)

        def load(depth: int, names: Value, *more: Value) -> NoReturn:
            each = list_items(names) or [names]
            actions: list[Action] = [partial(self._load, machine, name) for name in each]
            raise Request(partial(machine.run_in_turn, actions))

        for word in map(Symbol, ("load", "load-relative")):
            machine.system.define(word, describe(load, ProcedureInfo(word, 1, None)))
        for clock, ticks in _CLOCKS.items():
            machine.system.define(Symbol(clock), _clock(Symbol(clock), ticks))
        machine.find_required = partial(self._find, machine, "require")
        for name in forbidden:
            _forbid(machine, name)
        self.load_into(session)
        if self._borrowed and machine.environment.binds(self._borrowed):
            # The teacher's own sample earns nothing.
            machine.environment.forget(self._borrowed)
        return machine

    def _inspect(self, machine: Machine, expression: Expression) -> None:
        self._may_keep_state = self._may_keep_state or may_keep_state(machine, expression)

    def note(self, text: str) -> None:
        if text not in self.notes and len(self.notes) < _MOST_NOTES:
            self.notes.append(text)

    def _note_at(self, span: Span, text: str) -> None:
        if len(self.notes) < _MOST_NOTES:
            self.note(f"{printable(span.source.name)}:{span.line}: {excerpt(text)}")

    def load_into(self, session: Session) -> None:
        """Runs the files in a session, which must count steps."""
        if self._announce:
            self._announce(_READING)
        runs = session.machine.state(_Runs)
        for source in self._order:
            if source not in runs.finished:
                self._run_file(session, source, runs)

    def _run_file(self, session: Session, first: Source, runs: _Runs) -> None:
        """A file that it loads at top level is run form by form too."""
        machine = session.machine
        readers: list[Iterator[tuple[Form, Span]]] = []

        def complain(error: SchemeError, span: Span) -> None:
            is_open = isinstance(error, InputEndedEarly)
            self._note_at(span, _NEVER_CLOSED if is_open else machine.printer.report(error))

        def enter(source: Source) -> None:
            if self._admit(source, runs):
                runs.underway.append(source)
                readers.append(forms_in(source, machine.dialect.folds_case, complain))

        enter(first)
        while readers:
            source = runs.underway[-1]
            if (found := next(readers[-1], None)) is None:
                runs.finished.add(runs.underway.pop())
                readers.pop()
                continue
            form, span = found
            place = FormPlace(self._files.index(source), span.start)
            if loaded := self._arrangement.loaded_by(form, source):
                enter(loaded)
            elif place in self._fatal:
                self._note_at(span, f"Left out this form. {self._fatal[place]}")
            elif _may_define(machine, form) or len(self._fatal) < _MOST_DEATHS // 2:
                self._evaluate(session, form, span, place)

    def _admit(self, source: Source, runs: _Runs) -> bool:
        if source in runs.underway:
            self.note(f"Skipped a load of {printable(source.name)}, which was still being loaded.")
            return False
        runs.counts[source] += 1
        return runs.counts[source] <= _MOST_RUNS

    def _find(self, machine: Machine, operator: str, name: str) -> Source | None:
        underway = machine.state(_Runs).underway
        source = self._arrangement.find(name, underway[-1] if underway else None)
        if source is None:
            shown = excerpt(machine.printer.write(String(name)), 80)
            self.note(f"Skipped ({operator} {shown}): that file is not part of this submission.")
        return source

    def _load(self, machine: Machine, name: Value, depth: int) -> Value:
        """An action, for a `load` that is part of a larger form."""
        if (text := file_name(name)) is None:
            raise wrong_type(name, "merge-pathnames")
        runs, source = machine.state(_Runs), self._find(machine, "load", text)
        if source is None or not self._admit(source, runs):
            return UNSPECIFIC

        def finish(depth: int, value: Value) -> Value:
            runs.finished.add(source)
            return value

        # Its forms are expanded out of the session's sight.
        self._may_keep_state = True
        machine.driver.push(finish)
        return run_port(machine, InputPort(source.text, source.name), None)(depth)

    def _evaluate(self, session: Session, form: Form, span: Span, place: FormPlace) -> None:
        machine = session.machine
        if self._announce:
            self._announce(place, restarts_clock=False)
        if place in self._overruns or len(self._overruns) >= _MOST_OVERRUNS:
            machine.limits.max_steps = _LAST_STEPS
        else:
            machine.limits.max_steps = _STEPS[_may_define(machine, form)]
        error = session.run(form).error
        if isinstance(error, Exit):
            self._note_at(span, "Ignored a call of exit.")
        elif error is not None:
            if self._announce and isinstance(error, OutOfMemory):
                # The program may still hold that memory, so only a new worker can go on.
                raise MemoryError
            if place not in self._overruns:
                self._note_at(span, str(error))
            if isinstance(error, LimitExceeded):
                self._overruns.add(place)
