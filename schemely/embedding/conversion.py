"""Values, from Scheme to Python and back.

Each direction makes a container empty, remembers it, and fills it later from a work list. That
needs no recursion, and keeps shared parts shared and cycles circular.
"""

import numbers
from collections.abc import (
    AsyncIterator,
    Awaitable,
    Callable,
    Coroutine,
    Hashable,
    Iterable,
    Iterator,
    Mapping,
    MappingView,
    Sequence,
)
from functools import partial
from io import IOBase
from itertools import islice
from types import FunctionType, MethodType
from typing import Any

from schemely.data import types as raw
from schemely.data.errors import SchemeError, check_size
from schemely.data.lists import unify_false
from schemely.data.numbers import Complex, Ratio, ratio, to_python_complex
from schemely.data.procedures import ProcedureInfo, info_of
from schemely.data.records import Record as RawRecord
from schemely.data.types import FALSE, NIL, TRUE, UNSPECIFIC, Char, Symbol, Value
from schemely.embedding.callbacks import HostProcedureInfo, host_procedure
from schemely.embedding.crossing import Crossing
from schemely.embedding.pickling import SAFE_DEPTH, DeepList, is_deep
from schemely.embedding.primitives import HostObject, HostTable
from schemely.embedding.values import (
    FrozenVector,
    HashTable,
    Opaque,
    Pair,
    Procedure,
    Record,
    SchemeObject,
    Values,
    Vector,
    public_fields,
)
from schemely.library.containers.hash_tables import HashTable as RawTable
from schemely.support.weak import WeakValues

_SAME_IN_BOTH = frozenset({int, float, Symbol})
_RAW = (raw.Pair, raw.String, raw.Vector, raw.Bytevector, raw.Constant, raw.Opaque, Ratio, Complex)
_CELLS_BETWEEN_CHECKS = 10_000


class Converter:
    """Converts for one interpreter. What crosses by reference has one stand-in at a time."""

    def __init__(self, boundary: Crossing) -> None:
        self._boundary = boundary
        # A stand-in holds its object, so an id here is never reused.
        self._in_python: WeakValues[int, SchemeObject] = WeakValues()
        self._in_scheme: WeakValues[Hashable, Value] = WeakValues()

    def to_python(self, value: Value) -> Any:
        if type(value) in _SAME_IN_BOTH:
            return value
        if type(value) is raw.Values:
            return Values(self.all_to_python(value.values))
        return self.all_to_python([value])[0]

    def to_scheme(self, value: Any) -> Value:
        return value if type(value) in _SAME_IN_BOTH else self.all_to_scheme([value])[0]

    def all_to_python(self, values: Iterable[Value]) -> list[Any]:
        """Converts values together, so that what they share stays shared."""
        return self._outward(list(values))[0]

    def _outward(self, values: list[Value]) -> tuple[list[Any], "_ToPython"]:
        conversion = _ToPython(self._python_stand_in, self._boundary.machine.limits.check)
        results = conversion.run(values)
        if len(conversion.made) >= SAFE_DEPTH and is_deep(results):
            conversion.made, conversion.make_list = {}, DeepList
            results = conversion.run(values)
        return results, conversion

    def all_to_scheme(self, values: Iterable[Any]) -> list[Value]:
        return self._inward(values, self._scheme_stand_in, {})

    def _inward(
        self, values: Iterable[Any], stand_in: Callable[[Any], Value], made: dict[int, Any]
    ) -> list[Value]:
        machine = self._boundary.machine
        conversion = _ToScheme(stand_in, machine.limits.check)
        conversion.made = made
        results = conversion.run(values)
        return list(map(unify_false, results)) if machine.dialect.false_is_empty else results

    def call(self, function: Callable[..., Any], arguments: Iterable[Value]) -> Value:
        """A Python function's result. A hidden object that it passes back stays hidden."""
        given, conversion = self._outward(list(arguments))
        result = function(*given)
        if type(result) in _SAME_IN_BOTH:
            return result
        return self._inward([result], self._result_stand_in, conversion.held)[0]

    def _result_stand_in(self, value: Any) -> Value:
        if not isinstance(value, Awaitable | AsyncIterator):
            return self._scheme_stand_in(value)
        if isinstance(value, Coroutine):
            value.close()
        raise SchemeError(
            f"A Python function returned an object of type {type(value).__name__}, which Scheme "
            "cannot await. Give Scheme a function that waits for the result."
        )

    def _python_stand_in(self, value: Value) -> Any:
        if type(value) is HostTable:
            return value.held
        kind: type[SchemeObject] = SchemeObject
        if isinstance(value, RawRecord | RawTable):
            kind = Record if isinstance(value, RawRecord) else HashTable
        if type(value) is FunctionType:
            info, kind = info_of(value), Procedure
            if isinstance(info, HostProcedureInfo):
                return info.function
        stand_in = self._in_python.get(id(value))
        if stand_in is None:
            stand_in = self._in_python[id(value)] = kind(self._boundary, value)
        return stand_in

    def _scheme_stand_in(self, value: Any) -> Value:
        if isinstance(value, SchemeObject) and value.belongs_to(self._boundary):
            return value.raw
        if type(value) is FunctionType and isinstance(info_of(value), ProcedureInfo):
            return value
        key: Hashable = id(value)
        wrap: Callable[[Crossing, Any], Value] = host_procedure if callable(value) else HostObject
        if isinstance(value, Opaque):
            value, key, wrap = value.value, (id(value.value),), partial(HostObject, is_hidden=True)
        elif isinstance(value, Mapping):
            wrap = HostTable
        elif type(value) is MethodType:
            # Python makes a new bound method each time that one is named.
            key = id(value.__self__), id(value.__func__)
        stand_in = self._in_scheme.get(key)
        if stand_in is None:
            stand_in = self._in_scheme[key] = wrap(self._boundary, value)
        return stand_in


