"""Writes the lines of one Python function, folding pure steps into the line that uses them.

A pure step is not written at once: it waits on a stack, and the step that reads its result takes
its text. A line is therefore a run of consecutive pure steps and then at most one effect, which is
why the driver can start a failed line over.
"""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from schemely.compiler.flow import Atom, Literal, Local, Node
from schemely.data.types import DEFAULT, FALSE, NIL, TRUE, UNSPECIFIC, Symbol

_NAMED = {TRUE: "TRUE", FALSE: "FALSE", NIL: "NIL", UNSPECIFIC: "UNSPECIFIC", DEFAULT: "DEFAULT"}
_NAME_OF = {id(constant): name for constant, name in _NAMED.items()}
# Keeps expressions well within the nesting that Python's parser accepts.
_MOST_FOLDED = 30


class Code(NamedTuple):
    """A Python expression. If it `is_test` it gives a Python truth value, else a Scheme value."""

    text: str
    is_test: bool = False
    # Its truth, if it is a constant.
    truth: bool | None = None
    # How many attributes it reads, if it is only a name and its attributes.
    lookups: float = math.inf

    def __str__(self) -> str:
        return f"(TRUE if {self.text} else FALSE)" if self.is_test else self.text

    @property
    def test(self) -> str:
        if self.truth is not None:
            return str(self.truth)
        return self.text if self.is_test else f"({self.text} is not FALSE)"


class Line:
    """One line of Python. `start` is the first step that the line performs, and `call` its last if
    that is a call."""

    __slots__ = ("call", "indent", "start", "text")

    def __init__(self, indent: int, text: str, start: Node | None, call: Node | None) -> None:
        self.indent = indent
        self.text = text
        self.start = start
        self.call = call


class _Waiting(NamedTuple):
    local: Local
    code: Code
    start: Node


class NotPure(Exception):
    """A line was needed while trying to write some steps as a single expression."""


def literal_text(value: Any) -> str | None:
    """How a constant is spelled in Python, unless it needs a closure cell."""
    if (type(value) is int and abs(value) < 2**62) or (
        type(value) is float and math.isfinite(value)
    ):
        return f"({value!r})"
    # Interned symbols last for ever anyway, so they may as well be globals.
    if type(value) is Symbol and value.is_interned:
        return f"s{value.serial}"
    return _NAME_OF.get(id(value))


class Lines:
    def __init__(self, namespace: dict[str, Any], folds: bool) -> None:
        self.namespace = namespace
        self.folds = folds
        self.lines: list[Line] = []
        self.indent = 0
        self.waiting: list[_Waiting] = []
        self.is_trying = False
        # What to write for a local, if not its name.
        self.spellings: dict[Local, str] = {}
        self.cells: dict[str, Any] = {}

    def write(self, text: str, start: Node | None = None, call: Node | None = None) -> Line:
        """Adds a line. One whose text stays empty is left out."""
        if self.is_trying:
            raise NotPure
        line = Line(self.indent, text, start, call)
        self.lines.append(line)
        return line

    def atom(self, atom: Atom) -> Code:
        if isinstance(atom, Local):
            return Code(self.spellings.get(atom, atom.name), lookups=0)
        return Code(self._literal(atom), truth=atom.value is not FALSE, lookups=0)

    def _literal(self, literal: Literal) -> str:
        text = literal_text(literal.value)
        if text is None:
            self.cells[literal.name] = literal.value
            return literal.name
        if type(literal.value) is Symbol:
            self.namespace[text] = literal.value
        return text

    def is_cheap(self, atom: Atom) -> bool:
        """Whether computing an operand several times is about as fast as keeping it in a local."""
        return all(each.code.lookups <= 1 for each in self.waiting if each.local is atom)

    def take(
        self, start: Node, operands: Sequence[Atom], repeated: Sequence[Atom] = ()
    ) -> tuple[list[Code], Node]:
        """The operands' code, and the first step folded into it. `repeated` ones are not folded."""
        folded: dict[Atom, Code] = {}
        waiting = self.waiting
        while waiting and waiting[-1].local in operands and waiting[-1].local not in repeated:
            local, code, start = waiting.pop()
            folded[local] = code
        if any(each.local in operands for each in waiting):
            self.flush()
        return [folded.get(atom) or self.atom(atom) for atom in operands], start

    def take_all(self, start: Node, operands: Sequence[Atom]) -> tuple[list[Code], Node]:
        """Like `take`, for a step that needs a line of its own."""
        taken = self.take(start, operands)
        self.flush()
        return taken

    def hold(self, local: Local, code: Code, start: Node, last: Node) -> None:
        """Lets the result of the pure steps from `start` to `last` wait for its reader."""
        self.waiting.append(_Waiting(local, code, start))
        span = last.number - self.waiting[0].start.number
        if not (self.folds and local.is_temporary and span < _MOST_FOLDED):
            self.flush()

    def flush(self) -> None:
        for local, code, start in self.waiting:
            self.write(f"{local.name} = {code}", start)
        self.waiting.clear()
