"""Deep recursion where Python's stack must stay shallow.

To unwind a frame costs several times as much as to hand it over. So a call that keeps turning up
among the unwound frames is compiled afresh: given the depth `bare`, which says that no Python frame
waits for its procedure, it returns its frame and its operands instead of calling.
"""

from collections import Counter
from itertools import count
from typing import Any

from schemely.compiler import flow
from schemely.compiler.assemble import FlowPoint, recompile
from schemely.compiler.convention import HOP, checked_call
from schemely.data.types import UNSPECIFIC, Value
from schemely.runtime.frames import Frames, height

# A shallower recursion does not repay compiling.
LEAST_HEIGHT = 2000
_FRAMES_SEARCHED = 12


class _Bare(int):
    """A depth that no arithmetic gives."""


def mark_recursive_calls(frames: Frames) -> None:
    """Has the calls that recur among the innermost frames hand those over from now on."""
    counts: Counter[Any] = Counter()
    while frames is not None and counts.total() < _FRAMES_SEARCHED:
        point, _, frames, _ = frames
        counts[point] += 1
    for point, times in counts.items():
        if times > 1 and type(point) is FlowPoint and type(call := point.origin) is flow.Invoke:
            group = point.points.procedure.group
            # A closure would keep its old code, and be the slower for it.
            if group.is_lifted and not call.recurs:
                call.recurs = True
                recompile([group])


def descend(driver: Any, builtins: dict[str, Any], room: int, depth: int) -> Value:
    """Goes on with the driver's frames, and saves up to `room` more as they are handed over."""
    # To the driver, which counts Python's frames, this is a tail call.
    depth -= HOP
    bare = builtins["bare"] = _Bare(depth)
    value: Value = UNSPECIFIC
    # The innermost frames may be those of the recursion's helpers.
    for _ in range(_FRAMES_SEARCHED):
        if driver.frames is None or type(driver.frames[0]) is not FlowPoint:
            return value
        point, saved, driver.frames, _ = driver.frames
        value = point.function(bare, value, saved)
        if type(value) is tuple:
            break
    procedure, start = point.points.procedure, height(driver.frames)
    end, last_key, last_callee = start + room, None, None
    for new_height in count(start + 1):
        if type(value) is not tuple:
            break
        key, saved, callee, operands = value
        # A procedure that repeats one call of itself needs no second look.
        if key is not last_key or callee is not last_callee or new_height > end:
            point, procedure = procedure.points[key], callee.__doc__
            fits = type(procedure) is flow.Procedure and procedure.most == len(operands)
            if not fits or new_height > end:
                driver.frames = point, saved, driver.frames, new_height
                return checked_call(depth, callee, *operands)
            last_key = key
            last_callee = callee if point.points is procedure.points else None
        driver.frames = point, saved, driver.frames, new_height
        value = callee(bare, *operands)
    return value
