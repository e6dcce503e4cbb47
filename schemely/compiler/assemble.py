"""Emitted lines to live Python functions, with the sites that lead the driver back to the graph.

A group of procedures becomes

    def link(constants):
        def make(captured variables):
            def procedure(depth, parameters): ...
            return procedure
        return make

so constants live and die with the code, and each closure copies the variables that it captures.
"""

from collections.abc import Iterable
from enum import IntEnum
from functools import cached_property, lru_cache, partial
from types import CodeType, FunctionType
from typing import Any, NamedTuple

from schemely.compiler import flow, scopes
from schemely.compiler.convention import Listing, Point, Site, checked_call
from schemely.compiler.emit import DEEPEST_NEST, Emitter, names
from schemely.compiler.flow import Local, Node
from schemely.compiler.lines import Line, Lines
from schemely.compiler.options import Options
from schemely.compiler.redirection import imitate, redirect
from schemely.compiler.stepwise import Follower, StepwiseEmitter
from schemely.data.calls import Activation
from schemely.data.source import Span
from schemely.data.types import Value
from schemely.support.weak import WeakSet

# Interpreters in one process often emit the same text, as do small expressions in one of them.
_MOST_REMEMBERED = 400
_LONGEST_REMEMBERED = 10_000


class Target(NamedTuple):
    """Where compiled code runs, and how it is to be compiled."""

    namespace: dict[str, Any]
    options: Options

    @property
    def following(self) -> "Following":
        following: Following = self.namespace["__builtins__"]["following"]
        return following

    def lines(self, careful: bool = False) -> Lines:
        return Lines(self.namespace, not careful and "folding" in self.options.optimisations)


class Following(list["FlowPoint"]):
    """The debugger's hold on a machine. While it is open, the user's code runs by way of a
    follower, which stands in for the function of every point. Procedures then do nothing but go to
    their entries, which are listed here."""

    def __init__(self) -> None:
        super().__init__()
        self.groups: WeakSet[flow.Group] = WeakSet()
        self.follower: Follower | None = None

    def open(self, follower: Follower) -> None:
        """Like `close`, this must be called inside an action, or between runs."""
        self.close()
        self.follower = follower
        recompile(self.groups)

    def close(self) -> None:
        if (follower := self.follower) is not None:
            self.follower = None
            recompile(self.groups)
            self.clear()
            follower.end()


class _Way(IntEnum):
    """How to go on from a node: at it, at it with every step checked, after it with a result,
    or at the procedure's first node with all of its variables."""

    AT = 0
    CAREFULLY = 1
    AFTER = 2
    AFRESH = 3


class _Points(dict[tuple[int, _Way], "FlowPoint"]):
    """The points of one procedure, by node number and way of starting, made when first needed."""

    def __init__(self, procedure: flow.Procedure, target: Target) -> None:
        super().__init__()
        self.procedure = procedure
        self.target = target
        self.cell = f"points_{procedure.local.name}"
        # If the group is lifted, the one function that runs the procedure's code.
        self.function: Any = None

    @cached_property
    def liveness(self) -> flow.Liveness:
        return flow.Liveness(self.procedure)

    @cached_property
    def keeping(self) -> flow.Liveness:
        """Counts the variables that are in scope as live, so that a report can show them."""
        if self.procedure.is_library:
            return self.liveness
        return flow.Liveness(self.procedure, partial(scopes.kept_locals, self.procedure))

    def __missing__(self, key: tuple[int, _Way]) -> "FlowPoint":
        number, way = key
        point = self[key] = FlowPoint(self, self.procedure.nodes[number], _Way(way))
        return point

    def live(self, node: Node, way: _Way) -> list[Local]:
        if way is _Way.AFRESH:
            return [*self.procedure.parameters, *self.procedure.free]
        return self.keeping.at(node)

    def jump_to(self, node: Node, way: _Way = _Way.AT) -> str:
        saved = names(self.live(node, way))
        return f"{self.cell}[{node.number}, {way:d}].function(depth - hop, None, ({saved}))"

    def jump_after(self, node: Node) -> str:
        result, saved = node.targets[0].name, names(self[node.number, _Way.AFTER].live)
        point = f"{self.cell}[{node.number}, {_Way.AFTER:d}]"
        return f"{point}.function(depth - 1, {result}, ({saved}))"

    def frame_after(self, node: Node) -> str:
        needed = self.liveness.at(node.next)
        saved = [
            each.name if each in needed else f"unless_stream({each.name})"
            for each in self[node.number, _Way.AFTER].live
        ]
        return f"({node.number}, {_Way.AFTER:d}), ({', '.join(saved)})"


