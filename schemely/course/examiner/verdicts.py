"""Judges a record. Is the value right? Is the line legal, and every move in it best? Was a leaf
evaluated that could not matter?"""

from collections.abc import Callable
from enum import Enum
from itertools import pairwise
from typing import NamedTuple

from schemely.course.examiner.positions import LONGEST_GAME, Position, Puzzle
from schemely.course.examiner.record import Question, SearchRecord
from schemely.course.examiner.wording import at, name_of, written
from schemely.data.equality import is_equal
from schemely.data.errors import Exit
from schemely.data.types import NIL, Pair, Value, list_items, make_list
from schemely.support.text import counted, excerpt


class Demand(Enum):
    """What is asked of a search. Each of the first three includes those before it, and the others
    stand alone."""

    VALUE = "value"
    LINE = "line"
    BEST_MOVES = "best-moves"
    CUTS_AT_MIN = "cuts-at-min"
    CUTS_AT_MAX = "cuts-at-max"
    LEGAL_LINE = "legal-line"
    BEST_LINE = "best-line"
    ENOUGH_LEAVES = "enough-leaves"


class FaultKind(Enum):
    ERROR = "an error"
    NO_END = "does not finish"
    NO_STATE = "asks about what is not a state"
    CHANGES_STATE = "changes a state"
    NO_VALUE = "gives no value"
    VALUE = "a wrong value"
    NO_NODE = "gives no final node"
    ILLEGAL_LINE = "an illegal line"
    SHORT_LINE = "an unfinished line"
    WORSE_MOVE = "a move that is not best"
    MISSED_AT_MIN = "a missed cut-off at MIN"
    MISSED_AT_MAX = "a missed cut-off at MAX"


class Fault(NamedTuple):
    """What a search did wrong. `place` is where the search went wrong, and `move` the child or leaf
    that it should have left alone. `given` is the wrong value that it gave for the place."""

    kind: FaultKind
    sentence: str
    place: Position | None = None
    move: Position | None = None
    given: str = ""

    @property
    def is_error(self) -> bool:
        return self.kind in (
            FaultKind.ERROR,
            FaultKind.NO_END,
            FaultKind.NO_STATE,
            FaultKind.CHANGES_STATE,
        )

    @property
    def is_missed_cut(self) -> bool:
        return self.kind in (FaultKind.MISSED_AT_MIN, FaultKind.MISSED_AT_MAX)


_RESULT_FORM = "The result must be a list of two elements, (value final-node)."
_NODE_FORM = "A node is (state parent-node), and the root's parent is ()."


def first_fault(record: SearchRecord, *demands: Demand) -> Fault | None:
    """The first fault against these demands, or else against all."""
    if record.is_inconclusive:
        return None
    return next(filter(None, (_JUDGES[demand](record) for demand in demands or Demand)), None)


def judge_result(puzzle: Puzzle, result: Value, demand: Demand) -> Fault | None:
    """The fault in the result of a search that nobody watched."""
    record = SearchRecord(puzzle)
    record.result = result
    if _value_and_node(result) is None:
        return Fault(FaultKind.NO_NODE, _RESULT_FORM)
    return first_fault(record, demand)


def best_result(puzzle: Puzzle) -> str:
    """What our own search returns."""
    node = NIL
    for position in puzzle.root.best_line():
        node = make_list([position.state, node])
    return written(make_list([puzzle.root.value, node]))


def _failure(record: SearchRecord) -> Fault | None:
    error = record.error
    last = next((each for _, each in reversed(record.asked) if each not in record.beyond), None)
    if record.stranger is not None and error is not None:
        question, stranger = record.stranger
        shown = written(stranger, 120)
        sentence = f"Your search gave {question.value} {shown}, which is not a state of this game."
        items = _two_items(stranger)
        if items and (items[1] is NIL or _states_in(items[1])) and _is_state(record, items[0]):
            sentence += " That is a node: its state is its first element."
        elif last is not None and (Question.CHILDREN, last) not in record.asked:
            sentence += f" It had not asked for the children of {name_of(last)}."
        return Fault(FaultKind.NO_STATE, sentence, last)
    if error is not None:
        is_endless = error.kind == "limit"
        sentence = "Your search does not finish." if is_endless else "Your search failed."
        if last is not None:
            sentence += f" It had got as far as {name_of(last)}."
        if last is not None and not is_endless and _took_no_child(record, last):
            sentence += " It had asked for the children there, and had gone into none of them."
        return Fault(FaultKind.NO_END if is_endless else FaultKind.ERROR, sentence, last)
    if record.changed_start is not None:
        sentence = f"Your search changed its argument into {written(record.changed_start)}."
        return Fault(FaultKind.CHANGES_STATE, sentence, record.puzzle.root)
    return None


def _took_no_child(record: SearchRecord, position: Position) -> bool:
    return (
        (Question.CHILDREN, position) in record.asked
        and not position.is_leaf
        and all(each.parent is not position for _, each in record.asked)
    )


def _is_state(record: SearchRecord, value: Value) -> bool:
    return any(is_equal(value, state) for state in record.states.values())


def outcome_text(record: SearchRecord) -> str:
    """What the search returned, or how it failed."""
    error = record.error
    if error is None:
        return written(record.result)
    if isinstance(error, Exit):
        return "The program called exit."
    place = f" ({error.span.line_in_words})" if error.span and error.catchable else ""
    return excerpt(str(error)) + place


