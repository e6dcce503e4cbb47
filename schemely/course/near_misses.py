"""Procedures whose names are one slip from a name that is handed in."""

from collections.abc import Collection
from typing import NamedTuple

from schemely.data.source import Source, Span
from schemely.syntax.definitions import definitions

# Any two shorter names are too much alike.
_SHORTEST = 4
# Added at either end, these mark a variant and are no slip: `minimax2`, `minimax*`, `%minimax`.
_MARKS = "0123456789*%^+_"


class NearMiss(NamedTuple):
    """A procedure that is defined at `span` as `written`, where `meant` is missing."""

    written: str
    meant: str
    span: Span


def is_slip(written: str, meant: str) -> bool:
    """Whether the names differ, but by no more than one character added, dropped, changed or
    swapped with the next. Capitals, and `_` for `-`, do not count towards that."""
    if written == meant or len(meant) < _SHORTEST or abs(len(written) - len(meant)) > 1:
        return False
    if len(written) > len(meant) and written.strip(_MARKS) == meant:
        return False
    first, second = (name.lower().replace("_", "-") for name in (written, meant))
    while first and first[0] == second[:1]:
        first, second = first[1:], second[1:]
    is_swap = first[:2] == second[:2][::-1] and first[2:] == second[2:]
    return is_swap or first[1:] in (second, second[1:]) or first == second[1:]


def near_misses(sources: Collection[Source], names: Collection[str]) -> list[NearMiss]:
    """The slips for those of the names that none of the texts defines."""
    found = [(source, each) for source in sources for each in definitions(source.text)]
    missing = set(names) - {name.value.name for _, each in found for name in each.names}
    return [
        NearMiss(name.value.name, meant, Span(source, name.start, name.end))
        for source, each in found
        for name in each.names
        for meant in sorted(missing)
        if each.is_procedure and name.value.name not in names and is_slip(name.value.name, meant)
    ]
