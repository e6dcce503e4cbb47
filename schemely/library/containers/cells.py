"""Cells, which hold one value, and weak pairs, which hold two."""

from schemely.data.types import FALSE, Opaque, Value
from schemely.library.declare import declare_predicate, primitive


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


declare_predicate("cell?", Cell, "a cell")


@primitive("cell-contents", positional=True)
def cell_contents(cell: Cell) -> Value:
    """What the cell holds."""
    return cell.contents


@primitive("set-cell-contents!", positional=True)
def set_cell_contents(cell: Cell, contents: Value) -> None:
    """Changes what the cell holds."""
    cell.contents = contents


class WeakPair(Opaque):
    __slots__ = ("first", "rest")

    def __init__(self, first: Value, rest: Value) -> None:
        self.first = first
        self.rest = rest

    def type_name(self) -> str:
        return "weak-cons"


@primitive("weak-cons")
def weak_cons(first: Value, rest: Value) -> WeakPair:
    """A new weak pair. Here its car is never reclaimed."""
    return WeakPair(first, rest)


declare_predicate("weak-pair?", WeakPair, "a weak pair")


@primitive("weak-pair/car?", blame="weak-car", positional=True)
def has_weak_car(pair: WeakPair) -> bool:
    """Whether the weak pair still has its car, which here it always does."""
    return True


@primitive("weak-car", positional=True)
def weak_car(pair: WeakPair) -> Value:
    """The first part of a weak pair."""
    return pair.first


@primitive("weak-cdr", positional=True)
def weak_cdr(pair: WeakPair) -> Value:
    """The second part of a weak pair."""
    return pair.rest


@primitive("weak-set-car!", positional=True)
def set_weak_car(pair: WeakPair, value: Value) -> None:
    """Replaces the first part of a weak pair."""
    pair.first = value


@primitive("weak-set-cdr!", positional=True)
def set_weak_cdr(pair: WeakPair, value: Value) -> None:
    """Replaces the second part of a weak pair."""
    pair.rest = value