class _Conversion:
    """One conversion. `convert` gives a value's counterpart, which `fill` may have to complete."""

    def __init__(self, stand_in: Callable[[Any], Any], check: Callable[[], None]) -> None:
        self.stand_in = stand_in
        self._check = check
        # Each original is kept beside its counterpart, so that its id is not reused.
        self.made: dict[int, tuple[Any, Any]] = {}
        # The same for the way back, of the host's own objects.
        self.held: dict[int, tuple[Any, Any]] = {}
        self._unfilled: list[tuple[Any, Sequence[Any]]] = []
        self._cells = 0
        self._next_check = _CELLS_BETWEEN_CHECKS

    def run(self, values: Iterable[Any]) -> list[Any]:
        convert, unfilled = self.convert, self._unfilled
        results = [convert(value) for value in values]
        while unfilled:
            container, parts = unfilled.pop()
            self.fill(container, [x if type(x) in _SAME_IN_BOTH else convert(x) for x in parts])
        return results

    def convert(self, value: Any) -> Any:
        raise NotImplementedError

    def fill(self, container: Any, parts: list[Any]) -> None:
        raise NotImplementedError

    def start(self, original: Any, container: Any, parts: Sequence[Any]) -> Any:
        self.made[id(original)] = original, container
        if parts:
            self._unfilled.append((container, parts))
        return container

    def spend(self, cells: int) -> None:
        """Counts cells made. Lists that share a tail each get a copy, so a small value can be
        huge."""
        self._cells += cells
        if self._cells > self._next_check:
            self._next_check = self._cells + _CELLS_BETWEEN_CHECKS
            check_size(self._cells)
            self._check()


