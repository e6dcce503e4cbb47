"""Racket's printing, reading and formatting."""

import re
import unicodedata
from collections.abc import Callable
from fractions import Fraction

from schemely.data.errors import SchemeError, check_size, wrong_type
from schemely.data.languages import is_marker
from schemely.data.numbers import NUMBER_TYPES
from schemely.data.numerals import format_number
from schemely.data.ports import InputPort, OutputPort
from schemely.data.types import DEFAULT, EOF, FALSE, String, Value
from schemely.library.declare import Index, Number, Real, primitive
from schemely.library.operands import Letter
from schemely.library.system.ports import open_port
from schemely.racket.library.printer import RacketPrinter, number_text
from schemely.racket.library.regexps import Regexp
from schemely.runtime.machine import Machine
from schemely.syntax.reader import read_form

_DIRECTIVE = re.compile(r"~(\s+|\.?.|$)", re.DOTALL)
_RADIXES = {"b": 2, "o": 8, "x": 16}


def _ways(machine: Machine) -> dict[str, Callable[[Value], str]]:
    """How each directive shows its argument."""
    printer = machine.state(RacketPrinter)

    def in_radix(radix: int) -> Callable[[Value], str]:
        def show(number: Value) -> str:
            if type(number) not in NUMBER_TYPES:
                raise SchemeError("format: this directive needs a number, not", number)
            return format_number(number, radix)

        return show

    ways = dict.fromkeys("ac", printer.display) | dict.fromkeys("ve", printer.print)
    return ways | {"s": printer.write} | {key: in_radix(radix) for key, radix in _RADIXES.items()}


@primitive("%racket-format", blame="format")
def format_(machine: Machine, template: str, arguments: list[Value]) -> str:
    ways, given = machine.state(_ways), iter(arguments)
    letters = [found[1].lower().lstrip(".") for found in _DIRECTIVE.finditer(template)]
    wanted = sum(letter in ways for letter in letters)
    if wanted != len(arguments):
        counts = f"requires {wanted} arguments, given {len(arguments)}"
        shown = ("; arguments were: " if arguments else "") + " ".join(map(ways["v"], arguments))
        raise SchemeError(f"format: format string {counts}{shown}")

    def filled(found: re.Match[str]) -> str:
        letter = found[1].lower().lstrip(".")
        if letter in ways:
            return ways[letter](next(given))
        if letter in ("n", "%", "~"):
            return "~" if letter == "~" else "\n"
        if not letter.isspace():
            raise SchemeError(f"format: ill-formed pattern string: {found[0]} is not allowed")
        # White space is skipped as far as a second line end.
        return "".join(letter.partition("\n")[2].partition("\n")[1:])

    return _DIRECTIVE.sub(filled, template)


def _printing(name: str, letter: str, end: str = "") -> None:
    @primitive(name, layer="racket")
    def show(machine: Machine, value: Value, port: Value = DEFAULT) -> None:
        text = machine.state(_ways)[letter](value)
        open_port(machine, port, OutputPort, name).write(text + end)


for _name, _letter in (("display", "a"), ("write", "s"), ("print", "v")):
    _printing(_name, _letter)
    _printing(_name + "ln", _letter, "\n")


@primitive("number->string", layer="racket")
def number_to_string(number: Number, radix: int = 10) -> str:
    if radix not in (10, *_RADIXES.values()):
        raise SchemeError("number->string: the radix must be 2, 8, 10 or 16, not", radix)
    return number_text(number) if radix == 10 else format_number(number, radix)


@primitive("%decimal-text", blame="~r")
def decimal_text(number: Real, places: Index, ties_to_even: Value = FALSE) -> str:
    """The number with just so many places after the point."""
    if type(number) is float and number - number:
        raise SchemeError("A finite number is needed, not", number)
    check_size(100 * places)
    exact = (
        Fraction(number)
        if type(number) is float
        else Fraction(number.numerator, number.denominator)
    )
    scaled = abs(exact) * 10**places
    whole = int(scaled + Fraction(1, 2)) if ties_to_even is FALSE else round(scaled)
    digits = format_number(whole, 10).rjust(places + 1, "0")
    sign = "-" if exact < 0 else ""
    return f"{sign}{digits[: len(digits) - places]}.{digits[len(digits) - places :]}"


@primitive("%split-text", blame="string-split")
def split_text(
    text: str, separator: Value, trims: Value = FALSE, repeats: Value = FALSE
) -> list[str]:
    edge = _separator(separator, repeats)
    inner = _trimmed(text, edge, True, True) if trims is not FALSE else text
    return re.split(edge, inner)[:: re.compile(edge).groups + 1] if inner else []


@primitive("%trim-text", blame="string-trim")
def trim_text(
    text: str, separator: Value, left: Value = FALSE, right: Value = FALSE, repeats: Value = FALSE
) -> str:
    return _trimmed(text, _separator(separator, repeats), left is not FALSE, right is not FALSE)


def _separator(separator: Value, repeats: Value) -> str:
    """A regular expression for it. Without one, it is a run of white space."""
    if isinstance(separator, Regexp):
        return f"(?:{separator.pattern.pattern}){'' if repeats is FALSE else '+'}"
    if type(separator) is not String:
        if separator is not DEFAULT:
            raise wrong_type(separator, "string-split", 1)
        return r"\s+"
    literal = re.escape(separator.chars)
    return f"(?:{literal})+" if literal and repeats is not FALSE else literal


def _trimmed(text: str, edge: str, left: bool, right: bool) -> str:
    text = re.sub(rf"\A(?:{edge})", "", text) if left else text
    return re.sub(rf"(?:{edge})\Z", "", text, count=1) if right else text


@primitive("%replace-text", blame="string-replace")
def replace_text(text: str, old: str, new: str, count: int) -> str:
    check_size(len(text) + text.count(old) * len(new))
    return text.replace(old, new, count)


@primitive("string-titlecase", layer="racket")
def titlecase(text: str) -> str:
    return text.title()


@primitive("read", layer="racket")
def read(machine: Machine, port: Value = DEFAULT) -> Value:
    """Keeps the case of symbols, and leaves the rest of the line to be read."""
    source = open_port(machine, port, InputPort, "read")
    machine.console_out.flush()
    form = read_form(source, folds_case=False)
    return EOF if form is None else form.datum


def _declare_class(name: str, *categories: str) -> None:
    @primitive(name, layer="racket")
    def is_member(character: Letter) -> bool:
        return unicodedata.category(character).startswith(categories)


_declare_class("char-punctuation?", "P")
_declare_class("char-symbolic?", "S")
_declare_class("char-graphic?", "L", "M", "N", "P", "S")


@primitive("keyword?", layer="racket")
def is_keyword(value: Value) -> bool:
    return is_marker(value)
