"""A record and its verdict as plain data, for text, pictures and a page that animates them."""

from collections import deque
from collections.abc import Iterator
from typing import Any, NamedTuple

from schemely.course.examiner.bounds import Bounds
from schemely.course.examiner.positions import Position
from schemely.course.examiner.record import Question, SearchRecord
from schemely.course.examiner.verdicts import Fault, line_of, outcome_text
from schemely.course.examiner.wording import move_number, name_of, written
from schemely.support.text import counted

# What fits a screen or two.
MOST_NODES = 48
_MOST_CHILDREN = 12


class ShownNode(NamedTuple):
    """A position. `value` is its true value, and `move` its place among its parent's children.

    `order` numbers the search's visits from 1, and is None if it skipped the node. `hidden`
    counts the children that are left out here. A node `is_wasted` if the search should have
    skipped it: it is, or leads only to, leaves that were evaluated although they could not matter.
    """

    parent: int | None
    children: tuple[int, ...]
    hidden: int
    move: int
    state: str
    player: str
    value: str
    is_leaf: bool
    order: int | None
    is_wasted: bool
    is_on_line: bool


class ShownStep(NamedTuple):
    """The search `enters` a node, `checks` a leaf, `peeks` at the score of a node that is no leaf,
    or `leaves` a node, with its `skipped` children cut off. `alpha` and `beta` are what the leaves
    seen so far imply. `value` is a score, or on leaving, what the node's player is sure of, which
    `is_bound` if the node may be worth more to them."""

    kind: str
    node: int
    alpha: str
    beta: str
    value: str
    skipped: tuple[int, ...]
    text: str
    is_bound: bool = False


class Explanation(NamedTuple):
    """What a search did. `nodes` come parents first, and are referred to by index. `kind` is empty
    if nothing is wrong. Otherwise `verdict` says what, and `wrong_node` and `wrong_step` where, if
    anywhere."""

    call: str
    result: str
    summary: str
    kind: str
    verdict: str
    nodes: tuple[ShownNode, ...]
    steps: tuple[ShownStep, ...]
    wrong_node: int | None = None
    wrong_step: int | None = None
    # The likely cause, the smallest call that fails in the same way, and anything else of note.
    cause: str = ""
    example: tuple[str, ...] = ()
    remarks: tuple[str, ...] = ()
    # Whether the search is one that should prune, so that alpha and beta mean something.
    prunes: bool = False
    # What the search gave for the wrong node, if its value is the fault.
    given: str = ""
    whose: str = "your"

    def of_built_in(self) -> "Explanation":
        """The same, said of one of our searches."""
        summary, verdict = (
            text.replace("Your search", "The built-in search").replace("your line", "its line")
            for text in (self.summary, self.verdict)
        )
        return self._replace(whose="the built-in", summary=summary, verdict=verdict)

    def as_json(self) -> dict[str, Any]:
        return self._asdict() | {
            "nodes": [node._asdict() for node in self.nodes],
            "steps": [step._asdict() for step in self.steps],
        }


def explanation_of(
    call: str, record: SearchRecord, fault: Fault | None, most_nodes: int = MOST_NODES
) -> Explanation:
    """The record's explanation: in a game of over `most_nodes`, of the part around the fault."""
    line = [] if record.error else line_of(record)[0]
    focus = (fault and (fault.move or fault.place)) or (line[-1] if line else record.puzzle.root)
    shown = _part_shown(record, focus, most_nodes)
    index = {position: number for number, position in enumerate(shown)}
    wasted = _wasted(record)
    nodes = tuple(
        ShownNode(
            None if position.parent is None else index[position.parent],
            tuple(index[child] for child in children),
            len(position.moves) - len(children),
            move_number(position),
            written(position.state),
            position.player,
            written(position.value),
            position.is_leaf,
            record.visits.get(position),
            position in wasted,
            position in line,
        )
        for position, children in shown.items()
    )
    steps = tuple(_steps(record, index))
    explanation = Explanation(
        call, outcome_text(record), _summary(record), "", _praise(record), nodes, steps
    )._replace(prunes=record.puzzle.depth is not None)
    if fault is None:
        return explanation
    return explanation._replace(
        kind=fault.kind.value,
        verdict=fault.sentence,
        given=fault.given,
        wrong_node=index.get(fault.place) if fault.place else None,
        wrong_step=_wrong_step(fault, index, steps),
    )


