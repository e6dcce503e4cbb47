"""Emitted lines to live Python functions, with the sites that lead the driver back to the graph.

A group of procedures becomes

    def link(constants):
        def make(captured variables):
            def procedure(depth, parameters): ...
            return procedure
        return make

so constants live and die with the code, and each closure copies the variables that it captures.
"""

import gc
from collections.abc import Iterable
from enum import IntEnum
from functools import cached_property
from operator import itemgetter
from types import CodeType, FunctionType
from typing import Any, NamedTuple

from schemely.compiler import flow
from schemely.compiler.convention import Listing, Point, Site
from schemely.compiler.emit import DEEPEST_NEST, Emitter, names
from schemely.compiler.flow import Local, Node
from schemely.compiler.lines import Line, Lines
from schemely.compiler.options import Options
from schemely.data.errors import Activation
from schemely.data.types import Value


class Target(NamedTuple):
    """Where compiled code runs, and how it is to be compiled."""

    namespace: dict[str, Any]
    options: Options

    def lines(self, careful: bool = False) -> Lines:
        return Lines(self.namespace, not careful and "folding" in self.options.optimisations)


class _Way(IntEnum):
    """How to go on from a node: at it, at it with every step checked, or after it with a result."""

    AT = 0
    CAREFULLY = 1
    AFTER = 2


class _Points(dict[tuple[int, _Way], "_Point"]):
    """The points of one procedure, by node number and way of starting, made when first needed."""

    def __init__(self, procedure: flow.Procedure, target: Target) -> None:
        super().__init__()
        self.procedure = procedure
        self.target = target
        self.cell = f"points_{procedure.local.name}"

    @cached_property
    def liveness(self) -> flow.Liveness:
        return flow.Liveness(self.procedure)

    def __missing__(self, key: tuple[int, _Way]) -> "_Point":
        number, way = key
        point = self[key] = _Point(self, self.procedure.nodes[number], way)
        return point

    def jump_to(self, node: Node) -> str:
        saved = names(self[node.number, _Way.AT].live)
        return f"{self.cell}[{node.number}, {_Way.AT:d}].function(depth - 1, None, ({saved}))"

    def backtrace_entry(self, node: Node) -> Activation | None:
        name = self.procedure.name
        return None if node.span is None else Activation(name.name if name else None, node.span)


class _Point(Point):
    __slots__ = ("is_careful", "live", "node", "points", "result")

    def __init__(self, points: _Points, node: Node, way: _Way) -> None:
        self.points = points
        self.is_careful = way is _Way.CAREFULLY
        self.result: Local | None = node.targets[0] if way is _Way.AFTER else None
        self.call = points.backtrace_entry(node) if way is _Way.AFTER else None
        self.is_in_prelude = points.procedure.is_library or node.returns_to_prelude
        self.node = node.next if way is _Way.AFTER else node
        self.live = [each for each in points.liveness.at(self.node) if each is not self.result]
        self.save = itemgetter(*(each.name for each in self.live)) if self.live else _nothing
        self.reset()

    def reset(self) -> None:
        self.function = self._compile_and_run

    def _compile_and_run(self, depth: int, value: Value, saved: Any) -> Value:
        points = self.points
        group, target = points.procedure.group, points.target
        out = target.lines(self.is_careful)
        out.indent = 1
        out.write(f"def resume(depth, {self.result.name if self.result else 'value'}, saved):")
        out.indent = 2
        declarations = out.write("")
        if self.live:
            out.write(f"{names(self.live)} = saved; del saved")
        emitter = Emitter(out, group, points, target.options, self.is_careful)
        emitter.rest(self.node)
        declarations.text = _declare("global", emitter.assigned_globals)
        out.indent = 1
        out.write("return resume")
        sites = [_site(points, line, self.is_careful) for line in out.lines]
        self.function = _link(group, target, out.lines, sites, out.cells | {points.cell: points})
        return self.function(depth - 1, value, saved)


def _nothing(variables: Any) -> None:
    return None


