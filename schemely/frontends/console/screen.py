"""The terminal as an output stream that also shows when a program is running."""

import io
import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import cycle
from typing import TextIO

from schemely.support.terminals import columns
from schemely.support.text import counted, excerpt

# In seconds: how long a program is silent before the sign appears, and how often that is redrawn.
_PATIENCE = 1.0
_TICK = 0.2
_LONGEST_LINE = 1000


class Screen(io.TextIOBase):
    """Standard output on a terminal, whose unfinished last line is `line`. The sign stands after
    the cursor, and is wiped before anything else is written. It says what is `running`, and the
    count of `states`, if any."""

    def __init__(self, terminal: TextIO) -> None:
        self._terminal = terminal
        self.states: Callable[[], int | None] = lambda: None
        self.running = "running"
        self.line = ""
        self._lock = threading.RLock()
        self._is_sign_up = False
        self._busy_since: float | None = None
        self._last_output = 0.0

    def write(self, text: str) -> int:
        with self._lock:
            self._wipe()
            self._last_output = time.monotonic()
            self.line = (self.line + text).rpartition("\n")[2][-_LONGEST_LINE:]
            return self._terminal.write(text)

    def flush(self) -> None:
        # Whoever is about to write to stderr flushes first.
        with self._lock:
            self._wipe()
            self._last_output = time.monotonic()
            self._terminal.flush()

    def isatty(self) -> bool:
        return True

    def fileno(self) -> int:
        return self._terminal.fileno()

    @contextmanager
    def showing_progress(self) -> Iterator[None]:
        """Shows a sign of progress whenever `set_busy` allows it."""
        finished = threading.Event()
        threading.Thread(target=self._animate, args=(finished,), daemon=True).start()
        try:
            yield
        finally:
            finished.set()
            self.set_busy(False)

    @contextmanager
    def busy(self) -> Iterator[None]:
        self.set_busy(True)
        try:
            yield
        finally:
            self.set_busy(False)

    @contextmanager
    def idle(self) -> Iterator[None]:
        """Hides the sign during a wait on the user."""
        self.set_busy(False)
        yield
        self.set_busy(True)

    def set_busy(self, is_busy: bool) -> None:
        with self._lock:
            self._busy_since = time.monotonic() if is_busy else None
            self.flush()

    def _wipe(self) -> None:
        if self._is_sign_up:
            self._is_sign_up = False
            self._terminal.write("\x1b[K")

    def _animate(self, finished: threading.Event) -> None:
        spokes = cycle("|/-\\")
        while not finished.wait(_TICK):
            with self._lock:
                if self._busy_since is not None and self._is_in_foreground():
                    self._draw(next(spokes), self._busy_since)
                    self._terminal.flush()

    def _is_in_foreground(self) -> bool:
        """A job in the background must not draw over the shell's prompt."""
        try:
            return sys.platform == "win32" or os.tcgetpgrp(self.fileno()) == os.getpgrp()
        except OSError:
            return False

    def _draw(self, spoke: str, since: float) -> None:
        from wcwidth import wcswidth

        now = time.monotonic()
        count = "" if (states := self.states()) is None else f", {counted(states, 'state')}"
        figures = f", {now - since:.0f} s{count} (Ctrl-C stops it)"
        room = columns(self._terminal) - len(self.line) - len(figures) - 10
        sign = f"  {spoke} {excerpt(self.running, max(room, len('running')))}{figures}"
        is_overdue = now - max(since, self._last_output) >= _PATIENCE
        if is_overdue and len(self.line) + wcswidth(sign) < columns(self._terminal):
            self._is_sign_up = True
            self._terminal.write(f"\x1b7{sign}\x1b[K\x1b8")
