"""Saved frames, and how they are read off a Python traceback."""

from collections.abc import Callable, Iterable, Iterator
from types import CodeType, FrameType, TracebackType
from typing import Any, Final, TypeAlias

from schemely.compiler.convention import Point, Site, listing_of
from schemely.data.calls import Activation
from schemely.data.types import Value

# An immutable linked list, innermost first. It is a plain tuple because making a named one for
# each frame takes several times as long, and deep recursion does little else.
Frames: TypeAlias = tuple[Point, Any, "Frames", int] | None
POINT: Final = 0
HEIGHT: Final = 3

_INNERMOST_KEPT = 300
_OUTERMOST_KEPT = 30
# How many frames to search for the user's own, past the prelude's.
_DEEPEST_SEARCH = 1000
# Remembered code cannot be freed, so only this many code objects are kept.
_MOST_REMEMBERED = 500

_NATIVE = Point()
_NATIVE.function = lambda depth, value, function: function(depth, value)
_NATIVE.is_in_prelude = _NATIVE.is_users = False
_NATIVE_IN_PRELUDE = Point()
_NATIVE_IN_PRELUDE.function = _NATIVE.function
_NATIVE_IN_PRELUDE.is_in_prelude, _NATIVE_IN_PRELUDE.is_users = True, False


def push(frames: Frames, function: Callable[[int, Value], Value]) -> Frames:
    """Adds a frame that passes the value it receives to `function(depth, value)`."""
    return _NATIVE, function, frames, height(frames) + 1


def push_observer(frames: Frames, function: Callable[[int, Value], Value]) -> Frames:
    """Like `push`, for a frame that only sees the value go by, and so must change no restart."""
    point = _NATIVE_IN_PRELUDE if frames and frames[POINT].is_in_prelude else _NATIVE
    return point, function, frames, height(frames) + 1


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

    def postpone(self, frame: FrameType, frames: Frames) -> Frames:
        """Adds a frame that is still running to `frames`, to start its line over."""
        listing = listing_of(frame.f_code)
        site = listing.sites[frame.f_lineno] if listing else None
        assert site is not None
        point = site.again(careful=False)
        return point, point.save(frame.f_locals), frames, height(frames) + 1

    def _learn(self, traceback: TracebackType) -> Point | None:
        code = traceback.tb_frame.f_code
        if id(code) not in self._known:
            self._known[id(code)] = _Points(code)
        points = self._known[id(code)]
        site = points.site(traceback)
        point = points[traceback.tb_lasti] = site.after() if site else _NATIVE
        return point


def tail_caller(traceback: TracebackType | None) -> list[Activation]:
    """The innermost of the user's calls on an unwound stack, if it had made a tail call, and so is
    not among the saved frames."""
    entries = []
    while traceback is not None:
        entries.append(traceback)
        traceback = traceback.tb_next
    for entry in reversed(entries):
        listing = listing_of(entry.tb_frame.f_code)
        site = listing and listing.sites[entry.tb_lineno]
        if site and (calls := site.calls(dict(entry.tb_frame.f_locals))):
            return [] if site.after() else calls
    return []


class Stack(Iterable[Activation]):
    """The user's calls: the `innermost`, and then those in the frames, which wait for a result."""

    def __init__(self, innermost: list[Activation], frames: Frames) -> None:
        self.innermost = innermost
        self._frames = frames
        self.omitted = 0
        self.outermost: list[Activation] = []

    def __iter__(self) -> Iterator[Activation]:
        yield from self.innermost
        frames, passed = self._frames, 0
        while frames is not None and passed < _DEEPEST_SEARCH:
            point, saved, frames, _ = frames
            passed = 0 if point.is_users else passed + 1
            yield from point.calls(saved)

    def abridge(self) -> "Stack":
        """Lets go of the frames, which may be huge. Keeps the calls at both ends, and counts those
        that are `omitted` between."""
        users, frames, self._frames = [], self._frames, None
        while frames is not None:
            if frames[POINT].is_users:
                users.append(frames)
            frames = frames[2]
        if users:
            self.omitted = max(0, len(users) - _INNERMOST_KEPT - _OUTERMOST_KEPT)
            inner = _INNERMOST_KEPT if self.omitted else len(users)
            self.innermost = [*self.innermost, *_calls_in(users[:inner])]
            self.outermost = _calls_in(users[inner + self.omitted :])
        return self

    def drop_variables(self) -> None:
        """After `abridge`: lets go of the program's data too."""
        for call in (*self.innermost, *self.outermost):
            call.read_slots = list

    def converted(self, convert: Callable[[Value], Any]) -> "Stack":
        """The same calls, for a host."""
        self.abridge()
        twin = Stack([call.converted(convert) for call in self.innermost], None)
        twin.outermost = [call.converted(convert) for call in self.outermost]
        twin.omitted = self.omitted
        return twin


def _calls_in(frames: list[tuple[Point, Any, Frames, int]]) -> list[Activation]:
    return [call for point, saved, _, _ in frames for call in point.calls(saved)]
