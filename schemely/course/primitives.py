"""What a student may say about the homework."""

from typing import NoReturn

from schemely.compiler.convention import Request
from schemely.course.assignments import ASSIGNMENTS
from schemely.course.homework import Homework
from schemely.data.errors import SchemeError
from schemely.data.types import UNSPECIFIC, Symbol, Value
from schemely.library.declare import primitive
from schemely.runtime.machine import Machine


@primitive("use-built-in")
def use_built_in(machine: Machine, *names: Symbol) -> NoReturn:
    """Borrows our solutions by name, as in `(use-built-in 'minimax)`, so that you can do the
    problems in any order. Each stands until you next define that name, and earns no marks."""
    homework = machine.state(Homework)
    if homework.solutions is False:
        raise SchemeError("The built-in solutions are off, so none can be borrowed.")
    known = sorted(name for each in ASSIGNMENTS.values() for name in each.withheld)
    for name in names:
        if name.name not in known:
            raise SchemeError(f"There is no built-in solution {name}. Ours: {', '.join(known)}.")

    def borrow(depth: int) -> Value:
        homework.borrow(name.name for name in names)
        return UNSPECIFIC

    raise Request(borrow)


@primitive("to-do")
def to_do(name: Symbol) -> NoReturn:
    """Stands for the body of a procedure that you have yet to write, as in `(to-do 'minimax)`. It
    is an error, but a file's check that reaches it waits, and does not fail."""
    raise SchemeError(f"{name} is not written yet.", fields={"missing": name, "to-do": name})
