"""What a user means by a pasted transcript: its expressions, without its prompts and answers."""

import re

from schemely.classroom.check.passages import MESSAGE_LINE, PROMPT, RESULT, VALUE, value_length
from schemely.syntax import outline

# The handouts' count of states, and the fence around a transcript in Markdown.
_NO_CODE = re.compile(r"[^\S\n]*(?:Evaluated \d+ states?\.|```\w*[^\S\n]*$)", re.MULTILINE)
# Blank lines and lines of several words, up to a result. A lone word may be an expression.
_WORDS = rf"(?!{PROMPT.pattern})[^\S\n]*(?:\w\S*[^\S\n]+[^\s;].*)?\n"
_OUTPUT = re.compile(rf"(?<=\n)(?:{_WORDS})+(?={RESULT.pattern})", re.MULTILINE)
_BLANK = re.compile(r"[^\S\n]*(?:;.*)?\n+|[^\S\n]+")


def typed_part(text: str) -> str | None:
    """The lines without what a REPL printed in them. None if they end inside a wrapped `;Value`."""
    pieces, at, is_prompted = [], 0, False
    while at < len(text):
        if prompt := PROMPT.match(text, at):
            at, is_prompted = prompt.end(), True
        elif VALUE.match(text, at):
            lines = text[at:].split("\n")
            length = value_length([*lines[:-1], "..."], 0)
            if length == len(lines):
                return None
            value = "\n".join(lines[:length])
            # One that is never closed must not take the code below it along.
            is_closed = outline.is_complete(VALUE.sub("", value, count=1))
            at += len(value if is_closed else re.split(r"\n\S", value)[0])
        elif is_prompted and text[at - 1] == "\n":
            following = PROMPT.search(text, at)
            end = following.start() if following else len(text)
            at, is_prompted = end if MESSAGE_LINE.search(text, at, end) else at, False
        elif printed := _NO_CODE.match(text, at) or _OUTPUT.match(text, at):
            at = printed.end()
        else:
            blank = _BLANK.match(text, at)
            end = blank.end() if blank else outline.datum_end(text, at)
            pieces.append(text[at:end])
            at = end
    return "".join(pieces) or "\n"
