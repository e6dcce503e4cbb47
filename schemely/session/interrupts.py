"""Ctrl-C and `--timeout`: the two ways in which a front end stops a running program."""

import _thread
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from schemely.data.errors import Interrupted, LimitExceeded
from schemely.runtime.limits import GRACE
from schemely.runtime.machine import Machine


class Interrupts:
    """A program has `GRACE` seconds to stop by itself. After that, the clock or a second Ctrl-C
    breaks it off wherever it is. A signal is needed only in `handling_interrupts`."""

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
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
            if self._machine.limits.is_applied:
                self._machine.needs_repair = True
                raise late
            return
        now, last = time.monotonic(), self._interrupted_at
        if last is not None and now - last < GRACE:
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
        if time.monotonic() - (self._interrupted_at or 0) >= GRACE:
            self._interrupted_at = None
        with self._machine.limits.applied():
            yield

    @contextmanager
    def waiting(self, has_prompt: bool = True) -> Iterator[None]:
        """Surrounds a wait on the console, which takes no time from the program. Ctrl-C interrupts
        the program, or ends the process if there is no prompt to return to."""
        try:
            with self._machine.limits.paused():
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

    def limit_time(self, seconds: float | None) -> None:
        """Gives each allowance so long, not counting the waits for the user."""
        limits = self._machine.limits
        limits.timeout, limits.break_off = seconds, self._break_off

    def _break_off(self, late: LimitExceeded) -> None:
        self._overdue = late
        _thread.interrupt_main()
