"""Making, comparing, taking apart and changing strings."""

from collections.abc import Callable, Sequence
from typing import Annotated

from schemely.data.errors import bad_range, check_size, wrong_type
from schemely.data.types import (
    DEFAULT,
    NIL,
    Char,
    String,
    Value,
    Vector,
    char_of,
    make_list,
    split_list,
)
from schemely.library.declare import Index, declare_predicate, primitive
from schemely.library.operands import Letter, Text, declare_as, index_within, instance_of, span
from schemely.library.text.characters import ORDERS, in_order
from schemely.runtime.machine import Machine

Compared = Annotated[str, instance_of(String, "string->nfc", None, "chars")]
Measured = Annotated[Sequence[str], instance_of(String, "string-length", None, "letters")]
Padding = Annotated[str, instance_of(Char, "char->string", None, "character")]


def joined(pieces: Sequence[str]) -> str:
    check_size(sum(map(len, pieces)))
    return "".join(pieces)


def part_of(text: str, start: Value, end: Value, caller: str) -> str:
    return text[span(start, end, len(text), caller)]


def spelled(chars: Sequence[Value], caller: str) -> str:
    """The text that a sequence of characters makes."""
    try:
        return "".join([char.character for char in chars])
    except AttributeError:
        raise wrong_type(next(each for each in chars if type(each) is not Char), caller) from None


declare_predicate("string?", String, "a string")


@primitive("make-string")
def make_string(length: Index, fill: Letter = "\0") -> str:
    """A new string of the length, with the same character throughout."""
    check_size(length)
    return fill * length


@primitive("string")
def string(machine: Machine, *parts: Value) -> str:
    """The parts, as `display` shows them, joined into a new string."""
    display = machine.printer.display
    return joined([part.character if type(part) is Char else display(part) for part in parts])


@primitive("string*")
def string_of_list(machine: Machine, parts: list[Value]) -> str:
    """Like `string`, but takes a list."""
    return string(machine, *parts)


@primitive("string-append")
def string_append(depth: int, *strings: Value) -> String:
    """The strings joined into a new one."""
    try:
        if len(strings) == 2:
            text = strings[0].chars + strings[1].chars
            check_size(len(text))
            return String(text)
        return String(joined([each.chars for each in strings]))
    except AttributeError:
        culprit = next(each for each in strings if type(each) is not String)
        raise wrong_type(culprit, "string-append") from None


@primitive("string-append*")
def string_append_list(strings: list[Value]) -> String:
    """A list of strings joined into a new one."""
    return string_append(1, *strings)


@primitive("string-length")
def string_length(string: Measured) -> int:
    """How many characters the string has."""
    return len(string)


@primitive("string-null?")
def is_string_null(string: Text) -> bool:
    """Whether the string is empty."""
    return not string


@primitive("string-ref")
def string_ref(string: String, index: Value) -> Char:
    """The character at the index, counted from 0."""
    return Char(string.letters[index_within(index, len(string.letters) - 1, "string-ref")])


@primitive("string-set!")
def string_set(string: String, index: Index, char: Char) -> None:
    """Changes the character at the index."""
    if index >= len(string.letters):
        raise bad_range(index, "string-set!")
    string.editable()[index] = char.character


@primitive("substring")
def substring(depth: int, string: Value, start: Value = DEFAULT, end: Value = DEFAULT) -> String:
    """A new string of the characters from `start` up to, but not including, `end`."""
    if type(string) is not String:
        raise wrong_type(string, "string-length")
    if type(start) is int is type(end) and 0 <= start <= end <= len(string.letters):
        part = string.letters[start:end]
        return String(part if type(part) is str else "".join(part))
    start, end = 0 if start is DEFAULT else start, None if end is DEFAULT else end
    return String(part_of(string.chars, start, end, "substring"))


@primitive("string-head")
def string_head(string: Text, end: Value) -> str:
    """The characters before the index."""
    return part_of(string, 0, end, "substring")


@primitive("string-tail")
def string_tail(string: Text, start: Value) -> str:
    """The characters from the index on."""
    return part_of(string, start, None, "substring")


@primitive("string-copy")
def string_copy(string: Text, start: Value = 0, end: Value = None) -> str:
    """A new string with the same characters, or those between the indexes."""
    return part_of(string, start, end, "string-copy")


