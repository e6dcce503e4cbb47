"""Running files and `-e` expressions."""

from collections.abc import Iterable

from schemely.console.results import result_lines
from schemely.data.types import UNSPECIFIC, Pair, Symbol, Value, Values, list_items
from schemely.runtime.machine import Machine
from schemely.syntax.reader import Form


def run_forms(machine: Machine, forms: Iterable[Form], shows_values: bool = True) -> None:
    """Evaluates forms, printing a `;Value` line for each expression that has a value."""
    for form in forms:
        result = machine.evaluate(form)
        has_value = result is not UNSPECIFIC and not (type(result) is Values and not result.values)
        if shows_values and has_value and not _is_for_effect(form.datum):
            machine.console_out.fresh_line()
            for line in result_lines(machine.printer, result):
                machine.console_out.write(line + "\n")


def _is_for_effect(datum: Value) -> bool:
    """Whether a form is a definition or an assignment, whose value is of no interest."""
    while type(datum) is Pair and datum.car is Symbol("begin") and type(datum.cdr) is Pair:
        datum = (list_items(datum) or [None])[-1]
    if type(datum) is not Pair or type(datum.car) is not Symbol:
        return False
    return datum.car.name == "set!" or datum.car.name.startswith("define")
