"""Walks through a transcript, telling forms from what they print and from what the user typed.

Text alone cannot always do that: `(1 2)` may be the next form or the last one's output. So the walk
keeps step with the replay, and where a line could be either, what the form really printed decides.
"""

import re
from bisect import bisect_right
from itertools import accumulate
from typing import NamedTuple

from schemely.classroom.check.passages import (
    FAREWELL,
    MESSAGE,
    MESSAGE_LINE,
    PROMPT,
    RESTART,
    RESULT,
    VALUE,
    Passage,
    value_length,
)
from schemely.data.errors import SchemeError
from schemely.data.ports import InputPort
from schemely.data.types import FALSE
from schemely.syntax import outline
from schemely.syntax.reader import read_form

_OPENS_FORM = ("(", "'", "‘", "’", "#(", "`(")
_LONE_ATOM = re.compile(r"""\s*(?:[^\s;()"]+|"[^"]*")\s*(?:;.*)?$""")
_NOTHING_MORE = re.compile(r"[\s)]*(?:;.*)?$")
_MAY_FOLLOW_FORM = re.compile(r"[\s)]*(?:$|[;('‘’#`])")
_LIST = re.compile(r"\s*['‘’#`]?\(")


class ShownForm(NamedTuple):
    """A form's text, or "" for a result that follows no form. `level` is its prompt's number."""

    source: str
    start: int
    indent: str
    level: int | None = None
    # These are known once the form has run.
    is_definition: bool = False
    operator: str | None = None


class Expectation(NamedTuple):
    """What a transcript shows after a form: the characters from `start` up to `end`.

    A form has no room for an answer if another follows it on its line."""

    text: str
    start: int
    end: int
    has_room: bool = True