@primitive("string-copy!")
def string_copy_into(
    target: String, at: Index, source: Text, start: Value = 0, end: Value = None
) -> int:
    """Copies characters of the source over the target's, and gives the index after the last."""
    text = part_of(source, start, end, "string-copy!")
    stop = at + len(text)
    if stop > len(target.letters):
        raise bad_range(at, "string-copy!")
    target.editable()[at:stop] = text
    return stop


@primitive("string-fill!")
def string_fill(string: String, fill: Char, start: Value = 0, end: Value = None) -> None:
    """Changes every character, or those between the indexes, to the given one."""
    length = len(string.letters[span(start, end, len(string.letters), "string-fill!")])
    string_copy_into(string, start, fill.character * length)


@primitive("string->list", "substring->list")
def string_to_list(string: Text, start: Value = None, end: Value = None) -> Value:
    """The list of the string's characters."""
    if start is not None or end is not None:
        string = part_of(string, 0 if start is None else start, end, "string->list")
    return make_list(map(char_of, string))


@primitive("list->string")
def list_to_string(depth: int, chars: Value, start: Value = DEFAULT, end: Value = DEFAULT) -> Value:
    """The string of a list's characters."""
    items, tail = split_list(chars)
    if tail is not NIL:
        raise wrong_type(chars, "length")
    if start is not DEFAULT or end is not DEFAULT:
        start, end = 0 if start is DEFAULT else start, None if end is DEFAULT else end
        items = items[span(start, end, len(items), "list->string")]
    return String(spelled(items, "list->string"))


@primitive("string->vector")
def string_to_vector(string: Text, start: Value = 0, end: Value = None) -> Vector:
    """The vector of the string's characters."""
    return Vector(list(map(char_of, part_of(string, start, end, "string->vector"))))


def _comparisons(suffix: str, holds: Callable[[str, str], bool], description: str) -> None:
    def compare(first: Compared, second: Compared, *more: Compared) -> bool:
        return holds(first, second) if not more else in_order(holds, first, second, *more)

    def compare_folded(first: Text, second: Text, *more: Text) -> bool:
        return compare(*map(str.casefold, (first, second, *more)))

    declare_as(
        f"string{suffix}",
        f"Whether each string {description} the next, in the order of the codes.",
        compare,
    )
    declare_as(f"string-ci{suffix}", f"Like `string{suffix}`, but ignores case.", compare_folded)


for _suffix, _order in ORDERS.items():
    _comparisons(_suffix, *_order)


@primitive("string-upcase")
def string_upcase(string: Text) -> str:
    """The string in capital letters."""
    return string.upper()


@primitive("string-downcase")
def string_downcase(machine: Machine, string: Text) -> str:
    """The string in small letters."""
    if string.isascii() or machine.dialect.follows_report:
        return string.lower()
    # MIT has no rule for the sigma that ends a word.
    return "".join(map(str.lower, string))


@primitive("string-foldcase")
def string_foldcase(string: Text) -> str:
    """The form of the string that comparisons use when they ignore case."""
    return string.casefold()


@primitive("string-capitalize")
def string_capitalize(string: Text) -> str:
    """The string with its first letter a capital and the others small."""
    first = next((index for index, each in enumerate(string) if each.isalpha()), 0)
    return string[:first] + string[first:].capitalize()


@primitive("string-upper-case?")
def is_upper_case(string: Text) -> bool:
    """Whether the string has no small letters."""
    return string == string.upper()


@primitive("string-lower-case?")
def is_lower_case(string: Text) -> bool:
    """Whether the string has no capital letters."""
    return string == string.lower()


@primitive("string-reverse", "reverse-string")
def string_reverse(string: Text) -> str:
    """The string backward."""
    return string[::-1]


@primitive("string-pad-left", blame="string-padder")
def string_pad_left(string: Text, length: Index, fill: Padding = " ") -> str:
    """The string brought to the length by adding or removing characters at its start."""
    check_size(length)
    return string[max(0, len(string) - length) :].rjust(length, fill)


@primitive("string-pad-right", blame="string-padder")
def string_pad_right(string: Text, length: Index, fill: Padding = " ") -> str:
    """The string brought to the length by adding or removing characters at its end."""
    check_size(length)
    return string[:length].ljust(length, fill)


@primitive("string-replace")
def string_replace(string: Text, old: Letter, new: Letter) -> str:
    """The string with one character replaced by another throughout."""
    return string.replace(old, new)
