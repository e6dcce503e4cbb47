"""Runs the LALR table that lark builds from grammar.lark.

Importing lark and building the table take longer than the rest of a short run, so the table is
stored beside the grammar. Lark builds it afresh whenever the grammar differs from the stored one.
"""

from functools import cache
from pathlib import Path
from typing import Any
from zlib import crc32

from schemely.syntax.parse_table import GRAMMAR_CHECKSUM, STATES


@cache
def _states() -> list[Any]:
    grammar = Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8")
    if crc32(grammar.encode()) == GRAMMAR_CHECKSUM:
        return STATES
    from schemely.syntax.tabulate import built_states

    return built_states(grammar)


class Parser:
    """Is fed the tokens of one datum, and calls the builder's method for each rule that fits."""

    def __init__(self, builder: object) -> None:
        self._builder = builder
        self._states = _states()
        self._path = [self._states[0]]
        self._values: list[Any] = []

    def feed(self, kind: str, token: object) -> bool:
        """False if no such token can come next."""
        path, values = self._path, self._values
        while type(step := path[-1].get(kind)) is tuple:
            rule, length, method = step
            start = len(values) - length
            values[start:] = [getattr(self._builder, method)(values[start:])]
            del path[start + 1 :]
            path.append(self._states[path[-1][rule]])
        if step is not None:
            path.append(self._states[step])
            values.append(token)
        return step is not None

    def finish(self) -> Any:
        """What the builder has made of the whole."""
        self.feed("$END", None)
        return self._values[0]
