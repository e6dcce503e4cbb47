"""Names that nothing defines, that are defined too late, or that are defined twice."""

from collections.abc import Iterator

from schemely.advice import wordings
from schemely.advice.lint.findings import Finding
from schemely.advice.lint.program import Program, mention_of
from schemely.compiler.analyse import is_unassigned
from schemely.data.errors import variable_error
from schemely.data.source import Span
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


def early_locals(program: Program) -> Iterator[Finding]:
    """Each variable of a `letrec` or `letrec*` that is read before it has its value."""
    for whole in program.order:
        bindings: list[tuple[core.Variable | None, core.Expression]]
        match whole:
            case core.Letrec(bindings=bindings):
                later = {variable for variable, _ in bindings}
            case core.Let(values=[first, *_], body=core.Let() as inner) if is_unassigned(first):
                later, bindings = {*whole.variables}, [(None, value) for value in inner.values]
            case _:
                continue
        for variable, value in bindings:
            waiting = [value]
            while waiting:
                use = waiting.pop()
                waiting += [] if isinstance(use, core.Lambda) else core.children(use)
                if isinstance(use, core.LocalRef) and use.variable in later and use.span:
                    yield Finding("unbound", use.span, wordings.used_too_early(use.variable.name))
            later.discard(variable)


def redefinitions(program: Program) -> Iterator[Finding]:
    """Each procedure that replaces one from higher up in its file. That does no harm if the
    first has been used at top level, and by no other procedure."""
    latest: dict[object, Span] = {}
    was_run, is_called = set(), set()
    for each, number in program.order.items():
        root, span = program.survey.expressions[number], program.survey.places[number]
        if isinstance(each, core.GlobalRef):
            if each not in program.deferred:
                was_run.add(program.variable(each))
            elif not (isinstance(root, core.GlobalDefine) and root.name == each.name):
                is_called.add(program.variable(each))
        elif each is root and isinstance(each, core.GlobalDefine) and span:
            variable, name = program.variable(each), each.name.symbol
            first = latest.pop(variable, None)
            if isinstance(each.value, core.Lambda):
                latest[variable] = span
                is_spent = variable in was_run and variable not in is_called
                if first and first.source is span.source and not is_spent:
                    message = (
                        f"{name} is already defined on line {first.line}. This definition replaces "
                        "that one, for the code above too: rename one, or delete it."
                    )
                    yield Finding("redefined", span, message)
            was_run.discard(variable)


def _is_too_early(program: Program, use: core.GlobalRef) -> bool:
    return (
        program.precedes_definition(use)
        and use not in program.deferred
        and not program.survey.system.offers(use.name.symbol)
    )
