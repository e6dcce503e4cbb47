"""Calls that cannot work: wrong arguments, or no procedure to call."""

from collections.abc import Iterator
from functools import cache
from itertools import islice

from schemely.advice import vocabulary, wordings
from schemely.advice.catalogue import signature_of
from schemely.advice.lint.findings import Finding
from schemely.advice.lint.program import BuiltIn, Origin, Program, Reference, name_of, written_at
from schemely.advice.lint.survey import UNKNOWN, stand_in
from schemely.data.errors import SchemeError, wrong_type
from schemely.data.procedures import ProcedureInfo, describe, info_of, is_procedure
from schemely.data.types import FALSE, UNSPECIFIC, String, Symbol, Value, list_items, make_list
from schemely.support.text import counted
from schemely.syntax import core
from schemely.syntax.core import Expression

_RECORD_PROCEDURES = {"%record-predicate": 1, "%record-accessor": 1, "%record-modifier": 2}
# How many calls deep a variable is followed to see what it is used as.
_DEEPEST_PASSING = 3
# How many of a parameter's calls are held against how many of its other uses.
_MOST_COMPARED = 10

# Finding out what a built-in procedure takes compiles it, so this is kept for later texts.
_built_ins: dict[str, list[ProcedureInfo]] = {}


def bad_calls(program: Program) -> Iterator[Finding]:
    for call in program.order:
        if isinstance(call, core.Call) and call.span is not None:
            finding = (
                _no_procedure(program, call)
                or _wrong_count(program, call, call.operator, len(call.operands))
                or _wrong_operands(program, call)
            )
            if finding and not program.is_excused(call):
                yield finding


def _procedures(program: Program, origin: Origin) -> list[ProcedureInfo]:
    """Each way to call a procedure. There is none if it is data, or not known."""
    if isinstance(origin, BuiltIn):
        if origin.name not in _built_ins:
            value = program.survey.library.peek(Symbol(origin.name))
            infos = [info_of(value)] if is_procedure(value) else []
            # The original would keep this text's machine alive.
            _built_ins[origin.name] = [ProcedureInfo(it.name, it.least, it.most) for it in infos]
        return _built_ins[origin.name]
    if isinstance(origin, core.Lambda):
        return [info_of(stand_in(origin))]
    if not isinstance(origin, core.Call):
        return []
    maker = program.built_in_called(origin)
    if maker == "%case-lambda":
        return [info for clause in origin.operands for info in _procedures(program, clause)]
    count = _RECORD_PROCEDURES.get(maker or "")
    if maker == "%record-constructor" and isinstance(fields := origin.operands[-1], core.Quote):
        count = None if fields.value is FALSE else len(list_items(fields.value) or ())
    return [] if count is None else [ProcedureInfo(None, count, count)]


def _sample(program: Program, expression: Expression) -> Value:
    """A value like the one that the expression is certain to give, or else `UNKNOWN`."""
    match program.origins(expression):
        case [core.Quote(value=value)]:
            return value
        case [core.Call() as call] if vocabulary.is_output(program.built_in_called(call) or ""):
            return UNSPECIFIC
        case [origin] if infos := _procedures(program, origin):
            return describe(lambda depth: UNKNOWN, infos[0])
    return UNKNOWN


def _arity(info: ProcedureInfo) -> str:
    if info.most is None:
        return f"at least {counted(info.least, 'argument')}"
    most, joint = counted(info.most, "argument"), "or" if info.most == info.least + 1 else "to"
    return f"{info.least} {joint} {most}" if info.least < info.most else most


def _wrong_count(
    program: Program, call: core.Call, procedure: Expression, count: int, giver: str = "this call"
) -> Finding | None:
    choices = [_procedures(program, origin) for origin in program.origins(procedure)]
    if not all(choices) or any(info.accepts(count) for each in choices for info in each):
        return None
    name = name_of(procedure).name if isinstance(procedure, Reference) else None
    takes = " or ".join(map(_arity, choices[0]))
    message = f"{name or 'The lambda'} takes {takes}, but {giver} gives it {count}."
    signature = signature_of(program.survey.parts, choices[0][0], name)
    if name and signature and len(choices[0]) == 1:
        message += f" {wordings.called_as(signature)}"
    assert call.span is not None
    return Finding("arguments", call.span, message)


def _wrong_operands(program: Program, call: core.Call) -> Finding | None:
    """An operand that a built-in procedure is certain to refuse."""
    name, span = program.built_in_called(call), written_at(call)
    if name is None or span is None:
        return None
    for position, operand in enumerate(call.operands):
        if not vocabulary.wants_data(name, position):
            continue
        value = _sample(program, operand)
        is_text = type(value) is String and vocabulary.takes_numbers(name)
        if is_text or is_procedure(value) or value is UNSPECIFIC:
            message = f"{name} cannot take its argument number {position + 1}."
            return Finding("arguments", span, message, wrong_type(value, name))
    if vocabulary.maps(name) and len(call.operands) > 1:
        return _wrong_count(program, call, call.operands[0], len(call.operands) - 1, name)
    return None


