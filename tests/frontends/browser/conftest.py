import json

import pytest

from schemely.frontends.browser.console import Browser
from schemely.frontends.browser.course import Course
from schemely.frontends.browser.page import Page


class Visitor:
    """Puts requests as the page does, through JSON. A `file` is the text in the editor."""

    def __init__(self, course=None):
        self.events, self.lines, self.starters = [], [], {}
        host = Browser(self.events.append, lambda: self.lines.pop(0))
        self._page = Page(course or Course("", "search", "handout", self.starters, {}), host)

    def reply(self, request, file=None, solutions="auto", others=None, **details):
        if file is not None:
            files = {"mine.scm": file, **(others or {})}
            details["work"] = {"name": "mine.scm", "files": files, "solutions": solutions}
        return json.loads(json.dumps(self._page.reply_to({"request": request, **details})))

    def ask(self, request, *file, **details):
        reply = self.reply(request, *file, **details)
        assert "answer" in reply, reply
        return reply["answer"]

    def refusal(self, request, *file, **details):
        return self.reply(request, *file, **details)["refusal"]

    def printed(self):
        """Since the last time that this was asked."""
        text = "".join(event["text"] for event in self.events if event["type"] == "text")
        self.events.clear()
        return text


@pytest.fixture
def visitor(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Visitor()


@pytest.fixture
def visit(visitor):
    """Makes a visitor to a course of one's own."""
    return Visitor
