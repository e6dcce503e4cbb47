"""Flow graphs to the bodies of Python functions.

The same code writes a procedure from its entry, and the rest of it from any node. Whatever cannot
be written in place (a nest too deep for Python, or a loop that was entered in an earlier frame)
becomes a tail call of the rest of the procedure from that node.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import Protocol

from schemely.compiler import flow, inline
from schemely.compiler.flow import Label, Literal, Local, Node
from schemely.compiler.inline import Template, TemplateKind
from schemely.compiler.lines import Code, Line, Lines, NotPure
from schemely.compiler.options import Options
from schemely.data.procedures import ProcedureInfo, info_of, is_procedure
from schemely.data.types import UNASSIGNED

# Python refuses 100 indents.
DEEPEST_NEST = 40
# Each resumed piece stays this short, or resuming all along a body would take quadratic time.
_STEPS_IN_A_PIECE = 100
_DEEPEST_LEAF = 3
_LONGEST_LEAF = 500
# A loop that makes calls lets the driver drop its callers' dead locals this often, in countdowns.
# One that walks a list need not, since the list bounds it.
_TURNS_PER_COUNTDOWN = 25


class Jumps(Protocol):
    def jump_to(self, node: Node) -> str:
        """The call that runs the rest of the procedure from `node`."""

    def jump_after(self, node: Node) -> str:
        """The call that hands the result of `node` to the rest of the procedure."""

    def frame_after(self, node: Node) -> str:
        """The key of the point after `node`, and what its frame saves."""


class _OpenLoop:
    def __init__(self, label: Label, calls_before: int, setup: Line) -> None:
        self.label = label
        self.calls_before = calls_before
        self.setup = setup
        # For each label outside the loop that it jumps to, the lines that can record the choice.
        self.exits: dict[Label, list[Line]] = {}


class Emitter:
    """Writes Python for a flow graph. In `careful` mode nothing is inlined or folded, and every
    call and global is checked."""

    def __init__(
        self, out: Lines, group: flow.Group, jumps: Jumps, options: Options, careful: bool = False
    ) -> None:
        self.out = out
        self.group = group
        self.jumps = jumps
        self.options = options
        self.careful = careful
        self.inlines = not careful and "primitives" in options.optimisations
        self.assigned_globals: set[str] = set()
        self.budget = math.inf
        self.nesting = 0
        self.leaf_nesting = 0
        self.loops: list[_OpenLoop] = []
        self.calls = 0
        self.last_fetch: flow.Fetch | None = None
        # What the code so far does, which matters if it is to serve as a template.
        self.has_branched = self.reads_globals = False
        # Whether every path to this line has checked `depth`.
        self.has_checked = False
        self.steps: dict[type, Callable[..., Node]] = {
            flow.Fetch: self._fetch,
            flow.Invoke: self._call,
            flow.Operate: self._operate,
            flow.Store: self._store,
            flow.Close: self._close,
            flow.Move: self._move,
        }

    def entry(self, node: Node) -> None:
        self._block(node, None)

    def rest(self, node: Node) -> None:
        self.budget = _STEPS_IN_A_PIECE
        label = node.join
        while self._block(node, label) and label is not None:
            node, label = label.next, label.outer

    def _block(self, node: Node, fall: Label | None) -> bool:
        """Writes steps until control leaves. Says whether it may run off the end, to `fall`."""
        out = self.out
        while True:
            if self._must_split(node):
                self._go_to(node)
                return False
            self.budget -= 1
            if step := self.steps.get(type(node)):
                node = step(node)
                if node is LEFT:
                    return False
            elif type(node) is flow.Return:
                (code,), start = out.take_all(node, node.operands)
                out.write(f"return {code}", start)
                return False
            elif type(node) is flow.Jump:
                return self._transfer(node.label, fall, self._assign(node))
            elif type(node) is flow.Branch:
                (code,), start = out.take_all(node, node.operands)
                out.write(f"if {code.test}:", start)
                if self._nested(node.next, fall, indent=1):
                    out.write("else:")
                    self._nested(node.otherwise, fall, indent=1)
                    return True
                node = node.otherwise
            elif type(node) is flow.Join:
                if not self._fold_join(node):
                    out.flush()
                    if not self._nested(node.next, node.label, indent=0):
                        return False
                node = node.label.next
            elif type(node) is flow.Loop and node.label.is_used:
                return self._loop(node, fall)
            else:
                node = node.next

    def _must_split(self, node: Node) -> bool:
        if type(node) is flow.Loop and node.label.is_used:
            return self.careful or self.nesting >= DEEPEST_NEST
        return self.nesting >= DEEPEST_NEST or (self.budget <= 0 and not self.loops)

    def _nested(self, node: Node, fall: Label | None, indent: int) -> bool:
        has_checked, written = self.has_checked, len(self.out.lines)
        self.out.indent += indent
        self.nesting += 1
        falls = self._block(node, fall)
        if indent and len(self.out.lines) == written:
            self.out.write("pass")
        self.nesting -= 1
        self.out.indent -= indent
        self.has_checked = has_checked
        return falls

    def _check(self, condition: str, start: Node) -> None:
        spent = " or next(steps, True)" if self.options.count_steps else ""
        self.out.write(f"if {condition}{spent}: raise Unwind", start)

    def _write_call(self, text: str, start: Node, call: Node | None) -> None:
        if not self.has_checked:
            if self.options.count_steps:
                self._check("depth <= floor", start)
            else:
                self.out.write("if depth <= floor and run_out(depth): return", start)
            self.has_checked = True
        self.calls += 1
        self.out.write(text, start, call)

    def _go_to(self, node: Node) -> None:
        self.out.flush()
        self._write_call(f"return {self.jumps.jump_to(node)}", node, None)

    def _loop(self, node: flow.Loop, fall: Label | None) -> bool:
        out = self.out
        out.flush()
        loop = _OpenLoop(node.label, self.calls, out.write(""))
        out.write("while True:")
        self.loops.append(loop)
        self._nested(node.next, None, indent=1)
        self.loops.pop()
        exits = sorted(loop.exits, key=lambda label: label is fall)
        for choice, label in enumerate(exits if len(exits) > 1 else ()):
            for line in loop.exits[label]:
                line.text = f"choice = {choice}"
        for choice, label in enumerate(exits[:-1]):
            out.write(f"if choice == {choice}:")
            has_checked = self.has_checked
            out.indent += 1
            self._transfer(label, fall)
            out.indent -= 1
            self.has_checked = has_checked
        return bool(exits) and self._transfer(exits[-1], fall)

    def _transfer(self, label: Label, fall: Label | None, walks_list: bool = False) -> bool:
        if label is fall:
            return True
        if label.is_loop and all(loop.label is not label for loop in self.loops):
            self._go_to(label.next)
            return False
        loop = self.loops[-1]
        if loop.label is not label:
            loop.exits.setdefault(label, []).append(self.out.write(""))
            self.out.write("break")
            return False
        if walks_list or self.calls == loop.calls_before:
            self._check("floor", label.next)
        else:
            turns = f"turns{len(self.loops)}"
            loop.setup.text = f"{turns} = {self.options.countdown * _TURNS_PER_COUNTDOWN}"
            self.out.write(f"{turns} -= 1")
            self._check(f"{turns} <= floor", label.next)
        self.out.write("continue")
        return False

    def _fold_join(self, node: flow.Join) -> bool:
        """Tries to hold a whole conditional as one pure expression."""
        out, label = self.out, node.label
        size = label.next.number - node.number
        if not (out.folds and label.parameters and size <= flow.STEPS_IN_AN_EXPRESSION):
            return False
        outer = out.waiting, out.is_trying, self.calls, self.has_checked
        out.waiting, out.is_trying = [], True
        try:
            code = self._conditional(node.next, label)
        except NotPure:
            return False
        finally:
            out.waiting, out.is_trying, self.calls, self.has_checked = outer
        out.hold(label.parameters[0], code, node, label.next)
        return True

    def _conditional(self, node: Node, label: Label | None) -> Code:
        """The steps from `node` to `label`, or without one to the return, as an expression."""
        while not isinstance(node, flow.Branch | flow.Jump | flow.Return):
            if type(node) is flow.Join and self._fold_join(node):
                node = node.label.next
            elif type(node) is flow.Loop and not node.label.is_used:
                node = node.next
            elif step := self.steps.get(type(node)):
                node = step(node)
            else:
                raise NotPure
        if type(node) is flow.Jump and node.label is not label:
            raise NotPure
        (code,), _ = self.out.take_all(node, node.operands)
        if type(node) is not flow.Branch:
            return code
        self.has_branched = True
        yes, no = self._conditional(node.next, label), self._conditional(node.otherwise, label)
        if not (
            (label and label.wants_truth)
            or all(each.is_test or each.truth is False for each in (yes, no))
        ):
            return Code(f"({yes} if {code.test} else {no})")
        if no.truth is False:
            return Code(f"({code.test} and {yes.test})", is_test=True)
        if yes.truth is True:
            return Code(f"({code.test} or {no.test})", is_test=True)
        return Code(f"({yes.test} if {code.test} else {no.test})", is_test=True)

    def _fetch(self, node: flow.Fetch) -> Node:
        link, (target,), call = node.link, node.targets, node.next
        if self.careful:
            return self._invoke(node, "fetch", [], repr(link.key))
        is_operator = (
            type(call) is flow.Invoke and call.operands[0] is target and target.is_temporary
        )
        if self.inlines and is_operator and link.steady_value is not None:
            info, operands = info_of(link.steady_value), call.operands[1:]
            template = self._template(info, operands) or self._applying(info, operands)
            if template is not None:
                link.watch(self.group)
                return self._apply(template, node, call, list(call.operands[1:]), link.key)
        is_guard = type(call) is flow.Operate and call.name == "same"
        if is_guard and type(assumed := call.operands[1]) is Literal:
            link.watch(self.group)
            return self._apply(inline.test(str(link.steady_value is assumed.value)), node, call, [])
        self.reads_globals, self.last_fetch = True, node
        self.out.hold(target, Code(link.key, lookups=0), node, node)
        return node.next

    def _template(self, info: ProcedureInfo, operands: Sequence[flow.Atom]) -> Template | None:
        if not isinstance(info, flow.Procedure):
            return inline.template_for(info, operands)
        is_candidate = (
            "leaves" in self.options.optimisations
            and self.leaf_nesting < _DEEPEST_LEAF
            and info.least == info.most == len(operands)
            and info.is_small
        )
        template = self._leaf_template(info) if is_candidate else None
        return template if template and inline.suits(template, operands) else None

    def _applying(self, info: ProcedureInfo, operands: Sequence[flow.Atom]) -> Template | None:
        fetch = self.last_fetch
        if fetch is None or len(operands) != 2 or operands[0] is not fetch.targets[0]:
            return None
        applied = fetch.link.steady_value if fetch.targets[0].is_temporary else None
        template = applied and inline.template_applying(info, info_of(applied))
        if template:
            fetch.link.watch(self.group)
        return template

    def _leaf_template(self, leaf: flow.Procedure) -> Template | None:
        """A procedure that is one pure expression, such as an accessor, serves as a template."""
        out = Lines(self.out.namespace, folds=True)
        out.is_trying = True
        out.spellings = {local: f"{{{index}}}" for index, local in enumerate(leaf.parameters)}
        emitter = Emitter(out, self.group, self.jumps, self.options)
        emitter.leaf_nesting = self.leaf_nesting + 1
        try:
            code = emitter._conditional(leaf.next, None)
        except NotPure:
            return None
        is_foreign = leaf.points.target.namespace is not out.namespace
        if out.cells or (is_foreign and emitter.reads_globals) or len(code.text) > _LONGEST_LEAF:
            return None
        kind = TemplateKind.TEST if code.is_test else TemplateKind.VALUE
        return Template(kind, code.text, emitter.has_branched, emitter.reads_globals)

    def _apply(
        self, template: Template, start: Node, node: Node, operands: list[flow.Atom], key: str = ""
    ) -> Node:
        out, (target,) = self.out, node.targets
        slots = [f"{{{index}}}" for index in range(len(operands))]
        text = template.text.replace("{slow}", f"slow({', '.join([key, *slots])})")
        repeated = [
            atom
            for index, atom in enumerate(operands)
            if template.may_skip or (template.uses(index) > 1 and not out.is_cheap(atom))
        ]
        codes, start = out.take(start, operands, repeated)
        text = text.format(*codes, result=target.name)
        self.has_branched |= template.may_skip
        self.reads_globals |= template.reads_globals or template.has_slow_path
        if template.kind is TemplateKind.VALUE or template.kind is TemplateKind.TEST:
            lookups = codes[0].lookups + 1 if template.is_field else math.inf
            code = Code(f"({text})", template.kind is TemplateKind.TEST, lookups=lookups)
            out.hold(target, code, start, node)
        else:
            out.flush()
            needs_result = template.kind is TemplateKind.EFFECT and target.is_used
            out.write(f"{text}; {target.name} = UNSPECIFIC" if needs_result else text, start)
        return node.next

    def _invoke(self, node: Node, function: str, operands: list[flow.Atom], *first: str) -> Node:
        """Writes a call that takes `depth`. Without a `function`, the first operand is called."""
        codes, start = self.out.take_all(node, operands)
        arguments = [*first, *map(str, codes)]
        is_tail = type(node) is flow.Invoke and node.is_tail
        depth = "depth - hop" if is_tail else "depth - 1"
        text = f"{function or arguments.pop(0)}({', '.join([depth, *arguments])})"
        if is_tail:
            self._write_call(f"return {text}", start, node)
            return LEFT
        if type(node) is flow.Invoke and node.recurs and not (function or self.out.is_trying):
            call = f"{codes[0]}, ({''.join(f'{each}, ' for each in arguments)})"
            frame = self.jumps.frame_after(node)
            self._write_call(f"if depth is bare: return {frame}, {call}", start, None)
        self._write_call(f"{node.targets[0].name} = {text}", start, node)
        return node.next

    def _call(self, node: flow.Invoke) -> Node:
        operator, *operands = node.operands
        checks = self.careful or (type(operator) is Literal and not is_procedure(operator.value))
        if type(operator) is Literal and self.inlines and not checks:
            template = self._template(info_of(operator.value), operands)
            if template is not None:
                key = self.out.atom(operator).text if template.has_slow_path else ""
                return self._apply(template, node, node, operands, key)
        return self._invoke(node, "checked_call" if checks else "", list(node.operands))

    def _operate(self, node: flow.Operate) -> Node:
        if self.careful and node.name in inline.CAREFUL_OPERATIONS:
            return self._invoke(node, inline.CAREFUL_OPERATIONS[node.name], list(node.operands))
        return self._apply(inline.OPERATIONS[node.name], node, node, list(node.operands))

    def _store(self, node: flow.Store) -> Node:
        link, (value,) = node.link, node.operands
        unassigns = type(value) is Literal and value.value is UNASSIGNED
        if node.defines or self.careful or unassigns or not link.is_private:
            return self._invoke(
                node, "define" if node.defines else "assign", [value], repr(link.key)
            )
        link.watch(self.group)
        self.assigned_globals.add(link.key)
        template = inline.statement(f"{{result}} = {link.key}; {link.key} = {{0}}")
        return self._apply(template, node, node, [value])

    def _close(self, node: flow.Close) -> Node:
        (factory, *captured), start = self.out.take_all(node, node.operands)
        arguments = ", ".join(map(str, captured))
        arguments = f"({arguments})" if node.group.is_packed else arguments
        made = factory if node.group.is_lifted else f"{factory}({arguments})"
        self.out.write(f"{names(node.targets)} = {made}", start)
        return node.next

    def _move(self, node: flow.Move) -> Node:
        self._assign(node)
        return node.next

    def _assign(self, node: flow.Move | flow.Jump) -> bool:
        """Says whether some variable moves one pair down its list."""
        codes, start = self.out.take_all(node, node.operands)
        moves = [
            (target.name, str(code))
            for target, code in zip(node.targets, codes, strict=True)
            if target.name != code.text
        ]
        if moves:
            targets, values = zip(*moves, strict=True)
            self.out.write(f"{', '.join(targets)} = {', '.join(values)}", start)
        return any(value == f"({target}.cdr)" for target, value in moves)


# What a step gives in place of the next node when control has left the function.
LEFT = Node()


def names(locals_: Iterable[Local]) -> str:
    return ", ".join(local.name for local in locals_)
