"""Which parts of a file are transcripts, and the kinds of line that a REPL prints."""

import re
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING, NamedTuple

from schemely.syntax import outline

if TYPE_CHECKING:
    from markdown_it.token import Token

PROMPT = re.compile(r"^([ \t]*)(\d+) (?:\]=>|error>|bkpt>|break>) ?", re.MULTILINE)
VALUE = re.compile(r"[ \t]*;Value(?: \d+)?:")
# The lines with which the REPL ends its answer to a form.
RESULT = re.compile(
    r"^[ \t]*;(?:Value(?: \d+)?:|Unspecified return value|No values?\b|Abort(?:ing)?!|Quit!)",
    re.MULTILINE,
)
RESTART = re.compile(r"[ \t]*(?:;To continue, call RESTART|; ?\(RESTART \d+\) =>)")
# The REPL puts no space after its semicolon, and people do.
MESSAGE = re.compile(r"[ \t]*;[^\s;]")
MESSAGE_LINE = re.compile(f"^{MESSAGE.pattern}", re.MULTILINE)
FAREWELL = re.compile(r"[ \t]*(?:End of input stream reached\.|Moriturus te salut(?:at|o)\.?)\s*$")

_COMMON_ERROR = re.compile(r"^[ \t]*;(?:Unbound variable:|The object |To continue,)", re.MULTILINE)
_OPENING = ("(", "#(", "#u8(", "[", "{")
_LANGUAGES = ("scheme", "scm")


class Passage(NamedTuple):
    """A stretch of a file that holds forms. Outside a code fence, prose may stand between them.
    A fence in a block quote has that `quotation` at the start of each line."""

    start: int
    end: int
    is_fenced: bool
    has_prompts: bool
    quotation: str = ""


def passages(text: str) -> tuple[str, list[Passage]]:
    """The text with its quoted fences unquoted in place, and then its passages: every `scheme`
    fence, and any unnamed fence or plain text that shows a prompt or a result."""
    lines = text.split("\n")
    starts = list(accumulate((len(line) + 1 for line in lines), initial=0))
    # Each has its first line and the one after its last, and no language if it is not a fence.
    sections: list[tuple[int, int, str | None, str]] = []
    prose = 0
    for fence in _fences(text):
        assert fence.map is not None
        opening, after = fence.map
        inside = fence.content.removesuffix("\n").split("\n") if fence.content else []
        for row, content in enumerate(inside, opening + 1):
            margin = max(0, len(lines[row]) - len(content.lstrip()))
            lines[row] = lines[row][:margin].replace(">", " ") + lines[row][margin:]
        marks = lines[opening][: lines[opening].index(fence.markup)]
        quotation = re.sub("[^>\t]", " ", marks).rstrip()
        language = "".join(fence.info.lower().split()[:1])
        sections.append((prose, opening, None, ""))
        sections.append((opening + 1, opening + 1 + len(inside), language, quotation))
        prose = after
    text, found = "\n".join(lines), []
    for first, last, name, quotation in [*sections, (prose, len(lines), None, "")]:
        start, end = min(starts[first], len(text)), min(starts[last], len(text))
        body = text[start:end]
        prompt = PROMPT.search(body)
        if prompt and RESULT.match(body[prompt.end() :].lstrip()):
            # A piped session shows results, but not the forms that gave them.
            continue
        shows_results = prompt or RESULT.search(body) or _COMMON_ERROR.search(body)
        if name in _LANGUAGES or (not name and shows_results):
            found.append(Passage(start, end, name is not None, prompt is not None, quotation))
    return text, found


def _fences(text: str) -> "list[Token]":
    from markdown_it import MarkdownIt

    # A fence counts however far it is indented, and inside HTML too.
    markdown = MarkdownIt().disable(["code", "html_block", "inline"])
    return [token for token in markdown.parse(text) if token.type == "fence"]


def words(text: str) -> list[str]:
    """The pieces of a printed value, even of one that could not be read back."""
    edges = [edge for token in outline.tokens(text) for edge in (token.start, token.end)]
    pieces = (text[start:end].strip() for start, end in pairwise([0, *edges, len(text)]))
    return list(filter(None, pieces))


def value_length(lines: list[str], first: int) -> int:
    """How many lines the `;Value` that starts on the given one is wrapped over."""
    depth, has_started = 0, False
    for index in range(first, len(lines)):
        line = lines[index]
        if index == first:
            line = VALUE.sub("", line, count=1)
        elif not line.strip() or line.lstrip().startswith(";") or PROMPT.match(line):
            return index - first
        pieces = words(line)
        depth += sum((each in _OPENING) - (each in (")", "]", "}")) for each in pieces)
        has_started = has_started or bool(pieces)
        if has_started and depth <= 0:
            return index - first + 1
    return len(lines) - first
