"""Values that go nowhere, and procedures that give none."""

import re
from collections.abc import Container, Iterable, Iterator

from schemely.advice import vocabulary
from schemely.advice.lint.findings import Finding
from schemely.advice.lint.program import (
    BuiltIn,
    Origin,
    Program,
    Reference,
    name_of,
    place_of,
    reached,
    written_at,
)
from schemely.advice.lint.survey import UNKNOWN
from schemely.advice.surroundings import enclosing
from schemely.advice.wordings import quoted
from schemely.data.source import Span
from schemely.data.types import UNSPECIFIC, String, Symbol
from schemely.syntax import core, outline
from schemely.syntax.core import Expression, children, tails, within
from schemely.syntax.definitions import definitions

_CLOCK = re.compile("runtime|real-time|.*timings|current-.*(time|second|jiffy|milliseconds)")
_ASSIGNMENTS = (core.LocalSet, core.GlobalSet, core.GlobalDefine)


def is_absent(expression: Expression) -> bool:
    """Whether it stands for a branch or a body that the text leaves out."""
    return type(expression) is core.Quote and expression.value is UNSPECIFIC


def missing_results(program: Program) -> Iterator[Finding]:
    for procedure in program.order:
        match procedure:
            case core.Lambda(name=Symbol(), body=core.Letrec() as body) if is_absent(body.body):
                variable, value = body.bindings[-1]
                places = (getattr(part, "span", None) for part in within(value))
                if variable and (inside := next(filter(None, places), None)):
                    message = (
                        f"{procedure.name} ends with the definition of {variable.name}, so it "
                        "does nothing. It needs an expression after that, or a ) is misplaced."
                    )
                    yield Finding("no-result", _definition_around(inside, variable.name), message)


def _definition_around(inside: Span, name: Symbol) -> Span:
    for each in reversed(definitions(inside.source.text)):
        if each.start < inside.start < each.end and each.names[0].value is name:
            return Span(inside.source, each.start, each.names[0].end)
    return inside


def dropped_values(program: Program) -> Iterator[Finding]:
    survey = program.survey
    macros = {symbol.name.lower() for symbol in survey.macros}
    for source in survey.sources:
        macros.update(it.names[0].value.name for it in definitions(source.text) if it.is_macro)
    uses = (use for each in program.uses.values() for use in each)
    timed = {program.order[use] for use in uses if _CLOCK.fullmatch(name_of(use).name)}
    for whole in program.order:
        for step, reason in _unused_steps(program, whole):
            ends = (
                each
                for each in tails(step, with_tested=True)
                if not _is_tested(program, each, step)
            )
            tail = next((each for each in ends if _is_wasted(program, each, step)), None)
            if tail is None or program.is_excused(tail):
                continue
            # A form that reads the clock may do work only to time it.
            if isinstance(tail, core.Call) and program.order[tail] in timed:
                continue
            span = place_of(tail)
            if span is not None and not (macros and _is_in_macro(macros, span)):
                yield Finding("dropped", span, _complaint(program, tail, span, reason))


def _unused_steps(program: Program, whole: Expression) -> list[tuple[Expression, str]]:
    reason = "only the last expression of a body gives its value"
    match whole:
        case core.Sequence():
            return [(step, reason) for step in whole.steps[:-1]]
        case core.Letrec():
            return [(step, reason) for variable, step in whole.bindings if variable is None]
        case core.Call(operands=[core.Lambda(body=body), _, *_]):
            if program.built_in_called(whole) == "for-each" and _is_pure(program, body):
                return [(body, "for-each keeps no results, as map does")]
    return []


def _complaint(program: Program, tail: Expression, span: Span, reason: str) -> str:
    if isinstance(tail, Reference) and any(
        isinstance(origin, BuiltIn | core.Lambda) for origin in program.origins(tail)
    ):
        return f"{span.text} is named but not called. A call is written ({span.text} ...)."
    if isinstance(tail, core.Quote):
        return f"The value {program.survey.printer.write(tail.value)[:40]} is dropped: {reason}."
    return f"The value of {quoted(span)} is dropped: {reason}."


