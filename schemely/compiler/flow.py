"""The flow graph: a procedure as a chain of small steps, each of which names its result.

Any node can be the start of "the rest of the procedure". The graph is the same whatever gets
inlined, so a frame saved by one version of the emitted code can go on in another.
"""

from collections.abc import Callable, Sequence
from types import CellType
from typing import Any, Protocol, TypeAlias

from schemely.data.procedures import ProcedureInfo
from schemely.data.source import Span
from schemely.data.types import Symbol, Value
from schemely.syntax.core import Lambda

STEPS_IN_AN_EXPRESSION = 28


class Link(Protocol):
    """A global variable, as seen from the environment that the code runs in."""

    # Its name in the emitted code's globals.
    key: str
    # Its value, if that is a procedure and no `set!` in the program can change it.
    steady_value: Value | None
    # Whether no other environment holds a copy that an assignment would have to update.
    is_private: bool

    def watch(self, group: "Group") -> None:
        """Has `group` recompiled as soon as either fact above changes."""

    def expect_assignment(self) -> None: ...

    def define(self, value: Value) -> Value: ...


class Local:
    """A Python local. It `is_temporary` if only the step that it was computed for reads it."""

    __slots__ = ("is_temporary", "is_used", "name", "owner")

    def __init__(self, name: str, owner: "Procedure", is_temporary: bool = False) -> None:
        self.name = name
        self.owner = owner
        self.is_temporary = is_temporary
        self.is_used = True


class Literal:
    """A constant. `name` is that of the closure cell that holds it, should it need one."""

    __slots__ = ("name", "value")

    def __init__(self, name: str, value: Any) -> None:
        self.name = name
        self.value = value


Atom: TypeAlias = Local | Literal


class Label:
    """Where jumps lead, with the locals that they assign: a `Join`'s end, or a `Loop`'s head."""

    next: "Node"

    def __init__(self, parameters: list[Local], outer: "Label | None", is_loop: bool) -> None:
        self.parameters = parameters
        # The join that the code at this label ends in, if not a return.
        self.outer = outer
        self.is_loop = is_loop
        self.is_used = False
        # Whether all that matters of the value is whether it is `#f`.
        self.wants_truth = False
        self.returns_to_prelude = False


class Entry:
    """A procedure as the source shows it. If it runs in place of its one call, `caller` and `span`
    are that call's, and it ends by jumping to `exit`, or else by returning."""

    caller: "Scope | None" = None
    span: Span | None = None
    exit: Label | None = None
    # A named `let` that only loops counts as part of the procedure around it.
    is_loop = False

    def __init__(self, source: Lambda, is_top_level: bool = False) -> None:
        self.name = source.name.name if source.name else None
        self.is_anonymous = self.name is None and not is_top_level
        self.count = len(source.parameters)
        self.definition = source.span


class Scope:
    """The variables that the source shows at a step, as a chain from the innermost one.
    The link at the start of a procedure names none."""

    __slots__ = ("atom", "entry", "is_boxed", "name", "outer")

    def __init__(
        self,
        outer: "Scope | None",
        entry: Entry,
        name: Symbol | None = None,
        atom: Atom | None = None,
        is_boxed: bool = False,
    ) -> None:
        self.outer = outer
        self.entry = entry
        self.name = name
        self.atom = atom
        self.is_boxed = is_boxed


class Node:
    """A step. It reads `operands`, assigns `targets`, and goes on to `next`."""

    targets: Sequence[Local] = ()
    operands: Sequence[Atom] = ()
    span: Span | None = None
    returns_to_prelude = False
    # Whether it is the prelude's code, run in place of the call at `span`.
    is_borrowed = False
    # None in the prelude.
    scope: Scope | None = None
    # For a move or jump that the source shows as a call: of which procedure.
    enters: Entry | None = None
    next: "Node"
    number: int
    # The innermost join that this step is inside.
    join: Label | None

    def successors(self) -> list["Node"]:
        return [self.next]


class Fetch(Node):
    def __init__(self, target: Local, link: Link, span: Span | None) -> None:
        self.targets = [target]
        self.link = link
        self.span = span


class Store(Node):
    """`set!` or `define` of a global."""

    def __init__(
        self, target: Local, link: Link, value: Atom, defines: bool, span: Span | None = None
    ) -> None:
        self.targets = [target]
        self.link = link
        self.operands = [value]
        self.defines = defines
        self.span = span


class Operate(Node):
    """One of the compiler's own operations, listed in `inline.OPERATIONS`."""

    def __init__(
        self, target: Local, name: str, operands: Sequence[Atom], span: Span | None = None
    ) -> None:
        self.targets = [target]
        self.name = name
        self.operands = operands
        self.span = span


class Invoke(Node):
    """A call, whose first operand is the procedure. A tail call's `next` returns its result."""

    # Whether it has been seen in a deep recursion: see `runtime/descent.py`.
    recurs = False

    def __init__(
        self, target: Local, operands: Sequence[Atom], is_tail: bool, span: Span | None
    ) -> None:
        self.targets = [target]
        self.operands = operands
        self.is_tail = is_tail
        self.span = span


class Close(Node):
    """Makes a group's closures. The first operand is its factory, the rest what they capture."""

    def __init__(self, group: "Group") -> None:
        self.group = group
        self.targets = [procedure.local for procedure in group.procedures]
        self.operands = [group.factory]


