"""The `;Value` lines."""

from schemely.data.numbers import NUMBER_TYPES
from schemely.data.printer import Printer
from schemely.data.types import UNSPECIFIC, Char, Constant, Symbol, Value, Values

_UNNUMBERED = NUMBER_TYPES | {Symbol, Char, Constant}


def result_lines(printer: Printer, result: Value) -> list[str]:
    """What the REPL prints for a result."""
    if result is UNSPECIFIC:
        return [";Unspecified return value"]
    values = result.values if type(result) is Values else [result]
    return [_value_line(printer, value) for value in values] or [";No values"]


def _value_line(printer: Printer, value: Value) -> str:
    if printer.dialect.numbers_results and type(value) not in _UNNUMBERED:
        return f";Value {printer.hashes.number(value)}: {printer.write(value)}"
    return f";Value: {printer.write(value)}"
