"""Saved frames, and how they are read off a Python traceback."""

from collections.abc import Callable
from types import CodeType, TracebackType
from typing import Any, Final, TypeAlias

from schemely.compiler.convention import Point, Site, listing_of
from schemely.data.errors import Activation
from schemely.data.types import Value

# An immutable linked list, innermost first. It is a plain tuple because making a named one for
# each frame takes several times as long, and deep recursion does little else.
Frames: TypeAlias = tuple[Point, Any, "Frames", int] | None
POINT: Final = 0
HEIGHT: Final = 3

_LONGEST_BACKTRACE = 50
# How many frames to search for the user's own, past the prelude's.
_DEEPEST_SEARCH = 1000
# Remembered code cannot be freed, so only this many code objects are kept.
_MOST_REMEMBERED = 500

_NATIVE = Point()
_NATIVE.function = lambda depth, value, function: function(depth, value)
_NATIVE.call = None
_NATIVE.is_in_prelude = False


def push(frames: Frames, function: Callable[[int, Value], Value]) -> Frames:
    """Adds a frame that passes the value it receives to `function(depth, value)`."""
    return _NATIVE, function, frames, height(frames) + 1


def height(frames: Frames) -> int:
    return frames[HEIGHT] if frames else 0


class _Points(dict[int, Point | None]):
    """For one code object: where its frames go on, by the instruction that they stand at."""

    def __init__(self, code: CodeType) -> None:
        super().__init__()
        # Holding the code keeps its id from being reused.
        self.code = code
        self.listing = listing_of(code)

    def site(self, traceback: TracebackType) -> Site | None:
        return self.listing.sites[traceback.tb_lineno] if self.listing else None


class Unwinder:
    """Reads tracebacks. Finding an instruction's line is slow, so it keeps what it has found."""

    def __init__(self) -> None:
        self._known: dict[int, _Points] = {}

    def capture(
        self, traceback: Any, frames: Frames, failed: bool
    ) -> tuple[Frames, Site | None, bool]:
        """Adds the frames of an unwound stack to `frames`, dropping those at a tail call.

        Also gives the innermost line of emitted code, and whether that line itself raised, not its
        callee. If so it will start over: carefully, if it `failed`.
        """
        known = self._known
        if len(known) > _MOST_REMEMBERED:
            known.clear()
        count = height(frames)
        innermost = outer = None
        # The first entry is the driver's own.
        while (traceback := traceback.tb_next) is not None:
            frame = traceback.tb_frame
            try:
                point = known[id(frame.f_code)][traceback.tb_lasti]
            except KeyError:
                point = self._learn(traceback)
            if point is not _NATIVE:
                innermost, outer = traceback, frames
                if point is not None:
                    count += 1
                    frames = point, point.save(frame.f_locals), frames, count
        if innermost is None:
            return frames, None, False
        callee = innermost.tb_next
        entered = callee is not None and "depth" in callee.tb_frame.f_code.co_varnames[:2]
        if entered and not failed:
            return frames, None, False
        site = known[id(innermost.tb_frame.f_code)].site(innermost)
        if entered or site is None:
            return frames, site, False
        point = site.again(careful=failed)
        saved = point.save(innermost.tb_frame.f_locals)
        return (point, saved, outer, height(outer) + 1), site, True

    def _learn(self, traceback: TracebackType) -> Point | None:
        code = traceback.tb_frame.f_code
        if id(code) not in self._known:
            self._known[id(code)] = _Points(code)
        points = self._known[id(code)]
        site = points.site(traceback)
        point = points[traceback.tb_lasti] = site.after() if site else _NATIVE
        return point


def innermost_call(traceback: TracebackType | None) -> Activation | None:
    """The innermost place in the user's code on an unwound stack, tail calls included."""
    found = None
    while traceback is not None:
        listing = listing_of(traceback.tb_frame.f_code)
        site = listing and listing.sites[traceback.tb_lineno]
        found = (site and site.call) or found
        traceback = traceback.tb_next
    return found


def backtrace(innermost: Activation | None, frames: Frames) -> list[Activation]:
    """`innermost`, and then the user's calls that are waiting for a result."""
    calls: list[Activation] = []
    for _ in range(_DEEPEST_SEARCH):
        if frames is None or len(calls) >= _LONGEST_BACKTRACE:
            break
        point, _, frames, _ = frames
        if point.call is not None:
            calls.append(point.call)
    return calls if innermost is None or calls[:1] == [innermost] else [innermost, *calls]
