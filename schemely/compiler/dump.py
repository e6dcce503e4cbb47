"""Each stage's output as text, for developers."""

from typing import Any

from schemely.compiler import flow
from schemely.data.dialect import DIALECTS
from schemely.data.printer import Printer
from schemely.syntax import core
from schemely.syntax.core import children


def show_core(expression: core.Expression) -> str:
    lines = []
    waiting = [(expression, 0)]
    while waiting:
        expression, indent = waiting.pop()
        details = " ".join(map(_detail, _core_details(expression)))
        lines.append(f"{'  ' * indent}{type(expression).__name__} {details}".rstrip())
        waiting += [(child, indent + 1) for child in reversed(children(expression))]
    return "\n".join(lines)


def _core_details(expression: core.Expression) -> list[Any]:
    match expression:
        case core.Quote():
            return [expression.value]
        case core.LocalRef() | core.LocalSet():
            return [expression.variable]
        case core.GlobalRef() | core.GlobalSet() | core.GlobalDefine():
            return [expression.name.symbol, f"g{expression.name.symbol.serial}"]
        case core.Lambda():
            return expression.parameters
        case core.Let():
            return expression.variables
        case core.Letrec():
            return [variable or "_" for variable, _ in expression.bindings]
    return []


def _detail(item: Any) -> str:
    if isinstance(item, core.Variable):
        return (
            item.name.name
            + ("[boxed]" if item.is_boxed else "")
            + ("[loop]" if item.is_loop else "")
        )
    if isinstance(item, flow.Local):
        return item.name
    if isinstance(item, flow.Literal):
        return item.name if item.value is None else _detail(item.value)
    return item if isinstance(item, str) else Printer(DIALECTS["mit"]).write(item)


def show_flow(groups: list[flow.Group]) -> str:
    lines = []
    for procedure in (procedure for group in groups for procedure in group.procedures):
        lines.append(f"{procedure.local.name}({', '.join(map(_detail, procedure.parameters))}):")
        for node in procedure.nodes:
            kind = "Call" if type(node) is flow.Invoke else type(node).__name__
            words = [kind, getattr(node, "name", "")]
            words += [node.link.key] if isinstance(node, flow.Fetch | flow.Store) else []
            words += map(_detail, node.operands)
            words += ["->", *map(_detail, node.targets)] if node.targets else []
            words += [f"@{successor.number}" for successor in node.successors()]
            lines.append(f"{node.number:4} {' '.join(filter(None, words))}")
    return "\n".join(lines)
