"""Calls that cannot work: the wrong number of arguments, or no procedure to call."""

from collections.abc import Iterator
from typing import NamedTuple

from schemely.advice import wordings
from schemely.advice.catalogue import signature_of
from schemely.advice.lint import vocabulary
from schemely.advice.lint.findings import Finding
from schemely.advice.lint.program import BuiltIn, Origin, Program, Reference, name_of, written_at
from schemely.advice.lint.survey import UNKNOWN, stand_in
from schemely.advice.wordings import quoted
from schemely.data.procedures import info_of, is_procedure
from schemely.data.types import FALSE, Symbol, list_items
from schemely.support.text import counted
from schemely.syntax import core
from schemely.syntax.core import Expression, tails

_RECORD_PROCEDURES = {"%record-predicate": 1, "%record-accessor": 1, "%record-modifier": 2}
# How many calls deep a variable is followed to see what it is used as.
_DEEPEST_PASSING = 3


class _Arity(NamedTuple):
    least: int
    most: int | None

    def accepts(self, count: int) -> bool:
        return self.least <= count and (self.most is None or count <= self.most)

    def __str__(self) -> str:
        if self.most is None:
            return f"at least {counted(self.least, 'argument')}"
        joint = "or" if self.most == self.least + 1 else "to"
        return (f"{self.least} {joint} " if self.least < self.most else "") + counted(
            self.most, "argument"
        )


# None stands for a variable that is not a procedure. Finding out compiles it, so this is kept.
_built_in_arities: dict[str, _Arity | None] = {}


def bad_calls(program: Program) -> Iterator[Finding]:
    for call in program.order:
        if isinstance(call, core.Call) and call.span is not None:
            finding = (
                _no_procedure(program, call)
                or _wrong_count(program, call, call.operator, len(call.operands))
                or _wrong_count_for_elements(program, call)
            )
            if finding and not program.is_excused(call):
                yield finding


def _built_in_arity(program: Program, name: str) -> _Arity | None:
    if name not in _built_in_arities:
        value = program.survey.library.peek(Symbol(name))
        info = info_of(value) if is_procedure(value) else None
        _built_in_arities[name] = _Arity(info.least, info.most) if info else None
    return _built_in_arities[name]


def _arities(program: Program, origin: Origin) -> list[_Arity]:
    """The numbers of arguments that a procedure takes, or none if that is not known."""
    if isinstance(origin, BuiltIn):
        arity = _built_in_arity(program, origin.name)
        return [] if arity is None else [arity]
    if isinstance(origin, core.Lambda):
        info = info_of(stand_in(origin))
        return [_Arity(info.least, info.most)]
    if not isinstance(origin, core.Call):
        return []
    maker = program.built_in_called(origin)
    if maker == "%case-lambda":
        return [arity for clause in origin.operands for arity in _arities(program, clause)]
    count = _RECORD_PROCEDURES.get(maker or "")
    if maker == "%record-constructor" and isinstance(fields := origin.operands[-1], core.Quote):
        count = None if fields.value is FALSE else len(list_items(fields.value) or ())
    return [] if count is None else [_Arity(count, count)]


def _wrong_count(
    program: Program, call: core.Call, procedure: Expression, count: int, giver: str = "this call"
) -> Finding | None:
    origins = program.origins(procedure)
    choices = [_arities(program, origin) for origin in origins]
    if not all(choices) or any(arity.accepts(count) for each in choices for arity in each):
        return None
    name = name_of(procedure).name if isinstance(procedure, Reference) else None
    takes = " or ".join(map(str, choices[0]))
    message = f"{name or 'The lambda'} takes {takes}, but {giver} gives it {count}."
    if name and (signature := _signature(program, origins[0], name)):
        message += f" {wordings.called_as(signature)}"
    assert call.span is not None
    return Finding("arguments", call.span, message)


def _wrong_count_for_elements(program: Program, call: core.Call) -> Finding | None:
    mapper = program.built_in_called(call)
    if mapper is None or not vocabulary.maps(mapper) or len(call.operands) < 2:
        return None
    return _wrong_count(program, call, call.operands[0], len(call.operands) - 1, mapper)


def _signature(program: Program, origin: Origin, name: str) -> str | None:
    if isinstance(origin, BuiltIn):
        return signature_of(
            program.survey.parts, program.survey.library.peek(Symbol(origin.name)), name
        )
    return (
        signature_of(program.survey.parts, stand_in(origin), name)
        if isinstance(origin, core.Lambda)
        else None
    )


def _is_data(program: Program, expression: Expression) -> bool:
    """Whether its value is certain to be no procedure."""
    waiting, seen = [expression], {expression}
    while waiting:
        for origin in program.origins(waiting.pop()):
            sources = _sources(program, origin)
            if sources is None:
                return False
            waiting += [each for each in sources if each not in seen]
            seen.update(sources)
    return True


