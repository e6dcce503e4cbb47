"""What lint reports, and what it is told about a text's surroundings."""

from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

from schemely.advice.catalogue import is_keyword
from schemely.data.errors import SchemeError
from schemely.data.source import Span
from schemely.data.types import Symbol
from schemely.runtime.machine import Machine, Parts
from schemely.support.text import printable

# For one text.
MOST_FINDINGS = 100


class Finding(NamedTuple):
    """A likely mistake, whose `kind` is one word, as "unreadable" or "unbound". `error` is what
    running would signal, where the REPL's hint on that is to end the message."""

    kind: str
    span: Span
    message: str
    error: SchemeError | None = None

    def __str__(self) -> str:
        return printable(f"{self.span}: {self.message}")


class Setting(NamedTuple):
    """A text's surroundings. The first four are the `Machine`'s. `names` get values from outside
    the text, as from another file or the REPL, and `macros` are defined there."""

    parts: Parts
    dialect: str = "handout"
    folders: Sequence[Path] | None = ()
    withheld: frozenset[str] = frozenset()
    names: frozenset[Symbol] = frozenset()
    macros: frozenset[Symbol] = frozenset()
    # Those of the `names` that would otherwise be special forms.
    former_keywords: frozenset[Symbol] = frozenset()
    has_flags: bool = False

    @staticmethod
    def of(machine: Machine) -> "Setting":
        setting = Setting(machine.parts, machine.dialect.name, machine.folders)
        return setting._replace(withheld=machine.system.withheld, has_flags=machine.has_flags)

    def beside(self, names: Collection[Symbol], macros: Collection[Symbol]) -> "Setting":
        """The setting, with what other code defines."""
        keywords = {name for name in names if is_keyword(self.parts, name.name, None)} - {*macros}
        return self._replace(
            names=self.names.union(names),
            macros=self.macros.union(macros),
            former_keywords=self.former_keywords.union(keywords),
        )
