"""The parse table that lark makes from `grammar.lark`.

It is kept as plain data, since importing lark takes as long as all the rest of start-up.
"""

import marshal
import os
from functools import cache
from typing import Any, TypeAlias

from schemely.support.cache import cached

# The state to shift to, or a rule to reduce by: its alias, what it makes, and its length.
Move: TypeAlias = int | tuple[str, str, int]
END = "$END"
_GRAMMAR = os.path.join(os.path.dirname(__file__), "grammar.lark")


@cache
def parse_table() -> tuple[int, dict[int, dict[str, Any]]]:
    """The first state, and each state's moves by the next token or finished rule."""
    first, moves = marshal.loads(cached("parser", [_GRAMMAR, __file__], _generate))
    return first, moves


def _generate() -> bytes:
    from lark import Lark

    def plain(move: Any) -> Move:
        if type(move) is int:
            return move
        return str(move.alias), str(move.origin.name), len(move.expansion)

    parser: Any = Lark.open(_GRAMMAR, parser="lalr").parse_interactive("")
    table = parser.parser_state.parse_conf
    moves = {
        state: {str(name): plain(move) for name, (_, move) in choices.items()}
        for state, choices in table.states.items()
    }
    return marshal.dumps((table.start_state, moves))
