"""Causes of a wrong value. Each is a minimax with one thing changed."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import count
from math import ceil, floor, inf, trunc
from operator import attrgetter, itemgetter
from typing import Any, NamedTuple, TypeAlias

from schemely.course.examiner.candidate import Candidate
from schemely.course.examiner.feedback.causes.experiments import (
    Cause,
    branching_games,
    choice,
    choices,
    even_trees,
    hung,
)
from schemely.course.examiner.nested import Tree, lettered, tree_puzzle
from schemely.course.examiner.positions import Number, Position, Puzzle, TooLarge, is_same_number
from schemely.course.examiner.record import SearchRecord
from schemely.course.examiner.wording import written
from schemely.data.hashing import equal_key
from schemely.data.numbers import ratio
from schemely.data.types import Symbol
from schemely.support.tasks import Task, complete
from schemely.support.text import counted

_Choose: TypeAlias = Callable[[list[Number]], Number]
_LARGEST_EXAMPLE = 3000
_IGNORES_GAME = Cause(
    "ignores the game that it is given",
    "the search never called the get-children and game-end? that it was given. "
    "It must work for any game, so it cannot name one game's procedures.",
)


class _ValueModel(NamedTuple):
    cause: Cause
    games: Callable[[], list[Puzzle]]
    maxs: _Choose = max
    mins: _Choose = min
    score: Callable[[Position], Number] = attrgetter("score")
    # Given a position's ply and the depth.
    stops: Callable[[int, int], bool] = int.__eq__
    is_maxs: Callable[[Position], bool] = attrgetter("is_max")

    def predicts(self, record: SearchRecord) -> bool:
        depth, visits = record.puzzle.depth, count()

        def value(position: Position) -> Task[Number]:
            if next(visits) > _LARGEST_EXAMPLE:
                raise TooLarge
            if position.is_over or (depth is not None and self.stops(position.ply, depth)):
                return self.score(position)
            values = []
            for child in position.children:
                values.append((yield value(child)))
            if not values:
                raise TooLarge
            return (self.maxs if self.is_maxs(position) else self.mins)(values)

        with suppress(TooLarge):
            return is_same_number(record.value, complete(value(record.puzzle.root)))
        return False


def value_cause(candidate: Candidate, example: SearchRecord) -> Cause | None:
    if not example.asked:
        return _IGNORES_GAME
    models = [_choices, _turns, _signs, _endings, _limits, _depths, _numbers]
    for model in (each for family in models for each in family(example)):
        if (
            model.predicts(example)
            and all(map(model.predicts, map(candidate.run, model.games())))
            and _needs_no_forced_move(model, candidate, example)
        ):
            return model.cause
    return _memory(candidate, example)


def _needs_no_forced_move(model: _ValueModel, candidate: Candidate, example: SearchRecord) -> bool:
    """The tests lead to a choice by forced moves, and those may be all that the search mistakes.
    Other games allow cut-offs, so there a cause cannot say which wrong value will be given."""
    records = list(map(candidate.run, branching_games(example.puzzle.depth is not None)))
    return not all(each.has_right_value for each in records) or all(map(model.predicts, records))


def _choice_games(has_scores: bool) -> list[Puzzle]:
    return [game for ply in range(4) for game in choices(ply, has_scores)]


def _choices(example: SearchRecord) -> Iterator[_ValueModel]:
    games = partial(_choice_games, example.puzzle.depth is not None)
    sentence = "MIN maximises. In every test it took the highest child, and it needs the lowest."
    yield _ValueModel(Cause("MIN maximises", sentence), games, mins=max)
    sentence = "MAX minimises. In every test it took the lowest child, and it needs the highest."
    yield _ValueModel(Cause("MAX minimises", sentence), games, maxs=min)
    sentence = "the players are swapped. In every test MAX minimised, and MIN maximised."
    yield _ValueModel(Cause("the players are swapped", sentence), games, min, max)
    for which, take in (("first", itemgetter(0)), ("last", itemgetter(-1))):
        for who, maxs, mins in (
            ("each player", take, take),
            ("MAX", take, min),
            ("MIN", max, take),
        ):
            sentence = f"{who} takes the value of the {which} child, whatever the others are worth."
            yield _ValueModel(Cause(f"takes the {which} child", sentence), games, maxs, mins)


def _turns(example: SearchRecord) -> Iterator[_ValueModel]:
    def is_maxs(parity: int, position: Position) -> bool:
        return ((position.puzzle.depth or 0) - position.ply) % 2 == parity

    for parity, word in enumerate(("odd", "even") if example.puzzle.depth is not None else ()):
        sentence = (
            "the turn is worked out from the depth that is left. In every test with an "
            f"{word} depth the players were swapped, but MAX moves first at any depth."
        )
        cause = Cause("the turn depends on the depth", sentence)
        yield _ValueModel(cause, partial(_choice_games, True), is_maxs=partial(is_maxs, parity))


def _signs(example: SearchRecord) -> Iterator[_ValueModel]:
    has_scores = example.puzzle.depth is not None
    games = partial(_choice_games, has_scores)

    def negated(position: Position) -> Number:
        return -position.score

    sentence = "the value is given as MIN sees it. In every test it had the wrong sign."
    if not has_scores:
        sentence = "MIN moves first, or the value is negated. In every test it had the wrong sign."
    yield _ValueModel(Cause("the wrong sign", sentence), games, min, max, negated)
    sentence = "the leaves are negated, but eval-fn already gives their values to MAX."
    if not has_scores:
        sentence = "the winner is reversed. At game-end? the player to move has lost."
    yield _ValueModel(Cause("the leaves' signs are reversed", sentence), games, score=negated)
    for who, is_max in (("MIN", False), ("MAX", True)):
        name = "a leaf's sign depends on the mover"
        sentence = (
            f"a leaf has the wrong sign when {who} is to move there. "
            "eval-fn gives the value to MAX, whoever moves."
        )
        if not has_scores:
            # Several slips have this one effect, and no experiment tells them apart.
            name, value = "one player always wins", 1 if is_max else -1
            sentence = (
                f"the value is {value} in every test, whoever wins. Check that the turn changes at "
                f"each move, and that a finished game is worth {-value} when {who} is to move."
            )
        yield _ValueModel(Cause(name, sentence), games, score=partial(_negated_for, is_max))


def _negated_for(is_max: bool, position: Position) -> Number:
    return -position.score if position.is_max == is_max else position.score


def _endings(example: SearchRecord) -> Iterator[_ValueModel]:
    """Wrong ways to value an ending. The worth of a lost game is read from the example."""

    def games() -> list[Puzzle]:
        trees = [hung(row, ply) for row in ([3, 8], [-6, -2], [4, [7]]) for ply in range(3)]
        return [tree_puzzle(tree, 9) for tree in trees]

    def score(is_first: bool, position: Position) -> Number:
        is_ended = position.is_over and (is_first or position.ply != position.puzzle.depth)
        return (-loss if position.is_max else loss) if is_ended else position.score

    assert example.value is not None
    loss = abs(example.value)
    sentence = (
        "a finished game is not given to eval-fn, and counts as a plain win or loss. "
        "At game-end?, stop and evaluate, as at depth 0."
    )
    is_unscored = any(each.is_over and each not in example.seen for each in example.visits)
    if is_unscored and example.puzzle.depth is not None:
        for is_first in (True, False):
            cause = Cause("does not evaluate a finished game", sentence)
            yield _ValueModel(cause, games, score=partial(score, is_first))


def _limits(example: SearchRecord) -> Iterator[_ValueModel]:
    """A best value that starts too near zero, and a search that takes only so many children."""
    has_scores, given = example.puzzle.depth is not None, example.value
    assert given is not None

    def games() -> list[Puzzle]:
        """Games with scores beyond the limit, which tell it from a bound that is always
        returned."""
        far = [abs(given) + 1, abs(given) + 2] if has_scores and abs(given) < inf else []
        rows = [far, [-each for each in far]] if far else []
        return _choice_games(has_scores) + [choice(r, ply, True) for r in rows for ply in (0, 1)]

    if given not in [leaf.score for leaf in example.seen]:
        if abs(given) < inf:
            yield from _small_infinities(given, games)
        for who, field in (("MAX", "maxs"), ("MIN", "mins")):
            sentence = (
                f"{who}'s value never changes. In every test it stayed at {written(given)}. "
                "Check its update, and any cut-off that comes before that."
            )
            stuck: dict[str, Any] = {field: lambda values: given}
            yield _ValueModel(Cause("a best value never changes", sentence), games, **stuck)
    visited = example.visits
    width = max((sum(each in visited for each in node.moves) for node in visited), default=0)
    if width > 1:
        sentence = f"only the first {width} children of a state are searched."
        yield _ValueModel(
            Cause("too few children", sentence),
            partial(_wide_games, width, has_scores),
            lambda values: max(values[:width]),
            lambda values: min(values[:width]),
        )


def _small_infinities(given: Number, games: Callable[[], list[Puzzle]]) -> Iterator[_ValueModel]:
    def floored(least: Number) -> _Choose:
        return lambda values: max(least, *values)

    def capped(most: Number) -> _Choose:
        return lambda values: min(most, *values)

    name, start = "a best value starts too near 0", f"starts at {written(given)}. It must start"
    sentence = f"MAX's best value, or alpha, {start} below any score."
    yield _ValueModel(Cause(name, sentence), games, maxs=floored(given))
    sentence = f"MIN's best value, or beta, {start} above any score."
    yield _ValueModel(Cause(name, sentence), games, mins=capped(given))
    sentence = f"{written(abs(given))} stands for infinity, but a score can be beyond it."
    yield _ValueModel(Cause(name, sentence), games, floored(-abs(given)), capped(abs(given)))

    def within(choose: _Choose) -> _Choose:
        return lambda values: max(-abs(given), min(abs(given), choose(values)))

    yield _ValueModel(Cause(name, sentence), games, within(max), within(min))


def _wide_games(width: int, has_scores: bool) -> list[Puzzle]:
    """Games whose one good move is just inside the width, or outside it."""
    return [
        choice([sign if index == good else -sign for index in range(size)], ply, has_scores)
        for ply, sign in ((0, 1), (1, -1))
        for size in (width + 1, width + 5)
        for good in (0, width - 1, width, size - 1)
    ]


def _deep_games() -> list[Puzzle]:
    trees = even_trees(5, [(2,) * 6])
    return [tree_puzzle(tree, depth) for depth in (2, 1, 3, 4) for tree in trees]


def _depths(example: SearchRecord) -> Iterator[_ValueModel]:
    if example.puzzle.depth is None:
        return
    name = "the depth is off by one"
    rule = "At depth 0 the start is evaluated, and at depth 1 its children."
    too_deep = Cause(name, f"{name}: the search looks one move too far. {rule}")
    yield _ValueModel(too_deep, _deep_games, stops=lambda ply, depth: ply == depth + 1)
    too_soon = Cause(name, f"{name}: the search stops one move too soon. {rule}")
    yield _ValueModel(too_soon, _deep_games, stops=lambda ply, depth: ply >= depth - 1)
    yield _ValueModel(too_soon, _deep_games, stops=lambda ply, depth: ply == depth - 1)
    ignored = Cause("the depth is ignored", "the depth never runs out, and stops no search.")
    yield _ValueModel(ignored, _deep_games, stops=lambda ply, depth: ply == depth == 0)
    yield _ValueModel(ignored, _deep_games, stops=lambda ply, depth: False)
    sentence = "only one player's moves use up the depth. Each move of either player takes 1."
    halved = Cause("the depth counts pairs of moves", sentence)
    yield _ValueModel(halved, _deep_games, stops=lambda ply, depth: ply // 2 == depth)
    yield _ValueModel(halved, _deep_games, stops=lambda ply, depth: (ply + 1) // 2 == depth)
    most = max((position.ply for _, position in example.asked), default=0)
    sentence = f"the search never looks more than {counted(most, 'move')} ahead, at any depth."
    yield _ValueModel(
        Cause("the depth is capped", sentence),
        partial(_long_games, most),
        stops=lambda ply, depth: ply == min(depth, most),
    )


def _long_games(most: int) -> list[Puzzle]:
    """A choice that shows its value only if it is looked into, before the cap or after it."""
    return [
        tree_puzzle(hung([0, 1, -1], ply), ply + spare)
        for ply in range(max(0, most - 2), min(most, 50) + 3)
        for spare in (0, 1, 4)
    ]


def _numbers(example: SearchRecord) -> Iterator[_ValueModel]:
    def games() -> list[Puzzle]:
        rows: list[list[Number]] = [[ratio(top, 4), ratio(top + 1, 8)] for top in (-11, -5, 3, 9)]
        rows += [[2.75, 1.25], [-0.75, -2.25]]
        return [choice(row, ply, True) for row in rows for ply in (0, 1)]

    cause = Cause("scores are rounded", "scores are rounded, but eval-fn may give any real number.")
    if example.puzzle.depth is not None:
        for whole in (round, floor, ceil, trunc):
            yield _ValueModel(cause, games, score=partial(_rounded, whole))


def _rounded(whole: Callable[[float], int], position: Position) -> Number:
    return whole(position.score * 1.0) if abs(position.score) < 1 << 53 else position.score


def _memory(candidate: Candidate, example: SearchRecord) -> Cause | None:
    """The cause for a search that is right only while all states differ."""
    puzzle = example.puzzle
    if puzzle.depth is not None or puzzle.size(_LARGEST_EXAMPLE) > _LARGEST_EXAMPLE:
        return None
    turns = {(equal_key(each.state), each.is_max) for each in puzzle.root.walk()}
    if not any((key, not is_max) in turns for key, is_max in turns):
        return None

    def is_right(tree: Tree) -> bool:
        return candidate.run(tree_puzzle(tree, None)).has_right_value

    shared = [[Symbol("end")], [[Symbol("end")]]]
    pairs = [pair for part in shared for pair in ([part, [part]], [[part], part])]
    trees = [hung(pair, ply) for pair in pairs for ply in (0, 1)]
    right_alone = [*map(lettered, trees), *(game.root.state for game in _choice_games(False))]
    if all(map(is_right, right_alone)) and not all(map(is_right, trees)):
        sentence = "values are remembered by the state alone, but they depend on whose turn it is."
        return Cause("remembers a state without its turn", sentence)
    return None