class FlowPoint(Point):
    """A point that goes on at `node`. That is its `origin`, or if it awaits a `result`, the
    next."""

    __slots__ = (
        "_compiled",
        "is_careful",
        "is_entry",
        "live",
        "node",
        "origin",
        "points",
        "result",
    )

    def __init__(self, points: _Points, node: Node, way: _Way) -> None:
        self.points = points
        self.is_careful, self.is_entry = way is _Way.CAREFULLY, way is _Way.AFRESH
        self.result: Local | None = node.targets[0] if way is _Way.AFTER else None
        self.origin, self.is_users = node, node.scope is not None
        self.is_in_prelude = node.returns_to_prelude
        self.node = node.next if way is _Way.AFTER else node
        shown = scopes.kept_locals(points.procedure, node.scope) if self.result else []
        kept = dict.fromkeys([*points.live(self.node, way), *shown])
        self.live = [each for each in kept if each is not self.result]
        self.save = scopes.saver(self.live, points.liveness.at(self.node))
        self.reset()

    def calls(self, saved: Any, span: Span | None = None) -> list[Activation]:
        node, procedure = self.origin, self.points.procedure
        span = span or (node.span if self.result else scopes.next_place(procedure, node))
        return scopes.calls_at(node, span, partial(scopes.unpacked, self.live, saved))

    def reset(self) -> None:
        is_followed = self.is_users and self.points.target.following.follower is not None
        self.function = self._hand_to_follower if is_followed else self._compile_and_run
        self._compiled: dict[bool, Any] = {}

    def _hand_to_follower(self, depth: int, value: Value, saved: Any) -> Value:
        follower = self.points.target.following.follower
        assert follower is not None
        return follower.take(self, depth - 1, value, saved)

    def _compile_and_run(self, depth: int, value: Value, saved: Any) -> Value:
        self.function = self._compile(stepwise=False)
        return self.function(depth - 1, value, saved)

    def compiled(self, stepwise: bool) -> Any:
        """For a follower: the function that it stands in for, or one that takes a single step."""
        if stepwise not in self._compiled:
            self._compiled[stepwise] = self._compile(stepwise)
        return self._compiled[stepwise]

    def _compile(self, stepwise: bool) -> Any:
        points, is_careful = self.points, self.is_careful or stepwise
        group, target = points.procedure.group, points.target
        out = target.lines(is_careful)
        out.indent = 1
        out.write(f"def resume(depth, {self.result.name if self.result else 'value'}, saved):")
        out.indent = 2
        declarations = out.write("")
        if self.live:
            out.write(f"{names(self.live)} = saved; del saved")
        emitter = Emitter(out, group, points, target.options, is_careful)
        if stepwise:
            emitter = StepwiseEmitter(out, group, points, target.options, self.origin)
        emitter.rest(self.node)
        declarations.text = _declare("global", emitter.assigned_globals)
        out.indent = 1
        out.write("return resume")
        sites = [_site(points, line, is_careful) for line in out.lines]
        return _link(group, target, out.lines, sites, out.cells | {points.cell: points})


class _Site:
    __slots__ = ("is_careful", "last", "points", "start")

    def __init__(self, points: _Points, start: Node, last: Node | None, is_careful: bool) -> None:
        self.points = points
        self.start = start
        self.last = last
        self.is_careful = is_careful

    def calls(self, variables: dict[str, Any]) -> list[Activation]:
        node = self.last or self.start
        return scopes.calls_at(node, node.span, lambda: variables)

    def after(self) -> Point | None:
        last = self.last
        if last is None or (type(last) is flow.Invoke and last.is_tail):
            return None
        return self.points[last.number, _Way.AFTER]

    def again(self, careful: bool) -> Point:
        return self.points[self.start.number, _Way.CAREFULLY if careful else _Way.AT]


def _site(points: _Points, line: Line, is_careful: bool = False) -> Site | None:
    return _Site(points, line.start, line.call, is_careful) if line.start else None


def _declare(keyword: str, variables: Iterable[str]) -> str:
    listed = ", ".join(variables)
    return f"{keyword} {listed}" if listed else ""


def _link(
    group: flow.Group,
    target: Target,
    lines: list[Line],
    sites: list[Site | None],
    cells: dict[str, Any],
) -> Any:
    """Runs `lines` as the body of a function of the cells, and gives what that returns."""
    text = "\n".join([f"def link({', '.join(cells)}):", *(" " * x.indent + x.text for x in lines)])
    if target.options.dump:
        target.options.dump("python", text)
    listing = Listing([None, None, *sites])
    group.listings.append(listing)
    code = _remembered_code(text) if len(text) <= _LONGEST_REMEMBERED else _code(text)
    return FunctionType(_filed(code, listing.filename), target.namespace)(*cells.values())


def _code(text: str) -> CodeType:
    link: CodeType = compile(text, "<scheme>", "exec", dont_inherit=True).co_consts[0]
    return link


_remembered_code = lru_cache(_MOST_REMEMBERED)(_code)


def _filed(code: CodeType, filename: str) -> CodeType:
    inner = [_filed(each, filename) if type(each) is CodeType else each for each in code.co_consts]
    return code.replace(co_filename=filename, co_consts=tuple(inner))


def assemble(group: flow.Group, target: Target) -> None:
    """Makes the group's factory. The factories of the groups inside it must exist already."""
    for procedure in group.procedures:
        procedure.points = _Points(procedure, target)
    if not group.procedures[0].is_library:
        target.following.groups.add(group)
    if group.is_lifted:
        group.factory.value = _factory(group)()
        for procedure, function in _members(group, group.factory.value):
            procedure.points.function = function
    else:
        group.factory.value = partial(_make, group) if group.is_cold else _factory(group)


