"""A student's file in a session that they do not see, loaded as the grader loads it."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TextIO, cast

from schemely.classroom.sandbox.submissions import Submission
from schemely.course.examiner.candidate import silenced
from schemely.course.hints import what_was_written
from schemely.course.homework import Homework
from schemely.data.errors import SchemeError
from schemely.data.types import Value
from schemely.frontends.browser.assistance import defined_names
from schemely.frontends.browser.course import Course, Work, companions, new_session
from schemely.frontends.browser.debugging import error_event
from schemely.runtime.machine import Machine
from schemely.session.front_end import FrontEnd

_TAIL = 2000


class Tail(io.TextIOBase):
    """Keeps the end of what is written."""

    text = ""

    def write(self, text: str) -> int:
        self.text = (self.text + text)[-_TAIL:]
        return len(text)


class Program:
    """The file's definitions, and `notes` on the forms that failed to load."""

    def __init__(self, course: Course, work: Work) -> None:
        self.session = session = new_session(course, work, counts_steps=True)
        self.homework = session.machine.state(Homework)
        self.said = Tail()
        self._name = work.name
        helpers, support = companions(course, work)
        self.sources = [*support, *helpers, work.source]
        self.homework.read(files=self.sources)
        submission = Submission([*helpers, work.source], support=support)
        with silenced(session.machine):
            submission.load_into(session)
        self.notes = submission.notes
        session.machine.limits.max_steps = None
        session.attach(FrontEnd(cast(TextIO, self.said)))

    def attempts(self, name: str) -> bool:
        """Whether the student has set out to write it, be that misspelt or unreadable."""
        owner = self.homework.whose(name)
        if owner == "missing":
            return what_was_written(self.session.machine, name) is not None
        return owner == "yours"

    def own(self, name: str) -> Value:
        """The student's own procedure. If there is none, the error says what they have instead."""
        machine, owner = self.session.machine, self.homework.whose(name)
        if owner == "yours":
            return machine.user_value(name)
        if owner == "unwritten":
            raise SchemeError(f"In {self._name}, {name} is not written yet.")
        reasons = self.notes or filter(None, [what_was_written(machine, name)])
        raise SchemeError("\n".join([f"{self._name} does not define {name}.", *reasons]))

    @contextmanager
    def running(self) -> Iterator[Machine]:
        """Surrounds calls of the program. An error or a Stop in them leaves with the REPL's report,
        and with what the program has printed."""
        machine, interrupts = self.session.machine, self.session.interrupts
        self.said.text, machine.console_out.column = "", 0
        try:
            with interrupts.handling_interrupts(), interrupts.timing():
                machine.repair()
                yield machine
        except SchemeError as error:
            report = error_event(machine, error, (), None)
            name = str(error.fields.get("name")) if error.kind == "unbound-variable" else None
            if self.notes and any(name in defined_names(each.text) for each in self.sources):
                reason = "\n".join([f"The definition of {name} did not load.", *self.notes])
                report["hint"] = {"text": reason, "place": None}
            page = {"report": report, "said": self.said.text}
            raise SchemeError(machine.printer.report(error), fields={"page": page}) from None
