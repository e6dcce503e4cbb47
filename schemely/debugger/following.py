"""Follows a running program from step to step, for the stepper and `call-tree`.

While a follower is at work, every call of the user's procedures, and every frame of theirs that
goes on, is handed to it (see `compiler/stepwise.py`). It lets the frame run either
plainly, or up to its next step. The frames are the driver's own all along, so tail calls and
continuations mean what they always do.

A call that is followed has a `Mark` beneath its frame, which sees its value go by. So does a
procedure that the compiler has put in place of its call, until it jumps to its exit.
"""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from schemely.advice.values import brief
from schemely.compiler import flow, scopes
from schemely.compiler.assemble import FlowPoint
from schemely.compiler.convention import Request
from schemely.data.procedures import info_of, is_procedure
from schemely.data.types import FALSE, UNSPECIFIC, Value
from schemely.runtime.frames import Frames, push_observer
from schemely.runtime.machine import Machine

_LEAST_ROOM = 24


class Frame(NamedTuple):
    """A frame that is about to go on from its point, with the `value` that it has waited for."""

    point: FlowPoint
    value: Value
    saved: Any

    @property
    def node(self) -> flow.Node:
        return self.point.origin

    @property
    def entry(self) -> flow.Entry:
        assert self.node.scope is not None
        return self.node.scope.entry

    def values(self, atoms: Sequence[flow.Atom]) -> list[Value]:
        variables = scopes.unpacked(self.point.live, self.saved)
        return [scopes.value_of(atom, variables) for atom in atoms]

    def arguments(self) -> list[Value]:
        """A value for each parameter, at a procedure's entry."""
        return self.values(self.point.points.procedure.parameters[: self.entry.count])

    def run(self, depth: int, stepwise: bool) -> Value:
        return self.point.compiled(stepwise)(depth, self.value, self.saved)


class Mark:
    """A native frame that stands for a call of the procedure `entry`."""

    def __init__(self, follower: "Follower", entry: flow.Entry | None) -> None:
        self.follower = follower
        self.entry = entry
        self.exit = entry.exit if entry else None

    def __call__(self, depth: int, value: Value) -> Value:
        if self.follower.is_following:
            self.follower.returned(self, brief(self.follower.machine, value))
        return value


class Follower:
    """Each of `enter` and `go_on` is called inside an action, and must run the frame."""

    # While this is set, procedures are entered plainly, and with no unwinding.
    skips_calls = False

    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        self.driver = machine.driver
        self._root = self.driver.root

    def enter(self, frame: Frame, depth: int) -> Value:
        raise NotImplementedError

    def go_on(self, frame: Frame, depth: int) -> Value:
        raise NotImplementedError

    def returned(self, mark: Mark, value: str) -> None:
        """Hears that a marked call has given a value. Its mark is no longer among the frames."""

    def end(self) -> None:
        """Called when it stops following, which it does at the latest when the form ends."""

    def start(self) -> None:
        self.machine.following.open(self)

    def begin(self, depth: int) -> Value:
        """`start`, as an action."""
        self.start()
        return UNSPECIFIC

    @property
    def is_following(self) -> bool:
        return self.machine.following.follower is self

    def take(self, point: FlowPoint, depth: int, value: Value, saved: Any) -> Value:
        root = self.driver.root
        # A nested run is the system's own, as for a macro or a print method.
        if (point.is_entry and self.skips_calls) or (root.is_nested and root is not self._root):
            return point.compiled(False)(depth - 1, value, saved)
        raise Request(
            partial(self.enter if point.is_entry else self.go_on, Frame(point, value, saved))
        )

    def top_mark(self) -> Any:
        """The mark of the frame that is about to go on, if it has one."""
        return self.mark_of(self.driver.frames)

    def mark_of(self, frames: Frames) -> Any:
        saved = frames[1] if frames else None
        return saved if isinstance(saved, Mark) and saved.follower is self else None

    def push_mark(self, mark: Mark) -> None:
        self.driver.frames = push_observer(self.driver.frames, mark)

    def pop_mark(self) -> None:
        assert self.driver.frames is not None
        self.driver.frames = self.driver.frames[2]

    def pass_exit(self, frame: Frame) -> None:
        """Ends the calls that run in place, if the frame is about to jump out of them."""
        jump = frame.node
        if not isinstance(jump, flow.Jump) or jump.label.is_loop:
            return
        while (mark := self.top_mark()) and mark.exit is jump.label:
            self.pop_mark()
            values = frame.values(jump.operands)
            # The compiler leaves out what nothing reads.
            if not values:
                self.returned(mark, "(not used)")
            elif jump.label.wants_truth and values[0] is not FALSE:
                self.returned(mark, "(not #f)")
            else:
                self.returned(mark, brief(self.machine, values[0]))

    def call_text(self, operator: str, arguments: Sequence[Value], room: int) -> str:
        """A call with its arguments' values, in about `room` characters."""
        texts = [self.operand_text(each, room) for each in arguments]
        share = room
        while sum(map(len, texts)) + len(texts) + len(operator) > room and share > _LEAST_ROOM:
            share = max(_LEAST_ROOM, share * 2 // 3)
            texts = [self.operand_text(each, share) for each in arguments]
        return f"({' '.join([operator, *texts])})"

    def operand_text(self, value: Value, room: int) -> str:
        name = info_of(value).name if is_procedure(value) else None
        return brief(self.machine, value if name is None else name, room)
