"""`format`, and `load-option`, with which MIT Scheme programs ask for it."""

import re
from collections import deque
from collections.abc import Iterator

from schemely.compiler.convention import Request
from schemely.data.errors import SchemeError, bad_range, check_size, wrong_type
from schemely.data.numbers import NUMBER_TYPES
from schemely.data.numerals import format_number
from schemely.data.ports import OutputPort
from schemely.data.types import FALSE, TRUE, UNSPECIFIC, Char, String, Symbol, Value, make_list
from schemely.library.declare import Flag, primitive
from schemely.library.system.ports import open_port
from schemely.runtime.machine import Machine
from schemely.runtime.notices import notify

_PIECE = re.compile(
    r"(?P<text>[^~]+)|~(?P<count>[0-9]{1,18}|[vV#])?(?P<flags>[@:]*)(?P<letter>\n\s*|.|$)",
    re.DOTALL,
)
_RADIXES = {"b": 2, "o": 8, "d": 10, "x": 16}

# What MIT Scheme loads for each option. Here they are built in.
_OPTIONS = {
    "rb-tree": (),
    "wt-tree": (),
    "format": ["format"],
    "regular-expression": ["rgxcmp", "chrsyn", "regexp", "rexp"],
    "hash-table": [],
}


class _Formatter:
    def __init__(self, machine: Machine, template: str, arguments: tuple[Value, ...]) -> None:
        self._printer = machine.printer
        self._template = template
        self._arguments = deque(arguments)

    def pieces(self) -> Iterator[str]:
        for piece in _PIECE.finditer(self._template):
            yield piece["text"] or self._directive(piece)
        if self._arguments:
            raise SchemeError("FORMAT: Too many arguments", make_list(self._arguments))

    def _take(self, piece: re.Match[str]) -> Value:
        if not self._arguments:
            raise SchemeError("FORMAT: too few arguments", String(self._template[piece.end() :]))
        return self._arguments.popleft()

    def _count(self, piece: re.Match[str]) -> int | None:
        spelling = piece["count"]
        if spelling is None:
            return None
        if spelling == "#":
            return len(self._arguments)
        count: int = int(spelling) if spelling.isdigit() else self._take(piece)
        if type(count) is not int or count < 0:
            raise wrong_type(count, "format")
        check_size(count)
        return count

    def _directive(self, piece: re.Match[str]) -> str:
        letter, count = piece["letter"][:1].lower(), self._count(piece)
        is_flagged = "@" in piece["flags"]
        if not letter:
            raise bad_range(len(piece[0]) - 1, "string-ref")
        if letter in "%~":
            return ("\n" if letter == "%" else "~") * (1 if count is None else count)
        if letter == "\n":
            return "\n" if is_flagged else ""
        if letter in "as":
            text = self._printer.write(self._take(piece), readable=letter == "s")
            if count is None:
                return text
            if is_flagged:
                return text[max(len(text) - count, 0) :].rjust(count)
            return text[:count].ljust(count)
        if letter not in _RADIXES:
            raise SchemeError("FORMAT: Unknown formatting character", Char(piece["letter"]))
        number = self._take(piece)
        if type(number) not in NUMBER_TYPES:
            raise wrong_type(number, "number->string")
        return format_number(number, _RADIXES[letter]).rjust(count or 0)


@primitive("format")
def format_(machine: Machine, destination: Flag, template: Value, *arguments: Value) -> Value:
    """Fills in a template: ~a displays an argument, ~s writes it, ~b ~o ~d ~x show a number in a
    radix, ~% ends the line and ~~ is a tilde. ~8a pads on the right and ~8@a on the left. The
    destination is #f for a string, #t for the current output, or a port."""
    if type(template) is not String:
        raise SchemeError("FORMAT: illegal format string", template)
    if destination is FALSE:
        port = OutputPort()
    elif destination is TRUE or isinstance(destination, OutputPort):
        sink = machine.output if destination is TRUE else destination
        port = open_port(machine, sink, OutputPort, "format")
    else:
        raise SchemeError("FORMAT: illegal destination", destination)

    def emit(depth: int = 0) -> Value:
        for piece in _Formatter(machine, template.chars, arguments).pieces():
            port.write(piece)
        return String(port.written() or "") if destination is FALSE else UNSPECIFIC

    if machine.printer.custom:
        raise Request(emit)
    return emit()


def _loaded_options(machine: Machine) -> set[str]:
    return set()


@primitive("load-option")
def load_option(machine: Machine, option: Symbol, no_error: Value = FALSE) -> Value:
    """Accepts `format`, `regular-expression`, `hash-table`, `rb-tree` and `wt-tree`, whose
    procedures are always bound, and prints what MIT Scheme prints on loading them."""
    if option.name not in _OPTIONS:
        if no_error is FALSE:
            raise SchemeError("Unknown option name:", option)
        return FALSE
    loaded = machine.state(_loaded_options)
    if option.name not in loaded:
        loaded.add(option.name)
        for file in _OPTIONS[option.name]:
            notify(machine, f'Loading "{file}.com"... done')
    return option
