"""Racket's regular expressions, as far as checks and simple parsing use them."""

import re
import warnings
from functools import partial

from schemely.data.errors import SchemeError, wrong_type
from schemely.data.types import FALSE, Opaque, String, Value
from schemely.library.declare import primitive

# A set in brackets, an escape, or one character. Only `px` has escapes inside a set.
_PIECES = {
    "rx": r"\[\^?\]?[^\]]*\]|\\.|.",
    "px": r"\[\^?\]?(?:\[:\w+:\]|\\.|[^\]])*\]|\\.|.",
}
_CLASSES = {
    "alpha": "a-zA-Z", "upper": "A-Z", "lower": "a-z", "digit": "0-9", "alnum": "a-zA-Z0-9",
    "space": r"\s", "word": r"\w",
}  # fmt: skip


def _translated(flavour: str, piece: str) -> str:
    if piece == "$":
        return r"\Z"
    if flavour == "px":
        return re.sub(r"\[:(\w+):\]", lambda found: _CLASSES.get(found[1], r"\N"), piece)
    if piece[0] == "[":
        return piece.replace("\\", "\\\\")
    return re.escape(piece[-1]) if piece[0] in "\\{}" else piece


class Regexp(Opaque):
    """A regular expression. `flavour` is "rx", or "px" for the syntax that has `\\d` and `{2}`."""

    def __init__(self, flavour: str, source: str) -> None:
        self.flavour = flavour
        self.source = source
        pieces = re.findall(_PIECES[flavour], source, re.DOTALL)
        try:
            with warnings.catch_warnings():
                # Python warns that it may one day give `[[` and `--` a meaning.
                warnings.simplefilter("ignore")
                text = "".join(map(partial(_translated, flavour), pieces))
                self.pattern = re.compile(text, re.DOTALL | re.ASCII)
        except (re.error, OverflowError):
            message = "This regular expression is ill-formed, or is not supported:"
            raise SchemeError(message, String(source)) from None

    def type_name(self) -> str:
        return "regexp"


def _pattern(regexp: Value, caller: str) -> re.Pattern[str]:
    if type(regexp) is String:
        regexp = Regexp("rx", regexp.chars)
    if not isinstance(regexp, Regexp):
        raise wrong_type(regexp, caller, 0)
    return regexp.pattern


@primitive("regexp", layer="racket")
def plain_regexp(source: str) -> Regexp:
    return Regexp("rx", source)


@primitive("pregexp", layer="racket")
def perl_regexp(source: str) -> Regexp:
    return Regexp("px", source)


@primitive("regexp?", layer="racket")
def is_regexp(value: Value) -> bool:
    return isinstance(value, Regexp)


@primitive("regexp-match?", layer="racket")
def matches(regexp: Value, text: str) -> bool:
    return _pattern(regexp, "regexp-match?").search(text) is not None


@primitive("regexp-match", layer="racket")
def first_match(regexp: Value, text: str) -> Value:
    found = _pattern(regexp, "regexp-match").search(text)
    return [found[0], *found.groups(FALSE)] if found else FALSE


@primitive("regexp-split", layer="racket")
def split(regexp: Value, text: str) -> list[str]:
    pattern = _pattern(regexp, "regexp-split")
    return pattern.split(text)[:: pattern.groups + 1]
