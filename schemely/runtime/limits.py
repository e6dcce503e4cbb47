"""Time, step and depth limits, and interrupts.

Emitted code unwinds when `depth <= floor`. Raising `floor` therefore stops any running code at its
next call or loop turn, from any thread or signal handler, at no cost to code that is not stopped.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import repeat
from typing import Any

from schemely.data.errors import Interrupted, LimitExceeded, SchemeError

DEFAULT_MAX_DEPTH = 400_000
_ABOVE_ANY_DEPTH = 1 << 29
_UNLIMITED_STEPS = 1 << 62


class Limits:
    def __init__(
        self, builtins: dict[str, Any], timeout: float | None, max_steps: int | None, max_depth: int
    ) -> None:
        self._builtins = builtins
        self.timeout = timeout
        self.max_steps = max_steps
        self.max_depth = max_depth
        # The frames of outer runs, which wait for a call to the host to return.
        self.depth_used = 0
        self._reason: SchemeError | None = None
        self._is_interrupted = False
        self._lock = threading.RLock()
        self._allowance: object = None
        self._timer: threading.Timer | None = None
        self._is_suspended = False
        builtins["steps"] = repeat(False, _UNLIMITED_STEPS)

    def stop(self, reason: SchemeError | None) -> None:
        """Makes the running program raise `reason` as soon as it can; None withdraws that."""
        self._reason = reason
        if reason is None:
            self._is_interrupted = False
        self._set_floor()

    def interrupt(self) -> None:
        """Makes the running program raise `Interrupted`, once."""
        self._is_interrupted = True
        self._set_floor()

    def _set_floor(self) -> None:
        # The lock orders threads. Lowering first keeps what a signal handler does in between.
        with self._lock:
            self._builtins["floor"] = 0
            if (self._reason or self._is_interrupted) and not self._is_suspended:
                self._builtins["floor"] = _ABOVE_ANY_DEPTH

    def check(self) -> None:
        """Raises if the program has been told to stop."""
        if self._is_suspended:
            return
        if self._reason is not None:
            raise self._reason
        if self._is_interrupted:
            self._is_interrupted = False
            self._set_floor()
            raise Interrupted

    def poll(self) -> None:
        """Spends a step, and raises if the program must stop. Long primitives call this often."""
        if self._reason is not None or self._is_interrupted:
            self.check()
        if next(self._builtins["steps"], True):
            raise LimitExceeded(f"Step limit of {self.max_steps} exceeded")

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
            steps = _UNLIMITED_STEPS if self.max_steps is None else self.max_steps
            self._builtins["steps"] = repeat(False, steps)
            if self.timeout is not None:
                late = LimitExceeded(f"Time limit of {self.timeout:g} s exceeded")
                seconds = min(self.timeout, threading.TIMEOUT_MAX)
                self._timer = threading.Timer(seconds, self.stop, [late])
                self._timer.daemon = True
                self._timer.start()
            yield
        finally:
            if self._allowance is allowance:
                self.release()

    @property
    def is_applied(self) -> bool:
        return self._allowance is not None

    def release(self) -> None:
        """Ends the allowance. `applied` does this, unless Ctrl-C lands on its way in or out."""
        if self._timer is not None:
            self._timer.cancel()
            if self._timer.is_alive():
                self._timer.join()
        self.stop(None)
        self._builtins["steps"] = repeat(False, _UNLIMITED_STEPS)
        self._allowance = self._timer = None

    @contextmanager
    def suspended(self) -> Iterator[None]:
        """Lets the interpreter's own work finish, which would be left half done if stopped."""
        outer = self._is_suspended, self._builtins["steps"], self.max_depth
        try:
            self._is_suspended, self.max_depth = True, self.depth_used + DEFAULT_MAX_DEPTH
            self._builtins["steps"] = repeat(False, _UNLIMITED_STEPS)
            self._set_floor()
            yield
        finally:
            self._is_suspended, self._builtins["steps"], self.max_depth = outer
            self._set_floor()
