"""Saved frames, and how they are read off a Python traceback."""

from collections.abc import Callable
from types import TracebackType
from typing import Any, NamedTuple, TypeAlias

from schemely.convention import Point, Site, listing_of
from schemely.data.errors import Call
from schemely.data.types import Value

# An immutable linked list, innermost first: (point, saved locals, outer frames, how many in all).
Frames: TypeAlias = tuple[Point, Any, "Frames", int] | None

_LONGEST_BACKTRACE = 50
# How many frames to search for the user's own, past the prelude's.
_DEEPEST_SEARCH = 1000

_NATIVE = Point()
_NATIVE.function = lambda depth, value, function: function(depth, value)
_NATIVE.call = None


def push(frames: Frames, function: Callable[[int, Value], Value]) -> Frames:
    """Adds a frame that passes the value it receives to `function(depth, value)`."""
    return _NATIVE, function, frames, height(frames) + 1


def height(frames: Frames) -> int:
    return frames[3] if frames else 0


class Capture(NamedTuple):
    frames: Frames
    # The innermost line of emitted code, and whether that line itself raised, not its callee.
    site: Site | None
    was_in_line: bool


def capture(traceback: TracebackType | None, frames: Frames, failed: bool) -> Capture:
    """Adds the frames of an unwound stack to `frames`, dropping those at a tail call.

    If the innermost line never got as far as a call it will start over: carefully, if it `failed`.
    """
    count = height(frames)
    filename = listing = None
    # Whether a frame is the innermost is known only on reaching the next, so each waits its turn.
    waiting: Any = None
    waiting_in: Any = None
    while traceback is not None:
        code = traceback.tb_frame.f_code
        if code.co_filename is not filename:
            filename, listing = code.co_filename, listing_of(code)
        if listing is not None:
            if waiting is not None:
                frame = waiting.tb_frame
                place = frame.f_code.co_name, waiting.tb_lasti
                try:
                    point = waiting_in.known[place]
                except KeyError:
                    point = waiting_in.known[place] = waiting_in.sites[waiting.tb_lineno].after()
                if point is not None:
                    count += 1
                    frames = point, point.save(frame.f_locals), frames, count
            waiting, waiting_in = traceback, listing
        traceback = traceback.tb_next
    site = waiting and waiting_in.sites[waiting.tb_lineno]
    if site is None:
        return Capture(frames, None, was_in_line=False)
    callee = waiting.tb_next
    was_in_line = callee is None or "depth" not in callee.tb_frame.f_code.co_varnames[:2]
    point = site.again(careful=failed) if was_in_line else site.after()
    if point is not None:
        frames = point, point.save(waiting.tb_frame.f_locals), frames, count + 1
    return Capture(frames, site, was_in_line)


def innermost_call(traceback: TracebackType | None) -> Call | None:
    """The innermost place in the user's code on an unwound stack, tail calls included."""
    found = None
    while traceback is not None:
        listing = listing_of(traceback.tb_frame.f_code)
        site = listing and listing.sites[traceback.tb_lineno]
        found = (site and site.call) or found
        traceback = traceback.tb_next
    return found


def backtrace(innermost: Call | None, frames: Frames) -> list[Call]:
    """`innermost`, and then the user's calls that are waiting for a result."""
    calls: list[Call] = []
    for _ in range(_DEEPEST_SEARCH):
        if frames is None or len(calls) >= _LONGEST_BACKTRACE:
            break
        if frames[0].call is not None:
            calls.append(frames[0].call)
        frames = frames[2]
    return calls if innermost is None or calls[:1] == [innermost] else [innermost, *calls]
