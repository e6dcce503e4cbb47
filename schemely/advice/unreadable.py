"""Advice on text that cannot be read: brackets, strings and what was pasted in."""

import re

from schemely.advice.indentation import Disagreement, disagreements
from schemely.advice.surroundings import Hint, token_span
from schemely.data.errors import InputEndedEarly, SchemeError
from schemely.data.source import Span
from schemely.data.types import String
from schemely.runtime.machine import Machine
from schemely.support.text import COLOUR_ADVICE
from schemely.syntax import outline
from schemely.syntax.reader import StrayClose, WrongClose

_BARE_COLOUR_CODE = re.compile(r"\[\d\d?(;\d{1,3})*m")
_WINDOWS_PATH = re.compile(r'"([A-Za-z]:\\[^"\n]*|[^"\n\\]*\\[^"\n]*\.\w+)"')
_LONGEST_SEARCH = 2000


def unreadable(machine: Machine, error: SchemeError) -> Hint | None:
    span = error.span
    if span is None:
        return None
    if hint := _pasted_colour(span) or windows_path(span):
        return hint
    if isinstance(error, WrongClose):
        return Hint("The bracket that is still open is this one.", error.opening)
    if isinstance(error, StrayClose):
        return closed_early(span) or Hint("There is one ) too many, or a ( is missing before it.")
    if isinstance(error, InputEndedEarly):
        return _unclosed_string(span) if span.text in '"“”„' else _unclosed_list(span)
    if span.text in ("{", "}"):
        return Hint("Scheme groups with parentheses, not braces.")
    if span.text.startswith("#:"):
        return Hint(
            f"{span.text} is a keyword of Racket's, which needs the first line #lang racket."
        )
    if span.text.startswith(("#hash", "#'", "#&")) and span.source.module:
        return Hint(
            "schemely's Racket has no literals for tables, boxes or syntax. Make a table with"
            " (hash key value ...), and a box with (box value)."
        )
    if span.text == "#":
        return Hint("A comment starts with a semicolon.")
    return None


def _pasted_colour(span: Span) -> Hint | None:
    """The hint for a terminal's colour code. Copying may spell out a code's first character, or
    drop it. Its `[` is then never closed."""
    text = span.source.text
    for token in outline.tokens(text, outline.form_start(text, span.start)):
        if token.type == "OPEN" and (code := _BARE_COLOUR_CODE.match(text, token.start)):
            return Hint(f"This looks like {COLOUR_ADVICE}", Span(span.source, *code.span()))
        if token.start > span.end + _LONGEST_SEARCH:
            break
    return None


def windows_path(span: Span) -> Hint | None:
    """The hint for a string whose backslashes part folders, and were taken for escapes."""
    found = _WINDOWS_PATH.search(span.source.text, span.start, span.end + 1)
    if found is None:
        return None
    forward = re.sub(r"(?<=.)\\+|\\", "/", found[1])
    return Hint(
        "In a string, a backslash starts an escape. Write the file's name with / instead, as in "
        f'"{forward}", or double each backslash.'
    )


def _unclosed_list(span: Span) -> Hint | None:
    text = span.source.text
    if late := next(filter(_ends_list, disagreements(text, span.start)), None):
        lists, previous = late.lists, late.previous
    else:
        lists = outline.open_lists(text, span.start)
        *_, previous = outline.tokens(text, span.start)
    if not lists:
        return None
    opening = token_span(span, lists[-1].bracket)
    closer = "]" if opening.text == "[" else ")"
    return Hint(
        f"Going by the indentation, a {closer} is probably missing here, to close the "
        f"{opening.text} at line {opening.line}, column {opening.column}.",
        Span(span.source, previous.end, previous.end),
    )


def _ends_list(line: Disagreement) -> bool:
    """Whether the line stands outside a list, and that has enough items to end before it."""
    inner = line.lists[-1]
    needed = inner.items[2 if inner.has_body else 0 :]
    return line.is_late and bool(needed) and needed[0].start < line.token.start


def _unclosed_string(span: Span) -> Hint:
    # After a missing quote, every later one changes sides, and the last is left over.
    text = span.source.text
    for token in outline.tokens(text[: span.start]):
        if type(token.value) is String and "\n" in text[token.start : token.end]:
            where = Span(span.source, token.start, token.start + 1)
            return Hint("This earlier string runs past its line, and may lack its quote.", where)
    return Hint('The string that opens here needs a closing ".')


def closed_early(span: Span) -> Hint | None:
    text = span.source.text
    start = outline.form_start(text, span.start)
    if not text.startswith("(define", start):
        return None
    for early in disagreements(text[: span.end], start):
        if not early.stack:
            message = "The definition ends here, though indented code follows: one ) too many?"
            return Hint(message, token_span(span, early.previous))
    return None