def _summary(record: SearchRecord) -> str:
    visited, seen = counted(len(record.visits), "position"), len(record.seen)
    leaves = "1 leaf" if seen == 1 else f"{seen:,} leaves"
    summary = f"The value to MAX is {written(record.puzzle.root.value)}. "
    summary += f"Your search visited {visited}, and valued {leaves}."
    if record.wasted:
        summary += f" It could have skipped {len(record.wasted):,} of them."
    return summary


def _praise(record: SearchRecord) -> str:
    if record.puzzle.depth is None:
        return "No fault in this game: the value is right, and every move of the line is best."
    pruning = "no leaf that could not matter was found among those evaluated"
    return f"No fault in this game: the value is right, every move is best, and {pruning}."


def _wasted(record: SearchRecord) -> set[Position]:
    leaves = {waste.leaf for waste in record.wasted}
    needed = {each for leaf in record.seen if leaf not in leaves for each in leaf.path()}
    return {each for leaf in leaves for each in leaf.path()} - needed


def _part_shown(record: SearchRecord, focus: Position, most: int) -> dict[Position, list[Position]]:
    """Each position to show, parents first, with those of its children that are shown."""
    root, path = record.puzzle.root, focus.path()
    is_small = record.puzzle.size(most) <= most
    opened: dict[Position, list[Position]] = {}
    room = most - len(path)
    # The way to the focus comes first, and its siblings from the bottom up.
    for position, onward in zip(path[::-1], [None, *path[:0:-1]], strict=True):
        moves = position.moves
        width = len(moves) if is_small else min(_MOST_CHILDREN, max(room, 0) + bool(onward))
        first = max(0, min(moves.index(onward) - width // 2, len(moves) - width)) if onward else 0
        opened[position] = moves[first : first + width]
        room -= len(opened[position]) - bool(onward)
    waiting = deque(child for each in path[::-1] for child in opened[each] if child not in opened)
    while waiting:
        position = waiting.popleft()
        if is_small or (position in record.visits and len(position.moves) <= room):
            opened[position] = position.moves
            room -= len(position.moves)
            waiting += position.moves
    shown, stack = {}, [root]
    while stack:
        position = stack.pop()
        shown[position] = opened.get(position, [])
        stack += reversed(shown[position])
    return shown


def _steps(record: SearchRecord, index: dict[Position, int]) -> Iterator[ShownStep]:
    bounds, path = Bounds(), list[Position]()
    has_scores = record.puzzle.depth is not None
    visits = record.visits

    def step(kind: str, position: Position, value: str, text: str, *skipped: int) -> ShownStep:
        alpha, beta = (written(each).removesuffix(".0") for each in bounds.window(position))
        return ShownStep(kind, index[position], alpha, beta, value, skipped, text)

    def leave(position: Position) -> Iterator[ShownStep]:
        if position not in index or position.is_leaf:
            return
        cut = [child for child in position.moves if child not in visits]
        value = written(bounds.assured(position)).replace("inf.0", "inf")
        reach = "at least " if position.is_max else "at most "
        text = f"{position.player} leaves {name_of(position)}"
        if "inf" not in value:
            text += f", worth {'' if bounds.is_settled(position) else reach}{value}"
        text += f", and skips {counted(len(cut), 'move')}." if cut else "."
        left = step("leaves", position, value, text, *(index[x] for x in cut if x in index))
        yield left._replace(is_bound=not bounds.is_settled(position))

    for question, position in record.asked:
        if position in record.beyond:
            continue
        is_shown = position in index
        if record.is_guess(question, position):
            if is_shown:
                score = written(position.score)
                yield step("peeks", position, score, f"{name_of(position)} scores {score}.")
            continue
        if not path or path[-1] is not position:
            wanted = position.path()
            while path and (len(path) > len(wanted) or path[-1] is not wanted[len(path) - 1]):
                yield from leave(path.pop())
            for each in wanted[len(path) :]:
                path.append(each)
                if each in index and not each.is_leaf:
                    yield step("enters", each, "", f"{each.player} is to move at {name_of(each)}.")
        if position in record.seen and question is (
            Question.SCORE if has_scores else Question.IS_OVER
        ):
            if is_shown:
                score = written(position.score)
                yield step("checks", position, score, f"The leaf is worth {score}.")
            bounds.see(position)
    while path and record.error is None:
        yield from leave(path.pop())


def _wrong_step(
    fault: Fault, index: dict[Position, int], steps: tuple[ShownStep, ...]
) -> int | None:
    """The step that shows the fault: a needless leaf's check, or leaving a wrong choice's node."""
    place = fault.move if fault.is_missed_cut else fault.place
    node = index.get(place) if place else None
    numbers = [number for number, step in enumerate(steps) if step.node == node]
    return numbers[-1] if numbers else len(steps) - 1 if steps else None
