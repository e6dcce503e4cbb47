"""Running files and `-e` expressions, where only expressions with a value show one."""

from collections.abc import Iterable
from functools import partial

from schemely.data.errors import SchemeError
from schemely.data.types import UNSPECIFIC, Pair, Value, Values
from schemely.runtime.machine import Machine
from schemely.runtime.results import result_lines
from schemely.syntax import core
from schemely.syntax.expander import Expander, Part
from schemely.syntax.keywords import SpecialForm
from schemely.syntax.reader import Form
from schemely.syntax.scope import Scope, is_identifier

_ASSIGNMENTS = (core.GlobalSet, core.LocalSet)


def run_forms(machine: Machine, forms: Iterable[Form], shows_values: bool = True) -> None:
    """Evaluates forms, printing a `;Value` line for each expression that has a value."""
    for form in forms:
        result = evaluate_for_show(machine, form)
        if shows_values and result is not UNSPECIFIC:
            machine.console_out.fresh_line()
            for line in result_lines(machine, result):
                machine.console_out.write(line + "\n")


def evaluate_for_show(machine: Machine, form: Form) -> Value:
    """A form's value, which is unspecified if the form turns out to define or assign."""
    if machine.options.dump:
        machine.options.dump("read", machine.printer.write(form.datum))
    try:
        result = machine.execute(partial(_evaluate, machine, form))
    except SchemeError as error:
        error.span = error.span or form.span
        raise
    return UNSPECIFIC if type(result) is Values and not result.values else result


def _evaluate(machine: Machine, form: Form, depth: int, previous: Value = None) -> Value:
    scope = Scope(machine.environment)
    expander = form.datum.expander if type(form.datum) is Part else Expander(machine, form)
    expanded = expander.top_level(form.datum, scope)
    if isinstance(expanded, core.GlobalDefine) or _is_definition(expander.form, scope):
        machine.driver.push(lambda depth, value: UNSPECIFIC)
    if isinstance(expanded, core.Expression):
        return machine.compile_expression(_muted(expanded), machine.environment)(depth)
    for part in reversed(expanded):
        machine.driver.push(partial(_evaluate, machine, form._replace(datum=part)))
    return None


def _is_definition(form: Value, scope: Scope) -> bool:
    """Whether the form that the expander ended on is a built-in definition, or a macro's rules."""
    keyword = scope.lookup(form.car) if type(form) is Pair and is_identifier(form.car) else None
    return isinstance(keyword, SpecialForm) and (
        keyword.role == "transformer" or keyword.name.startswith("define")
    )


def _muted(expression: core.Expression) -> core.Expression:
    """The expression, with each assignment whose value it would return made unspecified."""
    waiting: list[core.Expression] = []

    def mute(tail: core.Expression) -> core.Expression:
        if isinstance(tail, _ASSIGNMENTS):
            return core.Sequence([tail, core.Quote(UNSPECIFIC)])
        waiting.append(tail)
        return tail

    whole = mute(expression)
    while waiting:
        match node := waiting.pop():
            case core.If():
                node.yes, node.no = mute(node.yes), mute(node.no)
            case core.Or():
                node.second = mute(node.second)
            case core.Sequence():
                node.steps[-1] = mute(node.steps[-1])
            case core.Let() | core.Letrec():
                node.body = mute(node.body)
    return whole
