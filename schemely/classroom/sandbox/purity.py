"""Whether a program can carry anything from one call to the next."""

from schemely.advice.lint.survey import built_in_name
from schemely.runtime import prelude
from schemely.runtime.machine import Machine
from schemely.syntax import core

# The built-in procedures of these files keep nothing, unless their names end in `!`.
_TOPICS = """
    alpha-beta applying arithmetic bits building characters coin combinators errors filtering
    finding fixnums folding integers list-sets list_deletion lists mapping minimax nim nodes numbers
    numerals othello output pairs powers predicates sim sorting strings trigonometry vectors
"""
_PURE_TOPICS = frozenset(_TOPICS.split())
_PURE_NAMES = frozenset(
    {"values", "call-with-values", "symbol?", "symbol->string", "string->symbol", "pp", "format"}
)
_EXCEPTIONS = frozenset({"string-builder", "random-player", "sim-random", "board-size"})


def may_keep_state(machine: Machine, expression: core.Expression) -> bool:
    """Whether an expanded form assigns, or names a built-in that is not known to keep nothing."""
    for part in core.within(expression):
        if isinstance(part, core.LocalSet | core.GlobalSet):
            return True
        if (name := built_in_name(part)) is not None and not _is_pure(machine, name):
            return True
    return False


def _is_pure(machine: Machine, name: str) -> bool:
    source = prelude.entries().get(name) or machine.parts.primitives.find(name)
    is_usual = getattr(source, "topic", None) in _PURE_TOPICS and not name.endswith("!")
    return name in _PURE_NAMES or (is_usual and name not in _EXCEPTIONS)
