"""The `for` family. Each is a `for/fold`, which becomes a nest of named `let`s.

A loop that runs out goes on with the next turn of the loop around it, so every call is a tail call,
and a loop can stop early by giving its result.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from schemely.data.languages import is_marker, layered, marker
from schemely.data.types import FALSE, NIL, TRUE, UNSPECIFIC, Pair, Symbol, Value, make_list
from schemely.racket.forms.writing import (
    block,
    items,
    let,
    racket,
    racket_form,
    temporary,
)
from schemely.syntax.core import GlobalName
from schemely.syntax.expander import Expander
from schemely.syntax.keywords import ill_formed, unsupported
from schemely.syntax.scope import Scope, is_identifier

Binding = tuple[Value, Value]


class _Walk(NamedTuple):
    """A way through a sequence: what to bind first, and then forms in terms of the `cursor`."""

    setup: list[Binding]
    cursor: Symbol
    has_more: Value
    element: Value
    successor: Value


class _Fold:
    """A loop's `accumulators`, from which `finish` gives the result. The loop ends early once
    `is_done`."""

    def __init__(
        self,
        expander: Expander,
        scope: Scope,
        accumulators: list[Value],
        finish: Value,
        is_done: Value = FALSE,
    ) -> None:
        self.expander = expander
        self.form = expander.template
        self.scope = scope
        self.accumulators = accumulators
        self.finish = finish
        self.is_done = is_done

    def loop(
        self,
        starts: list[Value],
        clauses: Value,
        body: Sequence[Value],
        is_nested: bool,
        step: Callable[[Value], Value],
    ) -> Value:
        """The loop's code. `step(body)` gives the accumulators' next values."""
        stages = self._stages(items(self.expander, clauses), is_nested)
        # A `#:break` in the body is one more clause, after the definitions that it may use.
        while any(map(is_marker, body[:-2])):
            at = list(map(is_marker, body)).index(True)
            stages += [("body", body[:at]), (body[at].spelling, body[at + 1])]
            body = body[at + 2 :]
        self._initial = list(zip(self.accumulators, starts, strict=True))
        self._last = step(block(self.expander, *body))
        return self._stage(stages, self.finish, self.is_done)

    def _stages(self, clauses: list[Value], is_nested: bool) -> list[tuple[str, Value]]:
        """Groups of clauses that run side by side, and the guards between them."""
        stages: list[tuple[str, Value]] = [("group", [])]
        while clauses:
            clause = clauses.pop(0)
            if is_marker(clause) and clauses:
                stages.append((clause.spelling, clauses.pop(0)))
                continue
            kind, group = stages[-1]
            if kind != "group" or (is_nested and group):
                stages.append(("group", group := []))
            group.append(items(self.expander, clause, 2, 2))
        return stages

    def _stage(self, stages: list[tuple[str, Value]], onward: Value, is_done: Value) -> Value:
        """The code of the stages. `onward` goes on to the next turn."""
        form, expander = self.form, self.expander
        if not stages:
            after = onward if is_done is FALSE else form("if", is_done, self.finish, onward)
            return self._binding(self.accumulators, self._last, after)
        (kind, operand), later = stages[0], stages[1:]
        match kind:
            case "group":
                return self._group(operand, later, onward, is_done)
            case "body":
                return block(expander, *operand, self._stage(later, onward, is_done))
            case "#:do":
                rest = self._stage(later, onward, is_done)
                return block(expander, *items(expander, operand), rest)
            case "#:when":
                return form("if", operand, self._stage(later, onward, is_done), onward)
            case "#:unless":
                return form("if", operand, onward, self._stage(later, onward, is_done))
            case "#:break":
                return form("if", operand, self.finish, self._stage(later, onward, is_done))
            case "#:final":
                is_last = temporary("final")
                rest = self._stage(later, onward, form("or", is_last, is_done))
                return let(expander, [(is_last, operand)], rest)
        raise unsupported(f"{kind} in a for loop")

    def _group(
        self, clauses: list[Value], later: list[tuple[str, Value]], onward: Value, is_done: Value
    ) -> Value:
        form, expander, name = self.form, self.expander, temporary("for-loop")
        # The outermost sequences are evaluated before the accumulators are bound.
        initial, self._initial = self._initial, [(each, each) for each in self.accumulators]
        walks = [self._walk(sequence) for _, sequence in clauses]
        again = make_list([name, *(walk.successor for walk in walks), *self.accumulators])
        turn = self._stage(later, again if walks else onward, is_done)
        if not walks:
            return let(expander, initial, turn)
        for (target, _), walk in zip(clauses, walks, strict=True):
            names = [target] if is_identifier(target) else items(expander, target)
            turn = self._binding(names, walk.element, turn)
        test = form("and", *(walk.has_more for walk in walks))
        variables = [(walk.cursor, walk.cursor) for walk in walks] + initial
        loop = form(
            "let", name, make_list(map(make_list, variables)), form("if", test, turn, onward)
        )
        return let(expander, [each for walk in walks for each in walk.setup], loop, kind="let*")

    def _binding(self, names: list[Value], value: Value, body: Value) -> Value:
        if not names:
            return self.form("begin", value, body)
        if len(names) == 1:
            return let(self.expander, [(names[0], value)], body)
        return self.form("receive", make_list(names), value, body)

    def _walk(self, sequence: Value) -> _Walk:
        form, expander, cursor = self.form, self.expander, temporary("cursor")
        operands = items(expander, sequence.cdr) if type(sequence) is Pair else []
        if self._calls(sequence, "in-naturals") and len(operands) < 2:
            return _Walk([(cursor, [*operands, 0][0])], cursor, TRUE, cursor, form("1+", cursor))
        if self._calls(sequence, "in-range") and 0 < len(operands) < 4:
            start, end, step = [0, *operands, 1] if len(operands) == 1 else [*operands, 1][:3]
            if type(step) is int:
                limit = temporary("end")
                has_more = form(">" if step < 0 else "<", cursor, limit)
                setup = [(cursor, start), (limit, end)]
                return _Walk(setup, cursor, has_more, cursor, form("+", cursor, step))
        # The prelude's sequences.scm says what a cursor is.
        rest = form("cdr", cursor)
        return _Walk(
            [(cursor, racket(expander, "%first-cursor", sequence))],
            cursor,
            form("not", form("null?", cursor)),
            form("car", cursor),
            form("if", form("procedure?", rest), make_list([rest]), rest),
        )

    def _calls(self, form: Value, name: str) -> bool:
        if type(form) is not Pair or not is_identifier(form.car):
            return False
        meaning = self.scope.lookup(form.car)
        return isinstance(meaning, GlobalName) and meaning.symbol.name == layered("racket", name)


def _same(value: Value) -> Value:
    return value


def _for(expander: Expander, scope: Scope, is_nested: bool, clauses: Value, *body: Value) -> Value:
    return _Fold(expander, scope, [], UNSPECIFIC).loop([], clauses, body, is_nested, _same)


def _gather(
    kind: str, expander: Expander, scope: Scope, is_nested: bool, clauses: Value, *body: Value
) -> Value:
    """The loops that have one accumulator."""
    form, so_far = expander.template, temporary("result")
    backwards = form("reverse", so_far)
    # The accumulator's start, how it takes in a value, the result, and when that is known early.
    start, combine, finish, is_done = {
        "list": (NIL, "cons", backwards, FALSE),
        "hash": (NIL, "cons", racket(expander, "%values->hash", backwards, FALSE), FALSE),
        "hasheq": (NIL, "cons", racket(expander, "%values->hash", backwards, TRUE), FALSE),
        "hasheqv": (NIL, "cons", racket(expander, "%values->hash", backwards, TRUE), FALSE),
        "set": (NIL, "cons", racket(expander, "list->set", backwards), FALSE),
        "mutable-set": (NIL, "cons", racket(expander, "list->mutable-set", backwards), FALSE),
        "sum": (0, "+", so_far, FALSE),
        "product": (1, "*", so_far, FALSE),
        "and": (TRUE, None, so_far, form("not", so_far)),
        "or": (FALSE, None, so_far, so_far),
        "first": (FALSE, None, so_far, TRUE),
        "last": (FALSE, None, so_far, FALSE),
    }[kind]

    def step(value: Value) -> Value:
        if combine == "cons":
            return form("cons", value, so_far)
        return form(combine, so_far, value) if combine else value

    fold = _Fold(expander, scope, [so_far], finish, is_done)
    return fold.loop([form("quote", start)], clauses, body, is_nested, step)


def _for_vector(expander: Expander, scope: Scope, is_nested: bool, *operands: Value) -> Value:
    form, options = expander.template, {}
    while is_marker(operands[0]) and len(operands) > 3:
        options[operands[0].spelling], operands = operands[1], operands[2:]
    if not options:
        return form("list->vector", _gather("list", expander, scope, is_nested, *operands))
    if options.keys() - {"#:fill"} != {"#:length"}:
        raise ill_formed(expander.form)
    vector, index = temporary("vector"), temporary("index")
    is_full = form("=", index, form("vector-length", vector))

    def step(value: Value) -> Value:
        return form("begin", form("vector-set!", vector, index, value), form("1+", index))

    fold = _Fold(expander, scope, [index], vector, is_full)
    loop = fold.loop([0], operands[0], operands[1:], is_nested, step)
    made = form("make-vector", options["#:length"], options.get("#:fill", 0))
    return let(expander, [(vector, made), (index, 0)], form("if", is_full, vector, loop))


def _for_fold(
    expander: Expander, scope: Scope, is_nested: bool, header: Value, clauses: Value, *body: Value
) -> Value:
    specs = items(expander, header)
    has_result = specs[-2:-1] == [marker("#:result")]
    bindings = [items(expander, spec, 2, 2) for spec in (specs[:-2] if has_result else specs)]
    names, starts = ([binding[index] for binding in bindings] for index in (0, 1))
    finish = names[0] if len(names) == 1 else expander.template("values", *names)
    loop = _Fold(expander, scope, names, finish).loop(starts, clauses, body, is_nested, _same)
    return expander.template("receive", make_list(names), loop, specs[-1]) if has_result else loop


def _for_lists(
    expander: Expander, scope: Scope, is_nested: bool, header: Value, clauses: Value, *body: Value
) -> Value:
    form, names = expander.template, items(expander, header, 1)
    if any(map(is_marker, names)):
        raise unsupported("#:result in for/lists")
    elements = [temporary("element") for _ in names]

    def step(values: Value) -> Value:
        longer = (form("cons", *pair) for pair in zip(elements, names, strict=True))
        return form("receive", make_list(elements), values, form("values", *longer))

    fold = _Fold(expander, scope, names, form("values", *(form("reverse", x) for x in names)))
    return fold.loop([form("quote", NIL) for _ in names], clauses, body, is_nested, step)


def _declare(suffix: str, rewrite: Callable[..., Value], shape: str = "clauses") -> None:
    @racket_form(f"for{suffix}", f"{shape} body more ...")
    def side_by_side(expander: Expander, scope: Scope, *operands: Value) -> Value:
        """Runs the body for each element of the clauses' sequences, taken side by side."""
        return rewrite(expander, scope, False, *operands)

    @racket_form(f"for*{suffix}", f"{shape} body more ...")
    def nested(expander: Expander, scope: Scope, *operands: Value) -> Value:
        """Runs the body for each element of the clauses' sequences, each inside the one before."""
        return rewrite(expander, scope, True, *operands)


_declare("", _for)
_declare("/vector", _for_vector)
_declare("/fold", _for_fold, "accumulators clauses")
_declare("/lists", _for_lists, "names clauses")
_COLLECTIONS = "list", "hash", "hasheq", "hasheqv", "set", "mutable-set"
for _kind in (*_COLLECTIONS, "sum", "product", "and", "or", "first", "last"):
    _declare(f"/{_kind}", partial(_gather, _kind))
