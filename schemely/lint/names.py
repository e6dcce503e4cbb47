"""Names that nothing defines."""

from collections.abc import Iterator

from schemely.data.errors import variable_error
from schemely.data.types import Symbol
from schemely.lint.findings import Finding
from schemely.lint.program import Program
from schemely.syntax import core


def unbound_names(program: Program) -> Iterator[Finding]:
    if program.survey.is_open:
        return
    for use in program.order:
        if not isinstance(use, core.GlobalRef | core.GlobalSet) or use.span is None:
            continue
        name = use.name.symbol
        if type(program.variable(use)) is Symbol:
            error = variable_error("Unbound", name)
            error.span = use.span
            finding = Finding("unbound", use.span, f"{name} is not defined.", error)
        elif isinstance(use, core.GlobalRef) and _is_too_early(program, use):
            finding = Finding("unbound", use.span, f"{name} is used before its definition has run.")
        else:
            continue
        if not program.comes_from_outside(name) and not program.is_excused(use):
            yield finding


def _is_too_early(program: Program, use: core.GlobalRef) -> bool:
    return (
        program.precedes_definition(use)
        and not program.is_deferred(use)
        and not program.survey.system.offers(use.name.symbol)
    )
