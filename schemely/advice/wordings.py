"""What is said of a mistake that both lint and the REPL can find."""

from schemely.data.source import Span

_LONGEST_QUOTATION = 40


def shortened(code: str) -> str:
    """The code on one line, and short enough for a message."""
    text = " ".join(code[:400].split())
    if len(text) <= _LONGEST_QUOTATION:
        return text
    return text[: _LONGEST_QUOTATION - 5].rsplit(" ", 1)[0] + " ...)"


def quoted(span: Span) -> str:
    return shortened(span.source.between(span.start, min(span.end, span.start + 400)))


def operator_first(call: str) -> str:
    return f"The operator comes first: {shortened(call)}."


def procedure_hidden(name: object, noun: str, call: Span) -> str:
    problem = f"The {noun} {name} hides the procedure {name}, so {quoted(call)} calls the {noun}"
    return f"{problem}. Give the {noun} another name."


def called_as(signature: str) -> str:
    return f"It is called as {signature}."


def used_too_early(name: object) -> str:
    return f"{name} is used before its definition has run."