class TranscriptReader:
    """Reads a transcript in step with its replay. Call `next_entry`, then `reply` whenever the form
    reads a line, then `expectation`."""

    def __init__(self, text: str, passage: Passage) -> None:
        self.passage = passage
        self._text = text
        self._body = text[passage.start : passage.end]
        self._lines = self._body.split("\n")
        self._list_ends: dict[int, int] = {}
        lengths = (len(line) + 1 for line in self._lines)
        self._starts = list(accumulate(lengths, initial=passage.start))
        self._row = 0
        # Forms from one line that have yet to run, and where the current form's answer starts.
        self._waiting: list[ShownForm] = []
        self._answer_start = 0
        self._typed_up_to = 0

    def next_entry(self) -> ShownForm | None:
        entry = self._after_prompt() if self.passage.has_prompts else self._bare()
        self._typed_up_to = self._answer_start
        return entry

    def _bare(self) -> ShownForm | None:
        while not self._waiting and self._row < len(self._lines):
            line, start = self._lines[self._row], self._starts[self._row]
            indent = line[: len(line) - len(line.lstrip())]
            self._row += 1
            if RESULT.match(line):
                return self._orphan(start, indent)
            if not line.strip() or line.lstrip().startswith(";") or FAREWELL.match(line):
                continue
            if self.passage.is_fenced or self._is_form_in_prose(self._row - 1):
                self._read_forms(ShownForm("", start, indent), self.passage.end)
        return self._waiting.pop(0) if self._waiting else None

    def _orphan(self, start: int, indent: str) -> ShownForm:
        self._answer_start = start
        return ShownForm("", start, indent)

    def _is_form_in_prose(self, row: int) -> bool:
        line = self._lines[row]
        if not line.lstrip().startswith(_OPENS_FORM):
            following = next(filter(str.strip, self._lines[row + 1 : row + 4]), "")
            return bool(_LONE_ATOM.match(line) and MESSAGE.match(following))
        end = self._list_end(self._starts[row])
        if end and not _MAY_FOLLOW_FORM.match(self._rest_of_line(end)):
            return False
        forms, end, was_read = self._forms_at(self._starts[row], self.passage.end)
        return was_read and bool(forms) and bool(_NOTHING_MORE.match(self._rest_of_line(end)))

    def _list_end(self, start: int) -> int | None:
        """Where the list that comes next ends: 0 if it never does, and None if none comes next.
        The lists inside it are noted too, since in prose each line may open one more."""
        if not (opening := _LIST.match(self._text, start, self.passage.end)):
            return None
        base = self.passage.start
        if opening.end() not in self._list_ends:
            for token, stack in outline.walk(self._body, opening.end() - 1 - base):
                if token.type == "CLOSE":
                    self._list_ends[base + stack[-1].bracket.end] = base + token.end
                    if len(stack) == 1:
                        break
            else:
                self._list_ends.update((base + each.bracket.end, 0) for each in stack)
        return self._list_ends[opening.end()]

    def _after_prompt(self) -> ShownForm | None:
        while self._row < len(self._lines):
            line, start = self._lines[self._row], self._starts[self._row]
            self._row += 1
            prompt = PROMPT.match(line)
            if prompt is None:
                continue
            start += prompt.end()
            blank = ShownForm("", start, prompt[1], int(prompt[2]))
            following = PROMPT.search(self._text, self._starts[self._row], self.passage.end)
            limit = following.start() if following else self.passage.end
            shown = self._text[start:limit].lstrip()
            if self._waiting:
                # MIT Scheme prompts again for a form that was typed on an earlier line.
                self._answer_start = start
            elif RESULT.match(shown):
                return self._orphan(start, prompt[1])
            elif shown and not FAREWELL.match(shown.partition("\n")[0]):
                self._read_forms(blank, limit)
            if self._waiting:
                return self._waiting.pop(0)._replace(level=blank.level)
        return None

    def _read_forms(self, place: ShownForm, limit: int) -> None:
        forms, end, was_read = self._forms_at(place.start, limit)
        if not was_read:
            # Running it shows the reader's complaint, which may be what is expected.
            report = MESSAGE_LINE.search(self._text, end, limit)
            stop = end + len(self._text[end : report.start() if report else limit].rstrip())
            forms, end = [*forms, (end, stop)], stop
        for start, stop in forms:
            self._waiting.append(place._replace(source=self._text[start:stop], start=start))
        rest = self._rest_of_line(end)
        if _NOTHING_MORE.match(rest) and not RESULT.match(rest):
            end += len(rest)
        self._answer_start = end
        self._row = max(self._row, self._row_of(end) + 1)

    def _forms_at(self, start: int, limit: int) -> tuple[list[tuple[int, int]], int, bool]:
        """The places of the forms that share a line, their end, and whether all could be read."""
        port = InputPort(self._text[start:limit])
        forms: list[tuple[int, int]] = []
        end = start
        while not forms or self._rest_of_line(end).lstrip().startswith(_OPENS_FORM):
            if self._list_end(end) == 0:
                return forms, end, False
            try:
                form = read_form(port, find_object=lambda number: FALSE)
            except SchemeError:
                return forms, end, False
            if form is None or form.span is None:
                break
            # A directive such as `#!no-fold-case` goes with the form after it.
            has_directive = self._text[end : start + form.span.start].lstrip().startswith("#!")
            forms.append((end if has_directive else start + form.span.start, start + form.span.end))
            end = start + form.span.end
        return forms, end, True

    def _row_of(self, offset: int) -> int:
        return min(bisect_right(self._starts, offset), len(self._lines)) - 1

    def _rest_of_line(self, offset: int) -> str:
        row = self._row_of(offset)
        return self._lines[row][offset - self._starts[row] :]

    def reply(self, printed: str) -> str:
        """What the user typed after `printed`, the output since the last reply; "" if nothing.

        The text starts with a line end if it stood on a line of its own."""
        following = PROMPT.search(self._text, self._typed_up_to + 1, self.passage.end)
        shown = self._text[self._typed_up_to : following.start() if following else self.passage.end]
        words = printed.split()
        question = printed.strip().rpartition("\n")[2].split()
        # If the output has changed, its last line still tells where the reply is.
        for pattern in (r"\A\s*" + _loosely(words), _loosely(question)):
            if found := re.search(pattern + r"(\s*)([^\s;].*)", shown):
                if FAREWELL.match(found[2]):
                    break
                self._typed_up_to += found.end()
                return ("\n" if "\n" in found[1] else "") + found[2].strip() + "\n"
        return ""

    def expectation(self, entry: ShownForm, printed: str) -> Expectation:
        """What the transcript shows after the entry, which has just run and `printed` a text."""
        start = self._answer_start
        if self._waiting and not self.passage.has_prompts:
            return Expectation("", start, start, has_room=False)
        row = self._row_of(start)
        lines = [self._rest_of_line(start), *self._lines[row + 1 :]]
        dialogue = self._row_of(self._typed_up_to) - row
        count = self._answer_length(entry, lines, dialogue, printed)
        text = "\n".join(lines[:count]).rstrip()
        self._row = max(self._row, row + count)
        return Expectation(text, start, start + len(text))

    def _answer_length(
        self, entry: ShownForm, lines: list[str], dialogue: int, printed: str
    ) -> int:
        output = [line.strip() for line in printed.split("\n") if line.strip()]
        output = [line for line in output if not (MESSAGE.match(line) or RESTART.match(line))]
        # Without a result line, the answer ends at the last message, or else with the output.
        message_end = output_end = 0
        shown, has_gap, was_printed = 0, False, set(output)
        for index, line in enumerate(lines):
            if index and (PROMPT.match(line) or FAREWELL.match(line)):
                break
            if RESULT.match(line) or RESTART.match(line):
                return _end_of_result(lines, index)
            if MESSAGE.match(line):
                if not entry.is_definition or line.strip() in printed:
                    message_end, has_gap = index + 1, False
            elif not line.strip():
                has_gap = has_gap or index > 0
            elif line.strip() in was_printed or index <= dialogue:
                shown, output_end, has_gap = shown + 1, index + 1, False
            elif self._starts_form(entry, line, output[shown:], has_gap or message_end > 0):
                break
            elif not line.lstrip().startswith(";"):
                shown += 1
                if self.passage.is_fenced or (output and not has_gap):
                    output_end = index + 1
        return max(message_end, output_end)

    def _starts_form(self, entry: ShownForm, line: str, unseen: list[str], has_gap: bool) -> bool:
        """Whether a line that the form did not print is the next form, not a changed output."""
        if self.passage.has_prompts:
            return False
        if line.lstrip().startswith(_OPENS_FORM):
            return has_gap or not any(each.startswith(_OPENS_FORM) for each in unseen)
        return bool(_LONE_ATOM.match(line)) and not unseen and (has_gap or entry.is_definition)


def _end_of_result(lines: list[str], index: int) -> int:
    """The line after a result: one line, a list of restarts, or values that may be wrapped."""
    if not (VALUE.match(lines[index]) or RESTART.match(lines[index])):
        return index + 1
    while index < len(lines) and VALUE.match(lines[index]):
        index += value_length(lines, index)
    while index < len(lines) and RESTART.match(lines[index]):
        index += 1
    return index


def _loosely(words: list[str]) -> str:
    return r"\s+".join(map(re.escape, words))
