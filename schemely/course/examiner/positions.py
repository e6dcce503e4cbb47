"""A game as the examiner knows it: its positions, found when needed, and their true values."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from functools import cached_property
from math import inf
from typing import Any, NamedTuple, TypeAlias

from schemely.data.errors import SchemeError
from schemely.data.hashing import equal_key
from schemely.data.numbers import REAL_TYPES
from schemely.data.types import Procedure, Value, list_items
from schemely.runtime.machine import Machine
from schemely.support.tasks import Task, complete

Number: TypeAlias = Any

MOST_POSITIONS = 300_000
LONGEST_GAME = 2000


class TooLarge(SchemeError):
    catchable = False

    def __init__(self) -> None:
        super().__init__(
            f"This game is too large to examine: it has more than {MOST_POSITIONS:,} positions, "
            f"or more than {LONGEST_GAME:,} moves in a row. Try a smaller start, or less depth."
        )


def is_number(value: Value) -> bool:
    # Only +nan.0 differs from itself.
    return type(value) in REAL_TYPES and value == value


class PuzzleRules(NamedTuple):
    """A game's functions. Without `score`, whoever is to move at the end has lost. `words` are the
    arguments that a call gives for these functions. Those that `run_scheme` need the caller's stack
    saved first."""

    children: Callable[[Value], list[Value]]
    is_over: Callable[[Value], bool]
    score: Callable[[Value], Number] | None
    words: tuple[str, ...]
    run_scheme: bool = False


def scheme_rules(
    machine: Machine, procedures: list[Procedure], words: tuple[str, ...]
) -> PuzzleRules:
    """The rules given by `get-children`, `game-end?` and, if there is one, `eval-fn`."""

    def children(state: Value) -> list[Value]:
        given = machine.call(procedures[0], state)
        states = list_items(given)
        if states is None:
            raise SchemeError("get-children must return a list of states, not", given)
        return states

    def is_over(state: Value) -> bool:
        return not machine.is_false(machine.call(procedures[1], state))

    def score(state: Value) -> Number:
        value = machine.call(procedures[2], state)
        if not is_number(value):
            raise SchemeError("The evaluation function must return a real number, not", value)
        return value

    return PuzzleRules(children, is_over, score if len(procedures) > 2 else None, words, True)


class Puzzle:
    """One task for a search: a start, the rules and a depth. Without a score it has no depth."""

    def __init__(self, start: Value, rules: PuzzleRules, depth: int | None = None) -> None:
        self.rules = rules
        self.depth = depth
        self.positions_made = 1
        # What is known of the values, for each state that is met and how far down.
        self.limits: dict[Hashable, list[Number]] = {}
        self.root = Position(self, start, None)

    def size(self, most: int) -> int:
        """The number of positions, or one more than `most`."""
        return sum(1 for _ in zip(range(most + 1), self.root.walk(), strict=False))


class Position:
    """A state, as reached by one line of play."""

    def __init__(self, puzzle: Puzzle, state: Value, parent: "Position | None") -> None:
        self.puzzle = puzzle
        self.state = state
        self.parent = parent
        self.ply: int = 0 if parent is None else parent.ply + 1
        self.is_max = self.ply % 2 == 0

    @property
    def player(self) -> str:
        return "MAX" if self.is_max else "MIN"

    @cached_property
    def children(self) -> list["Position"]:
        puzzle = self.puzzle
        states = puzzle.rules.children(self.state)
        puzzle.positions_made += len(states)
        if puzzle.positions_made > MOST_POSITIONS or self.ply >= LONGEST_GAME:
            raise TooLarge
        return [Position(puzzle, state, self) for state in states]

    @cached_property
    def is_over(self) -> bool:
        return self.puzzle.rules.is_over(self.state)

    @cached_property
    def score(self) -> Number:
        """What the position is worth to MAX if the search stops here."""
        score = self.puzzle.rules.score
        return (-1 if self.is_max else 1) if score is None else score(self.state)

    @property
    def is_leaf(self) -> bool:
        return self.ply == self.puzzle.depth or self.is_over

    @property
    def moves(self) -> list["Position"]:
        """The children that belong to the puzzle: a leaf has none, whatever the rules say."""
        if self.is_leaf:
            return []
        if not self.children:
            raise SchemeError("The game has not ended, but this state has no children:", self.state)
        return self.children

    @cached_property
    def value(self) -> Number:
        """The minimax value."""
        return complete(self._search(-inf, inf))

    def _search(self, alpha: Number, beta: Number) -> Task[Number]:
        """Alpha-beta with a table, so that a large game costs little more than its own search."""
        if self.is_leaf:
            return self.score
        puzzle = self.puzzle
        key = equal_key(self.state), self.is_max if puzzle.depth is None else self.ply
        known = puzzle.limits.setdefault(key, [-inf, inf] if puzzle.rules.score else [-1, 1])
        low, high = known
        if low == high or low >= beta:
            return low
        if high <= alpha:
            return high
        best = -inf if self.is_max else inf
        for child in self.moves:
            if self.is_max:
                best = max(best, (yield child._search(max(alpha, best), beta)))
            else:
                best = min(best, (yield child._search(alpha, min(beta, best))))
            if best >= min(beta, high) if self.is_max else best <= max(alpha, low):
                break
        if best > alpha:
            known[0] = best
        if best < beta:
            known[1] = best
        return best

    def best_line(self) -> list["Position"]:
        line = [self]
        while moves := line[-1].moves:
            line.append(next(child for child in moves if child.value == self.value))
        return line

    def path(self) -> list["Position"]:
        """The positions from the root down to this one."""
        path = [self]
        while (parent := path[-1].parent) is not None:
            path.append(parent)
        return path[::-1]

    def walk(self) -> Iterator["Position"]:
        """Parents first, and from left to right."""
        waiting = [self]
        while waiting:
            yield (position := waiting.pop())
            waiting += reversed(position.moves)

    def alone(self) -> Puzzle:
        """The rest of the game as a puzzle of its own. A search starts with MAX, so MIN's position
        hangs below its parent, as the only move."""
        top = self if self.is_max or self.parent is None else self.parent
        puzzle = top.restarted()
        if top is not self:
            puzzle.root.children = [Position(puzzle, self.state, puzzle.root)]
        return puzzle

    def restarted(self) -> Puzzle:
        """The game from this state on, with MAX to move."""
        depth = self.puzzle.depth
        return Puzzle(self.state, self.puzzle.rules, None if depth is None else depth - self.ply)


def is_same_number(given: Value, true: Number) -> bool:
    """Whether they agree, but for the rounding that `max` does beside +inf.0."""
    if is_number(given) and type(given) is float:
        with suppress(OverflowError):
            return bool(given == float(true))
    return is_number(given) and bool(given == true)
