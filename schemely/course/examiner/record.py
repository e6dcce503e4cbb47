"""The record of one search: each question that it asked of the game, and what it returned."""

from collections import Counter
from enum import Enum
from functools import cached_property
from math import inf
from typing import NamedTuple

from schemely.course.examiner.bounds import Bounds, Closing
from schemely.course.examiner.positions import Number, Position, Puzzle, is_number, is_same_number
from schemely.data.errors import SchemeError
from schemely.data.types import UNSPECIFIC, Pair, Value, Values
from schemely.support.tasks import Task, complete

# A search that makes a recursive call twice is right, but takes time exponential in a game's
# length, or in its width if the call is over a list of children.
_LONG_GAME, _WIDE_GAME, _MANY_REPEATS = 3, 8, 50


class Question(Enum):
    """What a search may ask, named for the parameter that answers it."""

    CHILDREN = "get-children"
    IS_OVER = "game-end?"
    SCORE = "eval-fn"

    # Enum's own is written in Python, and a search asks many questions.
    __hash__ = object.__hash__


class Waste(NamedTuple):
    """A leaf that was evaluated although it could not matter."""

    leaf: Position
    closing: Closing
    # Whether the value of the whole game was known by then.
    is_afterthought: bool


class SearchRecord:
    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        # Each question about each position, in the order first asked, and how often.
        self.asked: Counter[tuple[Question, Position]] = Counter()
        # The states that the search was given.
        self.states: dict[Position, Value] = {}
        self.bounds = Bounds()
        # The leaves whose values the search has learnt, in that order.
        self.seen: dict[Position, None] = {}
        # The positions that the search reached by going on from a leaf.
        self.beyond: set[Position] = set()
        self.suspects: list[Waste] = []
        # Roughly what the search cost, in steps.
        self.steps = 0
        # Whether it was stopped, but shows no sign of an endless loop in smaller games.
        self.is_inconclusive = False
        # Whether it drew a random number, so that another run may go otherwise.
        self.used_chance = False
        # Whether it gave `eval-fn` a player as well as a state.
        self.gave_player = False
        self.result: Value = UNSPECIFIC
        self.error: SchemeError | None = None
        # What it asked about that is no state, and what it made of the start.
        self.stranger: tuple[Question, Value] | None = None
        self.changed_start: Value | None = None

    def is_guess(self, question: Question, position: Position) -> bool:
        """Whether it asks for the score of a position that is no leaf."""
        return question is Question.SCORE and not position.is_leaf

    @cached_property
    def visits(self) -> dict[Position, int]:
        """The positions of the puzzle that the search stepped into, numbered from 1."""
        order = dict.fromkeys(
            position
            for question, position in self.asked
            if position not in self.beyond and not self.is_guess(question, position)
        )
        return {position: number for number, position in enumerate(order, 1)}

    @cached_property
    def looks_ahead(self) -> bool:
        """Whether it scores positions above the leaves, to sort the moves or to deepen step by
        step. To score each position on arrival, the start too, is only a way of writing."""
        asked, root = self.asked, self.puzzle.root
        guesses = [each for each in asked if each[1] not in self.beyond and self.is_guess(*each)]
        once = [(Question.SCORE, root), (Question.CHILDREN, root), *guesses]
        return bool(guesses) and any(asked[each] != 1 for each in once)

    @cached_property
    def wasted(self) -> list[Waste]:
        """The leaves that could not matter. To sort moves, a search must evaluate sibling leaves
        together, and to deepen step by step it must meet early ends again. So if it looks ahead,
        only what neither explains counts. It may search twice with other windows, so a leaf that
        plain alpha-beta needs never counts."""
        needed = self._needed_leaves() if self.suspects else set()
        suspects = [waste for waste in self.suspects if waste.leaf not in needed]
        if not self.looks_ahead:
            return suspects
        if len({leaf.ply for leaf in self.seen}) > 1:
            return []
        eldest = {leaf.parent: leaf for leaf in reversed(self.seen)}
        needless = {waste.leaf for waste in suspects}
        return [
            waste
            for waste in suspects
            if eldest[waste.leaf.parent] in needless and not waste.is_afterthought
        ]

    def _needed_leaves(self) -> set[Position]:
        """The leaves of an alpha-beta that takes the children in the order in which this search
        came to their leaves, and does not cut off on a tie."""
        order: dict[Position, int] = {}
        for leaf in self.seen:
            for position in leaf.path():
                order.setdefault(position, len(order))
        needed: set[Position] = set()

        def search(node: Position, alpha: Number, beta: Number) -> Task[Number]:
            if node.is_leaf or node not in order:
                needed.add(node)
                return node.value
            best = -inf if node.is_max else inf
            for child in sorted(node.moves, key=lambda each: order.get(each, len(order))):
                value = yield search(child, alpha, beta)
                if node.is_max:
                    best, alpha = max(best, value), max(alpha, value)
                else:
                    best, beta = min(best, value), min(beta, value)
                if alpha > beta:
                    break
            return best

        complete(search(self.puzzle.root, -inf, inf))
        return needed

    @property
    def value(self) -> Number | None:
        """The value that the search gave, alone or at the head of its result."""
        result = self.result
        if type(result) is Values and result.values:
            result = result.values[0]
        value = result.car if type(result) is Pair else result
        return value if self.error is None and is_number(value) else None

    @property
    def has_right_value(self) -> bool:
        return is_same_number(self.value, self.puzzle.root.value)

    @property
    def may_be_slow(self) -> bool:
        """Whether it ran out of steps where a right search can, if it repeats its work."""
        if self.error is None or self.error.kind != "limit":
            return False
        if any(position in self.beyond for _, position in self.asked):
            return False
        return any(
            len(position.children) > _WIDE_GAME
            if question is Question.CHILDREN
            else count >= _MANY_REPEATS and position.ply > _LONG_GAME and position in self.seen
            for (question, position), count in self.asked.items()
        )
