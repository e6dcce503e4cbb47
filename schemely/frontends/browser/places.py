"""Places in a text as JavaScript counts them, where an emoji is two characters."""

from schemely.data.source import Span
from schemely.frontends.browser.course import Data


def units(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def place_of(span: Span | None) -> Data | None:
    if span is None:
        return None
    start = units(span.source.text[: span.start])
    return {
        "file": span.source.name,
        "line": span.line,
        "from": start,
        "to": start + units(span.text),
    }
