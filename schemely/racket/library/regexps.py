"""Racket's regular expressions, as far as checks and simple parsing use them."""

import re
import warnings
from functools import partial
from itertools import islice

from schemely.data.errors import SchemeError, check_size, wrong_type
from schemely.data.types import FALSE, Opaque, String, Symbol, Value, list_items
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
    match [Symbol("regexp"), regexp] if type(regexp) is String else list_items(regexp):
        # A literal is read as a call, and stays one inside a quotation.
        case [Symbol(name="regexp" | "pregexp" as maker), String() as source]:
            regexp = Regexp("rx" if maker == "regexp" else "px", source.chars)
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


@primitive("%regexp-pieces", blame="regexp-replace")
def pieces(regexp: Value, text: str, takes_all: Value, caller: Symbol) -> list[Value]:
    """The text between the matches, and in place of each match, a list of it and its groups."""
    parts: list[Value] = []
    end = 0
    matches = _pattern(regexp, caller.name).finditer(text)
    for found in islice(matches, 1 if takes_all is FALSE else None):
        parts += text[end : found.start()], [found[0], *found.groups(FALSE)]
        end = found.end()
    return [*parts, text[end:]]


@primitive("%filled-insert", blame="regexp-replace")
def filled_insert(template: str, groups: list[Value]) -> str:
    check_size(len(template) * len(groups[0].chars))

    def filled(found: re.Match[str]) -> str:
        if found[2] is not None:
            return found[2].strip("$")
        number = int(found[1] or 0)
        return groups[number].chars if groups[number:] and groups[number] is not FALSE else ""

    return re.sub(r"&|\\([0-9]{1,9})|\\([&$\\])|\\", filled, template)
