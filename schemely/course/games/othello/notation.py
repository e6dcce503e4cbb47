"""The names of squares. Columns are a to z, then aa, ab and so on; rows count from 1 at the top."""

import re

_NAMED = re.compile(r"([a-z]{1,3})[\s,-]*([0-9]{1,6})")
_NUMBERED = re.compile(r"([0-9]{1,6})[\s,]+([0-9]{1,6})")


def column_name(column: int) -> str:
    name = ""
    while column:
        column, letter = divmod(column - 1, 26)
        name = chr(ord("a") + letter) + name
    return name


def square_name(column: int, row: int) -> str:
    return f"{column_name(column)}{row}"


def parse_square(text: str) -> tuple[int, int] | None:
    """The column and row that `d3`, `4 3` or `(4 3)` names, which may be off the board."""
    text = text.lower().strip().lstrip("'(").rstrip(")").strip()
    if match := _NUMBERED.fullmatch(text):
        return int(match[1]), int(match[2])
    if match := _NAMED.fullmatch(text):
        column = 0
        for letter in match[1]:
            column = 26 * column + ord(letter) - ord("a") + 1
        return column, int(match[2])
    return None
