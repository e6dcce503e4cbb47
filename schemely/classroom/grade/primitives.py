"""The rubric, at the REPL."""

from collections.abc import Iterator
from typing import NoReturn

from schemely.classroom.grade.marks import (
    MISSING,
    CheckMark,
    loss_lines,
    losses,
    score_text,
)
from schemely.compiler.convention import Request
from schemely.course.games.dialogue import painter
from schemely.data.errors import SchemeError
from schemely.data.procedures import info_of, is_procedure
from schemely.data.types import Symbol, Value
from schemely.library.declare import primitive, to_scheme
from schemely.runtime.machine import Machine
from schemely.support.terminals import Painter
from schemely.support.text import printable


@primitive("self-check")
def self_check(machine: Machine, name: Value = None) -> NoReturn:
    """Applies the rubric to your current definitions, or to one, as in `(self-check 'coin-gc)`,
    and shows the smallest example of each fault. Returns `#t` at full marks."""
    symbol = info_of(name).name if is_procedure(name) else name
    if name is not None and type(symbol) is not Symbol:
        raise SchemeError("self-check takes a name, as in (self-check 'minimax), not", name)

    def say(*lines: str) -> None:
        machine.output.fresh_line()
        machine.output.write("".join(f"{line}\n" for line in lines))
        machine.output.flush()

    def check(depth: int) -> Value:
        from schemely.classroom.grade.in_process import mark_definitions

        paint = painter(machine)
        names = [] if symbol is None else [symbol.name]
        marks = mark_definitions(machine, names, lambda checks: say(*_lines(checks, paint)))
        say(*(paint("dim", f"Note: {note}") for note in marks.notes))
        if len(marks.worth()) > 1:
            say(paint("bold", f"Total: {score_text(marks.checks)}"))
        return to_scheme(not any(each.failure for each in marks.checks))

    raise Request(check)


def _lines(checks: list[CheckMark], paint: Painter) -> Iterator[str]:
    lost = list(losses(checks))
    heading = f"{printable(checks[0].problem)}: {score_text(checks)}"
    if lost and lost[0][0].kind == MISSING:
        yield paint("dim", f"{heading}. You have not defined it yet.")
        return
    yield paint("red" if lost else "green", heading)
    yield from loss_lines(checks, paint)
