"""Python's garbage collector is process-wide, so only a command or its workers may tune it."""

import gc


def collect_rarely() -> None:
    """Slows the collector: programs make many pairs and few cycles, and importing no garbage."""
    gc.set_threshold(200_000, 20, 100)
