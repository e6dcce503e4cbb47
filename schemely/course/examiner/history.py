"""The calls that one loading of a program has met, any of which may have spoilt a later one."""

from bisect import bisect_left
from collections.abc import Callable, Hashable, Sequence
from typing import Generic, TypeVar

Call = TypeVar("Call")
Result = TypeVar("Result")

# Each costs several loadings to find, and a longer list would teach little.
_MOST_SPOILERS = 4


class History(Generic[Call, Result]):
    """Makes each call once. `load` gives what makes calls of the program, loaded afresh. It is
    loaded again after a call that `has_stopped` half-way, which may have left wrong state."""

    def __init__(
        self, load: Callable[[], Callable[[Call], Result]], has_stopped: Callable[[Result], bool]
    ) -> None:
        self._load = load
        self._has_stopped = has_stopped
        self._make: Callable[[Call], Result] | None = None
        self._calls: list[Call] = []
        self._known: dict[Hashable, tuple[Result, list[Call]]] = {}

    def __contains__(self, key: Hashable) -> bool:
        return key in self._known

    def result(self, key: Hashable, call: Call) -> Result:
        """Calls with the same `key` must end in the same way."""
        if key not in self._known:
            if self._make is None:
                self._make, self._calls = self._load(), []
            result = self._make(call)
            self._known[key] = result, self._calls.copy()
            self._calls.append(call)
            if self._has_stopped(result):
                self._make = None
        return self._known[key][0]

    def before(self, key: Hashable) -> list[Call]:
        """The calls that its loading had met before this one."""
        return self._known[key][1]


def spoilers(past: Sequence[Call], fails_after: Callable[[list[Call]], bool]) -> list[Call]:
    """The fewest of the past calls after which another fails. None, if it fails alone."""
    needed: list[Call] = []

    def is_enough(count: int) -> bool:
        return fails_after([*needed, *past[len(past) - count :]])

    while past and not is_enough(0):
        if len(needed) == _MOST_SPOILERS:
            return [*needed, *past]
        # The shortest run of the latest calls that will do starts with one that is needed.
        first = len(past) - bisect_left(range(len(past)), True, 1, key=is_enough)
        needed, past = [*needed, past[first]], past[first + 1 :]
    return needed