class _ToPython(_Conversion):
    make_list: type[list[Any]] = list

    def convert(self, value: Value) -> Any:
        kind = type(value)
        if kind in _SAME_IN_BOTH or kind is Char:
            return value
        if id(value) in self.made:
            return self.made[id(value)][1]
        if kind is raw.Pair:
            return self._from_pair(value)
        if value is NIL:
            return []
        if value is TRUE or value is FALSE:
            return value is TRUE
        if value is UNSPECIFIC:
            return None
        if kind is raw.String:
            return value.chars
        if kind is raw.Vector:
            self.spend(len(value.elements))
            return self.start(value, Vector(), value.elements)
        if kind is raw.Bytevector:
            return self.start(value, bytearray(value.octets), ())
        if kind is Ratio:
            from fractions import Fraction

            return Fraction(value.numerator, value.denominator)
        if kind is Complex and type(value.real) is type(value.imag) is float:
            return to_python_complex(value)
        if kind is HostObject:
            self.held[id(value.held)] = value.held, value
            return value.held
        return self.stand_in(value)

    def _from_pair(self, first: raw.Pair) -> Any:
        items, tail = raw.split_list(first)
        self.spend(len(items))
        if tail is NIL:
            return self.start(first, self.make_list(), items)
        rest = first
        while type(rest) is raw.Pair and id(rest) not in self.made:
            self.start(rest, Pair(None, None), (rest.car, rest.cdr))
            rest = rest.cdr
        return self.made[id(first)][1]

    def fill(self, container: Any, parts: list[Any]) -> None:
        if type(container) is Pair:
            container.car, container.cdr = parts
        else:
            container += parts


class _ToScheme(_Conversion):
    def convert(self, value: Any) -> Value:
        if type(value) in _SAME_IN_BOTH:
            return value
        if value is True or value is False or value is None:
            return raw.boolean(value)
        if id(value) in self.made:
            return self.made[id(value)][1]
        if isinstance(value, (Vector, FrozenVector)):
            return self.start(value, raw.Vector([]), value)
        if isinstance(value, Values):
            if len(value) == 1:
                return self.convert(value[0])
            return self.start(value, raw.Values(()), value)
        if isinstance(value, (list, tuple)):
            return self._from_items(value, value)
        if isinstance(value, Pair):
            return self.start(value, raw.Pair(), (value.car, value.cdr))
        if isinstance(value, (bytes, bytearray)):
            return self.start(value, raw.Bytevector(bytearray(value)), ())
        return self._from_other(value)

    def _from_items(self, original: Any, items: Sequence[Any]) -> Value:
        return self.start(original, raw.Pair() if items else NIL, [*items, NIL] if items else ())

    def _drawn(self, source: Iterable[Any]) -> list[Any]:
        items: list[Any] = []
        iterator = iter(source)
        while batch := list(islice(iterator, 100)):
            items += batch
            self.spend(len(batch))
        return items

    def _from_other(self, value: Any) -> Value:
        if isinstance(value, str):
            return raw.String(str.__str__(value))
        if isinstance(value, _RAW):
            return value
        if type(value) is Char:
            if not isinstance(value.character, str) or len(value.character) != 1:
                raise ValueError(f"a Char must hold one character, not {value.character!r}")
            return value
        if isinstance(value, numbers.Rational):
            return ratio(int(value.numerator), int(value.denominator))
        if isinstance(value, numbers.Real):
            return float(value)
        if isinstance(value, numbers.Complex):
            return Complex(float(value.real), float(value.imag))
        # NumPy's booleans are not numbers, and held as objects they would all count as true.
        if type(value).__module__ == "numpy" and type(value).__name__ in ("bool", "bool_"):
            return raw.boolean(value)
        # A file is an iterator too, but is not read through behind the host's back.
        is_lazy = isinstance(value, (range, MappingView, Iterator)) and not isinstance(
            value, IOBase
        )
        if is_lazy and public_fields(value) is None:
            return self._from_items(value, self._drawn(value))
        return self.stand_in(value)

    def fill(self, container: Value, parts: list[Value]) -> None:
        if type(container) is raw.Pair:
            container.car, container.cdr = parts[0], raw.make_list(parts[1:-1], parts[-1])
        elif type(container) is raw.Vector:
            container.elements = parts
        else:
            container.values = tuple(parts)
