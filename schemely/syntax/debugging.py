"""What the expander adds to calls of `step`, `call-tree` and `bkpt`.

They are procedures, not special forms, since programs have always been free to define those names
for themselves, even after using them.
"""

from collections.abc import Callable
from copy import copy

from schemely.data.types import UNSPECIFIC, Symbol
from schemely.syntax import core
from schemely.syntax.core import Expression, GlobalName, Variable
from schemely.syntax.scope import Scope, TopLevel, same_meaning

_BKPT, _STEP, _CALL_TREE = map(Symbol, ("bkpt", "step", "call-tree"))
NAMES = frozenset({_BKPT, _STEP, _CALL_TREE})


def prepared(call: core.Call, name: GlobalName, scope: Scope, library: TopLevel) -> Expression:
    """What to compile for a `call` of the global `name`, which is one of the `NAMES`."""

    def built_in(spelling: str) -> core.GlobalRef:
        return core.GlobalRef(GlobalName(library, Symbol(spelling)))

    if not same_meaning(name, GlobalName(library, name.symbol)):
        return call
    if name.symbol is _BKPT:
        return _with_variables(call, scope.variables())
    if not 1 <= len(call.operands) <= (2 if name.symbol is _CALL_TREE else 1):
        return call
    return _followed(call, name.symbol.name, built_in)


def _with_variables(call: core.Call, variables: list[Variable]) -> Expression:
    """The call waits for its result, so that its frame is there to look at. A procedure that is
    never called assigns to every variable, so that each is kept and can be changed."""
    nothing = core.Quote(UNSPECIFIC)
    assignments: list[Expression] = [core.LocalSet(each, nothing) for each in variables]
    result = Variable(Symbol("result"))
    unused = core.Lambda(None, [], core.sequence([*assignments, nothing]))
    return core.Let([result], [call], core.Sequence([unused, core.LocalRef(result)]))


def _followed(call: core.Call, name: str, built_in: Callable[[str], Expression]) -> Expression:
    """The call, followed. The debugger starts to follow just before the first operand is evaluated,
    if the name still means what it did. `%stop-following` then ends that, and returns the operand's
    value."""
    subject, *settings = call.operands
    held = [Variable(Symbol("setting")) for _ in settings]
    start = core.Call(built_in(f"%begin-{name}"), list(map(core.LocalRef, held)))
    is_unchanged = Variable(Symbol("is-unchanged"))
    test = core.Call(built_in("eq?"), [copy(call.operator), built_in(name)])
    watched = core.Sequence(
        [core.If(core.LocalRef(is_unchanged), start, core.Quote(UNSPECIFIC)), subject]
    )
    operator = core.If(core.LocalRef(is_unchanged), built_in("%stop-following"), call.operator)
    operands: list[Expression] = [watched, *map(core.LocalRef, held)]
    return core.Let(
        [is_unchanged, *held], [test, *settings], core.Call(operator, operands, call.span)
    )
