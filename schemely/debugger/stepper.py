"""The stepper: stops before each call and assignment, and shows each value as it arrives."""

import math
from typing import Any

from schemely.advice.values import brief
from schemely.compiler import flow
from schemely.compiler.stepwise import is_shown
from schemely.data.procedures import info_of, is_procedure
from schemely.data.source import Span
from schemely.data.types import Symbol, Value
from schemely.debugger.console import Console
from schemely.debugger.conversation import Conversation, StepMode
from schemely.debugger.following import Follower, Frame, Mark
from schemely.runtime.frames import POINT, Stack, height
from schemely.runtime.machine import Machine
from schemely.support.text import excerpt, printable

_ROOM = 70
_LONGEST_EXPRESSION = 50


class _SteppedCall(Mark):
    text: str


def go_on_by(machine: Machine, move: StepMode) -> None:
    """Has the program, once it goes on, do as the user has asked."""
    if move is not StepMode.CONTINUE:
        Stepper(machine, move).start()


class Stepper(Follower):
    """Follows a program, but sleeps through the frames that stand higher than its horizon. So it
    wakes both when a call returns, and when a continuation leaves the call."""

    def __init__(self, machine: Machine, move: StepMode = StepMode.STEP) -> None:
        super().__init__(machine)
        self._console = Console(machine)
        self._conversation = Conversation(machine, "step")
        self._horizon = math.inf
        self._first_move: StepMode | None = move

    def _sleep_above(self, horizon: float) -> None:
        self._horizon, self.skips_calls = horizon, horizon != math.inf

    def _is_awake(self) -> bool:
        """Wakes, if the frame that is about to go on is low enough."""
        if height(self.driver.frames) < self._horizon:
            self._sleep_above(math.inf)
        return not self.skips_calls

    def enter(self, frame: Frame, depth: int) -> Value:
        if frame.entry.name or frame.entry.is_anonymous:
            self._mark(frame.entry, frame.arguments())
        return self.go_on(frame, depth)

    def go_on(self, frame: Frame, depth: int) -> Value:
        node, is_first = frame.node, self._first_move is not None
        if self._first_move is StepMode.FINISH:
            self._finish(frame)
        self._first_move = None
        if frame.point.result is not None:
            if self._is_awake() and is_shown(node) and not is_first and type(node) is flow.Invoke:
                self._arrive(_source(node.span), brief(self.machine, frame.value))
        else:
            self.pass_exit(frame)
            if self._is_awake() and is_shown(node) and not self._ends_stepping(frame):
                self._stop(frame)
                return frame.run(depth, stepwise=self.is_following)
            if self._runs_in_place(node):
                self._mark_in_place(frame)
        mark = self.top_mark()
        is_followed = not self.skips_calls or (mark is not None and mark.exit is not None)
        return frame.run(depth, stepwise=is_followed)

    def returned(self, mark: Any, value: str) -> None:
        frames = self.driver.frames
        # A caller of the user's shows the value itself, under its own expression.
        is_shown_next = mark.exit is None and frames is not None and frames[POINT].is_users
        if self._is_awake() and not is_shown_next:
            self._arrive(mark.text, value)

    def _arrive(self, expression: str, value: str) -> None:
        self._console.say(f"{expression} => {self._console.paint('green', value)}")

    def _ends_stepping(self, frame: Frame) -> bool:
        if type(frame.node) is not flow.Invoke:
            return False
        (operator,) = frame.values(frame.node.operands[:1])
        return operator is self.machine.library.peek(Symbol("%stop-following"))

    def _stop(self, frame: Frame) -> None:
        node, driver = frame.node, self.driver
        stack = Stack(frame.point.calls(frame.saved, node.span), driver.frames)
        # What the user evaluates meanwhile is not stepped.
        self.machine.following.close()
        move = self._conversation.at_step(stack, self._pending(frame))
        if move is StepMode.CONTINUE:
            return
        self.start()
        if move is StepMode.FINISH:
            self._finish(frame)
        if self._runs_in_place(node):
            self._mark_in_place(frame)
        if move is StepMode.NEXT and type(node) is flow.Invoke and not node.is_tail:
            self._sleep_above(height(driver.frames) + 1)
        elif move is StepMode.NEXT and (type(node) is flow.Invoke or self._runs_in_place(node)):
            self._finish(frame, node.enters)

    def _finish(self, frame: Frame, entry: flow.Entry | None = None) -> None:
        """Sleeps until the procedure in hand has its value."""
        self._mark(entry or frame.entry, None)
        self._sleep_above(height(self.driver.frames))

    def _runs_in_place(self, node: flow.Node) -> bool:
        return node.enters is not None and not node.enters.is_loop

    def _mark_in_place(self, frame: Frame) -> None:
        assert frame.node.enters is not None
        self._mark(frame.node.enters, frame.values(frame.node.operands))

    def _mark(self, entry: flow.Entry, arguments: list[Value] | None) -> None:
        """Marks a call. A tail call shares its caller's mark, and so takes no room. Without
        `arguments`, the call was made before the stepper was there to see them."""
        top = self.top_mark()
        if top is None or top.exit is not entry.exit:
            mark = _SteppedCall(self, entry)
            name = printable(entry.name or "lambda")
            if arguments is not None:
                mark.text = self.call_text(name, arguments, _ROOM)
            else:
                mark.text = f"({name} ...)" if entry.name or entry.is_anonymous else "The form"
            self.push_mark(mark)

    def _pending(self, frame: Frame) -> str:
        """The step that is about to be taken, with the values of its operands."""
        node = frame.node
        values = frame.values(node.operands)
        if node.enters is not None:
            return self.call_text(printable(node.enters.name or ""), values, _ROOM)
        if type(node) is not flow.Invoke:
            target = _source(node.span).split()[1:2]
            return self.call_text(" ".join(["set!", *target]), values[-1:], _ROOM)
        operator, *operands = values
        info = info_of(operator) if is_procedure(operator) else None
        if isinstance(info, flow.Procedure) and info.group.is_lifted:
            operands = operands[: len(operands) - len(info.group.captured)]
        # The name in the text says more than `integer-add`, or another alias.
        fetch = frame.point.points.procedure.nodes[node.number - 1]
        is_named = type(fetch) is flow.Fetch and fetch.targets[0] is node.operands[0]
        written = _source(fetch.span) if is_named else "("
        name = self.operand_text(operator, _ROOM) if "(" in written else written
        return self.call_text(name, operands, _ROOM)


def _source(span: Span | None) -> str:
    return excerpt(" ".join(span.text.split()), _LONGEST_EXPRESSION) if span else ""
