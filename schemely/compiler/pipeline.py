"""Runs the compiler's passes in order."""

from collections.abc import Callable

from schemely.compiler.analyse import analyse
from schemely.compiler.assemble import Target, assemble
from schemely.compiler.closures import close
from schemely.compiler.convention import Action
from schemely.compiler.flow import Link
from schemely.compiler.lower import lower
from schemely.compiler.specialise import specialise
from schemely.syntax.core import Expression, GlobalName


def compile_expression(
    expression: Expression, target: Target, link: Callable[[GlobalName], Link], is_library: bool
) -> Action:
    """A thunk that evaluates the expression."""
    enabled, dump = target.options.optimisations, target.options.dump
    if "specialising" in enabled:
        expression = specialise(expression, link)
    analyse(expression, find_loops="loops" in enabled)
    groups = lower(expression, link, is_library, self_calls="self-calls" in enabled)
    close(groups, lifts="lifting" in enabled)
    if dump:
        from schemely.compiler.dump import show_core, show_flow

        dump("core", show_core(expression))
        dump("flow", show_flow(groups))
    for group in groups:
        assemble(group, target)
    thunk: Action = groups[-1].factory.value()
    return thunk
