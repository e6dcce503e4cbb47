"""Answers the page's requests. web/src/python/protocol.ts gives the shape of each."""

import json
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from tempfile import mkdtemp

from schemely.course.assignments import find_assignment
from schemely.course.homework import Homework
from schemely.data.errors import InternalError, Interrupted, SchemeError, from_python
from schemely.frontends.browser.console import Browser, PageRepl
from schemely.frontends.browser.course import Course, Data, Visit, Work, new_session, opened
from schemely.support.collector import collect_rarely

# The requests that only some views make, and the module that has a function of each one's name.
# It is imported when first needed.
_VIEWS = {
    "lint": "assistance",
    "check": "checking",
    "searches": "watching",
    "watch": "watching",
    "rate": "rating",
    "exercise": "pruning",
    "mark": "pruning",
    "games": "playing",
    "position": "playing",
    "reply": "playing",
}


def serve(
    course: str, send: Callable[[str], None], read_line: Callable[[], str | None]
) -> Callable[[str], str]:
    """What the worker calls, with JSON. The student's files go in the working directory."""
    collect_rarely()
    host = Browser(lambda event: send(json.dumps(event)), read_line)
    page = Page(Course(**json.loads(course)).unpacked(Path(mkdtemp())), host)
    return lambda request: json.dumps(page.reply_to(json.loads(request)))


class Page:
    """Answers the editor's and the REPL's requests, each by the method of its name."""

    def __init__(self, course: Course, host: Browser) -> None:
        self._course = course
        self._host = host
        self._repl: PageRepl | None = None
        self._written: dict[str, str] = {}
        self._visit = Visit(course, host.send, {})

    def reply_to(self, details: Data) -> Data:
        try:
            if "work" in details:
                details["work"] = self._stored(Work(**details["work"]))
            if (request := details.pop("request")) not in _VIEWS:
                return {"answer": getattr(self, request)(**details)}
            view = import_module(f"{__package__}.{_VIEWS[request]}")
            return {"answer": getattr(view, request)(self._visit, **details)}
        except (KeyboardInterrupt, Interrupted):
            return {"stopped": True}
        except SchemeError as error:
            return {"refusal": str(error), **error.fields.get("page", {})}
        except Exception as fault:
            return {"refusal": str(from_python(fault) or InternalError(fault))}

    def _stored(self, work: Work) -> Work:
        """Lets `load` find the student's files."""
        for name in self._written.keys() - work.files.keys():
            Path(Path(name).name).unlink(missing_ok=True)
        for name, text in work.files.items() - self._written.items():
            Path(Path(name).name).write_bytes(text.encode(errors="replace"))
        self._written = work.files
        return work

    def _current(self, work: Work) -> PageRepl:
        """The REPL. What the file sets out to define counts as begun, even before it is run."""
        self._repl = self._repl or PageRepl(new_session(self._course, work), self._host)
        self._repl.machine.state(Homework).read(files=[work.source])
        return self._repl

    def standing(self, work: Work) -> Data:
        repl = self._current(work)
        homework = repl.machine.state(Homework)
        assignments = homework.begun or homework.assignments[:1]
        names = [name for each in assignments for name in each.handed_in]
        return {
            "prompt": repl.level.prompt,
            "isAtBreakpoint": repl.level.breakpoint is not None,
            "oursAreOn": not repl.machine.system.withheld,
            "owners": {name: homework.whose(name) for name in names},
        }

    def run(self, work: Work) -> Data:
        """Starts afresh, so that no definition outlives its place in the file."""
        self._repl = None
        self._host.send({"type": "fresh", "text": work.name})
        self._repl = PageRepl(new_session(self._course, work), self._host)
        self._repl.load(work.name, work.source.text)
        return self.standing(work)

    def define(self, work: Work, example: str = "") -> Data:
        """Starts afresh with the file's definitions, even if its own tests fail or never end. None
        of our solutions answers unasked for an `example`, as none did in marking."""
        from schemely.frontends.browser.loading import Program

        program = Program(self._course, work)
        self._host.send({"type": "fresh", "text": f"The definitions in {work.name}"})
        self._repl = PageRepl(program.session, self._host)
        program.session.on_reading([], program.sources)
        for note in program.notes:
            self._repl.note(note)
        if example:
            program.homework.begin(find_assignment(self._course.assignment))
            self._repl.enter(example)
        return self.standing(work)

    def evaluate(self, work: Work, text: str) -> Data:
        self._current(work).enter(text)
        return self.standing(work)

    def open(self, name: str, contents: str) -> str:
        return opened(name, contents)

    def complete(self, work: Work, prefix: str) -> list[Data]:
        from schemely.frontends.browser import assistance

        return assistance.completions(self._current(work).machine, work, prefix)
