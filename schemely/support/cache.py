"""Keeps what start-up derives from the package's own files beside Python's bytecode cache.

The cache only saves time. If it is missing, stale, damaged or unwritable, the data is built anew.
"""

import os
import sys
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

FOLDER = Path(__file__).with_name("__pycache__")


def cached(name: str, sources: Iterable[str], build: Callable[[], bytes]) -> bytes:
    """What `build` gives, or gave since the files in `sources` last changed."""
    path = FOLDER / f"{name}.{sys.implementation.cache_tag}.cache"
    stamps = repr([(stat.st_mtime_ns, stat.st_size) for stat in map(os.stat, sources)]).encode()

    def seal(data: bytes) -> bytes:
        return zlib.crc32(stamps + data).to_bytes(4, "big")

    with suppress(OSError):
        stored = path.read_bytes()
        if stored[:4] == seal(stored[4:]):
            return stored[4:]
    data = build()
    from schemely.support.saving import save_if_changed

    with suppress(OSError):
        save_if_changed(path, seal(data) + data)
    return data
