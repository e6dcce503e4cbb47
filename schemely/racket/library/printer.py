"""Values as Racket shows them."""

from collections.abc import Callable
from functools import lru_cache
from types import FunctionType

from schemely.data.conditions import Condition
from schemely.data.hashing import equal_key
from schemely.data.languages import is_marker
from schemely.data.numbers import NUMBER_TYPES, Complex, Ratio
from schemely.data.numerals import format_number, parse_number
from schemely.data.printer import Printer, character_name, has_cycle
from schemely.data.procedures import info_of
from schemely.data.records import Record
from schemely.data.types import (
    EOF,
    FALSE,
    NIL,
    TRUE,
    UNSPECIFIC,
    Char,
    Constant,
    Pair,
    String,
    Symbol,
    Transparent,
    Value,
    Vector,
    list_items,
    split_list,
)
from schemely.racket.library.regexps import Regexp
from schemely.racket.library.tables import MUTABLE_PAIR, SET, RacketBox, Table, sorted_entries
from schemely.runtime.machine import Machine

_CONSTANTS = {UNSPECIFIC: "#<void>", EOF: "#<eof>"}
_CHARACTER_NAMES = {"\0": "nul", "\v": "vtab", "\f": "page", "\x7f": "rubout"}
_ESCAPES = dict(zip('\a\b\t\n\v\f\r\x1b"\\', 'abtnvfre"\\', strict=True))
_QUOTES = {"quote": "'", "quasiquote": "`", "unquote": ",", "unquote-splicing": ",@"}


def number_text(number: Value) -> str:
    if type(number) is Complex:
        imaginary = number_text(number.imag)
        return f"{number_text(number.real)}{'' if imaginary[0] in '+-' else '+'}{imaginary}i"
    if type(number) is not float or number - number:
        return format_number(number, 10).replace("-nan", "+nan")
    if not number:
        return repr(number)
    from decimal import Decimal

    exact = Decimal(repr(number)).normalize()
    before_point, zeros = exact.adjusted() + 1, int(exact.as_tuple().exponent)
    if before_point < -3 or (before_point > 14 and (zeros > 3 or before_point > 21)):
        return f"{exact:e}"
    return f"{exact:f}" + (".0" if zeros >= 0 else "")


@lru_cache(maxsize=1024)
def _symbol_text(name: str) -> str:
    is_plain = (
        name not in ("", ".")
        and not any(each.isspace() or each in "()[]{}\"';`,|\\" for each in name)
        and (name[0] != "#" or name.startswith("#%"))
        and (name[0] not in "0123456789+-." or parse_number(name) is None)
    )
    return name if is_plain else f"|{name}|"


def _escaped(character: str) -> str:
    if character in _ESCAPES:
        return "\\" + _ESCAPES[character]
    return character if character.isprintable() else f"\\u{ord(character):04X}"


def _spaced(opening: str, items: list[Value]) -> list[Value]:
    return [opening, *[part for item in items for part in (" ", item)][1:], ")"]


class _Printed:
    """A value that `print` shows as an expression that would make it, or that `is_quoted`."""

    def __init__(self, value: Value, is_quoted: bool = False) -> None:
        self.value = value
        self.is_quoted = is_quoted


class RacketPrinter(Printer):
    def __init__(self, machine: Machine) -> None:
        super().__init__(machine.dialect)
        self.poll = machine.printer.poll
        self._report = machine.printer.report

    def print(self, value: Value) -> str:
        return self.write(value if has_cycle(value) else _Printed(value))

    def _atom(self, value: Value, readable: bool) -> str | None:
        kind = type(value)
        if kind is Symbol:
            return _symbol_text(value.name) if readable else str(value.name)
        if kind in NUMBER_TYPES:
            return number_text(value)
        if kind is Constant:
            return _CONSTANTS.get(value) or str(value.spelling)
        if kind is String and readable:
            return f'"{"".join(map(_escaped, value.chars))}"'
        if kind is Char and readable:
            return "#\\" + _CHARACTER_NAMES.get(value.character, character_name(value.character))
        if kind is Regexp:
            return f"#{value.flavour}{self.write(String(value.source))}"
        return super()._atom(value, readable)

    def _parts(self, value: Value, labelled: set[int], breadth: int | None) -> list[Value]:
        kind = type(value)
        if kind is _Printed:
            return _quoted(value.value) if value.is_quoted else _expression(value.value)
        if kind is Pair or kind is Vector:
            return super()._parts(value, labelled, breadth)
        if isinstance(value, Table):
            entries = (_spaced("(", [key, ".", item]) for key, item in sorted_entries(value))
            inside = [part for entry in entries for part in (" ", *entry)][1:]
            return [f"#{_table_kind(value)}(", *inside, ")"]
        if kind is SET.instance_class:
            return [*_spaced(f"#<{_maker(value)}:", ["", *_contents(value)])[:-1], ">"]
        if kind is MUTABLE_PAIR.instance_class:
            items, (first, rest) = [], value.field_values()
            while type(rest) is kind and id(rest) not in labelled:
                items.append(first)
                first, rest = rest.field_values()
            return [*_spaced("{", [*items, first, *([] if rest is NIL else [".", rest])])[:-1], "}"]
        if kind is RacketBox:
            return ["#&", value.contents]
        if isinstance(value, Transparent):
            return _spaced("#(", [f"struct:{value.type_name()}", *value.parts()])
        if kind is Condition:
            message = String(self._report(value.error))
            return _spaced("#(", ["struct:exn:fail", message, "#<continuation-mark-set>"])
        if kind is FunctionType:
            name = info_of(value).name
            return [f"#<procedure:{name}>" if name else "#<procedure>"]
        return [f"#<{value.type_name()}>"]


