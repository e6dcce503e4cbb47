"""Answers the page's requests. web/src/python/protocol.ts gives the shape of each."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from schemely.course.games.errors import RuleError
from schemely.data.errors import InternalError, Interrupted, SchemeError, from_python
from schemely.frontends.browser import solutions
from schemely.frontends.browser.console import Browser, PageRepl
from schemely.frontends.browser.course import Course, Data, Work, opened, write_files
from schemely.support.collector import collect_rarely


def serve(
    course: str, send: Callable[[str], None], read_line: Callable[[], str | None]
) -> Callable[[str], str]:
    """What the worker calls, with JSON. The student's files go in the working directory."""
    collect_rarely()
    host = Browser(lambda event: send(json.dumps(event)), read_line)
    page = Page(Course(**json.loads(course)), host)
    return lambda request: json.dumps(page.reply_to(json.loads(request)))


class Page:
    """Answers each request by the method of that name. What only some views need is imported when
    first asked for."""

    def __init__(self, course: Course, host: Browser) -> None:
        self._course = course
        self._host = host
        self._repl: PageRepl | None = None
        self._written: dict[str, str] = {}

    def reply_to(self, details: Data) -> Data:
        try:
            if "work" in details:
                details["work"] = self._stored(Work(**details["work"]))
            return {"answer": getattr(self, details.pop("request"))(**details)}
        except (KeyboardInterrupt, Interrupted):
            return {"stopped": True}
        except (SchemeError, RuleError) as error:
            return {"refusal": str(error)}
        except Exception as fault:
            return {"refusal": str(from_python(fault) or InternalError(fault))}

    def _stored(self, work: Work) -> Work:
        """Lets `load` find the student's files."""
        for name in self._written.keys() - work.files.keys():
            Path(Path(name).name).unlink(missing_ok=True)
        write_files(Path(), dict(work.files.items() - self._written.items()))
        self._written = work.files
        return work

    def _current(self, work: Work) -> PageRepl:
        if self._repl is None:
            self._repl = PageRepl(solutions.session_for(self._course, work), self._host)
        return self._repl

    def standing(self, work: Work) -> Data:
        repl = self._current(work)
        return {
            "prompt": repl.level.prompt,
            "isAtBreakpoint": repl.level.breakpoint is not None,
            **solutions.in_use(self._course, repl.machine),
        }

    def run(self, work: Work) -> Data:
        """Starts afresh, so that no definition outlives its place in the file."""
        self._repl = None
        self._host.send({"type": "heading", "text": work.name})
        self._current(work).load(work.name, work.program)
        return self.standing(work)

    def define(self, work: Work) -> Data:
        """Starts afresh with the file's definitions, even if its own tests fail or never end."""
        from schemely.frontends.browser import loading

        session, notes = loading.loaded(self._course, work)
        self._repl = PageRepl(session, self._host)
        self._host.send({"type": "heading", "text": f"The definitions in {work.name}"})
        for note in notes:
            self._repl.note(note)
        return self.standing(work)

    def evaluate(self, work: Work, text: str) -> Data:
        self._current(work).enter(text)
        return self.standing(work)

    def open(self, name: str, contents: str) -> str:
        return opened(name, contents)

    def complete(self, work: Work, prefix: str) -> list[Data]:
        from schemely.frontends.browser import assistance

        return assistance.completions(self._current(work).machine, work, prefix)

    def lint(self, work: Work) -> list[Data]:
        from schemely.frontends.browser import assistance

        return assistance.warnings(self._course, work)

    def check(self, work: Work) -> Data:
        from schemely.frontends.browser import checking

        return checking.marks(self._course, work, self._host)

    def searches(self, work: Work) -> list[Data]:
        from schemely.frontends.browser import watching

        return watching.offered(work)

    def watch(self, work: Work, call: str) -> Data:
        from schemely.frontends.browser import watching

        return watching.record(self._course, work, call)

    def exercise(self, tree: Data) -> list[Data]:
        from schemely.frontends.browser import pruning

        return pruning.exercise(tree)

    def mark(self, **attempt: Any) -> Data:
        from schemely.frontends.browser import pruning

        return pruning.marks(**attempt)

    def games(self) -> list[Data]:
        from schemely.frontends.browser import playing

        return playing.offered()

    def position(self, match: Data) -> Data:
        from schemely.frontends.browser import playing

        return playing.ClickedGame(**match).position()

    def reply(self, work: Work, match: Data) -> Data:
        from schemely.frontends.browser import playing

        return playing.ClickedGame(**match).reply(self._course, work)
