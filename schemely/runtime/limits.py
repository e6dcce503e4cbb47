"""Time, step, depth and memory limits, and interrupts.

Emitted code unwinds when `depth <= floor`. Raising `floor` therefore stops any running code at its
next call or loop turn, from any thread or signal handler, at no cost to code that is not stopped.
"""

import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import islice, repeat
from operator import length_hint, or_
from typing import Any

from schemely.data.errors import Interrupted, LimitExceeded, OutOfMemory, SchemeError
from schemely.runtime.gauges import Alarm, Gauge, MemoryGauge, MemoryLimit
from schemely.support.memory import keep_reserve

DEFAULT_MAX_DEPTH = 400_000
# How long, in seconds, a program has to stop by itself.
GRACE = 0.5
_ABOVE_ANY_DEPTH = 1 << 29


def _steps(count: int | None = None) -> Iterator[bool]:
    # A count must fit a machine word, which has 32 bits in a browser.
    if count is None:
        return repeat(False)
    if count <= sys.maxsize:
        return repeat(False, count)
    return (False for _ in range(count))


class Budget:
    """Steps for one part of a program's work. They count against any outer limit too.

    For code that was compiled without counting, it stands in for `floor`, and counts the looks.
    """

    def __init__(self, limits: "Limits", builtins: dict[str, Any], is_meter: bool) -> None:
        self._limits = limits
        self._builtins = builtins
        self.is_meter = is_meter
        self.outer_steps = builtins["steps"]
        self.total = 0
        self._own = repeat(False, 0)

    def grant(self, steps: int) -> None:
        """Adds steps, or takes some away."""
        self.total += max(steps, 0)
        self._own = repeat(False, min(length_hint(self._own) + steps, sys.maxsize))
        self._builtins["steps"] = map(or_, self._own, self.outer_steps)

    @property
    def spent(self) -> int:
        return self.total - length_hint(self._own)

    @property
    def is_spent(self) -> bool:
        return not length_hint(self._own)

    @contextmanager
    def paused(self) -> Iterator[None]:
        try:
            self._builtins["steps"] = self.outer_steps
            self._limits.use_budget(None)
            yield
        finally:
            self.grant(0)
            self._limits.use_budget(self)

    def __ge__(self, depth: int) -> bool:
        return depth <= 0 or next(self._builtins["steps"], True)

    def __bool__(self) -> bool:
        return self >= 1


class Ticker:
    """Stands in for `floor` while threads take turns, and unwinds the code after so many looks.
    `beneath` is what `floor` would be otherwise."""

    def __init__(self, looks: int) -> None:
        self._looks = self._left = looks
        self.beneath: Any = 0

    def reset(self) -> None:
        self._left = self._looks

    @property
    def is_due(self) -> bool:
        return self._left <= 0

    def __ge__(self, depth: int) -> bool:
        self._left -= 1
        return self._left <= 0 or self.beneath >= depth

    def __bool__(self) -> bool:
        return self >= 1


