"""The Python forms of the Scheme values that Python has no type for."""

from collections.abc import Iterator
from reprlib import recursive_repr
from typing import Any

from schemely.data.types import Value
from schemely.embedding.crossing import Crossing


class Vector(list[Any]):
    """A list that is a vector in Scheme."""

    __slots__ = ()

    @recursive_repr()
    def __repr__(self) -> str:
        return f"Vector({super().__repr__()})"


class Values(tuple[Any, ...]):
    """A tuple that is multiple values in Scheme."""

    __slots__ = ()

    def __repr__(self) -> str:
        return f"Values({super().__repr__()})"


class Pair:
    """One pair of a dotted or circular list. It unpacks, as in `key, value = pair`."""

    __slots__ = __match_args__ = ("car", "cdr")

    def __init__(self, car: Any, cdr: Any) -> None:
        self.car = car
        self.cdr = cdr

    def __iter__(self) -> Iterator[Any]:
        return iter((self.car, self.cdr))

    def __eq__(self, other: Any) -> bool:
        if not isinstance(other, Pair):
            return NotImplemented
        this: Any = self
        seen = set()
        while isinstance(this, Pair) and isinstance(other, Pair):
            if (id(this), id(other)) in seen:
                return True
            seen.add((id(this), id(other)))
            if this.car is not other.car and this.car != other.car:
                return False
            this, other = this.cdr, other.cdr
        return this is other or bool(this == other)

    @recursive_repr()
    def __repr__(self) -> str:
        cars: dict[int, str] = {}
        rest: Any = self
        while isinstance(rest, Pair) and id(rest) not in cars:
            cars[id(rest)] = f"Pair({rest.car!r}, "
            rest = rest.cdr
        end = "..." if isinstance(rest, Pair) else repr(rest)
        return "".join(cars.values()) + end + ")" * len(cars)


class SchemeObject:
    """Stands for an object that stays in its interpreter, such as a hash table or a port."""

    def __init__(self, boundary: Crossing, raw: Value) -> None:
        self._boundary = boundary
        self.raw = raw

    def belongs_to(self, boundary: Crossing) -> bool:
        return self._boundary is boundary

    def __str__(self) -> str:
        return self._boundary.written(self)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self}>"

    def __deepcopy__(self, memo: object) -> "SchemeObject":
        return self

    def __reduce__(self) -> Any:
        raise TypeError(f"{self} cannot be pickled: it lives in its interpreter")


class Record(SchemeObject):
    """Stands for a record."""

    @property
    def type_name(self) -> str:
        name: str = self.raw.type_name()
        return name

    @property
    def fields(self) -> dict[str, Any]:
        """The fields' present values, by name."""
        names = [name.name for name in self.raw.record_type.fields]
        boundary = self._boundary
        values = boundary.run(lambda: boundary.converter.all_to_python(self.raw.field_values()))
        return dict(zip(names, values, strict=True))


class Procedure(SchemeObject):
    """Stands for a Scheme procedure, and calls it."""

    def __call__(self, *arguments: Any) -> Any:
        return self._boundary.run(self._boundary.call, self.raw, arguments)

    def call_raw(self, *arguments: Any) -> Value:
        """Like a call, but leaves the result as the Scheme object."""
        return self._boundary.run(self._boundary.call, self.raw, arguments, True)
