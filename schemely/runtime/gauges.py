"""The limits that are kept by looking from time to time: the clock, and the process's memory."""

import math
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from schemely.support import memory
from schemely.support.memory import MEGABYTE

_CHECKS_PER_LOOK = 16
_CHECKS_BEFORE_THREAD = 200

# In bytes a second: about as fast as a program can fill memory.
_FASTEST_GROWTH = 2000 * MEGABYTE
_SHORTEST_PAUSE = 0.002
_LONGEST_PAUSE = 0.1
# What a program may add to a process that is already full, so that it can let go of its data.
_SLACK = 16 * MEGABYTE
# Stopping a program takes memory too, so it is stopped this far short of the system's limit.
_MARGIN = 32 * MEGABYTE


class MemoryLimit(NamedTuple):
    """A limit in bytes: on all that the process holds, or on what it gains in one allowance."""

    size: int
    is_for_growth: bool = False


# For a command, which has the process to itself.
DEFAULT_MEMORY = MemoryLimit(2048 * MEGABYTE)


class Gauge:
    """Calls `ring` if its limit is passed. It need not be read before the time that is `due`."""

    def __init__(self, due: float, ring: Callable[[], None]) -> None:
        self.due = due
        self.ring = ring

    def read(self) -> bool:
        """Whether it has rung."""
        self.due = math.inf
        self.ring()
        return True


class MemoryGauge(Gauge):
    def __init__(self, limit: MemoryLimit, ring: Callable[[], None]) -> None:
        # Most forms end before they could fill anything, and need no reading.
        super().__init__(time.monotonic() + _LONGEST_PAUSE / 2, ring)
        self._limit = limit
        self._most: int | None = None
        self._least_room = 0
        if limit.is_for_growth or limit.size < DEFAULT_MEMORY.size or memory.system_limit():
            self.read()

    def read(self) -> bool:
        # The driver deals with a memory that is too full even for this.
        with suppress(MemoryError):
            used, room = memory.in_use(), memory.room_left()
            if self._most is None:
                size, is_for_growth = self._limit
                self._most = used + size if is_for_growth else max(size, used + _SLACK)
                self._least_room = min(_MARGIN, (room or 0) // 2)
            spare = min(self._most - used, math.inf if room is None else room - self._least_room)
            if spare < 0:
                # This much more is for the exit thunks.
                self._most = max(self._most, used + _SLACK)
                self._least_room = min(self._least_room, (room or 0) // 2)
                self.ring()
            pause = min(max(spare / _FASTEST_GROWTH, _SHORTEST_PAUSE), _LONGEST_PAUSE)
            self.due = time.monotonic() + pause
            return spare < 0
        return False


class Alarm:
    """Stands in for a `floor` of 0, so that running code reads the gauges by comparing with it.

    That is slow, but starting a thread takes longer than most calls from Python do. So it calls
    `retire` after a while, and goes on only where there are no threads.
    """

    def __init__(self, gauges: Sequence[Gauge], retire: Callable[[], None]) -> None:
        self._gauges = gauges
        self._retire = retire
        self._checks = 0

    def look(self) -> bool:
        """Whether a gauge has rung."""
        now = time.monotonic()
        return any(now >= gauge.due and gauge.read() for gauge in self._gauges)

    def keep_looking(self, wait: Callable[[float], bool]) -> None:
        """A thread's work, until `wait(seconds)` says that it is over."""
        with suppress(MemoryError):
            while not wait(min(60, *(gauge.due - time.monotonic() for gauge in self._gauges))):
                self.look()

    def __ge__(self, depth: int) -> bool:
        self._checks += 1
        is_due = self._checks < _CHECKS_BEFORE_THREAD or not self._checks % _CHECKS_PER_LOOK
        # The program stops here, since one more turn of its loop may double its data.
        has_rung = is_due and self.look()
        if self._checks == _CHECKS_BEFORE_THREAD:
            self._retire()
        return has_rung or depth <= 0

    def __bool__(self) -> bool:
        return self >= 1
