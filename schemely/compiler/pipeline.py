"""Runs the compiler's passes in order."""

from collections.abc import Callable
from typing import TypeGuard

from schemely.compiler.analyse import analyse
from schemely.compiler.assemble import Target, assemble
from schemely.compiler.closures import close
from schemely.compiler.convention import Action
from schemely.compiler.flow import Link
from schemely.compiler.lower import lower
from schemely.compiler.specialise import specialise
from schemely.syntax.core import Expression, GlobalDefine, GlobalName, Lambda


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
    for group in groups[:-1]:
        assemble(group, target)
    if defines_procedure(expression):
        # All that the thunk would do is this, so it need not be compiled.
        variable, procedure = link(expression.name), groups[-2].factory.value
        return lambda depth: variable.define(procedure)
    assemble(groups[-1], target)
    thunk: Action = groups[-1].factory.value
    return thunk


def defines_procedure(expression: Expression) -> TypeGuard[GlobalDefine]:
    return type(expression) is GlobalDefine and type(expression.value) is Lambda
