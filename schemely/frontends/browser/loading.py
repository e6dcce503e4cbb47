"""A student's file in a session that they do not see, loaded as the grader loads it."""

import io

from schemely.advice.reports import safe_hint
from schemely.classroom.sandbox.submissions import Submission
from schemely.course.assignments import ASSIGNMENTS
from schemely.course.examiner.candidate import silenced
from schemely.data.errors import Interrupted, SchemeError
from schemely.data.source import Source
from schemely.data.types import Value
from schemely.frontends.browser import solutions
from schemely.frontends.browser.course import Course, Work, companions
from schemely.session.session import Session
from schemely.syntax.reader import Form

_TAIL = 400


class Tail(io.TextIOBase):
    """Keeps the end of what is written."""

    text = ""

    def write(self, text: str) -> int:
        self.text = (self.text + text)[-_TAIL:]
        return len(text)


def loaded(course: Course, work: Work) -> tuple[Session, list[str]]:
    """A session with the file's definitions, and notes on the forms that failed."""
    session = solutions.session_for(course, work, max_steps=0)
    helpers, support = companions(course, work)
    submission = Submission([*helpers, Source(work.name, work.program)], support=support)
    with silenced(session.machine):
        submission.load_into(session)
    session.machine.limits.max_steps = None
    return session, submission.notes


def undefined(work: Work, name: str, notes: list[str]) -> SchemeError:
    """The error for a missing name, with the notes from loading, which may tell why."""
    return SchemeError("\n".join([f"{work.name} does not define {name}.", *notes]))


def students_own(course: Course, work: Work, names: tuple[str, ...]) -> Session:
    """A session in which these names mean the student's procedures."""
    assignment = next(each for each in ASSIGNMENTS.values() if names[0] in each.handed_in)
    session, notes = loaded(course._replace(assignment=assignment.name), work)
    for name in names:
        if not solutions.is_own(session.machine, name):
            raise undefined(work, name, notes)
    return session


def value_of(session: Session, form: Form) -> Value:
    """An error is raised with its place and its hint in its message."""
    with session.interrupts.handling_interrupts():
        outcome = session.run(form)
    error = outcome.error
    if error is None:
        return outcome.value
    if isinstance(error, Interrupted):
        raise error
    hint = safe_hint(session.machine, error)
    is_elsewhere = error.span and form.span and error.span.source is not form.span.source
    message = f"{error.span}: {error}" if is_elsewhere else str(error)
    raise SchemeError(f"{message}\n{hint.text}" if hint else message)
