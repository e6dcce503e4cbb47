"""What follows an error's message: its place, a short backtrace and hints."""

import textwrap
from contextlib import suppress
from typing import TextIO

from wcwidth import wcswidth

from schemely.advice.calls import calls_of, shorter_backtraces
from schemely.advice.hints import hint_for
from schemely.advice.surroundings import Hint
from schemely.data.errors import SchemeError
from schemely.data.source import Span
from schemely.runtime.machine import Machine
from schemely.support.terminals import Painter, columns, is_terminal, painter_for, plain
from schemely.support.text import COLOUR_CODE
from schemely.syntax.outline import line_start

# Of a terminal's usual 24 rows, the next prompt takes two.
_REPORT_ROWS = 22
_MESSAGE_ROWS = 5
_SHORTEST_EXCERPT, _LONGEST_EXCERPT = 30, 120
# Before an excerpt's text, for its line's number.
_MARGIN = len("1234 | ")


def message(machine: Machine, error: SchemeError) -> str:
    """MIT's line about an error."""
    return ";" + (error.report or machine.printer.report(error))


def error_report(machine: Machine, error: SchemeError, paint: Painter = plain) -> str:
    """The message and the details, as lines without a final line end."""
    return "\n".join([paint("message", message(machine, error)), *details(machine, error, paint)])


def details(
    machine: Machine, error: SchemeError, paint: Painter = plain, width: int = 100, taken: int = 0
) -> list[str]:
    """The lines that say where an error happened, and what may have caused it. They fit a screen
    with the message, and with as many other rows as are `taken`."""
    place = excerpt(error.span, paint, width) if error.span else []
    advice = []
    if (hint := safe_hint(machine, error)) is not None:
        first, *rest = textwrap.wrap(
            "Hint: " + harmless(hint.text), width, subsequent_indent=" " * 6, break_on_hyphens=False
        )
        advice = [paint("hint", first[:5]) + first[5:], *rest]
        advice += excerpt(hint.span, paint, width) if hint.span else []
    taken += min(_MESSAGE_ROWS, len(_rows([message(machine, error)], width)))
    room = _REPORT_ROWS - taken - len(_rows([*place, *advice], width))
    backtraces = shorter_backtraces(calls_of(machine, error), paint, width)
    calls = next((each for each in backtraces if len(_rows(each, width)) <= room), [])
    return [*place, *calls, *advice]


def write_details(machine: Machine, error: SchemeError, stream: TextIO, taken: int) -> None:
    lines = details(machine, error, painter_for(stream), columns(stream) - 1, taken)
    stream.writelines(f"{line}\n" for line in lines)
    stream.flush()


def shown_message(text: str, stream: TextIO) -> str:
    """A message in its colour. On a terminal, a long one loses its middle."""
    rows = _rows([text], columns(stream))
    if is_terminal(stream) and len(rows) > _MESSAGE_ROWS:
        text = "\n".join([*rows[: _MESSAGE_ROWS - 3], " ...", *rows[-2:]])
    return painter_for(stream)("message", text)


def _rows(lines: list[str], width: int) -> list[str]:
    """The lines as a terminal wraps them, without their colours."""
    bare = (part for line in lines for part in COLOUR_CODE.sub("", line).split("\n"))
    return [line[at : at + width] for line in bare for at in range(0, len(line) or 1, width)]


def safe_hint(machine: Machine, error: SchemeError) -> Hint | None:
    # Hints are guesses about broken text. A fault in one must not hide the error or end a session.
    with suppress(LookupError, ValueError, OSError, RecursionError):
        return hint_for(machine, error)
    return None


def harmless(text: str) -> str:
    """The text with a stand-in for each character that a terminal would act on."""
    return "".join(
        character if character.isprintable() else " " if character.isspace() else "\ufffd"
        for character in text
    )


def excerpt(span: Span, paint: Painter, width: int) -> list[str]:
    """A long line is cut to the width: carets under one that wraps would point at nothing."""
    text = span.source.text
    start, end = line_start(text, span.start), text.find("\n", span.start)
    end = len(text) if end < 0 else end
    room = max(_SHORTEST_EXCERPT, min(_LONGEST_EXCERPT, width - _MARGIN))
    left, right = start, end
    if end - start > room:
        left = start if span.start - start < room * 2 // 3 else span.start - room // 3
        right = min(end, left + room - len("...") * (1 + (left > start)))
    before = ("..." if left > start else "") + text[left : span.start]
    marked = before + text[span.start : min(span.end, right)]
    line = before + text[span.start : right] + ("..." if right < end else "")
    before, marked, line = (harmless(part.expandtabs()) for part in (before, marked, line))
    carets = "^" * max(1, wcswidth(marked.rstrip()) - wcswidth(before))
    number = f"{span.line:4}"
    return [
        paint("bold", harmless(str(span))),
        paint("dim", f"{number} | ") + line,
        paint("dim", f"{' ' * len(number)} | ") + " " * wcswidth(before) + paint("message", carets),
    ]
