"""Passes over the core language that only some programs need. Each changes its expression in place.

Under `mit7`, `#f` and `()` are one object. Python code still has two, so that no other dialect pays
for this one. A program holds only `()`: whatever a call or a global gives it passes through
`%as-empty`, and whatever it tests passes through `%as-false`.
"""

from collections.abc import Callable
from typing import Any

from schemely.data.lists import unify_false
from schemely.data.types import FALSE, Symbol
from schemely.syntax import core
from schemely.syntax.core import Expression, GlobalName, Variable, within


def order_left_to_right(root: Expression, is_unknown: Callable[[GlobalName], bool]) -> None:
    """Has operands and `let` values run left to right, by binding them in reverse."""
    for node in list(within(root)):
        if type(node) is core.Let:
            node.variables, node.values = node.variables[::-1], node.values[::-1]
        elif type(node) is core.Call:
            _order_call(node, is_unknown)


def _order_call(call: core.Call, is_unknown: Callable[[GlobalName], bool]) -> None:
    parts, head = [call.operator, *call.operands], call.operator
    # A procedure that is called by its name stays in view of the inliner. But an unknown name may
    # be a special form that is not here, and is the fault to report, whatever its operands hold.
    is_suspect = type(head) is core.GlobalRef and is_unknown(head.name)
    waits = _is_reference(head) and not is_suspect
    timed = [
        index
        for index, part in enumerate(parts)
        if not isinstance(part, core.Quote | core.Lambda) and (index or not waits)
    ]
    if len(timed) < 2 or (not is_suspect and all(_is_reference(parts[at]) for at in timed)):
        return
    held = {index: Variable(Symbol("operand")) for index in reversed(timed)}
    operator, *operands = (
        core.LocalRef(held[index]) if index in held else part for index, part in enumerate(parts)
    )
    call.operator = core.Lambda(None, [*held.values()], core.Call(operator, operands, call.span))
    call.operands = [parts[index] for index in held]


def _is_reference(expression: Expression) -> bool:
    return isinstance(expression, core.LocalRef | core.GlobalRef)


def make_false_empty(root: Expression, library: Any) -> None:
    """Makes `#f` and `()` one object."""

    def through(name: str, value: Expression) -> Expression:
        return core.Call(core.GlobalRef(GlobalName(library, Symbol(name))), [value])

    def held(value: Expression) -> Expression:
        if type(value) is core.Quote:
            return core.Quote(unify_false(value.value))
        is_settled = isinstance(value, core.Lambda | core.LocalRef)
        return value if is_settled else through("%as-empty", value)

    for node in list(within(root)):
        match node:
            case core.Quote() if node.value is not FALSE:
                unify_false(node.value)
            case core.If():
                node.test = through("%as-false", node.test)
            case core.Or():
                node.first = through("%as-false", node.first)
            case core.Call():
                # The prelude's own primitives can tell a `#f` that was written out from a list.
                is_inner = type(node.operator) is core.GlobalRef and _is_inner(node.operator.name)
                node.operands = [
                    each if is_inner and type(each) is core.Quote else held(each)
                    for each in node.operands
                ]
            case core.Let():
                node.values = list(map(held, node.values))
            case core.Letrec():
                node.bindings = [(each, held(value)) for each, value in node.bindings]
            case core.LocalSet() | core.GlobalSet() | core.GlobalDefine():
                node.value = held(node.value)


def _is_inner(name: GlobalName) -> bool:
    return name.environment.is_library and name.symbol.name.startswith("%")