def _is_data(program: Program, expression: Expression) -> bool:
    """Whether its value is certain to be no procedure."""

    def is_data(source: Origin) -> bool:
        if isinstance(source, core.Quote):
            return not (source.value is UNKNOWN or is_procedure(source.value))
        if isinstance(source, core.Call):
            return vocabulary.gives_data(program.built_in_called(source) or "")
        return isinstance(source, BuiltIn) and not _procedures(program, source)

    return all(map(is_data, program.sources(expression)))


def _no_procedure(program: Program, call: core.Call) -> Finding | None:
    if isinstance(call.operator, Reference) or not _is_data(program, call.operator):
        return None
    return _inapplicable(program, call)


def _inapplicable(program: Program, call: core.Call) -> Finding:
    """A finding whose message is the REPL's hint."""
    assert call.span is not None
    fields = {"operands": make_list([_sample(program, each) for each in call.operands[:2]])}
    error = SchemeError("", kind="inapplicable-object", fields=fields)
    return Finding("not-a-procedure", call.span, "", error)


def variables_called(program: Program) -> Iterator[Finding]:
    for variable, uses in program.uses.items():
        is_parameter, name = variable in program.parameters, name_of(uses[0])
        calls = [call for call in program.calls_of(variable) if written_at(call)]
        if not is_parameter:
            calls = [call for call in calls if _is_data(program, call.operator)]
        if not calls or (is_parameter and variable in program.values):
            continue
        hides = isinstance(variable, core.Variable) and is_procedure(program.survey.user.peek(name))
        if _is_examined(program, variable, hides):
            continue
        for call in _on_data(program, calls, variable, hides) if is_parameter else calls:
            if call.span is None or program.is_excused(call):
                continue
            if hides:
                noun = "parameter" if is_parameter else "variable"
                yield Finding("hidden", call.span, wordings.procedure_hidden(name, noun, call.span))
            else:
                yield _inapplicable(program, call)


def _is_examined(program: Program, variable: object, hides: bool) -> bool:
    """Whether the program asks what the variable holds, and so may call only a procedure."""
    for use in program.uses.get(variable, ()):
        match parent := program.parents.get(use):
            case core.If() if parent.test is use:
                return True
            case core.Call(operator=core.GlobalRef(name=asker)) if parent.operator is not use:
                question = asker.symbol.name
                if "procedure" in question:
                    return True
                is_about_value = question == "null?" or vocabulary.takes_numbers(question)
                if question.endswith("?") and not hides and not is_about_value:
                    return True
    return False


def _on_data(
    program: Program, calls: list[core.Call], parameter: object, hides: bool
) -> list[core.Call]:
    """Those of a parameter's calls in which it holds data."""
    assert isinstance(parameter, core.Variable)
    takers = list(islice(_data_uses(program, parameter), _MOST_COMPARED))
    if hides:
        own = set(program.uses[parameter])
        given = [each for each in program.arguments.get(parameter, ()) if each not in own]
        if any(_procedures(program, origin) for each in given for origin in program.origins(each)):
            return []
        is_given_data = bool(given) and all(_is_data(program, each) for each in given)
        return calls if takers or is_given_data or parameter.name is Symbol("list") else []
    # In one branch it may be data, and in another a procedure. But no procedure is `null?`.
    if takers and "null?" in program.asked_by(parameter):
        return calls
    calls = calls[:_MOST_COMPARED]
    return [it for it in calls if not all(_are_alternatives(program, it, each) for each in takers)]


def _data_uses(program: Program, variable: object, depth: int = 0) -> Iterator[core.Call]:
    """The calls that would fail if the variable held a procedure."""

    @cache
    def is_taken(inner: core.Variable) -> bool:
        takers = _data_uses(program, inner, depth + 1)
        return depth < _DEEPEST_PASSING and any(takers) and not _is_examined(program, inner, False)

    for use in program.uses.get(variable, ()):
        call = program.parents.get(use)
        if not isinstance(call, core.Call) or call.operator is use:
            continue
        position = call.operands.index(use)
        match program.origins(call.operator):
            case [BuiltIn(name)] if vocabulary.wants_data(name, position):
                yield call
            case [core.Lambda(required=names)] if names[position:] and is_taken(names[position]):
                yield call


def _are_alternatives(program: Program, first: Expression, second: Expression) -> bool:
    """Whether the two stand in different branches of one conditional."""
    path = {first, *program.ancestors(first)}
    if second not in path:
        for outer in program.ancestors(second):
            if outer in path:
                return isinstance(outer, core.If) and outer.test not in path | {second}
            second = outer
    return False
