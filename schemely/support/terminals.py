"""What a stream can show. The console and the games go by the same rules."""

import os
from typing import IO, Any


def is_terminal(stream: IO[Any] | None) -> bool:
    try:
        return stream is not None and stream.isatty()
    except (AttributeError, ValueError):
        # A host's stream may be closed, or have nothing but `write` and `flush`.
        return False


def is_capable(stream: IO[Any] | None) -> bool:
    """Whether the stream is a terminal that can move its cursor."""
    return is_terminal(stream) and os.environ.get("TERM") not in ("dumb", "unknown")


def wants_colour(stream: IO[Any] | None) -> bool:
    return is_capable(stream) and not os.environ.get("NO_COLOR")
