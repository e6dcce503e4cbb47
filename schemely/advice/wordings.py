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


def doubled_parentheses(inner: Span, has_operands: bool) -> str:
    advice = "To do several things, use (begin ...)." if has_operands else "Remove one pair."
    return f"The doubled parentheses call the result of {quoted(inner)} as a procedure. {advice}"


def operator_first(call: str) -> str:
    return f"The operator comes first: {shortened(call)}."


def constant_called(call: Span) -> str:
    text = quoted(call)
    return f"{text} is read as a call. For a list, quote it, '{text}, or use (list ...)."


def variable_called(name: object, has_operands: bool) -> str:
    if has_operands:
        return f"{name} is not a procedure. To make a list, use (list ...)."
    return f"Parentheses call {name}. For its value, write it without them."


def called_as(signature: str) -> str:
    return f"It is called as {signature}."


def used_too_early(name: object) -> str:
    return f"{name} is used before its definition has run."
