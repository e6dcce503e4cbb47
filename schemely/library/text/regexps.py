"""MIT Scheme's `re-` procedures, whose patterns are Emacs's: `\\(a\\|b\\)*` and the like."""

import re
from functools import lru_cache
from typing import Annotated

from schemely.data.errors import SchemeError
from schemely.data.types import FALSE, Opaque, String, Value
from schemely.library.declare import Index, primitive
from schemely.library.operands import Text, instance_of

Pattern = Annotated[str, instance_of(String, "re-compile-pattern", None, "chars")]

# A pattern's pieces: a set in brackets, a syntax class, an escape, repeats, or one character.
_PIECE = r"\[(?:\^.|[^^])[^\]]*\]|\\[sS].|\\.|[*+?]+|."
_ESCAPES = {
    "(": "(", ")": ")", "|": "|", "w": r"[^\W_]", "W": r"[\W_]", "b": r"\b", "B": r"\B",
    "<": r"\b(?=\w)", ">": r"\b(?<=\w)", "`": r"\A", "'": r"\Z",
    "s ": r"\s", "s-": r"\s", "sw": r"[^\W_]", "S ": r"\S", "S-": r"\S", "Sw": r"[\W_]",
    **{digit: rf"(?:\{digit})" for digit in "123456789"},
}  # fmt: skip
_BRANCH_STARTS = (None, "\\(", "\\|")
_BRANCH_ENDS = (None, "\\)", "\\|")


class Registers(Opaque):
    """Where a pattern and its groups matched."""

    __slots__ = ("match",)

    def __init__(self, match: re.Match[str]) -> None:
        self.match = match

    def type_name(self) -> str:
        return "re-registers"


def _ill_formed(problem: str) -> SchemeError:
    return SchemeError(f"Error compiling regular expression: {problem}")


def _bracketed(piece: str) -> str:
    negation = "^" if piece[1] == "^" else ""
    ranges = re.findall(r"(.)(?:-(.))?", piece[1 + len(negation) : -1], re.DOTALL)
    members = "".join(
        f"{re.escape(low)}-{re.escape(high or low)}" for low, high in ranges if low <= (high or low)
    )
    return f"[{negation}{members}]" if members else r"[\s\S]" if negation else r"[^\s\S]"


def _translate(before: str | None, piece: str, after: str | None) -> str:
    if piece in ("[", "\\"):
        raise _ill_formed("Premature end of regular expression")
    if piece[0] == "[":
        return _bracketed(piece)
    if piece[0] == "\\":
        return _ESCAPES.get(piece[1:]) or re.escape(piece[1:])
    if piece[0] in "*+?" and before not in (*_BRANCH_STARTS, "^"):
        is_lazy = len(piece) > 1 and piece.endswith("?")
        repeats = piece[:-1] if is_lazy else piece
        return (piece[0] if len(set(repeats)) == 1 else "*") + ("?" if is_lazy else "")
    is_anchor = before in _BRANCH_STARTS if piece == "^" else piece == "$" and after in _BRANCH_ENDS
    return piece if is_anchor or piece == "." else re.escape(piece)


@lru_cache(maxsize=100)
def _compiled(pattern: str, folds_case: bool) -> re.Pattern[str]:
    pieces = re.findall(_PIECE, pattern, re.DOTALL)
    text = "".join(map(_translate, [None, *pieces], pieces, [*pieces[1:], None]))
    if unclosed := pieces.count("\\(") - pieces.count("\\)"):
        raise _ill_formed("Unmatched \\(" if unclosed > 0 else "Unmatched close paren")
    try:
        return re.compile(text, re.MULTILINE | (re.IGNORECASE if folds_case else 0))
    except (re.error, RecursionError):
        raise _ill_formed("Invalid regular expression") from None


def _registers(match: re.Match[str] | None) -> Value:
    return FALSE if match is None else Registers(match)


@primitive("re-string-match")
def match_start(pattern: Pattern, string: Text, fold_case: Value = FALSE) -> Value:
    """The match of a regular expression at the start of the string, or `#f`."""
    return _registers(_compiled(pattern, fold_case is not FALSE).match(string))


@primitive("re-string-search-forward")
def search_forward(pattern: Pattern, string: Text, fold_case: Value = FALSE) -> Value:
    """The first match of a regular expression in the string, or `#f`."""
    return _registers(_compiled(pattern, fold_case is not FALSE).search(string))


@primitive("re-string-search-backward")
def search_backward(pattern: Pattern, string: Text, fold_case: Value = FALSE) -> Value:
    """The match of a regular expression that starts last in the string, or `#f`."""
    compiled = _compiled(pattern, fold_case is not FALSE)
    attempts = (compiled.match(string, start) for start in range(len(string), -1, -1))
    return _registers(next(filter(None, attempts), None))


def _group_span(group: int, match: Registers) -> tuple[Value, Value]:
    if group > match.match.re.groups or match.match.start(group) < 0:
        return FALSE, FALSE
    return match.match.span(group)


@primitive("re-match-start-index")
def start_index(group: Index, match: Registers) -> Value:
    """Where a group of the match starts, or `#f`. Group 0 is the whole match."""
    return _group_span(group, match)[0]


@primitive("re-match-end-index")
def end_index(group: Index, match: Registers) -> Value:
    """Where a group of the match ends, or `#f`. Group 0 is the whole match."""
    return _group_span(group, match)[1]


@primitive("re-match-extract")
def extract(string: Text, match: Registers, group: Index) -> Value:
    """The part of the string that a group matched, or `#f`."""
    start, end = _group_span(group, match)
    return FALSE if start is FALSE else string[start:end]


@primitive("re-quote-string")
def quote(string: Text) -> str:
    """The regular expression that matches just this string."""
    return re.sub(r"[][.*+?^$\\]", r"\\\g<0>", string)
