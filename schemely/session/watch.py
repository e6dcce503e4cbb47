"""Ctrl-C and `--timeout`: the two ways in which a front end stops a running program."""

import _thread
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from schemely.data.errors import Interrupted, LimitExceeded
from schemely.runtime.machine import Machine

# How long, in seconds, a program has to stop by itself. After that, the clock or a second Ctrl-C
# breaks it off wherever it is.
_GRACE = 0.5


class Watch:
    """Unlike the interpreter's own timer, this one stands still while the user is typing.
    It needs a thread only if given a `timeout`, and a signal only in `handling_interrupts`."""

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self.timeout: float | None = None
        self.has_timed_out = False
        self._time_left: float | None = None
        self._countdown: tuple[threading.Thread, threading.Event, float] | None = None
        self._overdue: LimitExceeded | None = None
        self._is_waiting = False
        self._interrupted_at: float | None = None

    @property
    def was_interrupted(self) -> bool:
        """Whether Ctrl-C has come during the last `handling_interrupts`."""
        return self._interrupted_at is not None

    @contextmanager
    def handling_interrupts(self) -> Iterator[None]:
        if threading.current_thread() is not threading.main_thread():
            yield
            return
        self._interrupted_at = None
        outer = signal.signal(signal.SIGINT, self._on_signal)
        try:
            yield
        finally:
            signal.signal(signal.SIGINT, outer)

    def _on_signal(self, number: int, frame: object) -> None:
        if self._overdue is not None:
            late, self._overdue = self._overdue, None
            if self._countdown is not None:
                self._machine.needs_repair = True
                raise late
            return
        now, last = time.monotonic(), self._interrupted_at
        if last is not None and now - last < _GRACE:
            return
        self._interrupted_at = now
        if self._is_waiting:
            # A library that waits for input may swallow any other exception.
            raise KeyboardInterrupt
        if last is not None or not self._machine.limits.is_applied:
            self._machine.needs_repair = True
            raise Interrupted
        # Emitted code stops at its next call, where that leaves nothing half done.
        self._machine.limits.interrupt()

    @contextmanager
    def timing(self) -> Iterator[None]:
        """Gives the code run inside one allowance of time. An inner use shares it."""
        if self._machine.limits.is_applied:
            yield
            return
        self._time_left = self.timeout
        if time.monotonic() - (self._interrupted_at or 0) >= _GRACE:
            self._interrupted_at = None
        with self._machine.limits.applied():
            self._start()
            try:
                yield
            finally:
                self._pause()
                self._time_left = None

    @contextmanager
    def waiting(self, has_prompt: bool = True) -> Iterator[None]:
        """For a wait on the console, which takes no time from the program. Ctrl-C interrupts the
        program, or ends the process if there is no prompt to return to."""
        self._pause()
        try:
            self._is_waiting = True
            self._machine.poll()
            yield
            self._interrupted_at = None
        except KeyboardInterrupt:
            if has_prompt:
                raise Interrupted from None
            raise
        finally:
            self._is_waiting = False
            self._start()

    def _start(self) -> None:
        if self._time_left is not None:
            cancelled = threading.Event()
            thread = threading.Thread(
                target=self._count_down, args=(self._time_left, cancelled), daemon=True
            )
            self._countdown = thread, cancelled, time.monotonic() + self._time_left
            thread.start()

    def _pause(self) -> None:
        if self._countdown is not None:
            (thread, cancelled, deadline), self._countdown = self._countdown, None
            cancelled.set()
            thread.join()
            self._time_left = deadline - time.monotonic()

    def _count_down(self, seconds: float, cancelled: threading.Event) -> None:
        if cancelled.wait(min(seconds, threading.TIMEOUT_MAX)):
            return
        late = LimitExceeded(f"Time limit of {self.timeout:g} s exceeded")
        self.has_timed_out = True
        self._machine.limits.stop(late)
        if not cancelled.wait(_GRACE):
            self._overdue = late
            _thread.interrupt_main()
