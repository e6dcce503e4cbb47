"""A search that keeps something from one call to the next."""

from collections.abc import Hashable

from schemely.course.examiner.candidate import Candidate
from schemely.course.examiner.feedback.causes.experiments import Cause
from schemely.course.examiner.positions import Puzzle, PuzzleRules
from schemely.course.examiner.record import SearchRecord
from schemely.course.examiner.verdicts import Demand, first_fault
from schemely.data.hashing import equal_key
from schemely.data.types import Symbol, Value, make_list

KEEPS_STATE = Cause(
    "keeps something between calls",
    "something is kept from one call to the next, such as a table or a best value outside the "
    "procedure. Each search must start afresh, since it may be for another game.",
)


def is_misled_by_memory(candidate: Candidate, example: SearchRecord) -> bool:
    """Whether the search goes wrong because it has met other games, as at a REPL. It must be right
    on the example once the states have new names, and be led astray by two games that share their
    names."""

    def is_right(puzzle: Puzzle, names: dict[Hashable, Value]) -> bool:
        return first_fault(candidate.run(renamed(puzzle, names)), Demand.BEST_MOVES) is None

    if first_fault(example, Demand.BEST_MOVES) is None or not is_right(example.puzzle, {}):
        return False
    depth = None if example.puzzle.depth is None else 3
    first, second = (Puzzle(3, _counting_down(step, depth), depth) for step in (1, 2))
    names: dict[Hashable, Value] = {}
    return is_right(second, {}) and is_right(first, names) and not is_right(second, names)


def _counting_down(step: int, depth: int | None) -> PuzzleRules:
    score = None if depth is None else (lambda number: number + 5 * step)
    return PuzzleRules(lambda number: [number - step], lambda number: number <= 0, score, ())


def renamed(puzzle: Puzzle, names: dict[Hashable, Value]) -> Puzzle:
    """The same game, in which each state is a list of one symbol. Those not among the `names` are
    new."""
    rules, states = puzzle.rules, {}

    def name_of(state: Value) -> Value:
        name = names.setdefault(equal_key(state), make_list([Symbol.uninterned("state")]))
        states[name] = state
        return name

    score = rules.score
    disguised = rules._replace(
        children=lambda name: [name_of(child) for child in rules.children(states[name])],
        is_over=lambda name: rules.is_over(states[name]),
        score=score and (lambda name: score(states[name])),
    )
    return Puzzle(name_of(puzzle.root.state), disguised, puzzle.depth)