class TeachingPrinter(RacketPrinter):
    """Shows each value as the expression that makes it in a teaching language."""

    has_list = True

    def _atom(self, value: Value, readable: bool) -> str | None:
        if value is TRUE or value is FALSE:
            return "#true" if value is TRUE else "#false"
        if type(value) is Ratio:
            places = value.denominator.bit_length()
            digits, rest = divmod(abs(value.numerator) * 10**places, value.denominator)
            text = format_number(digits, 10).rjust(places + 1, "0")
            if not rest:
                sign = "-" if value.numerator < 0 else ""
                return f"{sign}{text[:-places]}.{text[-places:].rstrip('0')}"
        atom = super()._atom(value, readable)
        if type(value) is Symbol or value is NIL:
            return f"'{atom}"
        return f"#i{atom}" if type(value) is float else atom

    def _parts(self, value: Value, labelled: set[int], breadth: int | None) -> list[Value]:
        if type(value) is Pair and self.has_list and (items := list_items(value)):
            return _spaced("(", ["list", *items])
        if type(value) in (Pair, Vector, RacketBox) or _is_struct(value):
            prefix = "make-" if _is_struct(value) else ""
            return _spaced("(", [prefix + _maker(value), *_contents(value)])
        if type(value) is FunctionType:
            return [str(info_of(value).name or "(lambda (a1) ...)")]
        return super()._parts(value, labelled, breadth)


def writer_for(machine: Machine, notation: str) -> Callable[[Value], str]:
    """What gives a value's text in one of a `Language`'s notations."""
    if notation in ("print", "write"):
        printer = machine.state(RacketPrinter)
        return printer.print if notation == "print" else printer.write
    teaching = TeachingPrinter(machine)
    teaching.has_list = notation == "list"
    return teaching.write


def _maker(value: Value) -> str:
    """The name of the procedure that makes a container from its `_contents`."""
    if type(value) is SET.instance_class:
        (table,) = value.field_values()
        name = _table_kind(table).replace("hash", "set")
        return name if table.is_read_only else f"mutable-{name}"
    if isinstance(value, Table):
        return _table_kind(value)
    return {Pair: "cons", Vector: "vector", RacketBox: "box"}.get(type(value)) or value.type_name()


def _table_kind(table: Table) -> str:
    return "hash" if table.key_of is equal_key else "hasheq"


def _contents(value: Value) -> list[Value]:
    if type(value) is Pair:
        return [value.car, value.cdr]
    if isinstance(value, Table):
        return [part for entry in sorted_entries(value) for part in entry]
    if type(value) is SET.instance_class:
        return [key for key, _ in sorted_entries(value.field_values()[0])]
    if isinstance(value, Transparent):
        return value.parts()
    return value.elements if type(value) is Vector else []


def _is_struct(value: Value) -> bool:
    return isinstance(value, Record) and isinstance(value, Transparent)


def _holds_struct(value: Value) -> bool:
    waiting = [value]
    while waiting:
        if _is_struct(item := waiting.pop()):
            return True
        waiting += _contents(item)
    return False


def _expression(value: Value) -> list[Value]:
    if not _holds_struct(value):
        is_datum = isinstance(value, Pair | Vector | Table | RacketBox | Symbol) or value is NIL
        return [("'" if is_datum or is_marker(value) else ""), _Printed(value, is_quoted=True)]
    maker, operands = _maker(value), _contents(value)
    if type(value) is Pair:
        operands, tail = split_list(value)
        maker = "list" if tail is NIL else "cons" if len(operands) == 1 else "list*"
        operands += [tail] if tail is not NIL else []
    return _spaced("(", [maker, *map(_Printed, operands)])


def _quoted(value: Value) -> list[Value]:
    """Its parts as `write` shows them, but with `'x` for `(quote x)`."""
    parts = list_items(value) if type(value) is Pair else None
    if not parts:
        return [value]
    inner = [_Printed(part, is_quoted=True) for part in parts]
    if len(parts) == 2 and type(parts[0]) is Symbol and parts[0].name in _QUOTES:
        return [_QUOTES[parts[0].name], inner[1]]
    return _spaced("(", inner)
