"""The calls that one loading of a program has met, any of which may have spoilt a later one."""

from collections.abc import Callable, Hashable, Sequence
from typing import Generic, TypeVar

Call = TypeVar("Call")
Result = TypeVar("Result")

# Each costs several loadings to find, and a longer list would teach little.
MOST_SPOILERS = 6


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
    """Few of the past calls after which another fails. None, if it fails alone. Ever smaller runs
    of them are left out, until it is plain that more than `MOST_SPOILERS` are needed."""
    needed = list(past) if past and not fails_after([]) else []
    size = len(needed)
    while size > 1 and len(needed) <= MOST_SPOILERS * size:
        size = (size + 1) // 2
        for start in reversed(range(0, len(needed), size)):
            fewer = needed[:start] + needed[start + size :]
            if fewer and fails_after(fewer):
                needed = fewer
    return needed
