"""Loads a student's file so that whatever in it can work, does."""

import io
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, NoReturn, TextIO, cast

from schemely.classroom.jobs import Announce, Lost
from schemely.data.errors import (
    Exit,
    InputEndedEarly,
    LimitExceeded,
    OutOfMemory,
    SchemeError,
)
from schemely.data.languages import LAYERS, layered
from schemely.data.ports import InputPort
from schemely.data.procedures import ProcedureInfo, describe
from schemely.data.source import Source, Span
from schemely.data.types import UNSPECIFIC, Symbol, Value, make_list
from schemely.runtime.machine import Machine
from schemely.session.front_end import FrontEnd
from schemely.session.session import Session
from schemely.support.text import excerpt, printable
from schemely.syntax.files import read_source
from schemely.syntax.keywords import Macro, SpecialForm
from schemely.syntax.reader import Form, read_form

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
# A program without any of these has no way to carry something from one call to the next.
_MAY_KEEP_STATE = re.compile(
    r"!|(?<![\w-])(?:(?:eval|ge)(?![\w-])|random|call[/-]|counting|make-settable|open-)",
    re.IGNORECASE,
)
_MARGIN = re.compile(r"^\(", re.MULTILINE)


class Loading(NamedTuple):
    """What a worker announces: a top-level form, by its file's position and its own."""

    file: int
    start: int


_READING = Loading(-1, 0)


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
    return [name] * machine.system.offers(name) + list(filter(machine.library.binds, in_layers))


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


def read_submission(
    files: Sequence[Path], losses: Sequence[Lost] = (), announce: Announce | None = None
) -> "Submission":
    """Raises `SchemeError` if the files cannot be read, or have killed too many workers."""
    fatal = {lost.status: lost.cause for lost in losses if isinstance(lost.status, Loading)}
    cause = fatal.get(_READING) or (len(fatal) >= _MOST_DEATHS and [*fatal.values()][-1])
    if cause:
        raise SchemeError(f"The submission could not be loaded: {cause}")
    if not files:
        raise SchemeError("No Scheme file was handed in.")
    if announce:
        announce(_READING)
    return Submission([Source(path.name, read_source(path)) for path in files], fatal, announce)


class Submission:
    """A program that is loaded many times, each time afresh.

    The `fatal` forms have killed a worker, and are left out. `notes` tell what went wrong in
    loading, which in itself costs nothing.
    """

    def __init__(
        self,
        sources: Sequence[Source],
        fatal: Mapping[Loading, str] | None = None,
        announce: Announce | None = None,
    ) -> None:
        self.notes: list[str] = []
        self.sources = sources
        self._fatal = fatal or {}
        self._announce = announce
        self._overruns: set[Loading] = set()
        self._is_stateless = not any(_MAY_KEEP_STATE.search(source.text) for source in sources)
        self._loaded: Machine | None = None

    def as_loaded(self, dialect: str, seed: int, assignment: str) -> Machine:
        """Like `confined`, but a program that calls cannot change is compiled only once."""
        machine = self._loaded or self.confined(dialect, seed, assignment)
        self._loaded = machine if self._is_stateless else None
        return machine

    def confined(
        self, dialect: str, seed: int, assignment: str, forbidden: Sequence[Symbol] = ()
    ) -> Machine:
        """A new interpreter that holds the program, with limits, no files and nothing to read."""
        front_end = FrontEnd(cast(TextIO, Sink()))
        session = Session(
            front_end,
            dialect,
            max_steps=0,
            max_depth=MAX_DEPTH,
            solutions=False,
            assignment=assignment,
            seed=seed,
        )
        machine = session.machine

        def skip_load(depth: int, name: Value, *more: Value) -> Value:
            shown = excerpt(machine.printer.write(name), 80)
            self.note(f"Skipped (load {shown}): the course's support code is built in.")
            return UNSPECIFIC

        load = Symbol("load")
        machine.system.define(load, describe(skip_load, ProcedureInfo(load, 1, None)))
        for name in forbidden:
            _forbid(machine, name)
        self.load_into(session)
        return machine

    def note(self, text: str) -> None:
        if text not in self.notes and len(self.notes) < _MOST_NOTES:
            self.notes.append(text)

    def _note_at(self, span: Span, text: str) -> None:
        if len(self.notes) < _MOST_NOTES:
            self.note(f"{printable(span.source.name)}:{span.line}: {excerpt(text)}")

    def load_into(self, session: Session) -> None:
        """The session must count steps."""
        machine = session.machine
        if self._announce:
            self._announce(_READING)
        for number, source in enumerate(self.sources):
            for form, span in self._forms(machine, source):
                place = Loading(number, span.start)
                if place in self._fatal:
                    self._note_at(span, f"Left out this form. {self._fatal[place]}")
                elif _may_define(machine, form) or len(self._fatal) < _MOST_DEATHS // 2:
                    self._evaluate(session, form, span, place)

    def _evaluate(self, session: Session, form: Form, span: Span, place: Loading) -> None:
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

    def _forms(self, machine: Machine, source: Source) -> Iterator[tuple[Form, Span]]:
        port = InputPort(source.text, source.name)
        while True:
            start = port.index
            try:
                form = read_form(port, machine.dialect.folds_case, ignore_stray_close=True)
            except SchemeError as error:
                span = error.span or Span(port.source, port.index, port.index)
                is_open = isinstance(error, InputEndedEarly)
                self._note_at(span, _NEVER_CLOSED if is_open else machine.printer.report(error))
                # One slip should spoil one definition, so go on at the next in the left margin.
                following = _MARGIN.search(source.text, max(span.start, start) + 1)
                if following is None:
                    return
                port.index = following.start()
                continue
            if form is None or form.span is None:
                return
            yield form, form.span
