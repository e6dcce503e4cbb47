"""Cells: containers of one value."""

from schemely.data.types import FALSE, Opaque, Value
from schemely.primitives.declare import primitive


class Cell(Opaque):
    __slots__ = ("contents",)

    def __init__(self, contents: Value) -> None:
        self.contents = contents

    def type_name(self) -> str:
        return "cell"


@primitive("make-cell")
def make_cell(contents: Value = FALSE) -> Cell:
    """A new cell that holds the value."""
    return Cell(contents)


@primitive("cell?")
def is_cell(value: Value) -> bool:
    """Whether the value is a cell."""
    return type(value) is Cell


@primitive("cell-contents", positional=True)
def cell_contents(cell: Cell) -> Value:
    """What the cell holds."""
    return cell.contents


@primitive("set-cell-contents!", positional=True)
def set_cell_contents(cell: Cell, contents: Value) -> None:
    """Changes what the cell holds."""
    cell.contents = contents
