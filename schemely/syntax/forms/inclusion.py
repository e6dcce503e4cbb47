"""`cond-expand` and `include`: forms that choose or fetch program text."""

import os
from collections.abc import Sequence
from pathlib import Path

from schemely.data.errors import SchemeError
from schemely.data.ports import InputPort
from schemely.data.types import TRUE, String, Symbol, Value, list_items
from schemely.support.tasks import Task, complete
from schemely.syntax import core
from schemely.syntax.budget import FORM_COST
from schemely.syntax.expander import Expander, Part
from schemely.syntax.files import read_source
from schemely.syntax.keywords import ill_formed, special_form
from schemely.syntax.reader import Positions, read_form
from schemely.syntax.scope import Scope, strip


@special_form("cond-expand", "(requirement form ...) ...", role="splice")
def cond_expand(expander: Expander, scope: Scope, *clauses: Value) -> list[Value]:
    """Stands for the forms of the first clause whose requirement is met: a name in `(features)`,
    `(library name)`, `else`, or a combination with `and`, `or` and `not`."""
    features = list_items(expander.host.run_expression(expander.call("features"), scope.top)) or []

    def is_met(requirement: Value) -> Task[bool]:
        expander.budget.spend(FORM_COST)
        if type(requirement) is Symbol:
            return requirement in features
        operator, *operands = list_items(requirement) or [None]
        if operator is Symbol("library") and len(operands) == 1:
            question = expander.call("%library-exists?", core.Quote(operands[0]))
            return expander.host.run_expression(question, scope.top) is TRUE
        answers = []
        for operand in operands:
            answer = yield is_met(operand)
            answers.append(answer)
        if operator is Symbol("and") or operator is Symbol("or"):
            return all(answers) if operator is Symbol("and") else any(answers)
        if operator is Symbol("not") and len(answers) == 1:
            return not answers[0]
        raise ill_formed(expander.form)

    for clause in clauses:
        requirement = strip(clause.car)
        if requirement is Symbol("else") and clause is not clauses[-1]:
            raise ill_formed(expander.form)
        if requirement is Symbol("else") or complete(is_met(requirement)):
            return list_items(clause.cdr) or []
    return []


class _Included(Positions):
    """The positions in a form of an included file. `files` are that one and all that led to it."""

    def __init__(self, positions: Positions, files: tuple[Path, ...]) -> None:
        self.lists, self.symbols = positions.lists, positions.symbols
        self.files = files


def included(
    expander: Expander, scope: Scope, names: Sequence[Value], folds_case: bool
) -> list[Part]:
    """The forms in some files, which are sought beside the file that names them."""
    if not all(type(name) is String for name in names):
        raise ill_formed(expander.form)
    outer = expander.positions.files if isinstance(expander.positions, _Included) else ()
    folder = Path(expander.span.source.name).parent if expander.span else Path()
    parts = []
    for name in names:
        path = expander.host.permitted_path(folder / name.chars)
        if not os.path.exists(path) and os.path.exists(f"{path}.scm"):
            path = expander.host.permitted_path(Path(f"{path}.scm"))
        port = InputPort(read_source(path), str(path))
        files = (*outer, path.resolve())
        if files[-1] in outer:
            raise SchemeError("This file includes itself:", name)
        while (form := read_form(port, folds_case)) is not None:
            expander.budget.admit(form.datum)
            positions = _Included(form.positions or Positions(), files)
            parts.append(
                Part(expander, form.datum, scope, (form.datum, None, form.span, positions))
            )
    return parts


@special_form("include", "file more ...", role="splice")
def include(expander: Expander, scope: Scope, *names: Value) -> list[Part]:
    """Stands for the forms in the files."""
    return included(expander, scope, names, expander.host.dialect.folds_case)


@special_form("include-ci", "file more ...", role="splice")
def include_ci(expander: Expander, scope: Scope, *names: Value) -> list[Part]:
    """Like `include`, but reads symbols as lower case."""
    return included(expander, scope, names, folds_case=True)
