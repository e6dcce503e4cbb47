"""Lines whose indentation says one thing while the parentheses say another.

No one style is taken to be right. A line agrees with the parentheses if it lines up with an item of
the list that it is in. If it lines up with some other list, that may be a slip or just a habit:
`lint/parentheses.py` decides which.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from schemely.syntax import outline
from schemely.syntax.outline import OpenList
from schemely.syntax.scanner import Token

# A tab's width is the writer's secret, so the one that makes the most sense of a form is taken.
_TAB_WIDTHS = (8, 4, 2, 3)
# How many places are tried for the other end of a move.
_MOST_PLACES = 12
# Nobody indents deeper code by eye, and judging it would take long.
_DEEPEST = 60


class Disagreement(NamedTuple):
    """The line that starts with `token` comes after `previous`, and is inside the `stack`.

    Going by its indentation, the `lists` close too late, or else too early. It `is_exact` if the
    line is just where it would be then."""

    token: Token
    previous: Token
    stack: list[OpenList]
    lists: list[OpenList]
    is_late: bool
    is_exact: bool


class _Indentation:
    """Where the tokens of a text stand, for one width of tab. `lapses` counts the lines that no
    usual style would put where they are."""

    def __init__(self, text: str, tab_width: int, start: int = 0) -> None:
        self.tab_width = tab_width
        self.disagreements: list[Disagreement] = []
        self.lapses = 0
        # By the offset of a list's bracket: its closer, and the columns of its items.
        self.closers: dict[int, Token] = {}
        self._aligned: defaultdict[int, set[int]] = defaultdict(set)
        self._columns: dict[int, int] = {}
        # By the offset of each line's first token: its column, and the token before it.
        self.lines: dict[int, tuple[int, Token]] = {}
        self._read(text, start)

    def disorder(self) -> tuple[int, int]:
        return self.lapses, len(self.disagreements)

    def _read(self, text: str, start: int) -> None:
        closed: list[OpenList] = []
        previous, column = Token("START", None, outline.line_start(text, start), start), 0
        for token, stack in outline.walk(text, start):
            before, has_break, gap = text[previous.start : token.start].rpartition("\n")
            column = self._advance(0 if has_break else column, gap)
            is_quoted = previous.type == "QUOTE"
            self._columns[token.start] = self._columns[previous.start] if is_quoted else column
            if token.type == "CLOSE" and stack:
                self.closers[stack[-1].bracket.start] = token
                closed.append(stack[-1])
            elif token.type != "END":
                if not gap.strip() and (has_break or previous.type == "START"):
                    self.lines[token.start] = column, previous
                    if column not in self._items(stack) and previous.type in ("ATOM", "CLOSE"):
                        self._judge(token, previous, stack, closed, follows_gap="\n" in before)
                self._items(stack).add(self._columns[token.start])
                closed = []
            previous = token

    def _advance(self, column: int, text: str) -> int:
        past_stop = column % self.tab_width
        return column - past_stop + len((" " * past_stop + text).expandtabs(self.tab_width))

    def _items(self, stack: list[OpenList]) -> set[int]:
        """The columns of the innermost list's items, or of the top level's."""
        return self._aligned[stack[-1].bracket.start if stack else -1]

    def _judge(
        self,
        token: Token,
        previous: Token,
        stack: list[OpenList],
        closed: list[OpenList],
        follows_gap: bool,
    ) -> None:
        if len(stack) > _DEEPEST:
            return
        column = self._columns[token.start]

        def indent(each: OpenList) -> int:
            return column - self._columns[each.bracket.start]

        ended = list(takewhile(lambda each: indent(each) <= 0, reversed(stack)))[::-1]
        reopened = list(takewhile(lambda each: indent(each) > 0, reversed(closed)))
        is_exact = False
        if ended:
            around = stack[: -len(ended)]
            # After a backquote, a step of two lines up with the operator by chance.
            is_step = (
                bool(around and around[-1].operator)
                and indent(around[-1]) == 2
                and column == self._columns[around[-1].items[0].start]
            )
            is_exact = column in self._items(around) and not is_step
        elif reopened:
            inner = reopened[-1]
            is_aligned = column in self._items([inner]) and not (
                inner.operator and indent(inner) == 1
            )
            starts_body = inner.has_body and len(inner.items) <= 2 and indent(inner) == 2
            # A fixed step under a `cond` clause may line up with its test by chance.
            is_step = bool(stack) and len(stack[-1].items) == 1 and indent(stack[-1]) in _TAB_WIDTHS
            is_exact = (is_aligned or starts_body) and not (is_step or follows_gap)
        if lists := ended or reopened:
            self.disagreements.append(
                Disagreement(token, previous, stack.copy(), lists, bool(ended), is_exact)
            )
        is_outside = any(each.bracket.start in self.lines for each in lists)
        self.lapses += (
            is_exact or is_outside or (bool(stack) and self._is_ragged(stack[-1], column))
        )

    def _is_ragged(self, inner: OpenList, column: int) -> bool:
        """Whether a line leaves the column of its list's last line, but for a body after a head."""
        earlier = (self.lines.get(item.start) for item in reversed(inner.items))
        last = next(filter(None, earlier), None)
        return last is not None and not (inner.has_body and column < last[0])


