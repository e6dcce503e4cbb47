"""Runs a transcript's forms as the REPL would, and compares each answer with the one shown."""

import io
import re
from collections.abc import Iterator
from typing import NamedTuple

from schemely.classroom.check.answers import (
    Answer,
    Marked,
    first_difference,
    parse_answer,
    value_of,
)
from schemely.classroom.check.passages import MESSAGE, Passage, passages
from schemely.classroom.check.ties import Referee
from schemely.classroom.check.transcripts import Entry, Expectation, Walk
from schemely.classroom.submissions import OUTPUT_LIMIT, Submission
from schemely.data.dialect import DIALECTS
from schemely.data.errors import Exit, LimitExceeded
from schemely.data.ports import InputPort
from schemely.data.types import UNSPECIFIC, Value
from schemely.embedding.interpreter import Interpreter
from schemely.session.repl import Repl

_EVALUATED = re.compile(r"\s*Evaluated \d+ ")
_SEARCH = re.compile(r"\((?:ab-)?minimax\s", re.IGNORECASE)


class Settings(NamedTuple):
    dialect: str = "handout"
    solutions: bool = True
    timeout: float = 60
    seed: int = 0


class Comparison(NamedTuple):
    """One form: what the transcript shows, what it `printed` now, and how those differ."""

    entry: Entry
    passage: Passage
    expected: Expectation
    printed: str
    difference: tuple[Marked, Marked] | None = None
    note: str = ""

    @property
    def is_checked(self) -> bool:
        return bool(self.expected.text or self.difference)


class _Screen(io.StringIO):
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


class _Repl(Repl):
    """Takes its forms from the transcript, which leaves the console to the program's own reads."""

    _folds_case: bool | None = None

    def run_source(self, source: str) -> bool:
        """Whether the form went well."""

        def read_and_evaluate(depth: int) -> Value:
            port = InputPort(source, "transcript")
            port.folds_case = self._folds_case
            form = self.machine.read(port)
            self._folds_case = port.folds_case
            return UNSPECIFIC if form is None else self.machine.evaluation(form)(depth)

        try:
            return self.perform(read_and_evaluate)
        except Exit:
            return True


class Replay:
    """One session. With a `submission`, the searches are a student's, and may break ties anew."""

    def __init__(self, settings: Settings, submission: Submission | None = None) -> None:
        self._dialect = DIALECTS[settings.dialect]
        self._screen = _Screen()
        self._machine = Interpreter(
            settings.dialect,
            self._screen,
            settings.timeout,
            max_steps=None if submission is None else 0,
            solutions=settings.solutions and submission is None,
            folders=None,
            seed=settings.seed,
        ).machine
        self._referee = None
        if submission is not None:
            submission.load_into(self._machine)
            self._machine.limits.max_steps = None
            self._referee = Referee(settings.dialect, settings.timeout)
        self._repl = _Repl(self._machine)
        self._levels = {1: self._repl.level}

    def run(self, text: str) -> Iterator[Comparison]:
        for passage in passages(text):
            self._repl.level = self._levels[1]
            walk = Walk(text, passage)
            while (entry := walk.next_entry()) is not None:
                self._repl.level = self._levels.get(entry.level or 0, self._repl.level)
                level = self._repl.level
                printed, went_well = self._perform(entry, walk)
                self._levels[self._repl.level.number] = self._repl.level
                comparison = Comparison(entry, passage, walk.expectation(entry, printed), printed)
                if comparison.expected.text:
                    yield self._compare(comparison)
                elif went_well:
                    yield comparison
                else:
                    self._repl.level = level
                    # In prose, a remark in brackets looks like a form.
                    if passage.is_fenced or passage.has_prompts or entry.is_definition:
                        yield self._unexpected_error(comparison)

    def _perform(self, entry: Entry, walk: Walk) -> tuple[str, bool]:
        if not entry.source:
            return "", True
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
        went_well = self._repl.run_source(entry.source)
        if self._referee and entry.is_definition:
            self._referee.follow(entry.source)
        return self._screen.take(), went_well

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
        if _SEARCH.match(source) and actual.results and actual.output and not expected.output:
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