def _value_fault(record: SearchRecord) -> Fault | None:
    root, value = record.puzzle.root, record.value
    if failure := _failure(record):
        return failure
    if value is None:
        return Fault(FaultKind.NO_VALUE, _RESULT_FORM)
    if record.has_right_value:
        return None
    sentence = f"The value to MAX is {written(root.value)}, not {written(value)}."
    return Fault(FaultKind.VALUE, sentence, root, given=written(value))


def _two_items(value: Value) -> list[Value] | None:
    is_short = type(value) is Pair and type(value.cdr) is Pair and value.cdr.cdr is NIL
    return list_items(value) if is_short else None


def _value_and_node(result: Value) -> list[Value] | None:
    """A result's elements. After a node, there may be more."""
    items = list_items(result) or []
    return items if len(items) == 2 or (len(items) > 2 and _states_in(items[1])) else None


def _states_in(node: Value) -> list[Value] | None:
    states: list[Value] = []
    while node is not NIL:
        items = _two_items(node)
        if items is None or len(states) > LONGEST_GAME:
            return None
        state, node = items
        states.append(state)
    return states[::-1] or None


def line_of(record: SearchRecord) -> tuple[list[Position], Fault | None]:
    """As much of the result's line as is legal, and what is wrong with the rest."""
    root, items = record.puzzle.root, _value_and_node(record.result)

    def is_at(state: Value, position: Position) -> bool:
        return is_equal(state, record.states.get(position, position.state))

    if items is None:
        return [], Fault(FaultKind.NO_NODE, _RESULT_FORM)
    states = _states_in(items[1])
    if states is None:
        return [], Fault(FaultKind.NO_NODE, f"The second element must be a node. {_NODE_FORM}")
    if not is_at(states[0], root):
        sentence = f"The node's ancestors go back to {written(states[0], 120)}, not to the start."
        return [], Fault(FaultKind.ILLEGAL_LINE, f"{sentence} {_NODE_FORM}", root)
    line = [root]
    for state in states[1:]:
        here = line[-1]
        child = next((each for each in here.moves if is_at(state, each)), None)
        if child is None:
            sentence = f"No move leads from {name_of(here)} to {written(state, 120)}."
            if here.is_leaf:
                sentence = f"The line goes on past {name_of(here)}, where {why_leaf(here)}."
            return line, Fault(FaultKind.ILLEGAL_LINE, sentence, here)
        line.append(child)
    if not line[-1].is_leaf:
        sentence = f"The line stops too early, at {name_of(line[-1])}. Give its last node."
        return line, Fault(FaultKind.SHORT_LINE, sentence, line[-1])
    return line, None


def why_leaf(leaf: Position) -> str:
    if leaf.is_over:
        return "the game is over"
    return f"the depth of {counted(leaf.ply, 'move')} is used up"


def _legal_line_fault(record: SearchRecord) -> Fault | None:
    return _failure(record) or line_of(record)[1]


def _line_fault(record: SearchRecord) -> Fault | None:
    """A line that ends at a leaf of the right value may still hold two blunders that cancel."""
    line, fault = line_of(record)
    if fault := _value_fault(record) or fault:
        return fault
    return None if line[-1].value == line[0].value else _worse_move(line)


def _best_line_fault(record: SearchRecord) -> Fault | None:
    """A wrong value says more than the wrong move that follows from it."""
    line, fault = line_of(record)
    if fault := _failure(record) or fault:
        return fault
    return (worse := _worse_move(line)) and (_value_fault(record) or worse)


def _hasty_cut(record: SearchRecord) -> Fault | None:
    """A wrong value, unless the search has seen all the leaves that the right one rests on."""
    return (
        _failure(record) if record.bounds.is_settled(record.puzzle.root) else _value_fault(record)
    )


def _worse_move(line: list[Position]) -> Fault | None:
    for here, chosen in pairwise(line):
        if chosen.value != here.value:
            best = next(child for child in here.moves if child.value == here.value)
            sentence = (
                f"{at(here)}: your line moves to {name_of(chosen)}, which is worth "
                f"{written(chosen.value)}, but {name_of(best)} is worth {written(best.value)}."
            )
            return Fault(FaultKind.WORSE_MOVE, sentence, here, chosen)
    return None


def _missed_cut(record: SearchRecord, is_max: bool) -> Fault | None:
    wastes = (waste for waste in record.wasted if waste.closing.node.is_max == is_max)
    if (waste := next(wastes, None)) is None:
        return None
    node, bound, rival, rival_bound = waste.closing
    sure = {True: "at least", False: "at most"}
    sentence = (
        f"{at(node)}: {node.player} already has {sure[node.is_max]} {written(bound)} here, and "
        f"{rival.player} has {sure[rival.is_max]} {written(rival_bound)} by another move from "
        f"{name_of(rival)}, so the rest cannot matter. "
        f"Your search still evaluated {name_of(waste.leaf)}."
    )
    kind = FaultKind.MISSED_AT_MAX if node.is_max else FaultKind.MISSED_AT_MIN
    return Fault(kind, sentence, node, waste.leaf)


_JUDGES: dict[Demand, Callable[[SearchRecord], Fault | None]] = {
    Demand.VALUE: _value_fault,
    Demand.LINE: _line_fault,
    Demand.BEST_MOVES: lambda record: _value_fault(record) or _best_line_fault(record),
    Demand.CUTS_AT_MIN: lambda record: _missed_cut(record, False),
    Demand.CUTS_AT_MAX: lambda record: _missed_cut(record, True),
    Demand.LEGAL_LINE: _legal_line_fault,
    Demand.BEST_LINE: _best_line_fault,
    Demand.ENOUGH_LEAVES: _hasty_cut,
}
