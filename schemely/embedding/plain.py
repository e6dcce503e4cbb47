"""Results, as data that `json.dumps` takes."""

import json
from collections.abc import Iterable, Mapping
from numbers import Real
from typing import Any

from schemely.data.types import Char, Symbol
from schemely.embedding.values import Pair, Record, public_fields
from schemely.support.tasks import Task, complete


def plain(value: Any) -> Any:
    """The value in JSON's types: symbols and characters as strings, fractions as floats, tables,
    records and dataclasses as dicts, and other containers as lists."""
    return complete(_plain(value, {}))


def _plain(value: Any, made: dict[int, tuple[Any, Any]]) -> Task[Any]:
    """`made` has each container that has been met, with its counterpart once that is complete."""
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, Symbol | Char):
        return value.name if isinstance(value, Symbol) else value.character
    if isinstance(value, Real):
        return float(value)
    if id(value) in made:
        if made[id(value)][1] is None:
            raise ValueError("JSON cannot hold a value that contains itself")
        return made[id(value)][1]
    made[id(value)] = value, None
    result: Any
    if isinstance(value, list | tuple | Pair | bytes | bytearray):
        result = []
        for item in value:
            result.append((yield _plain(item, made)))
    else:
        result, names = {}, set()
        for key, item in _entries(value):
            simple = yield _plain(key, made)
            name = simple if isinstance(simple, str) else json.dumps(simple)
            if (
                name in names
                or (simple := name if isinstance(simple, list | dict) else simple) in result
            ):
                raise ValueError(f"two keys of one table would both become {name}")
            names.add(name)
            result[simple] = yield _plain(item, made)
    made[id(value)] = value, result
    return result


def _entries(value: Any) -> Iterable[tuple[Any, Any]]:
    if isinstance(value, Mapping | Record):
        return (value.fields if isinstance(value, Record) else value).items()
    if (fields := public_fields(value)) is None:
        raise TypeError(f"JSON has nothing for {value!r}")
    return [(name, getattr(value, name)) for name in fields]
