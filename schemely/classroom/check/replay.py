"""Runs a transcript's forms as the REPL would, and compares each answer with the one shown."""

import io
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple, TextIO

from schemely.classroom.check.answers import (
    Answer,
    Marked,
    first_difference,
    parse_answer,
    value_of,
)
from schemely.classroom.check.passages import MESSAGE, Passage, passages
from schemely.classroom.check.ties import Referee
from schemely.classroom.check.transcripts import Expectation, ShownForm, TranscriptReader
from schemely.classroom.sandbox.submissions import OUTPUT_LIMIT, Submission
from schemely.course.assignments import SEARCHES
from schemely.course.examiner.forms import accept_our_form
from schemely.course.homework import Homework, start_session
from schemely.data.dialect import DIALECTS
from schemely.data.errors import LimitExceeded, SchemeError
from schemely.data.ports import InputPort
from schemely.runtime.gauges import DEFAULT_MEMORY
from schemely.runtime.machine import Parts
from schemely.session.front_end import FrontEnd
from schemely.session.outcomes import Outcome, OutcomeKind, is_worth_explaining
from schemely.session.repl import Repl
from schemely.syntax.reader import Form

_EVALUATED = re.compile(r"\s*Evaluated \d+ ")


class Settings(NamedTuple):
    parts: Parts
    dialect: str = "handout"
    solutions: bool | None = None
    timeout: float = 60
    seed: int = 0
    assignment: str | None = None


class Comparison(NamedTuple):
    """One form: what the transcript shows, what it `printed` now, and how those differ."""

    entry: ShownForm
    passage: Passage
    expected: Expectation
    printed: str
    difference: tuple[Marked, Marked] | None = None
    note: str = ""

    @property
    def is_checked(self) -> bool:
        return bool(self.expected.text or self.difference)


class _Captured(io.StringIO):
    def write(self, text: str) -> int:
        if self.tell() + len(text) > OUTPUT_LIMIT:
            self.take()
            raise LimitExceeded("Too much output")
        return super().write(text)

    def take(self) -> str:
        text = self.getvalue()
        self.seek(0)
        self.truncate()
        return text


class Replay:
    """One session. With a `submission`, the searches are a student's, and may break ties anew."""

    def __init__(self, settings: Settings, submission: Submission | None = None) -> None:
        self._dialect = DIALECTS[settings.dialect]
        self._screen = _Captured()
        self._session = start_session(
            settings.parts,
            FrontEnd(self._screen),
            settings.dialect,
            timeout=settings.timeout,
            max_steps=None if submission is None else 0,
            solutions=settings.solutions if submission is None else bool(settings.solutions),
            max_memory=DEFAULT_MEMORY,
            assignment=settings.assignment,
            folders=None,
            seed=settings.seed,
        )
        self._machine = self._session.machine
        self._folds_case: bool | None = None
        self._referee = None
        self._interruption: SchemeError | None = None
        self._machine.limits.max_steps = None
        self._machine.state(Homework).run_support()
        if submission is not None:
            self._session.on_reading([], list(submission.sources))
            submission.load_into(self._session)
            self._machine.limits.max_steps = None
            accept_our_form(self._machine)
            self._referee = Referee(self._machine, settings.timeout)
        self._repl = Repl(self._session)
        self._levels = {1: self._repl.level}

    def states(self) -> int | None:
        """How many states the search that is running has evaluated."""
        return self._session.progress.states()

    def show_interruption(self, stream: TextIO) -> None:
        """After Ctrl-C has ended `run`: says where the program was."""
        if self._interruption is not None and is_worth_explaining(self._interruption):
            self._session.explain(self._interruption, stream)

    def run(
        self, text: str, announce: Callable[[ShownForm], None] = lambda entry: None
    ) -> Iterator[Comparison]:
        """Each form's comparison. `announce` hears of the form before it runs."""
        text, found = passages(text)
        for passage in found:
            self._session.level = self._levels[1]
            walk = TranscriptReader(text, passage)
            while (entry := walk.next_entry()) is not None:
                self._session.level = self._levels.get(entry.level or 0, self._repl.level)
                level = self._repl.level
                announce(entry)
                printed, outcome = self._perform(entry, walk)
                operator = outcome.form and outcome.form.operator
                entry = entry._replace(is_definition=outcome.is_definition, operator=operator)
                self._levels[self._repl.level.number] = self._repl.level
                comparison = Comparison(entry, passage, walk.expectation(entry, printed), printed)
                if comparison.expected.text:
                    yield self._compare(comparison)
                elif outcome.error is None or outcome.kind is OutcomeKind.EXIT:
                    yield comparison
                else:
                    self._session.level = level
                    # In prose, a remark in brackets looks like a form.
                    if passage.is_fenced or passage.has_prompts or entry.is_definition:
                        yield self._unexpected_error(comparison)

    def _perform(self, entry: ShownForm, walk: TranscriptReader) -> tuple[str, Outcome]:
        if not entry.source:
            return "", Outcome(OutcomeKind.NO_VALUE)
        keyboard, out = self._machine.console_in, self._machine.console_out
        echoed = 0

        def type_reply() -> str:
            nonlocal echoed
            reply = walk.reply(self._screen.getvalue()[echoed:])
            if reply.startswith("\n"):
                out.fresh_line()
            out.write(reply.lstrip("\n"))
            echoed = self._screen.tell()
            return reply.lstrip("\n")

        self._screen.take()
        out.column = 0
        keyboard.next_line, keyboard.index = type_reply, len(keyboard.buffer)
        session = self._session
        with session.interrupts.handling_interrupts():
            outcome = session.perform(session.evaluation(lambda: self._read(entry.source)))
        if session.interrupts.was_interrupted:
            self._interruption = outcome.error
            raise KeyboardInterrupt
        if self._referee and outcome.is_definition:
            self._referee.follow(entry.source)
        return self._screen.take(), outcome

    def _read(self, source: str) -> Form | None:
        """Forms come from the transcript, which leaves the console to the program's own reads."""
        port = InputPort(source, "console")
        port.folds_case = self._folds_case
        form = self._machine.read(port)
        self._folds_case = port.folds_case
        return form

    def _unexpected_error(self, comparison: Comparison) -> Comparison:
        lines = parse_answer(comparison.printed, self._dialect)._replace(restarts=[]).lines
        message = next(filter(MESSAGE.match, reversed(lines)), "")
        return comparison._replace(difference=(Marked(""), Marked(message, 0, len(message))))

    def _compare(self, comparison: Comparison) -> Comparison:
        expected = parse_answer(comparison.expected.text, self._dialect)
        actual = parse_answer(comparison.printed, self._dialect)
        source = comparison.entry.source
        if not source:
            note = "This result follows no expression that could be read."
            return comparison._replace(
                difference=(Marked(expected.lines[0]), Marked("")), note=note
            )
        if self._referee is None:
            return comparison._replace(difference=first_difference(expected, actual))
        notes = []
        expected, actual = _without_counts(expected), _without_counts(actual)
        is_search = comparison.entry.operator in SEARCHES
        if is_search and actual.results and actual.output and not expected.output:
            notes.append("What the search printed on the way is ignored.")
            actual = actual._replace(output=[])
        difference = first_difference(expected, actual)
        if difference and expected.output == actual.output:
            is_tie, reason = self._referee.compare(source, value_of(expected), value_of(actual))
            difference = None if is_tie else difference
            notes.insert(0, reason)
        return comparison._replace(difference=difference, note=" ".join(notes).strip())


def _without_counts(answer: Answer) -> Answer:
    return answer._replace(output=[line for line in answer.output if not _EVALUATED.match(line)])
