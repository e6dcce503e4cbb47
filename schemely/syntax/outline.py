"""The bracket structure of text that may be unfinished or wrong, for editors and for hints."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from schemely.data.errors import InputEndedEarly, ReadError
from schemely.data.ports import InputPort
from schemely.data.types import UNSPECIFIC, Symbol
from schemely.syntax.reader import OPENERS, StrayClose, read_form
from schemely.syntax.scanner import Scanner, Token

# Forms whose last operands are a body, which is indented by two and not aligned.
_BODY_FORM = re.compile(
    r"define.*|.*lambda|let.*|fluid-let|begin|when|unless|do|case|guard|receive|parameterize"
    r"|syntax-rules|with-.*|call-with-.*|call/cc"
)
_WORD_BEFORE = re.compile(r"""[^\s()\[\]"'`,;|]*""")


class OpenList(NamedTuple):
    """A bracket that is not yet closed, and the first token of each item so far."""

    bracket: Token
    items: list[Token]

    @property
    def operator(self) -> str | None:
        head = self.items[0] if self.items else None
        is_name = head is not None and head.type == "ATOM" and type(head.value) is Symbol
        return head.value.name if head and is_name else None

    @property
    def has_body(self) -> bool:
        return bool(_BODY_FORM.fullmatch(self.operator or ""))


def tokens(text: str, start: int = 0) -> Iterator[Token]:
    """The tokens from `start` on. What is not a token comes as "ILLEGAL", and a string or comment
    that never ends as "UNFINISHED"."""
    port = InputPort(text)
    port.index = start
    scanner = Scanner(port, True, lambda number: UNSPECIFIC)
    while True:
        try:
            token = scanner.next_token()
        except ReadError as error:
            assert error.span is not None
            kind = "UNFINISHED" if isinstance(error, InputEndedEarly) else "ILLEGAL"
            token = Token(kind, None, error.span.start, port.offset)
        if token is None:
            return
        yield token


def walk(text: str, start: int = 0) -> Iterator[tuple[Token, list[OpenList]]]:
    """Each token with the lists that are open just before it, outermost first, and then an "END"
    token. It is one stack, which changes as the walk goes on."""
    stack: list[OpenList] = []
    is_quoted = False
    for token in tokens(text, start):
        yield token, stack
        kind = token.type
        if kind == "CLOSE":
            del stack[-1:]
        elif stack and not is_quoted:
            stack[-1].items.append(token)
        if kind in OPENERS:
            stack.append(OpenList(token, []))
        is_quoted = kind == "QUOTE"
    yield Token("END", None, len(text), len(text)), stack


def open_lists(text: str, start: int = 0) -> list[OpenList]:
    """The lists that are still open where the text ends, outermost first."""
    return next(stack for token, stack in walk(text, start) if token.type == "END")


def datum_end(text: str, start: int) -> int:
    """Where the first atom or list from `start` on ends. An unclosed one ends with the text."""
    for token, stack in walk(text, start):
        if len(stack) <= (token.type == "CLOSE") and not token.type.startswith(("OPEN", "QUOTE")):
            return token.end
    return len(text)


def is_complete(text: str) -> bool:
    """Whether the reader could finish with this text, or fail, without asking for more."""
    port = InputPort(text)
    while True:
        try:
            if read_form(port, find_object=lambda number: UNSPECIFIC) is None:
                return True
        except StrayClose:
            continue
        except ReadError as error:
            return not isinstance(error, InputEndedEarly)


def partner(text: str, offset: int) -> int | None:
    """Where the bracket is that matches the one at `offset`."""
    for token, stack in walk(text):
        if token.type == "CLOSE" and stack:
            opening = stack[-1].bracket.end - 1
            if offset in (opening, token.start):
                return token.start if offset == opening else opening
    return None


def indentation(text: str) -> int:
    """How far to indent the line that follows the text."""
    stack = open_lists(text)
    if not stack or (stack[-1].items[-1:] and stack[-1].items[-1].type == "UNFINISHED"):
        return 0
    inner = stack[-1]
    edge = column(text, inner.bracket.end - 1)
    if inner.has_body:
        return edge + 2
    if inner.operator is None or len(inner.items) < 2:
        return edge + 1
    return column(text, inner.items[1].start)


def word_before(text: str, offset: int) -> str:
    """The part of a name that ends at `offset`."""
    word = _WORD_BEFORE.match(text[max(0, offset - 200) : offset][::-1])
    return word[0][::-1] if word else ""


def line_start(text: str, offset: int) -> int:
    return text.rfind("\n", 0, offset) + 1


def column(text: str, offset: int) -> int:
    """How far from the margin a character shows."""
    return len(text[line_start(text, offset) : offset].expandtabs())


def form_start(text: str, offset: int) -> int:
    """Where the top-level form around `offset` seems to start: the last `(` at the margin."""
    return text.rfind("\n(", 0, offset + 1) + 1
