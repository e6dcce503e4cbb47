"""Marks a student's pruned leaves and interior values, and explains each mistake."""

from collections.abc import Collection, Iterator, Mapping
from itertools import groupby
from typing import NamedTuple

from schemely.course.examiner.exercise.pruning import ORDERS, Pruning, Step
from schemely.course.examiner.exercise.tree import Node, Score, leaves_name
from schemely.support.layout import wrapped


class WrongAnswer(NamedTuple):
    """One mistake. `node` is where to look, and `leaves` are those marked wrongly. The `hint`
    leaves the last step to the student, and the `explanation` takes it."""

    node: Node
    leaves: tuple[int, ...]
    hint: str
    explanation: str


class Marking(NamedTuple):
    """The mistakes are in the order in which a student would make them. `verdict` gives nothing
    away, and `tally` goes with the explanations."""

    mistakes: list[WrongAnswer]
    verdict: str
    tally: str

    @property
    def is_correct(self) -> bool:
        return not self.mistakes

    @property
    def hint(self) -> str | None:
        return self.mistakes[0].hint if self.mistakes else None


def marking_lines(marking: Marking, in_full: bool) -> Iterator[str]:
    if marking.is_correct:
        paragraphs = [marking.verdict]
    elif in_full:
        paragraphs = [marking.tally, *(mistake.explanation for mistake in marking.mistakes)]
    else:
        paragraphs = [marking.verdict, f"Hint: {marking.hint}"]
    for paragraph in paragraphs:
        yield from wrapped(paragraph)


def mark_pruned(pruning: Pruning, leaves: Collection[int]) -> Marking:
    """Marks the numbers of the leaves that a student says are pruned."""
    answer, pruned = set(leaves), set(pruning.pruned)
    search = f"searching {pruning.order}, alpha-beta prunes"
    count = f"{len(pruned)} of {pruning.root.last} leaves"
    if answer == pruned:
        verdict = f"Correct: {search} {count}, just as you say."
        return Marking([], verdict, verdict)
    other = next(order for order in ORDERS if order != pruning.order)
    is_swapped = answer == set(Pruning(pruning.root, other).pruned)
    swapped = f" Your answer is the right one for {other}." if is_swapped else ""
    return Marking(
        list(_pruning_mistakes(pruning, answer ^ pruned)),
        f"Not correct: those are not the leaves that alpha-beta prunes {pruning.order}.{swapped}",
        f"Not correct: {search} {count}. You have {len(answer & pruned)} of those, "
        f"and {len(answer - pruned)} that it checks.{swapped}",
    )


def _pruning_mistakes(pruning: Pruning, wrong: set[int]) -> Iterator[WrongAnswer]:
    cuts = {leaf: cut for cut in pruning.cuts.values() for leaf in cut.skipped}
    for cut, leaves in groupby(sorted(wrong, reverse=pruning.order != ORDERS[0]), cuts.get):
        if cut is None:
            yield from (_wrongly_pruned(pruning.checks[leaf]) for leaf in leaves)
        else:
            yield _wrongly_checked(cut, tuple(leaves))


def _wrongly_pruned(check: Step) -> WrongAnswer:
    leaf, alpha, beta = check.node, check.alpha, check.beta
    return WrongAnswer(
        leaf,
        (leaf.first,),
        f"Your first mistake is at {leaf.name}. The search comes to it with alpha {alpha} and "
        f"beta {beta}. Is that enough for a cut-off?",
        f"Leaf {leaf.first} is checked, not pruned: the search reaches it with alpha {alpha} "
        f"still below beta {beta}.",
    )


def _wrongly_checked(cut: Step, missed: tuple[int, ...]) -> WrongAnswer:
    listed = " ".join(map(str, sorted(missed)))
    subject = f"Leaf {listed} is" if len(missed) == 1 else f"Leaves {listed} are"
    tie = " A tie is enough to cut." if cut.alpha.number == cut.beta.number else ""
    return WrongAnswer(
        cut.node,
        missed,
        f"Your first mistake is at leaf {missed[0]}. By then the {cut.node.name} has alpha "
        f"{cut.alpha} and beta {cut.beta}. Does it need its other children?{tie}",
        f"{subject} pruned, but not in your answer: the {cut.node.name} skips "
        f"{leaves_name(cut.skipped)}, because alpha {cut.alpha} >= beta {cut.beta}.{tie}",
    )


def mark_values(root: Node, values: Mapping[int, Score]) -> Marking:
    """Marks a student's minimax values, given by each interior node's index. One that is left out
    is a mistake. Values are worked out from the leaves, so the lowest mistake comes first."""
    nodes = [node for level in reversed(root.interior_levels()) for node in level]
    mistakes = [
        _wrong_value(node, values)
        for node in nodes
        if node.index not in values or values[node.index].number != node.score.number
    ]
    if not mistakes:
        verdict = "Correct: each interior node has the minimax value that you give it."
        return Marking([], verdict, verdict)
    return Marking(
        mistakes,
        "Not correct: those are not the interior nodes' minimax values.",
        f"Not correct: you have {len(nodes) - len(mistakes)} of {len(nodes)} interior values.",
    )


def _wrong_value(node: Node, values: Mapping[int, Score]) -> WrongAnswer:
    given = values.get(node.index)
    numbers = [child.score.number for child in node.children]
    children = " ".join(child.score.text for child in node.children)
    best, worst = ("largest", "smallest") if node.is_max else ("smallest", "largest")
    said = given.text if given else "no value"
    is_worst = given and given.number == (min if node.is_max else max)(numbers)
    nudge = f" You took the {worst}." if is_worst else ""
    return WrongAnswer(
        node,
        (),
        f"Your first mistake, from the leaves up, is the {node.name}, where you have {said}. "
        f"Its children are worth {children}.{nudge} Which does {node.player} want?",
        f"The {node.name} is worth {node.score.text}, the {best} of {children}. You have {said}.",
    )