class _Site:
    __slots__ = ("is_careful", "last", "points", "start")

    def __init__(self, points: _Points, start: Node, last: Node | None, is_careful: bool) -> None:
        self.points = points
        self.start = start
        self.last = last
        self.is_careful = is_careful

    @property
    def call(self) -> Activation | None:
        return self.points.backtrace_entry(self.last or self.start)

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
    module = compile(text, listing.filename, "exec", dont_inherit=True)
    return FunctionType(_inner_code(module)["link"], target.namespace)(*cells.values())


def _inner_code(code: CodeType) -> dict[str, CodeType]:
    return {inner.co_name: inner for inner in code.co_consts if type(inner) is CodeType}


def assemble(group: flow.Group, target: Target) -> None:
    """Makes the group's factory. The factories of the groups inside it must exist already."""
    for procedure in group.procedures:
        procedure.points = _Points(procedure, target)

    def compile_and_make(*captured: Value) -> Any:
        group.make = group.make or _factory(group, target)
        return group.make(*captured)

    group.make = None if group.is_cold else _factory(group, target)
    group.factory.value = group.make() if group.is_lifted else group.make or compile_and_make


def _factory(group: flow.Group, target: Target) -> Any:
    captured = "" if group.is_lifted else names(group.captured)
    lines = [Line(1, f"def make({captured}):", None, None)]
    sites: list[Site | None] = [None]
    cells: dict[str, Any] = {}
    for procedure in group.procedures:
        out = _definition(procedure, target)
        lines += out.lines
        sites += [_site(procedure.points, line) for line in out.lines]
        cells |= out.cells
    made = names(procedure.local for procedure in group.procedures)
    lines += [Line(2, f"return {made}", None, None), Line(1, "return make", None, None)]
    return _link(group, target, lines, [*sites, None, None], cells)


def _definition(procedure: flow.Procedure, target: Target) -> Lines:
    out, name = target.lines(), procedure.local.name
    parameters = [
        each.name if index < procedure.least else f"{each.name}=DEFAULT"
        for index, each in enumerate(procedure.parameters)
    ]
    rest = procedure.parameters[-1].name if procedure.most is None else None
    if rest:
        parameters[-1] = "*" + rest
    out.indent = 2
    out.write(f"def {name}({', '.join(['depth', *parameters])}):")
    out.indent = 3
    # A closure's code can be replaced only by code with the same free variables, so all that any
    # version might use are declared.
    for node in procedure.nodes:
        for atom in node.operands:
            if type(atom) is flow.Literal:
                out.atom(atom)
    if len(procedure.nodes) > DEEPEST_NEST:
        out.cells[procedure.points.cell] = procedure.points
    out.write(_declare("nonlocal", [*out.cells, *(local.name for local in procedure.free)]))
    declarations = out.write("")
    if rest:
        out.write(f"{rest} = make_list({rest}) if {rest} else NIL")
    emitter = Emitter(out, procedure.group, procedure.points, target.options)
    emitter.entry(procedure.next)
    declarations.text = _declare("global", emitter.assigned_globals)
    out.indent = 2
    out.write(f"{name}.__doc__ = about_{name}")
    out.cells[f"about_{name}"] = procedure
    return out


def recompile(groups: Iterable[flow.Group]) -> None:
    """Gives existing closures new code, once something that their old code assumed has changed.

    Saved frames need nothing: they go on through points, which compile afresh.
    """
    replacements: dict[object, CodeType] = {}
    for group in groups:
        # A compilation that was broken off has left no code to replace.
        if group.make is None:
            continue
        factory = _factory(group, group.procedures[0].points.target)
        group.make.__code__ = factory.__code__
        for procedure in group.procedures:
            replacements[procedure] = _inner_code(factory.__code__)[procedure.local.name]
            for point in procedure.points.values():
                point.reset()
    for each in gc.get_referrers(*replacements) if replacements else ():
        about: object = each.__doc__ if type(each) is FunctionType else None
        if type(about) is flow.Procedure and about in replacements:
            each.__code__ = replacements[about]
