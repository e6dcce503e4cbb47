"""`check-expect` and its kin. They only parse: the prelude's `checks.scm` does the work."""

from collections.abc import Sequence

from schemely.data.source import Span
from schemely.data.types import Opaque, Pair, Value, list_items
from schemely.support.tasks import Task
from schemely.syntax import core
from schemely.syntax.core import Expression
from schemely.syntax.expander import Expander
from schemely.syntax.keywords import SPECIAL_FORMS, SpecialForm, special_form
from schemely.syntax.scope import Scope


class CheckSite(Opaque):
    """Where a check stands in the source, if that is known."""

    def __init__(self, span: Span | None) -> None:
        self.span = span

    def type_name(self) -> str:
        return "place"


@special_form("%place", "")
def place(expander: Expander, scope: Scope) -> Expression:
    """For the prelude's macros: the place of the program's form that is being expanded."""
    return core.Quote(CheckSite(expander.span))


def _check(
    expander: Expander, scope: Scope, name: str, operands: Sequence[Value]
) -> Task[Expression]:
    site = place(expander, scope)
    thunks = []
    for operand in operands:
        body = yield expander.deferred(operand, scope)
        thunks.append(core.Lambda(None, [], body))
    return expander.call(f"run-{name}", core.Quote(scope.top), site, *thunks)


@special_form("check-expect", "actual expected")
def check_expect(expander: Expander, scope: Scope, *operands: Value) -> Task[Expression]:
    """Checks that the two values are `equal?`. A failure is reported and counted, and the program
    goes on."""
    return _check(expander, scope, "check-expect", operands)


@special_form("check-within", "actual expected tolerance")
def check_within(expander: Expander, scope: Scope, *operands: Value) -> Task[Expression]:
    """Like `check-expect`, but numbers may differ by the tolerance, inside lists and vectors
    too."""
    return _check(expander, scope, "check-within", operands)


@special_form("check-error", "expression [message]")
def check_error(expander: Expander, scope: Scope, *operands: Value) -> Task[Expression]:
    """Checks that the expression signals an error. A message must be that error's whole report, or
    the string that was given to `error`."""
    return _check(expander, scope, "check-error", operands)


class _Lenient(SpecialForm):
    """A form whose name a program may use above its own definition of it, with any operands. So
    their number is checked only when the form runs."""

    def operands(self, form: Pair) -> list[Value]:
        operands = list_items(form.cdr)
        return super().operands(form) if operands is None else operands


for _form in map(SPECIAL_FORMS.__getitem__, ("check-expect", "check-within", "check-error")):
    SPECIAL_FORMS[_form.name] = _Lenient(_form.name, _form.shape, _form.role, _form.handler, False)
