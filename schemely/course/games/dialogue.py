"""What the games' dialogues need from Python: replies, colour and the user's procedures."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import zip_longest

from schemely.course.games.errors import RuleError
from schemely.course.homework import Homework
from schemely.data.errors import SchemeError
from schemely.data.procedures import is_procedure
from schemely.data.types import UNASSIGNED, Symbol, Value
from schemely.library.declare import primitive
from schemely.runtime.machine import Machine
from schemely.support.terminals import Painter, painter_for, plain

# A dash is a sign only where it cannot be joining two words, as it does in `5-2` and `A-B`.
_WORD = re.compile(r"(?:(?<![^\s(,])-)?\d+(?:[./]\d+)?|[^\W\d_]+|[^\s()\[\],;:.'\"_>→–—-]")
_LONGEST_NUMBER = 100
_COLUMNS = 80


def painter(machine: Machine) -> Painter:
    """The painter for the current output port."""
    port = machine.output
    return painter_for(port.stream) if port is machine.console_out else plain


def print_figure(machine: Machine, lines: Iterable[str], draw: Callable[[], str]) -> None:
    """Prints the lines, or shows what `draw` gives if the console can and the figure fits."""
    port, show, picture = machine.output, machine.console_out.show, None
    port.fresh_line()
    if show and port is machine.console_out:
        with suppress(RuleError):
            picture = draw()
    if show and picture:
        show(picture, "\n".join(lines))
        return
    for line in lines:
        machine.poll()
        port.write(line + "\n")


@primitive("%paint")
def paint(machine: Machine, style: Symbol, text: str) -> str:
    return painter(machine)(style.name, text)


@primitive("%reply-words")
def reply_words(reply: str) -> list[Value]:
    """Whole numbers and lower-case symbols, without the punctuation between them."""
    words = _WORD.finditer(unicodedata.normalize("NFKC", reply).lower().replace("−", "-"))
    return [int(word[0]) if _is_whole_number(word[0]) else Symbol(word[0]) for word in words]


def _is_whole_number(word: str) -> bool:
    return word.removeprefix("-").isdecimal() and len(word) <= _LONGEST_NUMBER


@primitive("%echo-reply")
def echo_reply(machine: Machine, reply: str) -> None:
    """Completes the prompt's line if no terminal did, so that a piped game reads as a typed one."""
    if machine.output.column:
        machine.output.write("".join(filter(str.isprintable, reply.expandtabs(1))) + "\n")


@primitive("%student-procedure")
def student_procedure(machine: Machine, name: Symbol, game: Symbol) -> Value:
    """What the name means to the user. Where the solutions are hidden, it is never ours."""
    procedure = machine.environment.peek(name)
    if procedure is UNASSIGNED:
        message = f"{game} needs your {name}, which is not defined yet."
        raise SchemeError(message, fields={"missing": name})
    if not is_procedure(procedure):
        raise SchemeError(f"{game} needs {name} to be a procedure, not", procedure)
    machine.state(Homework).note_use([name.name])
    return procedure


@primitive("%student-defines?")
def student_defines(machine: Machine, name: Symbol) -> bool:
    return machine.environment.peek(name) is not UNASSIGNED


def _picture_lines(picture: str) -> list[str]:
    return [line.rstrip() for line in picture.expandtabs().strip("\n").split("\n")]


@primitive("%print-picture")
def print_picture(machine: Machine, picture: str) -> None:
    machine.output.fresh_line()
    machine.output.write("".join(f"  {line}\n" for line in _picture_lines(picture)))


def _width(line: str) -> int:
    return sum(1 + (unicodedata.east_asian_width(each) in "WF") for each in line)


@primitive("%print-numbered")
def print_numbered(machine: Machine, pictures: list[Value]) -> None:
    """Numbers the pictures from 1, and sets as many side by side as fit."""
    digits = len(str(len(pictures)))
    cells = [
        [f"{'' if row else f'{number}:':>{digits + 3}} {line}" for row, line in enumerate(lines)]
        for number, lines in enumerate((_picture_lines(each.chars) for each in pictures), 1)
    ]
    width = max(_width(line) for cell in cells for line in cell) + 1
    across = max(1, _COLUMNS // width)
    for first in range(0, len(cells), across):
        machine.poll()
        if first and len(cells[first]) > 1:
            machine.output.write("\n")
        for row in zip_longest(*cells[first : first + across], fillvalue=""):
            padded = (line + " " * (width - _width(line)) for line in row)
            machine.output.write("".join(padded).rstrip() + "\n")