class Limits:
    def __init__(
        self,
        builtins: dict[str, Any],
        timeout: float | None,
        max_steps: int | None,
        max_depth: int,
        max_memory: MemoryLimit | None,
    ) -> None:
        self._builtins = builtins
        self.timeout = timeout
        self.max_steps = max_steps
        self.max_depth = max_depth
        self.max_memory = max_memory
        # The frames of outer runs, which wait for a call to the host to return.
        self.depth_used = 0
        self._reason: SchemeError | None = None
        # What the program is to raise just once, so that its exit thunks can run.
        self._pending: type[Interrupted | OutOfMemory] | None = None
        self._has_run_out = False
        self._lock = threading.RLock()
        self._allowance: object = None
        self._watcher: tuple[threading.Thread, threading.Event] | None = None
        self._alarm: Alarm | None = None
        self._memory_gauge: Gauge | None = None
        self._timers: list[Gauge] = []
        self.has_timed_out = False
        # If set, it is called from another thread when a program outlasts its time by `GRACE`.
        self.break_off: Callable[[LimitExceeded], None] | None = None
        self._budget: Budget | None = None
        self._ticker: Ticker | None = None
        self.is_suspended = False
        builtins["steps"] = _steps()

    def stop(self, reason: SchemeError | None) -> None:
        """Makes the running program raise `reason` as soon as it can; None withdraws that."""
        self._reason = reason
        if reason is None:
            self._pending, self._has_run_out = None, False
        self._set_floor()

    def interrupt(self) -> None:
        """Makes the running program raise `Interrupted`, once."""
        self._pending = Interrupted
        self._set_floor()

    def _run_out_of_memory(self) -> None:
        if self._pending is None:
            if self._has_run_out:
                self._reason = self._reason or OutOfMemory()
            self._pending, self._has_run_out = OutOfMemory, True
            self._set_floor()

    def check_memory(self) -> None:
        """Raises if the program ends over its limit, which one last primitive can bring about."""
        if self._memory_gauge is not None:
            self._memory_gauge.read()
            if self._pending is OutOfMemory:
                self.check()

    def _set_floor(self) -> None:
        # The lock orders threads. Lowering first keeps what a signal handler does in between.
        with self._lock:
            self._builtins["floor"] = 0 if self._alarm is None else self._alarm
            if self._budget is not None and self._budget.is_meter:
                self._builtins["floor"] = self._budget
            if self._ticker is not None and not self.is_suspended:
                self._ticker.beneath = self._builtins["floor"]
                self._builtins["floor"] = self._ticker
            if (self._reason or self._pending) and not self.is_suspended:
                self._builtins["floor"] = _ABOVE_ANY_DEPTH

    def check(self) -> None:
        """Raises if the program has been told to stop."""
        if self.is_suspended:
            return
        if self._alarm is not None:
            self._alarm.look()
        if self._reason is not None:
            raise self._reason
        if (pending := self._pending) is not None:
            self._pending = None
            self._set_floor()
            raise pending

    def poll(self) -> None:
        """Spends a step, and raises if the program must stop. Long primitives call this often."""
        if self._reason is not None or self._pending is not None or self._alarm is not None:
            self.check()
        if next(self._builtins["steps"], True):
            budget = self._budget
            steps = budget.total if budget is not None and budget.is_spent else self.max_steps
            raise LimitExceeded(f"Step limit of {steps} exceeded", "steps")

    def spend(self, steps: int) -> None:
        """Like `poll`, for a wait that counts as many steps."""
        next(islice(self._builtins["steps"], steps, None), None)
        self.poll()

    @contextmanager
    def applied(self) -> Iterator[None]:
        """Gives the code run inside one allowance of time and steps. An inner use shares it."""
        if self._allowance is not None:
            yield
            return
        allowance = object()
        try:
            self._allowance = allowance
            self.stop(None)
            self._builtins["steps"] = _steps(self.max_steps)
            keep_reserve()
            if gauges := self._gauges():
                self._use_gauges(gauges)
            yield
        finally:
            if self._allowance is allowance:
                self.release()

    @contextmanager
    def budget(self, steps: int, is_counted: bool) -> Iterator[Budget]:
        """Stops the code run inside after so many steps, even in the middle of a program. If that
        code `is_counted`, it was compiled to count them itself."""
        is_alone, outer = not self.is_applied, self._budget
        with self.applied():
            before = self._builtins["steps"]
            try:
                if is_alone:
                    self._builtins["steps"] = _steps()
                budget = Budget(self, self._builtins, not is_counted)
                budget.grant(steps)
                self.use_budget(budget)
                yield budget
            finally:
                self._builtins["steps"] = before
                self.use_budget(outer)

    def use_budget(self, budget: Budget | None) -> None:
        self._budget = budget
        self._set_floor()

    def use_ticker(self, ticker: Ticker | None) -> None:
        if ticker is not self._ticker:
            self._ticker = ticker
            self._set_floor()

    def _gauges(self) -> list[Gauge]:
        self._timers, self._memory_gauge = [], None
        if self.timeout is not None:
            late = LimitExceeded(f"Time limit of {self.timeout:g} s exceeded", "time")
            due = time.monotonic() + self.timeout
            self._timers.append(Gauge(due, partial(self._time_out, late)))
            if self.break_off is not None:
                self._timers.append(Gauge(due + GRACE, partial(self.break_off, late)))
        if self.max_memory is not None:
            self._memory_gauge = MemoryGauge(self.max_memory, self._run_out_of_memory)
        return [*self._timers, *filter(None, [self._memory_gauge])]

    def _time_out(self, late: LimitExceeded) -> None:
        self.has_timed_out = True
        self.stop(late)

    def _use_gauges(self, gauges: list[Gauge]) -> None:
        self._alarm = Alarm(gauges, self._start_watcher)
        self._set_floor()
        if self._timers and self.break_off is not None:
            # Code that is stuck in one primitive would never look at the alarm.
            self._start_watcher()

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Stops the clock, as for a wait on the user."""
        if not self._timers:
            yield
            return
        self._stop_watcher()
        self._alarm, began = None, time.monotonic()
        try:
            yield
        finally:
            for timer in self._timers:
                timer.due += time.monotonic() - began
            self._use_gauges([*self._timers, *filter(None, [self._memory_gauge])])

    def _start_watcher(self) -> None:
        assert self._alarm is not None
        finished = threading.Event()
        thread = threading.Thread(
            target=self._alarm.keep_looking, args=[finished.wait], daemon=True
        )
        self._watcher = thread, finished
        with suppress(RuntimeError):
            thread.start()
            self._alarm = None
            self._set_floor()

    def _stop_watcher(self) -> None:
        if self._watcher is not None:
            thread, finished = self._watcher
            finished.set()
            if thread.is_alive():
                thread.join()
            self._watcher = None

    @property
    def is_applied(self) -> bool:
        return self._allowance is not None

    def release(self) -> None:
        """Ends the allowance. `applied` does this, unless Ctrl-C lands on its way in or out."""
        self._stop_watcher()
        self._timers = []
        self._alarm = self._budget = self._memory_gauge = None
        self.stop(None)
        self._builtins["steps"] = _steps()
        self._allowance = None

    @contextmanager
    def suspended(self) -> Iterator[None]:
        """Lets the interpreter's own work finish, which would be left half done if stopped."""
        outer = self.is_suspended, self._builtins["steps"], self.max_depth
        try:
            self.is_suspended, self.max_depth = True, self.depth_used + DEFAULT_MAX_DEPTH
            self._builtins["steps"] = _steps()
            self._set_floor()
            yield
        finally:
            self.is_suspended, self._builtins["steps"], self.max_depth = outer
            self._set_floor()
