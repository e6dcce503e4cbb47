"""How far Scheme code may use Python's own stack before the driver saves it."""

import sys
from bisect import bisect
from collections.abc import Callable
from types import FunctionType
from typing import Any

from schemely.compiler.convention import HOP, Action
from schemely.data.types import Value

Run = Callable[[Action], Value]

_DEEP_COUNTDOWN = 120_000
# What a tail call takes from the countdown, in each level. A frame that has made one holds its dead
# variables, so a deep stack admits few of those, until it is clear that they belong to a recursion.
_HOPS = (HOP, 100, HOP)
_USUAL_LIMIT = 1000
# Before this version, every call of a Python function uses the C stack.
_CAN_DEEPEN = sys.version_info >= (3, 11)


def _roomy(words: int) -> Callable[[Run, Action], Value]:
    """A runner whose frame has room after it. CPython allocates frames in chunks, and a hot call
    across a chunk's edge is 200 times slower. A huge frame gets a chunk with as much room again
    left over, for all the calls beneath it."""

    def call(run: Run, action: Action) -> Value:
        return run(action)

    return FunctionType(call.__code__.replace(co_stacksize=words + 64), {})


_with_room = _roomy(1 << 16)
_with_more_room = _roomy(1 << 20)


class StackUse:
    """One run's use of the stack, which is shallow in the first level. Only a program that has the
    process to itself `may_deepen`, since the higher levels raise Python's recursion limit."""

    def __init__(
        self, builtins: dict[str, Any], may_deepen: bool, outer: "StackUse | None"
    ) -> None:
        self._builtins = builtins
        self._may_deepen = may_deepen and _CAN_DEEPEN and outer is None
        self._outer = outer
        self._usual_limit = 0
        self.level = 0
        # The `depth` that the driver last gave, and how many more calls may go on past its end.
        self.start = 0
        self.grace = 0

    def run(self, run: Run, action: Action) -> Value:
        outer = self._outer
        if outer is None:
            try:
                return (_with_more_room if self._may_deepen else _with_room)(run, action)
            finally:
                self.shift(0)
        try:
            self._builtins["hop"] = HOP
            # Runs inside runs recurse through the C stack, which only the usual limit protects.
            if outer._outer is not None and outer._outer.level:
                return _within_usual_limit(run, action)
            return run(action)
        finally:
            self._builtins["hop"] = _HOPS[outer.level]

    def depth(self, countdown: int, room: int) -> int:
        """The countdown for the next action, given the `room` for frames under the depth limit."""
        wanted = _DEEP_COUNTDOWN if self.level else countdown
        self.grace = countdown >> 4 if room > 2 * wanted and not self.level else 0
        self.start = wanted if room > wanted else max(room, 0) + 1
        return self.start

    def adapt(self, is_recursing: bool) -> None:
        """Chooses a level, after the countdown has run out."""
        if self._may_deepen:
            self.shift(min(self.level + 1, len(_HOPS) - 1) if is_recursing else 0)

    def shift(self, level: int) -> None:
        if level and not self._usual_limit:
            self._usual_limit = sys.getrecursionlimit()
        if self._usual_limit:
            # Hand-written functions between two procedures take nothing from the countdown.
            sys.setrecursionlimit(self._usual_limit + (3 * _DEEP_COUNTDOWN if level else 0))
        self.level, self._builtins["hop"] = level, _HOPS[level]


def _within_usual_limit(run: Run, action: Action) -> Value:
    limit = sys.getrecursionlimit()
    try:
        sys.setrecursionlimit(min(limit, bisect(range(limit), False, key=_lacks) + _USUAL_LIMIT))
        return run(action)
    finally:
        sys.setrecursionlimit(limit)


def _lacks(distance: int) -> bool:
    try:
        sys._getframe(distance)
    except ValueError:
        return True
    return False
