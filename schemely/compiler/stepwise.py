"""Code that runs a procedure one step at a time, for the debugger.

It is careful code that hands the frame back, through its point, before each step that the source
shows and after each call. Points and flow graphs are the same as for any other code, so a frame can
change from one kind to the other wherever it is saved.
"""

from typing import Any, Protocol

from schemely.compiler import flow, inline
from schemely.compiler.emit import LEFT, Emitter, Jumps
from schemely.compiler.flow import Node
from schemely.compiler.lines import Lines
from schemely.compiler.options import Options


class Follower(Protocol):
    def take(self, point: Any, depth: int, value: Any, saved: Any) -> Any:
        """Stands in for the function of each point."""

    def end(self) -> None: ...


def is_shown(node: Node) -> bool:
    """Whether the step is a call or an assignment in the program's text."""
    if node.span is None or node.is_borrowed:
        return False
    if isinstance(node, flow.Operate):
        return node.name in ("set-box", "swap-box")
    return isinstance(node, flow.Invoke | flow.Store) or node.enters is not None


class StepwiseEmitter(Emitter):
    """Emits code that stops before each call. The follower has seen the step `first` already."""

    def __init__(
        self, out: Lines, group: flow.Group, jumps: Jumps, options: Options, first: Node
    ) -> None:
        super().__init__(out, group, jumps, options, careful=True)
        self._first = first

    def rest(self, node: Node) -> None:
        super().rest(node.next if type(node) is flow.Loop else node)

    def _must_split(self, node: Node) -> bool:
        if is_shown(node) or type(node) is flow.Jump:
            return node is not self._first
        return super()._must_split(node)

    def _call(self, node: flow.Invoke) -> Node:
        following = super()._call(node)
        if following is LEFT or not is_shown(node):
            return following
        self.out.write(f"return {self.jumps.jump_after(node)}")
        return LEFT

    def _operate(self, node: flow.Operate) -> Node:
        if node.name != "same":
            return super()._operate(node)
        # Such a test guards a short cut, in place of the call that the user should see.
        return self._apply(inline.value("FALSE"), node, node, [])
