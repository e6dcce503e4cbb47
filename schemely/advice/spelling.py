"""Which bound names an unbound one may be a slip for."""

from collections.abc import Iterable
from difflib import SequenceMatcher, get_close_matches

from schemely.data.languages import Module, layered
from schemely.data.procedures import info_of, is_procedure
from schemely.data.types import UNASSIGNED, Symbol
from schemely.runtime.environment import Environment
from schemely.runtime.machine import Machine

# A name this long may have two or three letters too many or too few; a shorter one, just one.
_LONG_NAME = 8
_MOST_SLIPS = 3


def similar_names(name: str, candidates: Iterable[str]) -> list[str]:
    """The candidates that `name` may be a misspelling of, best first."""
    name = name.lower().replace("_", "-")
    spellings = {each.lower(): each for each in candidates}
    close = get_close_matches(name, spellings, n=12, cutoff=0.6)
    slips = {each: _slips(name, each) for each in close}
    most = _MOST_SLIPS if len(name) >= _LONG_NAME else 1 if len(name) > 2 else 0
    return [spellings[each] for each in sorted(slips, key=slips.__getitem__) if slips[each] <= most]


def _slips(name: str, other: str) -> int:
    """How many letters are added or dropped. After the first, one wrong or two swapped are one."""
    if len(name) == len(other) and name[0] == other[0]:
        wrong = [at for at in range(len(name)) if name[at] != other[at]]
        is_swap = len(wrong) == 2 and sorted(name) == sorted(other)
        if is_swap or (len(wrong) == 1 and len(name) > 3):
            return 1
    return round((len(name) + len(other)) * (1 - SequenceMatcher(None, name, other).ratio()))


def fits(machine: Machine, module: Module | None, name: str, count: int | None) -> bool:
    """Whether the name could be called with `count` operands, or with None, could be a value."""
    environment: Environment = machine.environment
    symbol = Symbol(name)
    if module and not environment.binds(symbol):
        for layer in module.language.layers:
            if machine.library.binds(Symbol(layered(layer, name))):
                environment, symbol = machine.library, Symbol(layered(layer, name))
                break
    if environment.keyword(symbol):
        return count is not None
    value = environment.peek(symbol)
    if count is None or value is UNASSIGNED:
        return True
    return is_procedure(value) and info_of(value).accepts(count)
