"""Pickles data of any depth. `pickle` itself recurses, so what is deep goes as a flat table."""

from collections.abc import Callable, Container, Iterable, Sequence
from typing import Any, NamedTuple

# Well under what `pickle` manages at Python's default recursion limit.
SAFE_DEPTH = 100


class Recipe(NamedTuple):
    """How to rebuild a container: `fill(make(), parts)`."""

    make: Callable[[], Any]
    fill: Callable[[Any, list[Any]], None]
    parts: Sequence[Any]


class Composite:
    """A container that can be taken apart, as a list can."""

    __slots__ = ()

    def _recipe(self) -> Recipe:
        raise NotImplementedError


class Copied(Composite):
    """A container that holds its own parts. It pickles as usual unless it is deep."""

    __slots__ = ()

    def __reduce_ex__(self, protocol: Any) -> Any:
        return Snapshot(self).reduced(self) if is_deep([self]) else super().__reduce_ex__(protocol)


class DeepList(Copied, list[Any]):
    """A list in a result that is too deep for `pickle`."""

    __slots__ = ()

    def _recipe(self) -> Recipe:
        return Recipe(type(self), list.extend, self)


def is_deep(values: Iterable[Any]) -> bool:
    """Whether `pickle` might have to go through more than `SAFE_DEPTH` containers at once."""
    seen: set[int] = set()
    for _ in range(SAFE_DEPTH):
        level: dict[int, Any] = {
            id(x): x for x in values if type(x) is list or isinstance(x, Copied)
        }
        if not level:
            return False
        seen.update(level)
        values = [x for each in level.values() for x in each if type(x) is not int]
    return len(seen) >= SAFE_DEPTH


class Snapshot:
    """The containers that a root leads to, short of those whose ids are `known`. It unpickles as
    the list of them."""

    def __init__(self, root: Composite, known: Container[int] = ()) -> None:
        self.members: list[Any] = [root]
        self._numbers = {id(root): 0}
        self._recipes: list[Recipe] = []
        # Each is a container's number, a place among its parts, and the number of that part.
        self._links: list[tuple[int, int, int]] = []
        for number, member in enumerate(self.members):
            recipe = Recipe(list, list.extend, member) if type(member) is list else member._recipe()
            parts = list(recipe.parts)
            for place, part in enumerate(parts):
                if (type(part) is list or isinstance(part, Composite)) and id(part) not in known:
                    if self._numbers.setdefault(id(part), len(self.members)) == len(self.members):
                        self.members.append(part)
                    self._links.append((number, place, self._numbers[id(part)]))
                    parts[place] = None
            self._recipes.append(recipe._replace(parts=parts))

    def reduced(self, member: Composite) -> tuple[Any, ...]:
        """What a member's `__reduce__` gives."""
        return list.__getitem__, (self, self._numbers[id(member)])

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuild, (self._recipes, self._links)


def _rebuild(recipes: list[Any], links: list[tuple[int, int, int]]) -> list[Any]:
    members = [recipe.make() for recipe in recipes]
    for number, place, target in links:
        recipes[number].parts[place] = members[target]
    # A dict comes last, since its keys must be complete.
    for member, recipe in sorted(zip(members, recipes, strict=True), key=_is_dict):
        recipe.fill(member, recipe.parts)
    return members


def _is_dict(entry: tuple[Any, Recipe]) -> bool:
    return type(entry[0]) is dict
