"""Values, positions and calls as short, printable text."""

from collections.abc import Sequence

from schemely.course.examiner.positions import Number, Position
from schemely.data.dialect import DIALECTS
from schemely.data.errors import LimitExceeded
from schemely.data.numbers import NUMBER_TYPES
from schemely.data.printer import Printer
from schemely.data.types import Pair, Symbol, Value, list_items
from schemely.support.text import LONGEST_TEXT, excerpt

USES_CHANCE = "It uses random, so the call may not go wrong every time."
LONGEST_NAME = 40
_LONGEST_LIST = 12


def _refuse() -> None:
    raise LimitExceeded("Too much to write")


def written(value: Value, longest: int = LONGEST_TEXT) -> str:
    """Runs none of the program's code, and is quick whatever a search has made."""
    printer = Printer(DIALECTS["handout"])
    printer.poll = _refuse
    try:
        return excerpt(printer.write(value), longest)
    except LimitExceeded:
        return "a value too large to show"


def literal(value: Value) -> str:
    return ("'" if type(value) not in NUMBER_TYPES else "") + written(value, 4 * LONGEST_TEXT)


def expression_text(expression: Value) -> str:
    """Code, with its quotations as they are typed."""
    items = list_items(expression) if type(expression) is Pair else None
    if not items:
        return written(expression)
    if len(items) == 2 and items[0] is Symbol("quote"):
        return "'" + written(items[1])
    return f"({' '.join(map(expression_text, items))})"


def listed(numbers: Sequence[Number]) -> str:
    *others, last = map(written, numbers[:_LONGEST_LIST])
    if len(numbers) > _LONGEST_LIST:
        return f"{', '.join([*others, last])} and {len(numbers) - _LONGEST_LIST} more"
    return f"{', '.join(others)} and {last}" if others else last


def move_number(position: Position) -> int:
    """Its place among its parent's children, from 1."""
    return position.parent.children.index(position) + 1 if position.parent else 0


def name_of(position: Position) -> str:
    """The state, or the way to it if it is too long to read in a sentence."""
    if len(text := written(position.state)) <= LONGEST_NAME:
        return text
    if position.parent is None:
        return "the start"
    moves = [str(move_number(each)) for each in position.path()[1:]]
    return f"child {'.'.join(moves)}" if len(moves) < 10 else f"the state {len(moves)} moves down"


def at(position: Position) -> str:
    return f"{position.player} at {name_of(position)}"
