"""What to tell a student about a procedure that they have yet to write."""

from collections.abc import Collection

from schemely.advice.catalogue import built_in, own_names
from schemely.course.assignments import ASSIGNMENTS
from schemely.course.homework import Homework
from schemely.course.near_misses import is_slip, near_misses
from schemely.data.source import Source, Span
from schemely.data.types import Symbol
from schemely.runtime.machine import Machine
from schemely.support.text import excerpt, printable
from schemely.syntax.definitions import definitions


def what_was_written(machine: Machine, name: str) -> str | None:
    """What the user has in place of a name that is not defined: a near miss, or a definition that
    has not run."""
    files = machine.state(Homework).files.values()
    for miss in near_misses(files, [name]):
        return f"You wrote {printable(miss.written)}, on {miss.span.line_in_words}: rename it."
    for own in own_names(machine):
        if is_slip(own, name):
            return f"You wrote {printable(own)}: rename it."
    if machine.environment.binds(Symbol(name)) and machine.state(Homework).whose(name) == "ours":
        return "The one in use was given to you or borrowed, and earns no marks."
    for file in files:
        for each in definitions(file.text):
            if any(token.value.name == name for token in each.names):
                place = Span(file, each.start, each.end).line_in_words
                reason = "has not been run" if each.is_top_level else "is inside another form"
                return f"Your definition, on {place}, {reason}."
    return None


def why_unbound(machine: Machine, name: str) -> str:
    """The hint for a name that the homework withholds."""
    homework, described = machine.state(Homework), built_in(machine.parts, name)
    if homework.whose(name) == "unwritten":
        parts = ["Put your code in place of the to-do."]
        return " ".join([*parts, *_how_to_borrow(machine, name, ", put this below its definition")])
    if not any(name in each.handed_in for each in homework.assignments):
        parts = [f"In this assignment, {name} is left unbound: it would do the work for you."]
    elif written := what_was_written(machine, name):
        parts = [f"In this assignment, {name} is yours to write, and it is missing.", written]
    else:
        signature = described.signature if described else "it"
        parts = [f"In this assignment, {name} is yours to write: define {signature}, or load the"]
        parts.append("file that does.")
        if described:
            parts.append(f"(help '{name}) says what it must do.")
    return " ".join([*parts, *_how_to_borrow(machine, name)])


def _how_to_borrow(machine: Machine, name: str, where: str = "") -> list[str]:
    """A sentence on `use-built-in`, if that would work."""
    is_ours = any(name in each.withheld for each in ASSIGNMENTS.values())
    if machine.state(Homework).solutions is False or not is_ours:
        return []
    return [f"To borrow ours for now{where}: (use-built-in '{name})"]


def nothing_begun(machine: Machine) -> list[str]:
    """The lines that say why there is nothing to mark."""
    lines = ["There is nothing to mark: you have not defined any name that is handed in."]
    lines += [f"  {name}: {' '.join(each.handed_in)}" for name, each in ASSIGNMENTS.items()]
    if own := own_names(machine):
        lines.append(excerpt(f"You have defined: {' '.join(own)}", 79))
    return lines


def misnamed(source: Source, defined: Collection[str]) -> list[tuple[Span, str]]:
    """Each near miss in a text, with lint's message. The `defined` names are not missing."""
    wanted = [name for each in ASSIGNMENTS.values() for name in each.handed_in]
    return [
        (span, f"{written} is one slip from {meant}, which is to be handed in and is not defined.")
        for written, meant, span in near_misses([source], wanted)
        if meant not in defined
    ]
