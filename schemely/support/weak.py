"""Weak collections that run no Python code when an element dies.

Those in `weakref` clean up in Python callbacks, and a Ctrl-C that lands in one is thrown away.
"""

from collections.abc import Iterator
from functools import partial
from typing import Generic, TypeVar
from weakref import ref

Key = TypeVar("Key")
Element = TypeVar("Element")


class WeakSet(Generic[Element]):
    def __init__(self) -> None:
        self._references: set[ref[Element]] = set()

    def add(self, element: Element) -> None:
        self._references.add(ref(element, self._references.discard))

    def __iter__(self) -> Iterator[Element]:
        elements = (reference() for reference in self._references.copy())
        return iter([element for element in elements if element is not None])


class WeakValues(Generic[Key, Element]):
    def __init__(self) -> None:
        self._references: dict[Key, ref[Element]] = {}

    def __setitem__(self, key: Key, element: Element) -> None:
        self._references[key] = ref(element, partial(self._references.pop, key))

    def get(self, key: Key) -> Element | None:
        reference = self._references.get(key)
        return None if reference is None else reference()

    def __contains__(self, key: object) -> bool:
        return key in self._references