def _sources(program: Program, origin: Origin) -> list[Expression] | None:
    """The expressions whose values this may give, other than data. None if they are not known."""
    if isinstance(origin, BuiltIn):
        return [] if _built_in_arity(program, origin.name) is None else None
    if isinstance(origin, core.Quote):
        return None if origin.value is UNKNOWN or is_procedure(origin.value) else []
    if not isinstance(origin, core.Call):
        ends = list(tails(origin, with_tested=True))
        return None if ends == [origin] else ends
    bodies = []
    for callee in program.origins(origin.operator):
        if isinstance(callee, core.Lambda):
            bodies.append(callee.body)
        elif not (isinstance(callee, BuiltIn) and vocabulary.gives_data(callee.name)):
            return None
    return bodies


def _no_procedure(program: Program, call: core.Call) -> Finding | None:
    operator, span = call.operator, call.span
    assert span is not None
    if isinstance(operator, Reference):
        return _variable_called(program, call, operator)
    if not _is_data(program, operator):
        return None
    if isinstance(operator, core.Call) and operator.span is not None:
        message = wordings.doubled_parentheses(operator.span, bool(call.operands))
    else:
        message = _operator_first(program, call) or wordings.constant_called(span)
    return Finding("not-a-procedure", span, message)


def _operator_first(program: Program, call: core.Call) -> str | None:
    match program.origins(call.operands[0]) if len(call.operands) > 1 else None:
        case [BuiltIn(name)] if vocabulary.takes_numbers(name):
            return wordings.operator_first(f"({name} ...)")
    return None


def _variable_called(program: Program, call: core.Call, use: Reference) -> Finding | None:
    name, span = name_of(use), written_at(call)
    variable = program.variable(use)
    is_parameter = variable in program.parameters
    if is_parameter and variable in program.values:
        return None
    if span is None or not (is_parameter or _is_data(program, use)):
        return None
    hides = isinstance(use, core.LocalRef) and _names_procedure(program, name)
    if _is_examined(program, variable, hides):
        return None
    if is_parameter and not _parameter_is_data(program, call, variable, hides):
        return None
    if hides:
        noun = "parameter" if is_parameter else "variable"
        problem = (
            f"The {noun} {name} hides the procedure {name}, so {quoted(span)} calls the {noun}"
        )
        return Finding("hidden", span, f"{problem}. Give the {noun} another name.")
    message = _operator_first(program, call) or wordings.variable_called(name, bool(call.operands))
    return Finding("not-a-procedure", span, message)


def _names_procedure(program: Program, name: Symbol) -> bool:
    return is_procedure(program.survey.user.peek(name))


def _is_examined(program: Program, variable: object, hides: bool) -> bool:
    """Whether the program asks what the variable holds, and so may call only a procedure."""
    for use in program.uses[variable]:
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


def _parameter_is_data(program: Program, call: core.Call, variable: object, hides: bool) -> bool:
    takers = list(_data_uses(program, variable))
    if hides:
        given = _arguments_for(program, variable)
        if any(_arities(program, origin) for each in given for origin in program.origins(each)):
            return False
        is_given_data = bool(given) and all(_is_data(program, each) for each in given)
        assert isinstance(variable, core.Variable)
        return bool(takers) or is_given_data or variable.name is Symbol("list")
    # In one branch it may be data, and in another a procedure. But no procedure is `null?`.
    asked = (program.parents.get(use) for use in program.uses[variable])
    if takers and any(program.built_in_called(each) == "null?" for each in asked):
        return True
    return any(not _are_alternatives(program, call, taker) for taker in takers)


def _data_uses(program: Program, variable: object, depth: int = 0) -> Iterator[core.Call]:
    """The calls that would fail if the variable held a procedure."""
    for use in program.uses[variable]:
        call = program.parents.get(use)
        if not isinstance(call, core.Call) or call.operator is use:
            continue
        position = call.operands.index(use)
        match program.origins(call.operator):
            case [BuiltIn(name)]:
                takes_it = vocabulary.takes_data(name) if position == 0 else vocabulary.maps(name)
                if takes_it or vocabulary.takes_numbers(name):
                    yield call
            case [core.Lambda(required=names)] if (
                position < len(names) and depth < _DEEPEST_PASSING
            ):
                inner = names[position]
                if not _is_examined(program, inner, False) and any(
                    _data_uses(program, inner, depth + 1)
                ):
                    yield call


def _arguments_for(program: Program, parameter: object) -> list[Expression]:
    """What the calls in sight pass for a required parameter, but for the parameter itself."""
    procedure = program.parameters[parameter]
    if parameter not in procedure.required:
        return []
    position = list[object](procedure.required).index(parameter)
    given = [
        call.operands[position]
        for variable, values in program.values.items()
        if procedure in values
        for use in program.uses.get(variable, ())
        if isinstance(call := program.parents.get(use), core.Call)
        if call.operator is use and position < len(call.operands)
    ]
    return [each for each in given if each not in program.uses[parameter]]


def _are_alternatives(program: Program, first: Expression, second: Expression) -> bool:
    """Whether the two stand in different branches of one conditional."""
    path = {first, *program.ancestors(first)}
    if second not in path:
        for outer in program.ancestors(second):
            if outer in path:
                return isinstance(outer, core.If) and outer.test not in path | {second}
            second = outer
    return False
