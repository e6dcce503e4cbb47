"""Argument checks for numbers, characters, strings and vectors, worded as MIT Scheme words them.

MIT often blames not the procedure that was called but the first helper that meets the bad value:
`(sqrt 'x)` is a complaint of `integer-negative?`. These checks name that helper.
"""

from collections.abc import Callable
from operator import attrgetter
from typing import Annotated, Any, TypeVar

from schemely.data.errors import SchemeError, bad_range, not_a, wrong_type
from schemely.data.numbers import NUMBER_TYPES, REAL_TYPES, as_real
from schemely.data.types import Char, String, Value
from schemely.library.declare import ArgumentCheck, primitive, to_scheme

Kind = TypeVar("Kind")


def declare_as(name: str, description: str, function: Callable[..., Any]) -> None:
    """Declares a procedure that was built as one of a family, and so has no docstring."""
    function.__doc__ = description
    primitive(name)(function)


def instance_of(
    kind: type, blame: str, position: int | None = None, attribute: str | None = None
) -> ArgumentCheck:
    """Accepts instances of `kind`, and hands over one of their attributes if one is named."""
    return ArgumentCheck(
        type.__instancecheck__.__get__(kind),
        attrgetter(attribute) if attribute else None,
        lambda value: wrong_type(value, blame, position),
    )


Text = Annotated[str, instance_of(String, "string-length", None, "chars")]
Letter = Annotated[str, instance_of(Char, "char->integer", 0, "character")]


def number_operand(value: Value, blame: str, position: int | None = 0) -> Value:
    if type(value) not in NUMBER_TYPES:
        raise wrong_type(value, blame, position)
    return value


def real_operand(value: Value, caller: str, blame: str | None = None) -> Value:
    """The value as a real. `caller` refuses a complex number, and `blame` what is no number."""
    if type(value) in REAL_TYPES:
        return value
    if type(value) not in NUMBER_TYPES:
        raise wrong_type(value, blame, 0) if blame else not_a(value, "a real number", caller)
    real = as_real(value)
    if real is None:
        raise wrong_type(value, caller)
    return real


def index_within(index: Value, most: int, caller: str) -> int:
    if type(index) is not int or index < 0:
        raise wrong_type(index, caller)
    if index > most:
        raise bad_range(index, caller)
    return index


def span(start: Value, end: Value, length: int, caller: str) -> slice:
    """The part of a sequence between two indexes. An `end` of None is the sequence's end."""
    stop = length if end is None else index_within(end, length, caller)
    return slice(index_within(start, stop, caller), stop)


class Operands:
    """The arguments of one of MIT's machine primitives, which names a bad one by its position and
    offers to call `function` again with another."""

    def __init__(self, name: str, function: Callable[..., Any], *values: Value) -> None:
        self.name = name
        self.function = function
        self.values = values

    def refuse(self, position: int, complain: Callable[..., SchemeError]) -> SchemeError:
        before, after = self.values[:position], self.values[position + 1 :]
        error = complain(self.values[position], self.name, position)
        return error.retrying(lambda new: to_scheme(self.function(*before, new, *after)))

    def instance(self, position: int, kind: type[Kind]) -> Kind:
        value = self.values[position]
        if not isinstance(value, kind):
            raise self.refuse(position, wrong_type)
        return value

    def index(self, position: int, most: float) -> int:
        index = self.instance(position, int)
        if not 0 <= index <= most:
            raise self.refuse(position, bad_range)
        return index

    def span(self, position: int, length: int) -> slice:
        """The part between the index at `position` and the one after it."""
        end = self.index(position + 1, length)
        return slice(self.index(position, end), end)
