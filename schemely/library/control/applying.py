"""`apply`."""

from types import FunctionType
from typing import Any

from schemely.compiler.convention import checked_call, spread
from schemely.data.errors import SchemeError
from schemely.data.types import NIL, Pair, Value, list_items, make_list
from schemely.library.declare import primitive, under_report

# Longer lists take the general way, which also notices a cycle.
_SHORT_LIST = tuple(range(100))


@primitive("apply")
def apply(depth: int, procedure: Value, first: Value = NIL, *more: Value) -> Value:
    """Calls the procedure with the arguments, of which the last is a list of further ones."""
    if more:
        first = make_list((first, *more[:-1]), more[-1])
    items = first
    arguments = []
    for _ in _SHORT_LIST:
        if type(items) is not Pair:
            break
        arguments.append(items.car)
        items = items.cdr
    if items is not NIL:
        rest = list_items(items)
        if rest is None:
            raise SchemeError("apply: Improper argument list", first)
        arguments += rest
    if type(procedure) is FunctionType:
        info: Any = procedure.__doc__
        if len(arguments) == info.most or (info.most is None and len(arguments) >= info.least):
            if len(arguments) == 2:
                return procedure(depth - 1, arguments[0], arguments[1])
            return procedure(spread(depth), *arguments)
    return checked_call(depth - 1, procedure, *arguments)


@under_report("apply")
def apply_to_a_list(depth: int, procedure: Value, first: Value, *more: Value) -> Value:
    return apply(spread(depth), procedure, first, *more)
