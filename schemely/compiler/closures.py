"""Works out what each procedure captures, and lifts those that need no closure.

A group whose procedures are only ever called by name is lifted: it is made once, and what it would
have captured is passed as further arguments. That matters twice over, since a recursive closure is
also a reference cycle, which Python frees slowly. A promise's thunk is lifted too, and the promise
keeps the arguments.
"""

from schemely.compiler import flow
from schemely.compiler.flow import Group, Local, Node

_MOST_EXTRA_ARGUMENTS = 10


def close(groups: list[Group], lifts: bool) -> None:
    """Takes groups with inner ones first; fills in `free`, `captured` and the operands for them."""
    owners = {each.local: each for group in groups for each in group.procedures}
    lifted = _only_called(groups, owners) if lifts else set()
    while True:
        _find_captured(groups, owners, lifted)
        unfit = {group for group in lifted if not _is_worth_lifting(group)}
        if not unfit:
            break
        lifted -= unfit
    for procedure in owners.values():
        for node in procedure.nodes:
            extra = _also_needed(node, owners, lifted)
            if extra:
                node.operands = [*node.operands, *extra]
        if procedure.group in lifted:
            procedure.lift(procedure.group.captured)
    for group in _run_once(groups[-1], owners):
        group.is_lifted = True


def _is_worth_lifting(group: Group) -> bool:
    least = 1 if group.procedures[0].is_delayed else 0
    return least <= len(group.captured) <= _MOST_EXTRA_ARGUMENTS


def _run_once(thunk: Group, owners: dict[Local, flow.Procedure]) -> list[Group]:
    """The thunk, and a procedure that it defines globally. Each is made just once as it is."""
    stores = [node for node in thunk.procedures[0].nodes if type(node) is flow.Store]
    values = [node.operands[0] for node in stores if node.defines]
    defined = [owners[value].group for value in values if type(value) is Local and value in owners]
    return [thunk, *(group for group in defined if not group.captured)]


def _only_called(groups: list[Group], owners: dict[Local, flow.Procedure]) -> set[Group]:
    found = {group for group in groups[:-1] if not group.is_cold}
    for procedure in owners.values():
        for node in procedure.nodes:
            for position, atom in enumerate(node.operands):
                callee = owners.get(atom) if type(atom) is Local else None
                if callee is None or callee.is_delayed:
                    continue
                if not (
                    type(node) is flow.Invoke
                    and position == 0
                    and callee.least == callee.most == len(node.operands) - 1
                ):
                    found.discard(callee.group)
    return found


def _also_needed(
    node: Node, owners: dict[Local, flow.Procedure], lifted: set[Group]
) -> list[Local]:
    """What a step must pass on, besides the operands that the program gave it."""
    if type(node) is flow.Close:
        return [] if node.group in lifted else node.group.captured
    # The operator, or the thunk that follows `%delay`.
    if type(node) is flow.Invoke:
        for atom in node.operands[:2]:
            callee = owners.get(atom) if type(atom) is Local else None
            if callee is not None and callee.group in lifted:
                return callee.group.captured
    return []


def _find_captured(
    groups: list[Group], owners: dict[Local, flow.Procedure], lifted: set[Group]
) -> None:
    for group in groups:
        group.captured = []
    # Without lifting, inner groups first settles it at once. A lifted callee may come later.
    changed = True
    while changed:
        changed = False
        for group in groups:
            for procedure in group.procedures:
                procedure.free = {
                    atom: None
                    for node in procedure.nodes
                    for atom in (*node.operands, *_also_needed(node, owners, lifted))
                    if type(atom) is Local and atom.owner is not procedure
                }
            members = {procedure.local for procedure in group.procedures}
            free = {local: None for each in group.procedures for local in each.free}
            captured = [local for local in free if local not in members]
            changed |= bool(lifted) and len(captured) != len(group.captured)
            group.captured = captured
