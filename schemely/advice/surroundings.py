"""A hint, and what the text around an error's place tells."""

from typing import NamedTuple

from schemely.advice import catalogue
from schemely.advice.wordings import shortened
from schemely.data.source import Span
from schemely.data.types import Symbol
from schemely.runtime.machine import Machine
from schemely.syntax import outline
from schemely.syntax.scanner import Token


class Hint(NamedTuple):
    """Advice on an error, with perhaps a second place to show."""

    text: str
    span: Span | None = None


def token_span(near: Span, token: Token) -> Span:
    return Span(near.source, token.start, token.end)


def enclosing(span: Span) -> list[outline.OpenList]:
    text = span.source.text
    return outline.open_lists(text[: span.start], outline.form_start(text, span.start))


def whole_list(near: Span, start: int) -> Span:
    return Span(near.source, start, outline.datum_end(near.source.text, start))


def names_before(span: Span) -> dict[str, str]:
    """Each "parameter" and "variable" that the form around a place seems to bind before it."""
    text = span.source.text
    names = {}
    for token, stack in outline.walk(text[: span.start], outline.form_start(text, span.start)):
        if token.type == "ATOM" and type(token.value) is Symbol:
            is_parameter = len(stack) > 1 and stack[-2].has_body and len(stack[-2].items) == 2
            is_named = bool(stack) and stack[-1].has_body and len(stack[-1].items) == 1
            is_let = len(stack) > 2 and stack[-3].has_body and not stack[-1].items
            if is_parameter or is_named or (is_let and stack[-2].operator is None):
                name = text[token.start : token.end] if span.source.module else token.value.name
                names[name] = "parameter" if is_parameter else "variable"
    return names


def as_function_call(machine: Machine, call: Span) -> Hint | None:
    """The hint for `f(3)`, where `call` is the `(3)`."""
    text = call.source.text
    name = outline.word_before(text, call.start)
    start = call.start - len(name)
    # In `(f(g 3))`, the name is in its right place.
    if not name or not call.text.startswith("(") or text[start - 1 : start] in ("(", "["):
        return None
    found = catalogue.describe(machine, name.lower() if machine.dialect.folds_case else name)
    if found is not None and found.kind == "variable":
        return None
    meant = shortened(f"({name} {call.text[1:].replace(',', ' ')}")
    return Hint(f"The procedure goes inside the parentheses, and there are no commas: {meant}.")