def _members(group: flow.Group, made: Any) -> Iterable[tuple[flow.Procedure, FunctionType]]:
    return zip(group.procedures, made if type(made) is tuple else [made], strict=True)


def _make(group: flow.Group, *captured: Value) -> Any:
    return _factory(group)(*captured)


def _factory(group: flow.Group) -> Any:
    """The group's `make`, compiled if it has none that still holds."""
    if group.make is not None:
        return group.make
    target = group.procedures[0].points.target
    captured = "" if group.is_lifted else names(group.captured)
    captured = "captured" if group.is_packed else captured
    lines = [Line(1, f"def make({captured}):", None, None)]
    cells: dict[str, Any] = {}
    if _is_guarded(group):
        lines.append(Line(2, f"if stale is not None: return stale({captured})", None, None))
        cells["stale"] = None
    sites: list[Site | None] = [None] * len(lines)
    for procedure in group.procedures:
        out = _definition(procedure, target)
        lines += out.lines
        sites += [_site(procedure.points, line) for line in out.lines]
        cells |= out.cells
    made = names(procedure.local for procedure in group.procedures)
    lines += [Line(2, f"return {made}", None, None), Line(1, "return make", None, None)]
    make = _link(group, target, lines, [*sites, None, None], cells)
    if _is_guarded(group):
        group.stale = make.__closure__[make.__code__.co_freevars.index("stale")]
    group.make = make
    return make


def _is_guarded(group: flow.Group) -> bool:
    """Closures are too many to keep track of, so each checks that its code still holds."""
    return not (group.is_lifted or group.procedures[0].is_library)


def _definition(procedure: flow.Procedure, target: Target) -> Lines:
    out, name, points = target.lines(), procedure.local.name, procedure.points
    parameters = [
        each.name if index < procedure.least else f"{each.name}=DEFAULT"
        for index, each in enumerate(procedure.parameters)
    ]
    rest = procedure.parameters[-1].name if procedure.most is None else None
    if rest:
        parameters[-1] = "*" + rest
    is_packed = procedure.is_delayed and len(parameters) > 1
    if is_packed:
        parameters = ["packed"]
    out.indent = 2
    out.write(f"def {name}({', '.join(['depth', *parameters])}):")
    out.indent = 3
    if procedure.group.is_lifted:
        _declare_cells(procedure, out)
    declarations = out.write("")
    if is_packed:
        out.write(f"{names(procedure.parameters)} = packed")
    if procedure.group.is_packed:
        out.write(f"{names(procedure.group.captured)} = captured")
    if rest:
        out.write(f"{rest} = make_list({rest}) if {rest} else NIL")
    if _is_guarded(procedure.group):
        out.write(f"if stale is not None: return {points.jump_to(procedure.next, _Way.AFRESH)}")
    out.cells[points.cell] = points
    emitter = Emitter(out, procedure.group, points, target.options)
    if target.following.follower is None or procedure.is_library:
        emitter.entry(procedure.next)
    else:
        entry = points[0, _Way.AFRESH]
        saved = names(entry.live)
        out.write(f"return following[{len(target.following)}].function(depth - 1, None, ({saved}))")
        target.following.append(entry)
    declarations.text = _declare("global", emitter.assigned_globals)
    out.indent = 2
    out.write(f"{name}.__doc__ = about_{name}")
    out.cells[f"about_{name}"] = procedure
    return out


def _declare_cells(procedure: flow.Procedure, out: Lines) -> None:
    """Declares the procedure's cells. A function's code can be replaced only by code with the same
    free variables, so all that any version might use are declared."""
    for node in procedure.nodes:
        for atom in node.operands:
            if type(atom) is flow.Literal:
                out.atom(atom)
    if len(procedure.nodes) > DEEPEST_NEST:
        out.cells[procedure.points.cell] = procedure.points
    out.write(_declare("nonlocal", [*out.cells, *(local.name for local in procedure.free)]))


def recompile(groups: Iterable[flow.Group]) -> None:
    """Has procedures compiled afresh when they are next called, since something that their code
    assumed has changed. Saved frames go on through points, which do the same."""
    for group in groups:
        group.make = None
        group.stale.cell_contents = partial(_make, group)
        for procedure in group.procedures:
            # A compilation that was broken off has left no code to replace.
            points = procedure.points
            if points is not None:
                for point in points.values():
                    point.reset()
            if points is not None and points.function is not None:
                redirect(points.function, partial(_renew_and_call, points))


def _renew_and_call(points: _Points, depth: int, *arguments: Value) -> Value:
    group = points.procedure.group
    for procedure, function in _members(group, _factory(group)()):
        imitate(procedure.points.function, function)
    return checked_call(depth, points.function, *arguments)


def hand_over(function: FunctionType, successor: FunctionType) -> None:
    """Gives a function's code to another, which from now on is the one that is kept up to date."""
    imitate(successor, function)
    info = successor.__doc__ = function.__doc__
    if isinstance(info, flow.Procedure) and info.points.function is function:
        info.points.function = successor
