"""Python's garbage collector is process-wide, so only a command or its workers may tune it."""

import gc


def collect_rarely() -> None:
    """Scheme programs allocate many pairs and few cycles, and importing makes no garbage at all."""
    gc.set_threshold(200_000, 20, 100)
