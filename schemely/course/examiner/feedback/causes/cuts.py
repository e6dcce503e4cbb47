"""Causes of missed cut-offs. Each says which chances to cut a search misses, and which it takes."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from schemely.course.examiner.bounds import Bounds
from schemely.course.examiner.candidate import Candidate
from schemely.course.examiner.feedback.causes.experiments import Cause, even_trees, hung
from schemely.course.examiner.nested import height, tree_puzzle
from schemely.course.examiner.positions import Number, Position
from schemely.course.examiner.record import Question, SearchRecord
from schemely.course.examiner.verdicts import Demand, Fault, first_fault

_SHAPES: list[tuple[int, ...]] = [(4, 3), (3, 3, 3), (3, 2, 2, 3), (1, 3, 2, 2, 3), (2, 4, 2, 3)]
_LEAST_EVIDENCE = 3


class _Chance(NamedTuple):
    """A moment at which `node` could skip its `remaining` children, and how many it `entered`.

    The bound that allows it `is_deep` if the parent's will not do, `is_roots` if only the root's
    will, and `is_old` if it is not the value of the child that the other player searched last.
    """

    node: Position
    remaining: int
    entered: int
    is_deep: bool
    is_roots: bool
    is_old: bool
    is_above_leaves: bool


def _chances(record: SearchRecord) -> Iterator[_Chance]:
    bounds, closed = Bounds(), set()
    touched: dict[Position, None] = {}
    for question, position in record.asked:
        touched[position] = None
        if question is Question.SCORE and position in record.seen:
            bounds.see(position)
            if (closing := bounds.closing(position)) is None:
                continue
            for node in closing.node.path()[closing.rival.ply + 1 :: 2]:
                if node not in closed and bounds.assured(node) == closing.bound:
                    closed.add(node)
                    chance = _chance(record, bounds, touched, node)
                    if chance.remaining:
                        yield chance._replace(is_above_leaves=position.parent is node)


def _chance(
    record: SearchRecord, bounds: Bounds, touched: dict[Position, None], node: Position
) -> _Chance:
    def allows_cut(bound: Number) -> bool:
        return bool(bound < bounds.low(node) if node.is_max else bound > bounds.high(node))

    path = node.path()
    opposed = path[-2::-2]
    rivals = [each for each in opposed if allows_cut(bounds.assured(each))]
    finished = [each for each in touched if each.parent in opposed and each not in path]
    remaining = [child for child in node.moves if child not in touched]
    return _Chance(
        node,
        len(remaining),
        sum(child in record.visits for child in remaining),
        node.parent not in rivals,
        rivals == path[:1],
        not (finished and allows_cut(bounds.assured(finished[-1]))),
        False,
    )


class _CutModel(NamedTuple):
    """A faulty way to cut off. `entered` says how many of a missed chance's children are entered,
    if the cause says."""

    cause: Cause
    misses: Callable[[_Chance], bool]
    players: tuple[str, ...] = ("MIN", "MAX")
    entered: Callable[[_Chance], int] | None = None

    def predicts(self, chance: _Chance) -> bool:
        if chance.node.player not in self.players or not self.misses(chance):
            return not chance.entered
        return chance.entered == self.entered(chance) if self.entered else chance.entered > 0


def _every(chance: _Chance) -> bool:
    return True


def _all(chance: _Chance) -> int:
    return chance.remaining


def _models() -> Iterator[_CutModel]:
    sentence = "nothing is ever cut off. In every test, the search went into every child."
    yield _CutModel(Cause("never cuts off", sentence), _every, entered=_all)
    for player, rival, bound in (("MIN", "MAX", "alpha"), ("MAX", "MIN", "beta")):
        sentence = (
            f"{player} never cuts off. Either {bound} is not passed down to {player}, or {rival} "
            f"does not update it, or {player} does not test it."
        )
        yield _CutModel(Cause(f"{player} never cuts off", sentence), _every, (player,), _all)
    sentence = (
        "the root never raises alpha. The search cuts off as it should, except where it would "
        "need the value of an earlier move from the start."
    )
    yield _CutModel(Cause("no alpha at the root", sentence), lambda chance: chance.is_roots)
    for players, bound in (
        (("MIN",), "alpha is"),
        (("MAX",), "beta is"),
        (("MIN", "MAX"), "alpha and beta are"),
    ):
        name = f"{bound} not passed down"
        sentence = (
            f"{name} beyond one level. The search cuts off on a bound from a node's parent, "
            "but never on one from further up."
        )
        yield _CutModel(Cause(name, sentence), lambda chance: chance.is_deep, players)
        name = f"{bound} overwritten"
        sentence = (
            f"{name} by each child's value. The search cuts off on the value of the latest child, "
            "and forgets a better one before it. Keep the best so far."
        )
        yield _CutModel(Cause(name, sentence), lambda chance: chance.is_old, players)
        sentence = (
            f"{' and '.join(players)} can cut off only just above the leaves. That happens when a "
            "node returns alpha or beta in place of its best value, and the test for a cut-off "
            "is strict: such a search must cut when alpha = beta too."
        )
        cause = Cause("cuts off only above the leaves", sentence)
        yield _CutModel(cause, lambda chance: not chance.is_above_leaves, players)
        sentence = (
            f"each cut-off at {' and '.join(players)} comes one child late. "
            "Test alpha against beta after the update, and before the next child."
        )
        yield _CutModel(
            Cause("cuts off one child late", sentence), _every, players, lambda chance: 1
        )


def cut_cause(candidate: Candidate, example: SearchRecord, fault: Fault) -> Cause | None:
    shown = [chance for chance in _chances(example) if chance.node is fault.place]
    if not shown or not shown[0].entered:
        return None
    evidence: list[_Chance] = []
    for tree in even_trees(6, _SHAPES):
        record = candidate.run(tree_puzzle(tree, height(tree)))
        if record.looks_ahead or first_fault(record, Demand.VALUE):
            return None
        evidence += _chances(record)
    if sum(chance.entered > 0 for chance in evidence) < _LEAST_EVIDENCE:
        return None
    fitting = [model for model in _models() if all(map(model.predicts, [*shown, *evidence]))]
    if len(fitting) != 1:
        return None
    (model,) = fitting
    return _with_ties(candidate, model) if model.entered is _all else model.cause


def _with_ties(candidate: Candidate, model: _CutModel) -> Cause | None:
    """The other tests have no ties, so a search that never cut off in them may yet do so here."""
    games = [hung([[3, 3], [3, 3]], player == "MAX") for player in model.players]
    cuts = [len(candidate.run(tree_puzzle(tree, 3)).seen) < 4 for tree in games]
    if not any(cuts):
        return model.cause
    sentence = (
        f"the test for a cut-off at {' and '.join(model.players)} asks only whether alpha equals "
        "beta. The search cuts off on a tie, and never once alpha is above beta."
    )
    return Cause("cuts off only on a tie", sentence) if all(cuts) else None
