"""Whose code runs: our solutions answer until the user begins their assignment."""

import re
import sys
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, Literal

from schemely.course.assignments import ASSIGNMENTS, Assignment, find_assignment
from schemely.course.near_misses import near_misses
from schemely.data.errors import SchemeError
from schemely.data.procedures import info_of, is_procedure
from schemely.data.source import Source
from schemely.data.types import UNASSIGNED, Pair, Symbol, Value, list_items
from schemely.runtime.environment import key_of
from schemely.runtime.loading import find_source, running_file
from schemely.runtime.machine import Machine, Parts
from schemely.session.front_end import FrontEnd
from schemely.session.session import Session
from schemely.support.text import printable
from schemely.syntax.definitions import definitions, literal_operands, used_names
from schemely.syntax.files import NOTE_LISTENER, read_source
from schemely.syntax.reader import Form
from schemely.syntax.scope import strip

Owner = Literal["yours", "ours", "missing", "unwritten"]

_LOADERS = ("load", "load-relative", "require", "include")
# A text without these words begins nothing, and need not be scanned.
_MAY_BEGIN = re.compile("|".join(("define", *_LOADERS)), re.IGNORECASE)


class Homework:
    """What a session's user is working on. `solutions` is as for `start_session`, and `files` has
    the latest text of each of the user's files."""

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self.solutions: bool | None = False
        self.chosen: Assignment | None = None
        self.begun: list[Assignment] = []
        self.files: dict[str, Source] = {}
        # What the teacher's support files have defined.
        self._supplied: dict[str, Value] = {}
        self._program: Source | None = None
        self._noted: set[Assignment] = set()

    @property
    def assignments(self) -> list[Assignment]:
        """Those that the user could begin."""
        chosen = [self.chosen] if self.chosen else []
        return list(dict.fromkeys([*chosen, *ASSIGNMENTS.values()]))

    def whose(self, name: str) -> Owner:
        """Whose procedure the name means now. One is unwritten if its body is just a `to-do`."""
        symbol = Symbol(name)
        value = self._machine.environment.peek(symbol)
        if value is UNASSIGNED:
            return "missing"
        if is_procedure(value) and type(source := info_of(value).source) is Pair:
            body = list_items(strip(source.cdr)) or []
            if [Form(each).operator for each in body] == ["to-do"]:
                return "unwritten"
        built_in = self._machine.library.namespace.get(key_of(symbol))
        return "ours" if value is built_in or value is self._supplied.get(name) else "yours"

    def read(self, texts: Sequence[Source] = (), files: Sequence[Source] = ()) -> None:
        """Takes note of typed texts and of files that are about to run, with all that they load."""
        telling = [each for each in texts if _MAY_BEGIN.search(each.text)]
        loaded = self._loaded_by([*telling, *files])
        for file in (*files, *loaded):
            is_program = any(each.is_procedure for each in definitions(file.text))
            if is_program and self._program is None:
                self._program = file
            self.files[file.name] = file
        for source in (*telling, *files, *loaded):
            for assignment in assignments_begun(source, self.assignments):
                self.begin(assignment)
        if self._program and not self.begun:
            for source in (*texts, *files):
                self.note_use(used_names(source.text))

    def _loaded_by(self, sources: list[Source]) -> list[Source]:
        found: dict[Path, Source] = {}
        while sources:
            source = sources.pop()
            for operator, name in literal_operands(source.text):
                # What is wrong with a file is reported when its turn comes.
                with suppress(SchemeError):
                    is_load = operator in _LOADERS
                    path = find_source(self._machine, name, Path(source.name)) if is_load else None
                    if path and path.is_file() and path.resolve() not in found:
                        sources.append(Source(str(path), read_source(path)))
                        found[path.resolve()] = sources[-1]
        return list(found.values())

    def begin(self, assignment: Assignment) -> None:
        """Unbinds the assignment's solutions, unless they are always to answer."""
        if assignment not in self.begun:
            self.begun.append(assignment)
            if not self.solutions:
                self._machine.system.withhold(assignment.withheld)

    def run_support(self) -> None:
        """Runs the chosen assignment's support files, and lets `load` find them by name."""
        if self.chosen is None:
            return
        machine, session = self._machine, Session.of(self._machine)
        machine.load_path.append(self.chosen.support)
        for path in sorted(self.chosen.support.glob("[!.]*.scm")):
            with running_file(machine, path):
                error = session.run_all(session.forms(read_source(path), str(path))).error
            if error is not None:
                raise SchemeError(f"{error.span or path}: {error}") if error.catchable else error
        self._supplied = {
            name: machine.environment.peek(Symbol(name)) for name in self.chosen.handed_in
        }

    def borrow(self, names: Iterable[str]) -> None:
        """Has each name mean our solution, until the user next defines it."""
        for symbol in map(Symbol, names):
            if self.whose(symbol.name) == "yours":
                _tell(f"use-built-in has put the built-in {symbol.name} in place of yours.")
            self._machine.environment.import_binding(symbol, self._machine.library, symbol)

    def note_use(self, names: Collection[str]) -> None:
        """Says once that ours runs, where a file's procedures could be taken for an answer."""
        if self._program is None or self.begun or self.solutions is not None:
            return
        for assignment in ASSIGNMENTS.values():
            used = [name for name in assignment.handed_in if name in names]
            ours = [name for name in used if self.whose(name) == "ours"]
            if ours and assignment not in self._noted:
                self._noted.add(assignment)
                file = printable(self._program.name)
                _tell(f"{file} does not define {ours[0]}, so the built-in one is used.")


def _tell(remark: str) -> None:
    """Unlike most notes, these reach a Python host's user too."""
    (NOTE_LISTENER.get() or partial(print, "schemely:", file=sys.stderr))(remark)


def assignments_begun(source: Source, assignments: Iterable[Assignment]) -> list[Assignment]:
    """Those of which a text sets out to define a hand-in name, or a near miss of one."""
    defined = {name.value.name for each in definitions(source.text) for name in each.names}
    if not defined:
        return []
    return [
        each
        for each in assignments
        if defined.intersection(each.handed_in) or near_misses([source], each.handed_in)
    ]


def start_session(
    parts: Parts,
    front_end: FrontEnd,
    dialect: str = "handout",
    *,
    solutions: bool | None = None,
    assignment: str | None = None,
    **settings: Any,
) -> Session:
    """A session for the course. Our `solutions` answer always if True, and if None, until the user
    begins their assignment. If False, those of the `assignment`, or of all, are out of reach. The
    other settings are the `Session`'s."""
    session = Session(parts, front_end, dialect, **settings)
    homework = session.machine.state(Homework)
    homework.solutions, session.on_reading = solutions, homework.read
    homework.chosen = None if assignment is None else find_assignment(assignment)
    if solutions is False:
        for each in [homework.chosen] if homework.chosen else ASSIGNMENTS.values():
            session.machine.system.withhold(each.withheld)
    return session
