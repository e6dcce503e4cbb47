"""Finding, trimming and splitting at parts of strings."""

from collections.abc import Callable
from typing import Annotated

from schemely.data.errors import SchemeError, wrong_type
from schemely.data.types import FALSE, Char, String, Value, make_list
from schemely.library.declare import Flag, primitive
from schemely.library.operands import Text, instance_of, span
from schemely.library.text.character_sets import CharSet
from schemely.library.text.characters import fold_case
from schemely.library.text.strings import Compared, joined, part_of

Sought = Annotated[str, instance_of(Char, "char=-predicate", None, "character")]


def _found(index: int) -> Value:
    return FALSE if index < 0 else index


def _bounds(string: str, start: Value, end: Value, caller: str) -> tuple[int, int]:
    part = span(start, end, len(string), caller)
    return part.start, part.stop


@primitive("string-search-forward", "substring-search-forward")
def search_forward(pattern: Text, string: Text, start: Value = 0, end: Value = None) -> Value:
    """The index at which the pattern first occurs in the string, or `#f`."""
    return _found(string.find(pattern, *_bounds(string, start, end, "string-search-forward")))


@primitive("string-search-backward", "substring-search-backward")
def search_backward(pattern: Text, string: Text, start: Value = 0, end: Value = None) -> Value:
    """The index at which the pattern last occurs between `start` and `end`, or `#f`."""
    return _found(string.rfind(pattern, *_bounds(string, start, end, "string-search-backward")))


@primitive("string-search-all", "substring-search-all")
def search_all(pattern: Text, string: Text, start: Value = 0, end: Value = None) -> Value:
    """The list of the indexes at which the pattern occurs in the string."""
    index, stop = _bounds(string, start, end, "string-search-all")
    indexes = []
    while (index := string.find(pattern, index, stop)) >= 0:
        indexes.append(index)
        index += 1
    return make_list(indexes)


@primitive("substring?")
def is_substring(pattern: Text, string: Text) -> bool:
    """Whether the pattern occurs in the string."""
    return pattern in string


@primitive("string-prefix?")
def is_prefix(prefix: Compared, string: Text, start: Value = 0, end: Value = None) -> bool:
    """Whether the string starts with the prefix."""
    return string.startswith(prefix, *_bounds(string, start, end, "string-slice"))


@primitive("string-suffix?")
def is_suffix(suffix: Compared, string: Text, start: Value = 0, end: Value = None) -> bool:
    """Whether the string ends with the suffix."""
    return string.endswith(suffix, *_bounds(string, start, end, "string-slice"))


@primitive("string-prefix-ci?")
def is_folded_prefix(prefix: Text, string: Text, start: Value = 0, end: Value = None) -> bool:
    """Like `string-prefix?`, but ignores case."""
    return is_prefix(prefix.casefold(), part_of(string, start, end, "string-slice").casefold())


@primitive("string-suffix-ci?")
def is_folded_suffix(suffix: Text, string: Text, start: Value = 0, end: Value = None) -> bool:
    """Like `string-suffix?`, but ignores case."""
    return is_suffix(suffix.casefold(), part_of(string, start, end, "string-slice").casefold())


@primitive("string-find-next-char")
def find_next_char(string: Text, char: Sought, start: Value = 0, end: Value = None) -> Value:
    """The first index at which the string has the character, or `#f`."""
    return _found(string.find(char, *_bounds(string, start, end, "string-slice")))


@primitive("string-find-next-char-ci")
def find_next_folded_char(string: Text, char: Sought, start: Value = 0, end: Value = None) -> Value:
    """Like `string-find-next-char`, but ignores case."""
    return find_next_char("".join(map(fold_case, string)), fold_case(char), start, end)


@primitive("string-find-previous-char")
def find_previous_char(string: Text, char: Sought, start: Value = 0, end: Value = None) -> Value:
    """The last index at which the string has the character, or `#f`."""
    return _found(string.rfind(char, *_bounds(string, start, end, "string-slice")))


def _test_for(matcher: Value, caller: Value) -> Callable[[str], bool]:
    if isinstance(matcher, CharSet):
        return matcher.contains
    if not isinstance(matcher, Char):
        raise wrong_type(matcher, str(caller))
    return matcher.character.__eq__


@primitive("%string-trim")
def trim(string: Text, keep: Value, left: Value, right: Value) -> str:
    is_kept = _test_for(keep, "string-trim")
    start, end = 0, len(string)
    while left is not FALSE and start < end and not is_kept(string[start]):
        start += 1
    while right is not FALSE and start < end and not is_kept(string[end - 1]):
        end -= 1
    return string[start:end]


@primitive("%string-split")
def split(string: Text, delimiter: Value, allow_runs: Flag) -> list[str]:
    delimiters = list(filter(_test_for(delimiter, "string-splitter"), set(string)))
    fields = [string]
    if delimiters:
        unified = string.translate(dict.fromkeys(map(ord, delimiters), delimiters[0]))
        fields = unified.split(delimiters[0])
    return fields if allow_runs is FALSE else list(filter(None, fields))


@primitive("%join-text")
def join_text(pieces: list[Value]) -> str:
    for piece in pieces:
        if not isinstance(piece, String | Char):
            raise SchemeError("Unsupported argument:", piece)
    return joined([piece.character if type(piece) is Char else piece.chars for piece in pieces])
