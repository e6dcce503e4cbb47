"""Numbers to strings and back, and how many digits a float shows."""

from schemely.data.errors import SchemeError, Words, bad_range
from schemely.data.numerals import Cutoff, format_number, parse_number
from schemely.data.procedures import ProcedureInfo, describe
from schemely.data.types import FALSE, Procedure, String, Symbol, Value, list_items
from schemely.library.declare import constant, primitive
from schemely.library.operands import Text, number_operand
from schemely.library.parameters import parameter_procedure
from schemely.runtime.continuations import Parameter
from schemely.runtime.machine import Machine

_NORMAL = Symbol("normal")
_ROUNDINGS = [_NORMAL, Symbol("absolute"), Symbol("relative")]
_NOTATIONS = [_NORMAL, Symbol("scientific"), Symbol("engineering")]


def _radix(radix: Value, caller: str) -> int:
    if type(radix) is not int or not 2 <= radix <= 36:
        raise bad_range(radix, caller)
    return radix


@primitive("number->string")
def number_to_string(machine: Machine, number: Value, radix: Value = 10) -> String:
    """How the number is written, in a radix from 2 to 36."""
    if type(number) is int is type(radix) and radix == 10:
        return String(format_number(number))
    number_operand(number, "number->string", None)
    radix, cutoff = _radix(radix, "number->string"), current_cutoff(machine)
    return String(format_number(number, radix, cutoff, machine.dialect.follows_report))


@primitive("string->number")
def string_to_number(text: Text, radix: Value = 10) -> Value:
    """The number that the string spells, or `#f`."""
    number = parse_number(text, _radix(radix, "string->number"))
    return FALSE if number is None else number


def _read_cutoff(setting: Value) -> Cutoff | None:
    if setting is _NORMAL:
        return None
    match list_items(setting):
        case [rounding, int(digits), *notation] if (
            rounding in _ROUNDINGS
            and (digits > 0 or rounding is not Symbol("relative"))
            and len(notation) < 2
            and (notation or [_NORMAL])[0] in _NOTATIONS
        ):
            return Cutoff(rounding.name, digits, *map(str, notation))
    complaint = Words("is not a flonum printer cutoff spec.")
    raise SchemeError("The object", setting, complaint, kind="wrong-type-argument")


def _cutoff_parameter(machine: Machine) -> Parameter:
    def check(depth: int, setting: Value) -> Value:
        _read_cutoff(setting)
        return setting

    converter = describe(check, ProcedureInfo(None, 1, 1))
    return Parameter(_NORMAL, converter, settable=True)


def current_cutoff(machine: Machine) -> Cutoff | None:
    return _read_cutoff(machine.driver.cell(machine.state(_cutoff_parameter)).value)


@constant("param:flonum-printer-cutoff")
def flonum_printer_cutoff(machine: Machine) -> Procedure:
    """The parameter that rounds floats as they print: `normal`, `(absolute 2)` for two places after
    the point, or `(relative 2)` for two digits in all. A third element may be `scientific` or
    `engineering`."""
    machine.printer.flonum_cutoff = lambda: current_cutoff(machine)
    return parameter_procedure(machine, machine.state(_cutoff_parameter))
