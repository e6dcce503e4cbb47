"""An explanation as an indented tree, and the sentences that go with it."""

from collections.abc import Iterator

from schemely.course.examiner.feedback.explanation import Explanation, ShownNode
from schemely.course.examiner.wording import LONGEST_NAME
from schemely.support.layout import branches, wrapped
from schemely.support.terminals import Painter
from schemely.support.text import excerpt

_DEEPEST_INDENT, _LONGEST_RESULT = 10, 140
# Of a long line of play, how many levels show at each end.
_FIRST_LEVELS, _LAST_LEVELS = 2, 30


def explanation_lines(explanation: Explanation, paint: Painter) -> Iterator[str]:
    yield from wrapped(explanation.summary, others="")
    yield paint("dim", f"Visit  Position and true value (* is on {explanation.whose} line)")
    yield from _tree(explanation, paint)
    if explanation.kind:
        yield from wrapped(f"Result: {excerpt(explanation.result, _LONGEST_RESULT)}")
    for line in wrapped(explanation.verdict, others=""):
        yield paint("red" if explanation.kind else "green", line)
    for sentence in filter(None, (*explanation.remarks, explanation.cause)):
        yield from wrapped(sentence, others="")
    if explanation.example:
        call, *comments = explanation.example
        yield "A smaller game that goes wrong in the same way:"
        yield "  " + paint("cyan", call)
        for comment in comments:
            yield from wrapped(comment, "  ; ", "  ; ")


def _tree(explanation: Explanation, paint: Painter) -> Iterator[str]:
    nodes = explanation.nodes
    rows = list(branches(0, lambda index: nodes[index].children, _DEEPEST_INDENT, "({}) "))
    gap = range(_FIRST_LEVELS, max(level for _, level, _, _ in rows) - _LAST_LEVELS)
    for index, level, branch, _ in rows:
        if level not in gap:
            yield _row(nodes[index], branch, index == explanation.wrong_node, paint)
        elif level == gap[0] and nodes[index].children:
            yield paint("dim", f"{'':7}{branch}... {len(gap)} moves further down:")


def _row(node: ShownNode, branch: str, is_wrong: bool, paint: Painter) -> str:
    name = node.state
    if len(name) > LONGEST_NAME:
        name = f"child {node.move}" if node.move else "the start"
    if node.is_leaf:
        text = f"leaf {name}" + (f" = {node.value}" if name != node.value else "")
    else:
        text = f"{node.player} {name} = {node.value}"
    text += " *" if node.is_on_line else ""
    if node.hidden and node.order is not None:
        where = "more below" if node.children else "below"
        text += paint("dim", f"  ({node.hidden} {where})")
    if node.order is None:
        text = paint("dim", f"{text}  skipped")
    elif node.is_wasted:
        text += paint("yellow", "  should be skipped")
    if is_wrong:
        text += paint("red", "  <- goes wrong here")
    return f"{node.order or '-':>5}  {branch}{text}"
