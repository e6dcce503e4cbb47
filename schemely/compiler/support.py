"""The names that emitted code may use. They stand in for Python's builtins, which it cannot see."""

from types import FunctionType
from typing import Any

from schemely.compiler import reductions
from schemely.compiler.convention import Unwind, checked_call
from schemely.compiler.scopes import unless_stream
from schemely.data import equality, lists, numbers, types
from schemely.data.errors import unassigned_variable
from schemely.data.types import UNSPECIFIC, Box, Char, Procedure, Symbol, Value


def read_box(depth: int, box: Box, name: Symbol) -> Value:
    def store(value: Value) -> Value:
        box.value = value
        return value

    if not hasattr(box, "value"):
        raise unassigned_variable(name, store)
    return box.value


def swap_box(depth: int, box: Box, value: Value) -> Value:
    old = getattr(box, "value", UNSPECIFIC)
    box.value = value
    return old


def clear_box(box: Box) -> None:
    if hasattr(box, "value"):
        del box.value


def slow(primitive: Procedure, *arguments: Value) -> Value:
    return primitive(1, *arguments)


def _named(module: object, names: str) -> dict[str, Any]:
    return {name: getattr(module, name) for name in names.split()}


SUPPORT: dict[str, Any] = {
    **{
        each.__name__: each
        for each in (type, int, float, len, abs, ord, chr, next, Unwind, checked_call)
    },
    **{each.__name__: each for each in (read_box, swap_box, clear_box, slow, unless_stream)},
    **_named(types, "TRUE FALSE NIL UNSPECIFIC DEFAULT"),
    **_named(types, "Pair Box Symbol Char String Vector Promise make_list char_of"),
    **_named(lists, "length append append_reverse TAILS memq member assq assoc"),
    **_named(reductions, "sum_of extreme_of flattened"),
    **_named(numbers, "NUMBER_TYPES product quotient"),
    **_named(equality, "is_eqv is_equal"),
    "FunctionType": FunctionType,
    # The types on which `eqv?` and `equal?` agree, and that are commonly searched for.
    "ATOMIC_TYPES": frozenset({int, Symbol, Char}),
}
