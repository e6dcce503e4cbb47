"""Finds where a wrong value first arises, by giving the search ever smaller parts of the game."""

from collections.abc import Callable
from typing import TypeAlias

from schemely.course.examiner.positions import Number, Position, Puzzle
from schemely.course.examiner.record import Question, SearchRecord
from schemely.course.examiner.verdicts import Fault, FaultKind, why_leaf
from schemely.course.examiner.wording import at, listed, name_of, written

Run: TypeAlias = Callable[[Puzzle], SearchRecord]


def located(run: Run, record: SearchRecord, fault: Fault) -> Fault:
    """The fault at the lowest position that the search gets wrong, with those below it right."""
    if fault.kind is not FaultKind.VALUE:
        return fault
    place, given = record.puzzle.root, record
    # A search may share what it learns between branches, so the parts can all be right alone.
    while step := _lower(run, record, place):
        place, given = step
        if not place.is_max:
            break
    sentence = f"{at(place)}: {_truth(place)}; your search gave {written(given.value)}."
    sentence = f"{sentence} {_observation(given, place)}".strip()
    return Fault(FaultKind.VALUE, sentence, place, given=written(given.value))


def _wrong(run: Run, puzzle: Puzzle) -> SearchRecord | None:
    record = run(puzzle)
    return None if record.value is None or record.has_right_value else record


def _lower(run: Run, whole: SearchRecord, node: Position) -> tuple[Position, SearchRecord] | None:
    """A child or grandchild of MAX's `node` that the search gets wrong by itself."""

    def in_order(position: Position) -> list[Position]:
        return sorted(position.moves, key=lambda each: whole.visits.get(each, len(whole.visits)))

    for child in in_order(node):
        record = None if child.is_leaf else _wrong(run, child.alone())
        if record is None:
            continue
        for grandchild in in_order(child):
            if lower := _wrong(run, grandchild.alone()):
                return grandchild, lower
        # The fault may be that of the root above, unless it can pass this very value on.
        if _wrong(run, _without_choice(child)) is None:
            return child, record
    return None


def _without_choice(position: Position) -> Puzzle:
    puzzle = position.alone()
    (copy,) = puzzle.root.children
    best = next(child for child in position.moves if child.value == position.value)
    copy.children = [Position(puzzle, best.state, copy)]
    return puzzle


def _truth(place: Position) -> str:
    worth = f"it is worth {written(place.value)}"
    if place.is_leaf and place.puzzle.depth is None:
        return f"the game is over and {place.player} has lost, so {worth}"
    if place.is_leaf:
        return f"{why_leaf(place)}, so {worth}"
    values: list[Number] = [child.value for child in place.moves]
    return f"the {'children are' if values[1:] else 'only child is'} worth {listed(values)}"


def _observation(record: SearchRecord, place: Position) -> str:
    """What the record of a run on `place` alone shows amiss there."""
    root = record.puzzle.root
    node = root if place.is_max else root.children[0]

    def name(position: Position) -> str:
        """The position's name, by its place in the whole game."""
        return name_of(place if position is node else place.moves[node.moves.index(position)])

    def asked(question: Question, position: Position) -> bool:
        return (question, position) in record.asked

    for position in (node, *node.moves):
        if not position.is_leaf:
            if asked(Question.SCORE, position) and not asked(Question.CHILDREN, position):
                return f"It stopped at {name(position)}, although the game and the depth go on."
        elif any(each.parent is position for _, each in record.asked):
            return f"It went on from {name(position)}, where {why_leaf(position)}."
    touched = {position for _, position in record.asked}
    while node in touched and (best := [each for each in node.moves if each.value == node.value]):
        if touched.isdisjoint(best):
            return f"It never looked at {name(best[0])}."
        if len(best) > 1:
            break
        node, place = best[0], place.moves[node.moves.index(best[0])]
    return ""
