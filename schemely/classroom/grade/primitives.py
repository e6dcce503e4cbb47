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
from schemely.course.assignments import Assignment
from schemely.course.games.dialogue import painter
from schemely.course.hints import nothing_begun, what_was_written
from schemely.course.homework import Homework
from schemely.data.errors import SchemeError
from schemely.data.procedures import info_of, is_procedure
from schemely.data.types import Symbol, Value
from schemely.library.declare import primitive, to_scheme
from schemely.runtime.machine import Machine
from schemely.support.text import printable


@primitive("self-check")
def self_check(machine: Machine, name: Value = None) -> NoReturn:
    """Marks the assignment that you have begun, or one problem, as in `(self-check 'coin-gc)`,
    and shows the smallest example of each fault. Returns `#t` at full marks."""
    symbol = info_of(name).name if is_procedure(name) else name
    if name is not None and type(symbol) is not Symbol:
        raise SchemeError("self-check takes a name, as in (self-check 'minimax), not", name)
    names, paint = [] if symbol is None else [symbol.name], painter(machine)

    def say(*lines: str) -> None:
        machine.output.fresh_line()
        machine.output.write("".join(f"{line}\n" for line in lines))
        machine.output.flush()

    def mark(assignment: Assignment) -> bool:
        from schemely.classroom.grade.in_process import mark_definitions

        marks = mark_definitions(machine, assignment, names, lambda it: say(*_lines(machine, it)))
        say(*(paint("dim", f"Note: {note}") for note in marks.notes))
        if len(marks.worth()) > 1:
            say(paint("bold", f"Total: {score_text(marks.checks)}"))
        return not any(each.failure for each in marks.checks)

    def check(depth: int) -> Value:
        assignments = _assignments_to_mark(machine.state(Homework), names)
        if not assignments:
            say(*nothing_begun(machine))
        results = [mark(each) for each in assignments]
        return to_scheme(bool(results) and all(results))

    raise Request(check)


def _assignments_to_mark(homework: Homework, names: list[str]) -> list[Assignment]:
    # A macro, `eval` or Python may have defined a name that no text was seen to.
    begun = [
        each
        for each in homework.assignments
        if each in homework.begun or "yours" in map(homework.whose, each.handed_in)
    ]
    in_hand = [homework.chosen] if homework.chosen else begun
    if not names:
        return in_hand
    holders = [each for each in homework.assignments if names[0] in each.handed_in]
    # Where none has the problem, a rubric says which it does have.
    return (holders or in_hand or homework.assignments)[:1]


def _lines(machine: Machine, checks: list[CheckMark]) -> Iterator[str]:
    lost, paint = list(losses(checks)), painter(machine)
    heading = f"{printable(checks[0].problem)}: {score_text(checks)}"
    if lost and machine.state(Homework).whose(checks[0].problem) == "unwritten":
        yield paint("dim", f"{heading}. You have not written it yet.")
        return
    if lost and lost[0][0].kind == MISSING:
        yield paint("dim", f"{heading}. You have not defined it yet.")
        if written := what_was_written(machine, checks[0].problem):
            yield f"  {written}"
        return
    yield paint("red" if lost else "green", heading)
    yield from loss_lines(checks, paint)
