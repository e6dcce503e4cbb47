"""Reads a frame's variables by their source names, for reports and the debugger.

Each step of the user's code knows its `Scope`. A frame that stands there has those variables among
its Python locals, whether or not it still needs them, and saving the frame keeps them. That costs
running code nothing. A stream is the exception: keeping its head would keep all that was forced.
"""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import islice
from operator import itemgetter
from typing import Any

from schemely.compiler import flow
from schemely.compiler.convention import checked_call
from schemely.compiler.flow import Local, Node, Scope
from schemely.data.calls import Activation, Slot
from schemely.data.procedures import ProcedureInfo, describe, info_of, is_procedure
from schemely.data.source import Span
from schemely.data.types import Pair, Promise, Value

# Of the variables in scope, only so many are kept, or saving a frame could take quadratic time.
_MOST_KEPT = 100

Locals = Mapping[str, Any]


def links(scope: Scope | None) -> Iterator[Scope]:
    while scope is not None:
        yield scope
        scope = scope.outer


def _callers(scope: Scope | None) -> Iterator[Scope]:
    """A scope, and that of each call in whose place its procedure runs."""
    while scope is not None:
        yield scope
        scope = scope.entry.caller


def kept_locals(procedure: flow.Procedure, scope: Scope | None) -> list[Local]:
    """The locals of the procedure that hold the variables in a scope."""
    chain = (link for each in _callers(scope) for link in links(each))
    return [
        atom
        for link in islice(chain, _MOST_KEPT)
        if type(atom := link.atom) is Local
        and (atom.owner is procedure or atom in procedure.free or atom in procedure.parameters)
    ]


def saver(saved: list[Local], needed: list[Local]) -> Callable[[Any], Any]:
    """What picks the `saved` locals out of a frame, without the streams that are not `needed`."""
    if not saved:
        return lambda variables: None
    pick = itemgetter(*(each.name for each in saved))
    spare = [each.name for each in set(saved).difference(needed)]

    def pick_without_streams(variables: dict[str, Any]) -> Any:
        for name in spare:
            variables[name] = unless_stream(variables[name])
        return pick(variables)

    return pick_without_streams if spare else pick


def unless_stream(value: Value) -> Value:
    """What a frame keeps of a variable that it no longer needs."""
    return None if type(value.cdr if type(value) is Pair else value) is Promise else value


def unpacked(saved: list[Local], values: Any) -> dict[str, Any]:
    """The reverse of a `saver`."""
    listed = [values] if len(saved) == 1 else values or ()
    return {each.name: value for each, value in zip(saved, listed, strict=True)}


def next_place(procedure: flow.Procedure, node: Node) -> Span | None:
    """Where a frame that is about to take a step stands: at the call that it is working towards."""
    if node.scope is None:
        return None
    first = None
    for each in islice(procedure.nodes, node.number, None):
        if each.span is not None and (type(each) is flow.Invoke or each.enters):
            first = first or each.span
            if not _calls_primitive(procedure, each):
                return each.span
        elif first is not None and isinstance(each, flow.Branch | flow.Jump | flow.Return):
            break
    return first or node.span


def _calls_primitive(procedure: flow.Procedure, call: Node) -> bool:
    fetch = procedure.nodes[call.number - 1]
    if type(call) is not flow.Invoke or not isinstance(fetch, flow.Fetch):
        return False
    callee = fetch.link.steady_value if fetch.targets[0] is call.operands[0] else None
    return callee is not None and not isinstance(info_of(callee), flow.Procedure)


def calls_at(node: Node, span: Span | None, read: Callable[[], Locals]) -> list[Activation]:
    """What a frame stands for: its call, after those that run in place inside it."""
    calls = []
    for scope in _callers(node.scope):
        if span is not None:
            call = Activation(scope.entry.name, span)
            call.is_anonymous, call.definition = scope.entry.is_anonymous, scope.entry.definition
            call.read_slots = partial(_read_slots, scope, read)
            calls.append(call)
        span = scope.entry.span
    return calls


def call_of(procedure: flow.Procedure, values: list[Value]) -> list[Activation]:
    """The view of a call that has no frame, given a value for each parameter."""
    start = procedure.next
    variables = {each.name: value for each, value in zip(procedure.parameters, values, strict=True)}
    return calls_at(start, start.scope.entry.definition if start.scope else None, lambda: variables)


def _read_slots(scope: Scope, read: Callable[[], Locals]) -> list[Slot]:
    return slots_in(scope, read())


def slots_in(scope: Scope, variables: Locals) -> list[Slot]:
    slots = []
    for link in islice(links(scope), _MOST_KEPT):
        if link.name is not None:
            held = value_of(link.atom, variables)
            fixed, box = (None, held) if link.is_boxed else (_callable(held, variables), None)
            slots.append(Slot(link.name, fixed, box, is_own=link.entry is scope.entry))
    return slots[::-1]


def value_of(atom: flow.Atom | None, variables: Locals) -> Value:
    """The atom's value, or None if the frame does not hold it."""
    if atom is None:
        return None
    return variables.get(atom.name) if isinstance(atom, Local) else atom.value


def _callable(value: Value, variables: Locals) -> Value:
    """The value, with what a lifted procedure captured put back as its further arguments."""
    info = info_of(value) if is_procedure(value) else None
    if not isinstance(info, flow.Procedure) or not (info.group.is_lifted and info.group.captured):
        return value
    captured = [variables.get(each.name) for each in info.group.captured]
    if any(each is None for each in captured):
        return None

    def procedure(depth: int, *arguments: Value) -> Value:
        return checked_call(depth, value, *arguments, *captured)

    count = info.least - len(captured)
    return describe(procedure, ProcedureInfo(info.name, count, count, info.kind))