class FormText:
    """A top-level form, and any that are indented under it. It starts at `start` in its file.
    The likeliest of the `tab_widths` comes first."""

    def __init__(self, text: str, start: int, tab_widths: Sequence[int]) -> None:
        self.text = text
        self.start = start
        layouts = (_Indentation(text, width) for width in tab_widths[: None if "\t" in text else 1])
        self._layout = min(layouts, key=_Indentation.disorder)
        self.disagreements = self._layout.disagreements
        self.lapses = self._layout.lapses
        self.has_usual_tabs = self._layout.tab_width == tab_widths[0]
        self.line_count = len(self._layout.lines)

    def with_other_tabs(self) -> list["FormText"]:
        others = [width for width in _TAB_WIDTHS if width != self._layout.tab_width]
        return [FormText(self.text, self.start, [width]) for width in others if "\t" in self.text]

    def mended(self, wrong: Disagreement) -> "FormText":
        """The passage with parentheses moved to suit a line, and as many others as may be."""
        count = len(wrong.lists)
        if wrong.is_late:
            closers = [self._layout.closers[each.bracket.start] for each in reversed(wrong.stack)]
            moves = [
                (closers[first : first + count], wrong.previous.end)
                for first in range(min(len(closers) - count + 1, _MOST_PLACES))
            ]
        else:
            closers = [self._layout.closers[each.bracket.start] for each in wrong.lists]
            moves = [(closers, place) for place in self._later_ends(wrong)[:_MOST_PLACES]]
        texts = dict.fromkeys(self._moved(closers, place) for closers, place in moves)
        trials = (FormText(text, self.start, [self._layout.tab_width]) for text in texts)
        return min(trials, key=lambda trial: trial._layout.disorder())

    def _later_ends(self, wrong: Disagreement) -> list[int]:
        """Where a list that goes on through a line might end: before each line further left."""
        ends, (edge, _) = [], self._layout.lines[wrong.token.start]
        for start, (column, previous) in self._layout.lines.items():
            if start > wrong.token.start and column < edge:
                ends.append(previous.end)
                edge = column
        return [*ends, max(closer.end for closer in self._layout.closers.values())]

    def _moved(self, closers: list[Token], place: int) -> str:
        characters = [*self.text, ""]
        # After a move, brackets of two shapes would no longer pair up.
        for start, closer in self._layout.closers.items():
            if characters[start] == "[":
                characters[start], characters[closer.start] = "(", ")"
        for closer in closers:
            is_joint = self.text[closer.end : closer.end + 1].strip() not in ("", ")", "]")
            characters[closer.start] = " " if is_joint else ""
        characters[place] = ")" * len(closers) + characters[place]
        return "".join(characters)


def disagreements(text: str, start: int) -> list[Disagreement]:
    """Those from the form at `start` on, which need not be readable."""
    widths = _TAB_WIDTHS if "\t" in text else _TAB_WIDTHS[:1]
    best = min((_Indentation(text, width, start) for width in widths), key=_Indentation.disorder)
    return best.disagreements


def passages(text: str) -> list[FormText]:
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
    widths = sorted(
        _TAB_WIDTHS, key=lambda width: "\t" in text and _Indentation(text, width).disorder()
    )
    return [
        FormText(text[start:end], start, widths) for start, end in zip(starts, ends, strict=True)
    ]
