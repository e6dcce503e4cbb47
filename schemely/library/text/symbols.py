"""Symbols, and the comparison of booleans."""

import operator
from collections.abc import Iterator
from itertools import count

from schemely.data.errors import wrong_type
from schemely.data.types import FALSE, String, Symbol, Value
from schemely.library.declare import Flag, primitive
from schemely.library.operands import Text
from schemely.library.text.characters import in_order
from schemely.library.text.strings import joined
from schemely.runtime.machine import Machine


@primitive("boolean=?")
def booleans_equal(first: Flag, second: Flag, *more: Flag) -> bool:
    """Whether the values are all true or all false."""
    return len({value is FALSE for value in (first, second, *more)}) == 1


@primitive("boolean/and")
def boolean_and(*values: Flag) -> bool:
    """Whether no value is `#f`. Unlike `and` it is a procedure, so it can be passed to `apply`."""
    return all(value is not FALSE for value in values)


@primitive("boolean/or")
def boolean_or(*values: Flag) -> bool:
    """Whether any value is not `#f`. Unlike `or` it is a procedure."""
    return any(value is not FALSE for value in values)


@primitive("symbol->string")
def symbol_to_string(depth: int, symbol: Value) -> String:
    """The symbol's name."""
    if type(symbol) is not Symbol:
        raise wrong_type(symbol, "symbol->string")
    return String(symbol.name)


@primitive("string->symbol")
def string_to_symbol(name: Text) -> Symbol:
    """The symbol with exactly this name, capitals included."""
    return Symbol(name)


@primitive("intern")
def intern(machine: Machine, name: Text) -> Symbol:
    """The symbol that the reader would make of the name."""
    return Symbol(name.casefold() if machine.dialect.folds_case else name)


@primitive("symbol", "symbol-append")
def symbol(machine: Machine, *parts: Value) -> Symbol:
    """The symbol whose name is the parts, as `display` shows them, joined together."""
    return Symbol(joined([machine.printer.display(part) for part in parts]))


@primitive("string->uninterned-symbol")
def string_to_uninterned_symbol(name: Text) -> Symbol:
    """A new symbol with this name, different from every other."""
    return Symbol.uninterned(name)


def _serial_numbers(machine: Machine) -> Iterator[int]:
    return count(1)


@primitive("generate-uninterned-symbol")
def generate_uninterned_symbol(machine: Machine, prefix: Value = FALSE) -> Symbol:
    """A new symbol, different from every other. A symbol or string gives its name a prefix."""
    stem = machine.printer.display(prefix) if isinstance(prefix, Symbol | String) else "G"
    return Symbol.uninterned(f"{stem}{next(machine.state(_serial_numbers))}")


@primitive("interned-symbol?")
def is_interned_symbol(value: Value) -> bool:
    """Whether the value is a symbol that can be written down and read back."""
    return type(value) is Symbol and value.is_interned


@primitive("uninterned-symbol?")
def is_uninterned_symbol(value: Value) -> bool:
    """Whether the value is a symbol that the reader cannot make."""
    return type(value) is Symbol and not value.is_interned


@primitive("symbol=?")
def symbols_equal(first: Symbol, second: Symbol, *more: Symbol) -> bool:
    """Whether the symbols are all the same."""
    return first is second and all(other is first for other in more)


@primitive("symbol<?")
def symbols_ascend(first: Symbol, second: Symbol, *more: Symbol) -> bool:
    """Whether the symbols' names are in alphabetical order."""
    return first.name < second.name and (
        not more or in_order(operator.lt, second.name, *map(str, more))
    )


@primitive("symbol>?")
def symbols_descend(first: Symbol, second: Symbol) -> bool:
    """Whether the first symbol's name comes after the second's."""
    return first.name > second.name
