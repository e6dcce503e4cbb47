"""How much memory a process uses, and a reserve for when the system refuses it more."""

import sys
from contextlib import suppress

if sys.platform == "linux":
    import resource

MEGABYTE = 1 << 20
# A browser tells a program nothing about its memory.
IS_MEASURABLE = sys.platform != "emscripten"

# With no memory at all, Python cannot even pass an exception on: it reports a fault of its own, or
# spins. Whoever catches the first failure clears this list, which allocates nothing.
RESERVE: list[object] = []
_RESERVE_SIZE = 16 * MEGABYTE
# glibc's M_ARENA_MAX.
_MOST_ARENAS = -8


def in_use(pid: int | None = None) -> int:
    """The bytes that this process, or another, holds. One that has ended uses none."""
    if sys.platform == "linux":
        # This is all that psutil would do, and importing it takes a tenth of a short run.
        return _linux_figure(pid, 1)
    import psutil

    with suppress(psutil.Error):
        figures = psutil.Process(pid).memory_info()
        # Windows moves pages out of `rss` when it is short of memory.
        return int(max(figures.rss, getattr(figures, "private", 0)))
    return 0


def _linux_figure(pid: int | None, column: int) -> int:
    if sys.platform == "linux":
        with suppress(OSError), open(f"/proc/{pid or 'self'}/statm", "rb", buffering=0) as file:
            return int(file.read(200).split()[column]) * resource.getpagesize()
    return 0


def system_limit() -> int | None:
    """The address space that `ulimit -v` allows. Only Linux enforces one."""
    if sys.platform == "linux":
        limit = resource.getrlimit(resource.RLIMIT_AS)[0]
        if limit != resource.RLIM_INFINITY:
            return limit
    return None


def room_left() -> int | None:
    limit = system_limit()
    return None if limit is None else limit - _linux_figure(None, 0)


def spare_address_space() -> None:
    """Saves a command's address space. The C library would set 64 MB of it aside for each
    thread."""
    if system_limit() is not None:
        import ctypes

        with suppress(AttributeError):
            ctypes.CDLL(None).mallopt(_MOST_ARENAS, 1)


def keep_reserve() -> None:
    if not RESERVE and (room := room_left()) is not None:
        with suppress(MemoryError, ImportError, OSError):
            from mmap import mmap

            # Pages that are never touched take address space, but no memory.
            RESERVE.append(mmap(-1, max(1, min(_RESERVE_SIZE, room // 2))))


def is_exhaustion(exception: BaseException) -> bool:
    """Whether memory has run out. Python 3.11 raises `SystemError` with no room for a call."""
    return isinstance(exception, MemoryError) or (
        type(exception) is SystemError and system_limit() is not None
    )
