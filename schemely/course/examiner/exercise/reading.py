"""Trees and answers, as people type them."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import cast

from schemely.course.examiner.exercise.generating import DEFAULT_BRANCHING
from schemely.course.examiner.exercise.tree import Nested, Node, Score, build, group, uniform_size
from schemely.course.games.errors import RuleError
from schemely.support.text import COLOUR_ADVICE, COLOUR_CODE, counted

_CLOSER = {"(": ")", "[": "]", "{": "}"}
_TOKEN = re.compile(r"""[()\[\]{}]|[^\s()\[\]{},;|'"‘’“”]+""")
_NUMBER = re.compile(r"[+-]?(\d+/0*[1-9]\d*|(\d+\.?\d*|\.\d+)(e[+-]?\d{1,3})?)", re.IGNORECASE)
_INFINITY = re.compile(r"([+-]?)(inf|inf\.0|infinity|∞)", re.IGNORECASE)
_LONGEST_NUMBER = 100
# Where semicolons or tabs part the leaves, 1,5 may be one number. So may 1,000 anywhere.
_COMMA_IN_CELL = re.compile(r"(?<![^;\t])[ \"]*([+-]?\d+,\d+)[ \"]*(?![^;\t])")
_THOUSANDS = re.compile(r"(\d+,0\d\d)\b")
# The space tells it from a spreadsheet's #N/A and from a vector.
_HASH_COMMENT = re.compile(r"#+(\s.*|$)")
# A level's label, as in "Depth 1 (MIN):", or a comment. Other semicolons part the levels.
_NOT_A_VALUE = re.compile(r"^.*:|;+\s*[^\W\d].*|^\s*;.*|#+\s.*")
_RANGE = re.compile(r"(\d{1,9})(?:-(\d{1,9}))?")


def _plain(text: str) -> str:
    """Undoes what word processors do to digits, spaces and minus signs."""
    if code := COLOUR_CODE.search(text):
        line = text.count("\n", 0, code.start()) + 1
        raise RuleError(f"Line {line} has {COLOUR_ADVICE}")
    text = unicodedata.normalize("NFKC", text)
    return re.sub("[\ufeff\u200b]", "", re.sub("[−–—]", "-", text))


def read_tree(
    text: str,
    branching: int | None = None,
    on_guess: Callable[[int, int], None] = lambda leaves, branching: None,
) -> Nested:
    """Brackets give a tree its shape. A row of leaves takes its shape from the branching.

    One flat list could be a row of leaves or a tree one move deep: `on_guess` hears how it is read.
    """
    items = read_items(text)
    only = items[0] if len(items) == 1 else None
    children = only if isinstance(only, list) else items
    if any(isinstance(child, list) for child in children):
        nodes = build(children).walk() if branching else ()
        if any(len(node.children) not in (0, branching) for node in nodes):
            raise RuleError(f"Its brackets do not give each node {branching} children.")
        return children
    if children is only and branching is None:
        size = len(children)
        is_row = size > 1 and uniform_size(DEFAULT_BRANCHING, size) == size
        if size > DEFAULT_BRANCHING:
            on_guess(size, DEFAULT_BRANCHING if is_row else size)
        if not is_row:
            return children
    return cast(Nested, group(branching or DEFAULT_BRANCHING, children))


def read_items(text: str) -> list[Nested]:
    """The numbers and bracketed lists in a text."""
    items: list[Nested] = []
    enclosing: list[tuple[list[Nested], str, int]] = []
    for line, token in _tokens(_plain(text)):
        if token in _CLOSER:
            enclosing.append((items, token, line))
            items = []
        elif token not in _CLOSER.values():
            items.append(_score(token, line))
        elif not enclosing or token != _CLOSER[enclosing[-1][1]]:
            raise RuleError(f"Line {line} has a {token} that matches no opening bracket.")
        elif not items:
            raise RuleError(f"Line {line} has an empty list, but each node needs a child.")
        else:
            inner, items = items, enclosing.pop()[0]
            items.append(inner)
    if enclosing:
        raise RuleError(f"Line {enclosing[-1][2]} has a {enclosing[-1][1]} that is never closed.")
    if not items:
        raise RuleError("There are no leaves in it.")
    return items


def _tokens(text: str) -> Iterator[tuple[int, str]]:
    has_brackets = False
    for number, line in enumerate(text.split("\n"), 1):
        line = _HASH_COMMENT.sub("", line)
        before, _, after = line.partition(";")
        has_brackets = has_brackets or any(opener in before for opener in _CLOSER)
        # A semicolon starts a comment, as in Scheme, except between the cells of a spreadsheet.
        is_cells = re.match(r"""(\s*[^\s;]|;*["+-]*\d)""", line) and not has_brackets
        if not is_cells or not all(map(_is_number, _TOKEN.findall(after))):
            line = before
        has_cells = re.search(r"[;\t]", line.strip()) and not has_brackets
        if doubt := _THOUSANDS.search(line) or (has_cells and _COMMA_IN_CELL.search(line)):
            raise RuleError(
                f"Line {number} has {doubt[1]}, which could be one number or two. "
                "Write decimals with a point, and thousands with no comma."
            )
        yield from ((number, token) for token in _TOKEN.findall(line))


def _is_number(token: str) -> bool:
    return len(token) <= _LONGEST_NUMBER and bool(
        _NUMBER.fullmatch(token) or _INFINITY.fullmatch(token)
    )


def _score(token: str, line: int) -> Score:
    if not _is_number(token):
        raise RuleError(
            f"Line {line} has {token[:30]!r}, which is not a number. "
            "Start a comment with a semicolon."
        )
    if infinity := _INFINITY.fullmatch(token):
        return Score(float(f"{infinity[1]}inf"), f"{infinity[1] or '+'}inf")
    return Score(Fraction(token), token)


def read_answer(text: str, leaves: int) -> set[int]:
    """Leaf numbers and ranges, such as `5, 6 22-27`; or `none`."""
    answer: set[int] = set()
    for token in _TOKEN.findall(re.sub(r"\b ?- ?\b", "-", _plain(text))):
        if token.lower() in ("none", "and", *_CLOSER, *_CLOSER.values()):
            continue
        found = _RANGE.fullmatch(token)
        if not found:
            raise RuleError(f"{token[:30]!r} is not a leaf's number, or a range such as 22-27.")
        first, last = sorted([int(found[1]), int(found[2] or found[1])])
        if first < 1 or last > leaves:
            raise RuleError(
                f"There is no leaf {last if first else 0}. Give the leaves' places, "
                f"from 1 to {leaves}, and not their values."
            )
        answer.update(range(first, last + 1))
    return answer


def read_values(text: str, root: Node) -> dict[int, Score]:
    """The values of the interior nodes, level by level from the root, by each node's index."""
    scores = [
        _score(token, number)
        for number, line in enumerate(_plain(text).split("\n"), 1)
        for token in _TOKEN.findall(_NOT_A_VALUE.sub("", line))
        if token not in (*_CLOSER, *_CLOSER.values(), "/")
    ]
    levels = root.interior_levels()
    nodes = [node for level in levels for node in level]
    if len(scores) != len(nodes):
        sizes = (
            f" ({' + '.join(str(len(level)) for level in levels)})" if 1 < len(levels) < 12 else ""
        )
        raise RuleError(
            f"The tree has {counted(len(nodes), 'interior node')}{sizes}, but you give "
            f"{counted(len(scores), 'value')}. Give them level by level, root first."
        )
    return {node.index: score for node, score in zip(nodes, scores, strict=True)}
