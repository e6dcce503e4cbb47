"""The parts of sorting that call no Scheme procedure."""

from operator import attrgetter
from typing import Any

from schemely.data.errors import wrong_type
from schemely.data.procedures import info_of, is_procedure
from schemely.data.types import FALSE, Pair, String, Symbol, Value, Vector, list_items, make_list
from schemely.library.declare import primitive

_NUMBERS: set[type] = {int, float}
# For each built-in ordering: the types that it takes, what it compares, and whether it descends.
_ORDERINGS: dict[str, tuple[set[type], Any, bool]] = {
    "<": (_NUMBERS, None, False),
    ">": (_NUMBERS, None, True),
    "string<?": ({String}, attrgetter("chars"), False),
    "symbol<?": ({Symbol}, attrgetter("name"), False),
}


@primitive("%sequence->vector")
def sequence_to_vector(depth: int, sequence: Value) -> Value:
    elements = sequence.elements[:] if type(sequence) is Vector else list_items(sequence)
    if elements is None:
        raise wrong_type(sequence, "list->vector", 0)
    return Vector(elements)


@primitive("%sort-directly")
def sort_directly(depth: int, vector: Value, less: Value) -> Value:
    # No program can see the order in which a built-in procedure compares, so Python may sort.
    if not is_procedure(less) or info_of(less).kind != "compiled-procedure":
        return FALSE
    ordering = _ORDERINGS.get(str(info_of(less).name))
    if ordering is None:
        return FALSE
    types, key, descends = ordering
    elements = vector.elements
    present = set(map(type, elements))
    has_nan = float in present and any(each != each for each in elements)
    if has_nan or not present <= types:
        return FALSE
    return make_list(sorted(elements, key=key, reverse=descends))


@primitive("%overwrite!")
def overwrite(depth: int, sequence: Value, source: Value) -> Value:
    elements = sequence_to_vector(depth, source).elements
    if type(sequence) is Vector:
        sequence.elements[:] = elements
        return sequence
    pair = sequence
    for element in elements:
        if type(pair) is not Pair:
            break
        pair.car = element
        pair = pair.cdr
    return sequence
