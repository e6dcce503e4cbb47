"""A cell's printed output, sent in batches while the cell runs."""

import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_SECONDS_BETWEEN_BATCHES = 0.1


class CellOutput:
    """A text stream. An unfinished line waits for one more batch, since it may be a prompt."""

    def __init__(self, send: Callable[[str], None]) -> None:
        self._send = send
        self._pieces: deque[str] = deque()
        self._unfinished = ""
        self._lock = threading.Lock()

    def write(self, text: str) -> None:
        self._pieces.append(text)

    def flush(self) -> None:
        """Programs flush just before they read, so this leaves the text to the next batch."""

    def send_all(self) -> None:
        with self._lock:
            self._deliver(self._take())

    def take_prompt(self) -> str:
        """Sends the whole lines, and gives what follows them."""
        with self._lock:
            lines, line_end, prompt = self._take().rpartition("\n")
            self._deliver(lines + line_end)
        return prompt

    @contextmanager
    def streaming(self) -> Iterator[None]:
        done = threading.Event()
        sender = threading.Thread(target=self._send_batches, args=(done,), daemon=True)
        sender.start()
        try:
            yield
        finally:
            done.set()
            sender.join()
            self.send_all()

    def _send_batches(self, done: threading.Event) -> None:
        while not done.wait(_SECONDS_BETWEEN_BATCHES):
            with self._lock:
                has_waited = bool(self._unfinished)
                text = self._take()
                end = text.rfind("\n") + 1 or (len(text) if has_waited else 0)
                self._unfinished = text[end:]
                self._deliver(text[:end])

    def _take(self) -> str:
        pieces = [self._pieces.popleft() for _ in range(len(self._pieces))]
        text, self._unfinished = self._unfinished + "".join(pieces), ""
        return text

    def _deliver(self, text: str) -> None:
        if text:
            self._send(text)
