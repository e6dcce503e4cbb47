"""Text that fits 80 columns: paragraphs, and trees as outlines."""

from collections.abc import Callable, Iterator, Sequence
from textwrap import wrap
from typing import TypeVar

Item = TypeVar("Item")
# A space at which `wrapped` does not break.
NO_BREAK = "\N{NO-BREAK SPACE}"
_WIDTH = 80


def wrapped(text: str, first: str = "", others: str = "  ") -> list[str]:
    lines = wrap(
        text, _WIDTH, initial_indent=first, subsequent_indent=others, break_on_hyphens=False
    )
    return [line.replace(NO_BREAK, " ") for line in lines]


def branches(
    root: Item, children: Callable[[Item], Sequence[Item]], deepest: int, depth_label: str
) -> Iterator[tuple[Item, int, str, str]]:
    """Each node of an outline, with its depth, what stands before it, and what before further lines
    of it. Past the `deepest` indent, a node has the label with its depth in place of a branch."""
    waiting = [(root, 0, "", "")]
    while waiting:
        node, depth, branch, below = waiting.pop()
        yield node, depth, branch, below
        for place, child in enumerate(reversed(children(node))):
            if depth >= deepest:
                waiting.append((child, depth + 1, below + depth_label.format(depth + 1), below))
            elif place == 0:
                waiting.append((child, depth + 1, below + "`- ", below + "   "))
            else:
                waiting.append((child, depth + 1, below + "|- ", below + "|  "))
