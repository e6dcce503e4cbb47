"""Procedures that have been defined, and are compiled when their names are first used.

A file then loads quickly, and a procedure can inline a small one that is defined further down.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from schemely.data.types import Symbol
from schemely.support.tasks import Task, complete


class _PostponedDefinition(NamedTuple):
    uses: Iterable[Symbol]
    run: Callable[[], object]


class Postponed(dict[Symbol, _PostponedDefinition]):
    """The definitions not yet run. Running one binds its name, which removes it from here."""

    _is_running = False

    def add(self, symbol: Symbol, uses: Iterable[Symbol], run: Callable[[], object]) -> None:
        self[symbol] = _PostponedDefinition(uses, run)

    def run(self, symbol: Symbol) -> None:
        """Runs a definition, after those that it uses."""
        if not self._is_running:
            try:
                self._is_running = True
                complete(self._run(symbol, set()))
            finally:
                self._is_running = False

    def _run(self, symbol: Symbol, started: set[Symbol]) -> Task[None]:
        started.add(symbol)
        definition = self[symbol]
        for used in definition.uses:
            if used in self and used not in started:
                yield self._run(used, started)
        definition.run()
