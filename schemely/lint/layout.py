"""Lines whose indentation says one thing while the parentheses say another.

No one style is taken to be right. A line agrees with the parentheses if it lines up with an item of
the list that it is in. If it lines up with some other list, that may be a slip or just a habit:
`parentheses.py` decides which.
"""

from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from schemely.syntax import outline
from schemely.syntax.outline import OpenList
from schemely.syntax.scanner import Token

# A tab's width is the writer's secret, so the one that makes the most sense of a form is taken.
_TAB_WIDTHS = (8, 4, 2, 3)
# How many places are tried for the other end of a move.
_MOST_PLACES = 12


class Disagreement(NamedTuple):
    """The line that starts with `token` comes after `previous`, and is inside the `stack`.

    Going by its indentation, the `lists` close too late, or else too early. It `is_exact` if the
    line is just where it would be then, and `is_untidy` if no usual style would put it there."""

    token: Token
    previous: Token
    stack: list[OpenList]
    lists: list[OpenList]
    is_late: bool
    is_exact: bool
    is_untidy: bool


class Passage:
    """A top-level form, and any that are indented under it. It starts at `start` in its file."""

    def __init__(self, text: str, start: int = 0, tab_width: int | None = None) -> None:
        self.text = text
        self.start = start
        self._closers: dict[int, Token] = {}
        # Each line's first token and its column, and the token before it.
        self._lines: list[tuple[Token, int, Token]] = []
        widths = [tab_width] if tab_width else _TAB_WIDTHS if "\t" in text else _TAB_WIDTHS[:1]
        self.tab_width = min(widths, key=self._disorder_at) if len(widths) > 1 else widths[0]
        self.disagreements = list(self._read(self.tab_width))

    def _disorder_at(self, tab_width: int) -> int:
        return len(list(self._read(tab_width)))

    @property
    def line_count(self) -> int:
        return len(self._lines)

    def _read(self, tab_width: int) -> Iterator[Disagreement]:
        text = self.text
        self._lines = []
        columns: dict[int, int] = {}
        # For each list, the columns of its items. The top level goes by -1.
        aligned: dict[int, set[int]] = {-1: set()}
        leaders: set[int] = set()
        closed: list[OpenList] = []
        previous, column = Token("START", None, 0, 0), 0
        for token, stack in outline.walk(text):
            if token.type == "END":
                return
            before, has_break, gap = text[previous.start : token.start].rpartition("\n")
            column = (
                len(gap.expandtabs(tab_width)) if has_break else _advance(column, gap, tab_width)
            )
            columns[token.start] = column
            if token.type == "CLOSE":
                if stack:
                    self._closers[stack[-1].bracket.start] = token
                    closed.append(stack[-1])
                previous = token
                continue
            siblings = aligned[stack[-1].bracket.start if stack else -1]
            if not gap.strip() and (has_break or previous.type == "START"):
                leaders.add(token.start)
                self._lines.append((token, column, previous))
                if column not in siblings and previous.type in ("ATOM", "CLOSE"):
                    line = _Line(column, columns, aligned, leaders, "\n" in before)
                    found = line.closed_late(stack) or line.closed_early(closed)
                    if found:
                        yield Disagreement(token, previous, stack.copy(), *found)
            if previous.type != "QUOTE":
                siblings.add(column)
            if token.type.startswith("OPEN"):
                aligned[token.start] = set()
                if previous.type == "QUOTE":
                    columns[token.start] = columns[previous.start]
            previous, closed = token, []

    def mended(self, wrong: Disagreement) -> "Passage":
        """The passage with parentheses moved to suit a line, and as many others as may be."""
        count = len(wrong.lists)
        if wrong.is_late:
            closers = [self._closers[each.bracket.start] for each in reversed(wrong.stack)]
            moves = [
                (closers[first : first + count], wrong.previous.end)
                for first in range(min(len(closers) - count + 1, _MOST_PLACES))
            ]
        else:
            closers = [self._closers[each.bracket.start] for each in wrong.lists]
            moves = [(closers, place) for place in self._later_ends(wrong)[:_MOST_PLACES]]
        texts = dict.fromkeys(self._moved(closers, place) for closers, place in moves)
        trials = (Passage(text, self.start, self.tab_width) for text in texts)
        return min(trials, key=lambda trial: len(trial.disagreements))

    def _later_ends(self, wrong: Disagreement) -> list[int]:
        """Where a list that goes on through a line might end: before each line further left."""
        starts = [token.start for token, _, _ in self._lines]
        first = bisect_right(starts, wrong.token.start)
        ends, edge = [], self._lines[first - 1][1]
        for _, column, previous in self._lines[first:]:
            if column < edge:
                ends.append(previous.end)
                edge = column
        return [*ends, max(closer.end for closer in self._closers.values())]

    def _moved(self, closers: list[Token], place: int) -> str:
        characters = [*self.text, ""]
        # After a move, brackets of two shapes would no longer pair up.
        for start, closer in self._closers.items():
            if characters[start] == "[":
                characters[start], characters[closer.start] = "(", ")"
        for closer in closers:
            is_joint = self.text[closer.end : closer.end + 1].strip() not in ("", ")", "]")
            characters[closer.start] = " " * is_joint
        characters[place] = ")" * len(closers) + characters[place]
        return "".join(characters)


def _advance(column: int, text: str, tab_width: int) -> int:
    if "\t" not in text:
        return column + len(text)
    return (
        column - column % tab_width + len((" " * (column % tab_width) + text).expandtabs(tab_width))
    )


class _Line(NamedTuple):
    """A line that starts at a `column` where its own list has no item. `leaders` are the tokens
    that start lines."""

    column: int
    columns: dict[int, int]
    aligned: dict[int, set[int]]
    leaders: set[int]
    follows_gap: bool

    def _edge(self, each: OpenList) -> int:
        return self.columns[each.bracket.start]

    def closed_late(self, stack: list[OpenList]) -> tuple[list[OpenList], bool, bool, bool] | None:
        kept = len(stack)
        while kept and self.column <= self._edge(stack[kept - 1]):
            kept -= 1
        if kept == len(stack):
            return None
        ended = stack[kept:]
        is_exact = self.column in self.aligned[stack[kept - 1].bracket.start if kept else -1]
        return ended, True, is_exact, any(each.bracket.start in self.leaders for each in ended)

    def closed_early(
        self, closed: list[OpenList]
    ) -> tuple[list[OpenList], bool, bool, bool] | None:
        reopened: list[OpenList] = []
        for each in reversed(closed):
            if self.column <= self._edge(each):
                break
            reopened.append(each)
        if not reopened:
            return None
        inner = reopened[-1]
        indent = self.column - self._edge(inner)
        is_aligned = self.column in self.aligned[inner.bracket.start]
        is_exact = (is_aligned and not (inner.operator and indent == 1)) or (
            inner.has_body and indent == 2
        )
        is_untidy = is_exact or reopened[0].bracket.start in self.leaders
        return reopened, False, is_exact and not self.follows_gap, is_untidy


def passages(text: str) -> list[Passage]:
    """The text, which must be readable, cut before each top-level form that starts a line and is
    not indented under the one before."""
    starts, edge, end = [0], 0, 0
    for token, stack in outline.walk(text):
        if not stack and token.type != "END" and (not end or "\n" in text[end : token.start]):
            column = outline.column(text, token.start)
            if end and column <= edge:
                starts.append(outline.line_start(text, token.start))
            edge = min(edge, column) if end else column
        end = token.end
    ends = [*starts[1:], len(text)]
    return [Passage(text[start:end], start) for start, end in zip(starts, ends, strict=True)]
