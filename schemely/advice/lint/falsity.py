"""Tests that are right only where `'()` and `#f` are one object, as in MIT Scheme 7."""

from collections.abc import Iterator

from schemely.advice import vocabulary
from schemely.advice.lint.findings import Finding
from schemely.advice.lint.program import Origin, Program, Reference, place_of
from schemely.advice.lint.survey import UNKNOWN
from schemely.advice.wordings import quoted
from schemely.data.types import FALSE, NIL, UNSPECIFIC, Value
from schemely.syntax import core
from schemely.syntax.core import Expression, tails

_LIST_TAKERS = {"cadr", "cddr", "second", "length", "list-ref", "reverse", "null?"}
_COMPLAINTS = {
    NIL: "is true even when it is '(). Test it with null? or pair?",
    FALSE: "is never '(), though it may be #f. Test it with not",
}


def confused_tests(program: Program) -> Iterator[Finding]:
    survey = program.survey
    if survey.dialect.false_is_empty:
        return
    values = _Values(program)
    dialect = "--dialect mit7" if survey.has_flags else "the dialect mit7"
    for whole in program.order:
        for test, stray in _tests(program, whole):
            span = place_of(test) if values.mistakes(test, stray) else None
            if span is not None and not program.is_excused(test):
                message = f"{quoted(span)} {_COMPLAINTS[stray]}, or use {dialect}, where '() is #f."
                yield Finding("dialect", span, message)


def _tests(program: Program, whole: Expression) -> list[tuple[Expression, Value]]:
    """What the expression tests, with the one of `'()` and `#f` that the test does not look for."""
    match whole:
        case core.If(test=test) | core.Or(first=test):
            return [(each, NIL) for each in tails(test)]
        case core.Call(operands=[operand]):
            stray = {"not": NIL, "null?": FALSE}.get(program.built_in_called(whole) or "")
            return [] if stray is None else [(operand, stray)]
        case core.Call(operands=[operand, core.Quote(value=value)]) if value is NIL:
            is_comparison = program.built_in_called(whole) in ("eq?", "eqv?", "equal?")
            return [(operand, FALSE)] if is_comparison else []
    return []


class _Values:
    """Which of `'()` and `#f` each expression may give."""

    def __init__(self, program: Program) -> None:
        self._program = program
        # The variables that are used as lists. A program may end its own chains in `#f`.
        self._lists: set[object] = set()
        calls = [each for each in program.order if isinstance(each, core.Call)]
        ends = (call.operands[-1:] for call in calls if program.built_in_called(call) == "cons")
        if not any(FALSE in self._of(end) for each in ends for end in each):
            given = (*program.arguments.items(), *program.values.items())
            self._lists = {key for key, each in given if key and key in map(self._list_of, each)}
            self._lists.update(it for it in program.uses if program.asked_by(it) & _LIST_TAKERS)
        self._verdicts: dict[tuple[object, Value], bool] = {}

    def mistakes(self, test: Expression, stray: Value) -> bool:
        """Whether it may give the `stray` value, and never the one that it is tested for."""
        found = self._of(test)
        if isinstance(test, core.Quote) or stray not in found or {NIL, FALSE} <= found:
            return False
        if UNKNOWN not in found or not isinstance(test, Reference):
            return UNKNOWN not in found
        key = self._program.variable(test), stray
        if key not in self._verdicts:
            self._verdicts[key] = self._ends_as(*key)
        return self._verdicts[key]

    def _ends_as(self, variable: object, stray: Value) -> bool:
        """Whether the variable itself is given that value, and is nowhere tested for it."""
        program = self._program
        given = [*program.arguments.get(variable, ()), *program.values.get(variable, ())]
        if stray is NIL:
            is_tested = not program.asked_by(variable).isdisjoint(vocabulary.LIST_TESTS)
        else:
            around = ((use, program.parents.get(use, use)) for use in program.uses[variable])
            is_tested = any((use, NIL) in _tests(program, whole) for use, whole in around)
        return not is_tested and stray in map(self._given_by, given)

    def _of(self, expression: Expression) -> set[Value]:
        return set(map(self._given_by, self._program.sources(expression)))

    def _given_by(self, source: Origin) -> Value:
        """`'()` or `#f` if it may be that, `UNSPECIFIC` if it is neither, and else `UNKNOWN`."""
        if isinstance(source, core.Quote):
            return source.value if source.value in (NIL, FALSE, UNKNOWN) else UNSPECIFIC
        if not isinstance(source, core.Call):
            return UNKNOWN
        name = self._program.built_in_called(source) or ""
        if vocabulary.may_give_empty(name) or self._list_of(source) in self._lists:
            return NIL
        if name == "cdr" and isinstance(whole := core.children(source)[-1], core.Quote):
            return self._given_by(core.Quote(getattr(whole.value, "cdr", UNKNOWN)))
        if vocabulary.may_give_false(name):
            return FALSE
        return UNSPECIFIC if name in ("cons", "list") else UNKNOWN

    def _list_of(self, expression: Expression) -> object:
        """The variable whose `cdr` the expression is, if any."""
        match expression:
            case core.Call(operands=[core.LocalRef() | core.GlobalRef() as use]):
                if self._program.built_in_called(expression) == "cdr":
                    return self._program.variable(use)
        return None
