"""The compiler's switches."""

from collections.abc import Callable
from typing import NamedTuple

# Each of these can be turned off without changing any program's result.
OPTIMISATIONS = frozenset(
    {"specialising", "loops", "self-calls", "lifting", "primitives", "leaves", "folding"}
)
STAGES = ("read", "core", "flow", "python")


class Options(NamedTuple):
    optimisations: frozenset[str] = OPTIMISATIONS
    # How many calls deep Python's stack may grow before the driver saves it.
    # Python keeps the integers up to 256 ready made.
    countdown: int = 240
    # Whether a recursion may have a deep stack, which takes raising Python's recursion limit.
    may_deepen: bool = False
    # Whether emitted code spends the step budget, which costs time.
    count_steps: bool = False
    # Receives each stage's name and its output, for the user's code.
    dump: Callable[[str, str], None] | None = None