class Move(Node):
    def __init__(self, targets: Sequence[Local], operands: Sequence[Atom]) -> None:
        self.targets = targets
        self.operands = operands


class Branch(Node):
    otherwise: Node

    def __init__(self, test: Atom) -> None:
        self.operands = [test]

    def successors(self) -> list[Node]:
        return [self.next, self.otherwise]


class Join(Node):
    """Opens a region that is left by jumping to `label`."""

    def __init__(self, label: Label) -> None:
        self.label = label


class Loop(Node):
    """Opens a region that starts over on a jump to `label`."""

    def __init__(self, label: Label, enclosing: "Loop | None") -> None:
        self.label = label
        self.enclosing = enclosing
        self.nesting: int = enclosing.nesting + 1 if enclosing else 0
        label.next = self


class Jump(Node):
    def __init__(self, label: Label, operands: Sequence[Atom]) -> None:
        self.label = label
        self.targets = label.parameters
        self.operands = operands
        label.is_used = True

    def successors(self) -> list[Node]:
        return [self.label.next]


class Return(Node):
    def __init__(self, value: Atom) -> None:
        self.operands = [value]

    def successors(self) -> list[Node]:
        return []


class Procedure(ProcedureInfo):
    """A `lambda`. Every closure made from it holds this object, which keeps its sites alive."""

    next: Node
    # The local that holds the closure, and names its Python function.
    local: Local
    # For the prelude's top-level procedures, which may be run in place of a call.
    definition: Lambda | None = None

    def __init__(self, source: Lambda, group: "Group", is_library: bool) -> None:
        least = len(source.required)
        most = None if source.rest else least + len(source.optional)
        kind = "compiled-procedure" if is_library else "compound-procedure"
        super().__init__(source.name, least, most, kind)
        self.source = source.source
        self.is_library = is_library
        self.is_delayed = source.is_delayed
        self.group = group
        self.parameters: list[Local] = []
        self.free: dict[Local, None] = {}
        self.nodes: list[Node] = []
        # Where it can be resumed; filled in by the emitter.
        self.points: Any = None

    @property
    def is_small(self) -> bool:
        """Whether it may be one expression, to stand in for a call of it."""
        return len(self.nodes) <= STEPS_IN_AN_EXPRESSION and not self.free

    def lift(self, captured: list[Local]) -> None:
        """Takes the group's captured variables as further parameters. Those of a promise's thunk
        arrive as one argument, which the promise has kept."""
        self.group.is_lifted = True
        self.parameters = [*self.parameters, *captured]
        self.least = self.most = 1 if self.is_delayed else len(self.parameters)
        self.free = {local: None for local in self.free if local not in captured}


class Group:
    """Procedures that can see one another, and are made together by one Python function."""

    def __init__(self, factory: Literal, is_cold: bool = False) -> None:
        self.factory = factory
        # A cold group is compiled only when its factory is first called.
        self.is_cold = is_cold
        # A lifted group is made just once, and `factory` holds its procedures instead.
        self.is_lifted = False
        self.make: Any = None
        # Closures look here, and find a new factory once the code that made them no longer holds.
        self.stale = CellType()
        self.procedures: list[Procedure] = []
        self.captured: list[Local] = []
        self.listings: list[object] = []

    @property
    def is_packed(self) -> bool:
        """Whether its closures capture one tuple, which is cheaper than several cells."""
        return not self.is_lifted and len(self.captured) > 2


class Liveness:
    """Which locals the rest of a procedure needs, at each of its nodes.
    A node also counts as needing what `kept` gives for its scope."""

    def __init__(
        self, procedure: Procedure, kept: Callable[[Scope], list[Local]] = lambda scope: []
    ) -> None:
        bits: dict[Local, int] = {}

        def mask(atoms: Sequence[Atom]) -> int:
            found = 0
            for atom in atoms:
                if type(atom) is Local:
                    found |= 1 << bits.setdefault(atom, len(bits))
            return found

        shown = {each: mask(kept(each)) for each in {x.scope for x in procedure.nodes} if each}
        # Only a loop's jumps lead backwards, so going last to first settles in a few rounds.
        steps = [
            (
                node.number,
                mask(node.operands) | (shown[node.scope] if node.scope else 0),
                mask(node.targets),
                node.successors(),
            )
            for node in reversed(procedure.nodes)
        ]
        nests = [
            (node, node.enclosing)
            for node in procedure.nodes
            if type(node) is Loop and node.enclosing and node.enclosing.label.is_used
        ]
        self._live = live = [0] * len(steps)
        changed = True
        while changed:
            changed = False
            for number, read, assigned, successors in steps:
                needed = 0
                for successor in successors:
                    needed |= live[successor.number]
                needed = needed & ~assigned | read | live[number]
                if needed != live[number]:
                    live[number], changed = needed, True
            # What a loop needs on its next turn would otherwise take a round to reach each level.
            for loop, outer in nests:
                carried = live[outer.number] & ~mask(outer.label.parameters)
                changed |= bool(carried & ~live[loop.number])
                live[loop.number] |= carried
        self._locals = list(bits)

    def at(self, node: Node) -> list[Local]:
        found = []
        remaining = self._live[node.number]
        while remaining:
            index = remaining.bit_length() - 1
            found.append(self._locals[index])
            remaining ^= 1 << index
        return found
