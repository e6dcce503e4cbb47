"""Names that nothing defines."""

from collections.abc import Iterator

from schemely.advice import wordings
from schemely.advice.lint.findings import Finding
from schemely.advice.lint.program import Program, mention_of
from schemely.data.errors import variable_error
from schemely.data.types import Symbol
from schemely.syntax import core
from schemely.syntax.definitions import defined_names


def unbound_names(program: Program) -> Iterator[Finding]:
    if program.survey.is_open:
        return
    for use in program.order:
        if not isinstance(use, core.GlobalRef | core.GlobalSet) or use.span is None:
            continue
        name = use.name.symbol
        is_unbound = type(program.variable(use)) is Symbol
        if not (is_unbound or (isinstance(use, core.GlobalRef) and _is_too_early(program, use))):
            continue
        if program.comes_from_outside(name) or program.is_excused(use):
            continue
        span = mention_of(name, use.span) or use.span
        if is_unbound:
            error = variable_error("Unbound", name)
            error.span = span
            yield Finding("unbound", span, f"{name} is not defined.", error)
        else:
            yield Finding("unbound", span, wordings.used_too_early(name))


def misnamed_procedures(program: Program) -> Iterator[Finding]:
    survey = program.survey
    defined = {name.name for name in survey.setting.names}
    defined.update(name.name for each in survey.sources for name in defined_names(each.text))
    for source in survey.sources:
        for span, message in survey.parts.misnamed(source, defined):
            yield Finding("near-miss", span, message)


def _is_too_early(program: Program, use: core.GlobalRef) -> bool:
    return (
        program.precedes_definition(use)
        and not program.is_deferred(use)
        and not program.survey.system.offers(use.name.symbol)
    )