def _is_tested(program: Program, tail: Expression, step: Expression) -> bool:
    """Whether an `or` looks at the value, on its way out of the step."""
    while tail is not step:
        outer = program.parents[tail]
        if isinstance(outer, core.Or) and outer.first is tail:
            return True
        tail = outer
    return False


def _is_wasted(program: Program, tail: Expression, step: Expression) -> bool:
    if isinstance(tail, core.Call):
        return written_at(tail) is not None and _computes_in_vain(program, tail, step)
    # Beside a branch that does something, a constant or a variable means "do nothing".
    if isinstance(tail, core.Quote):
        # A lone string or symbol describes the code around it.
        is_remark = tail is step and type(tail.value) in (String, Symbol)
        return bool(tail.span) and not (is_remark or is_absent(tail)) and _only_asks(program, step)
    if not isinstance(tail, Reference) or not place_of(tail) or program.is_unbound(tail):
        return False
    # MIT Scheme's programmers mention a parameter to say that they ignore it.
    is_ignored = program.variable(tail) in program.parameters and tail is step
    if is_ignored and len(program.uses[program.variable(tail)]) == 1:
        return False
    return name_of(tail).name != "unspecific" and _only_asks(program, step)


def _only_asks(program: Program, step: Expression) -> bool:
    """Like `_is_pure`, but takes a name such as `game-end?` at its word."""
    questions = {
        part
        for part in within(step)
        if isinstance(part, core.Call) and isinstance(part.operator, Reference)
        if name_of(part.operator).name.endswith("?")
    }
    return _is_pure(program, step, questions)


def _computes_in_vain(program: Program, call: core.Call, step: Expression) -> bool:
    if not _is_pure(program, call):
        return False
    is_built_in = program.built_in_called(call) is not None
    if _is_repeated(program, step):
        # A benchmark does the same work over and over, and wants no result.
        return is_built_in and _varies(call)
    return is_built_in or _varies(call)


def _varies(call: core.Call) -> bool:
    return any(type(part) is core.LocalRef for part in within(call))


def _is_repeated(program: Program, step: Expression) -> bool:
    """Whether the step is followed by the next turn of a loop."""
    last = children(program.parents[step])[-1]
    around = {each for each in program.ancestors(step) if isinstance(each, core.Lambda)}
    return isinstance(last, core.Call) and not around.isdisjoint(program.origins(last.operator))


def _is_pure(program: Program, expression: Expression, trusted: Container[Expression] = ()) -> bool:
    """Whether it is certain to do nothing but give a value."""

    def parts(origin: Origin) -> Iterable[Expression]:
        return within(origin) if origin is expression or isinstance(origin, core.Lambda) else ()

    def callees(origin: Origin) -> list[Origin]:
        calls = (it for it in parts(origin) if isinstance(it, core.Call) and it not in trusted)
        return list({callee for call in calls for callee in _callees(program, call)})

    for origin in reached(expression, callees):
        if isinstance(origin, BuiltIn):
            if not vocabulary.is_pure(origin.name):
                return False
        elif not parts(origin) or any(map(_may_act, parts(origin))):
            return False
    return True


def _may_act(part: Expression) -> bool:
    return isinstance(part, _ASSIGNMENTS) or getattr(part, "value", None) is UNKNOWN


def _callees(program: Program, call: core.Call) -> list[Origin]:
    name = program.built_in_called(call) or ""
    if vocabulary.is_pure_if_operands_are(name) and len(call.operands) > 1:
        return program.origins(call.operands[name == "sort"])
    return program.origins(call.operator)


def _is_in_macro(macros: set[str], span: Span) -> bool:
    """What becomes of a macro's operands is its writer's business."""
    around = [*enclosing(span), *outline.open_lists(span.text[:-1])[:1]]
    return span.text.lower() in macros or any(each.operator in macros for each in around)
