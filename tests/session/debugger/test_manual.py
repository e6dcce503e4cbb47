"""The session in docs/debugging.md, with its reports, is what a user gets."""

import io
import re

from harness import ROOT

from schemely.frontends.console.transcript import Transcript
from schemely.session.front_end import FrontEnd
from schemely.session.session import Session
from schemely.wiring import PARTS

PROMPT = re.compile(r"^\d+ (?:\]=|[a-z]+)> (.*)\n", re.MULTILINE)


def turns(text):
    """Each typed line, with what follows it."""
    _, *parts = PROMPT.split(text)
    return [(line, answer.strip()) for line, answer in zip(parts[::2], parts[1::2], strict=True)]


def test_the_hunt(tmp_path, monkeypatch):
    page = (ROOT / "docs/debugging.md").read_text(encoding="utf-8")
    expected = turns("".join(re.findall("```text\n(.*?)```", page, re.DOTALL)))
    lines = iter(line for line, _ in expected)
    source = (ROOT / "examples/swapped.scm").read_text(encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "swapped.scm").write_text(source)

    def type_line():
        line = next(lines, "")
        if line == "(reload)":
            (tmp_path / "swapped.scm").write_text(source.replace("beta alpha", "alpha beta"))
        return line and line + "\n"

    screen = io.StringIO()
    session = Session(PARTS, FrontEnd(screen, type_line), folders=None)
    Transcript(session, screen, [session.machine.console_in], shows_replies=True).run()
    shown = turns(screen.getvalue())
    assert len(expected) > 10
    for (line, answer), (typed, printed) in zip(expected, shown, strict=True):
        # A line of dots stands for lines that the page leaves out.
        pattern = ".+".join(map(re.escape, re.split(r"^\.\.\.$", answer, flags=re.MULTILINE)))
        assert typed == line
        assert re.fullmatch(pattern, printed, re.DOTALL), printed
