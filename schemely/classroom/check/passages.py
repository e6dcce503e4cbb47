"""Which parts of a file are transcripts, and the kinds of line that a REPL prints."""

import re
from collections.abc import Iterator
from typing import NamedTuple

PROMPT = re.compile(r"^([ \t]*)(\d+) (?:\]=>|error>) ?", re.MULTILINE)
VALUE = re.compile(r"[ \t]*;Value(?: \d+)?:")
# The lines with which the REPL ends its answer to a form.
RESULT = re.compile(
    r"^[ \t]*;(?:Value(?: \d+)?:|Unspecified return value|No values?\b|Abort(?:ing)?!|Quit!)",
    re.MULTILINE,
)
RESTART = re.compile(r"[ \t]*(?:;To continue, call RESTART|; ?\(RESTART \d+\) =>)")
# The REPL puts no space after its semicolon, and people do.
MESSAGE = re.compile(r"[ \t]*;[^\s;]")
FAREWELL = re.compile(r"[ \t]*(?:End of input stream reached\.|Moriturus te salut(?:at|o)\.?)\s*$")

_COMMON_ERROR = re.compile(r"^[ \t]*;(?:Unbound variable:|The object |To continue,)", re.MULTILINE)
_FENCE = re.compile(r"^[ \t]*(`{3,}|~{3,})[ \t]*([^\s`]*)[^`\n]*$\n?", re.MULTILINE)
_LANGUAGES = ("scheme", "scm")


class Passage(NamedTuple):
    """A stretch of a file that holds forms. Outside a code fence, prose may stand between them."""

    start: int
    end: int
    is_fenced: bool
    has_prompts: bool


def passages(text: str) -> Iterator[Passage]:
    """Every `scheme` fence, and any unnamed fence or plain text that shows a prompt or a result."""
    for start, end, language in _sections(text):
        body = text[start:end]
        prompt = PROMPT.search(body)
        if prompt and RESULT.match(body[prompt.end() :].lstrip()):
            # A piped session shows results, but not the forms that gave them.
            continue
        shows_results = prompt or RESULT.search(body) or _COMMON_ERROR.search(body)
        if language in _LANGUAGES or (not language and shows_results):
            yield Passage(start, end, language is not None, prompt is not None)


def _sections(text: str) -> Iterator[tuple[int, int, str | None]]:
    """Splits a text at its fences. The language is None outside them, and "" if unnamed."""
    start, marker, language = 0, "", None
    for fence in _FENCE.finditer(text):
        if not marker:
            yield start, fence.start(), None
            start, marker, language = fence.end(), fence[1], fence[2].lower()
        elif fence[1].startswith(marker) and not fence[2]:
            yield start, fence.start(), language
            start, marker, language = fence.end(), "", None
    yield start, len(text), language


_TOKEN = re.compile(r"""#\\.[^\s()]*|"(?:[^"\\]|\\.)*"|\|[^|]*\||#[(\[]|[^\s()\[\]{}"]+|\S""", re.S)
_OPENING = {"(", "#(", "#[", "[", "{"}
_CLOSING = {")", "]", "}"}


def tokens(text: str) -> list[re.Match[str]]:
    """The brackets and atoms of a printed value, even one that could not be read back."""
    return list(_TOKEN.finditer(text))


def value_length(lines: list[str], first: int) -> int:
    """How many lines the `;Value` that starts on the given one is wrapped over."""
    depth, has_started = 0, False
    for index in range(first, len(lines)):
        line = lines[index]
        if index == first:
            line = VALUE.sub("", line, count=1)
        elif not line.strip() or line.lstrip().startswith(";") or PROMPT.match(line):
            return index - first
        words = [token[0] for token in tokens(line)]
        depth += sum((word in _OPENING) - (word in _CLOSING) for word in words)
        has_started = has_started or bool(words)
        if has_started and depth <= 0:
            return index - first + 1
    return len(lines) - first
