"""`match` and its relatives.

A pattern becomes tests and bindings, each an expression that reaches into the subject by a path of
accessors. A clause is then a clause of `cond`, and needs no procedure to fail to.
"""

import re
from collections.abc import Sequence

from schemely.data.languages import is_marker, marker
from schemely.data.types import (
    NIL,
    Pair,
    Symbol,
    Value,
    Vector,
    make_list,
    split_list,
)
from schemely.racket.forms.writing import (
    items,
    let,
    racket,
    racket_form,
    spelling,
    temporary,
)
from schemely.syntax.budget import FORM_COST
from schemely.syntax.expander import Expander
from schemely.syntax.keywords import ill_formed, rows, unsupported
from schemely.syntax.scope import Scope, is_identifier

_ELLIPSIS = re.compile(r"\.\.\.|___|(?:\.\.|__)(\d{1,9})")
_LEFT_OUT = ("hash-table", "regexp", "pregexp", "list-no-order", "struct*")


class _Match:
    """What must hold for some patterns to fit, and what their variables then are."""

    def __init__(self, expander: Expander, known: dict[Value, Value] | None = None) -> None:
        self.expander = expander
        self.form = expander.template
        self.tests: list[Value] = []
        self.bindings: dict[Value, Value] = {}
        self._known = known or {}

    @property
    def test(self) -> Value:
        return self.form("and", *self.tests)

    def around(self, *body: Value) -> Value:
        return let(self.expander, (self._known | self.bindings).items(), *body)

    def _apart(self, pattern: Value, subject: Value) -> "_Match":
        return _Match(self.expander, self._known | self.bindings).add(pattern, subject)

    def add(self, pattern: Value, subject: Value) -> "_Match":
        self.expander.budget.spend(FORM_COST)
        if type(pattern) is Pair:
            self._compound(spelling(pattern.car), items(self.expander, pattern.cdr), subject)
        elif type(pattern) is Vector:
            self._compound("vector", pattern.elements, subject)
        elif not is_identifier(pattern):
            self._require("equal?", subject, self.form("quote", pattern))
        elif spelling(pattern) != "_":
            self._bind(pattern, subject)
        return self

    def _require(self, predicate: str, *operands: Value) -> None:
        self.tests.append(self.form(predicate, *operands))

    def _bind(self, name: Value, value: Value) -> None:
        earlier = self.bindings.get(name, self._known.get(name))
        if earlier is None:
            self.bindings[name] = value
        else:
            self._require("equal?", earlier, value)

    def _compound(self, kind: str, parts: list[Value], subject: Value) -> None:
        form = self.form
        match kind, parts:
            case "quote", [datum]:
                self._require("equal?", subject, form("quote", datum))
            case "quasiquote", [template]:
                self.add(self._unquoted(template), subject)
            case "var", [name] if is_identifier(name):
                self._bind(name, subject)
            case "box", [pattern]:
                self.tests.append(racket(self.expander, "box?", subject))
                self.add(pattern, form("cell-contents", subject))
            case "mcons", [first, rest]:
                self.tests.append(racket(self.expander, "mpair?", subject))
                self.add(first, racket(self.expander, "mcar", subject))
                self.add(rest, racket(self.expander, "mcdr", subject))
            case "==", [value]:
                self._require("equal?", value, subject)
            case "list", _:
                self._list(parts, NIL, subject)
            case ("cons", [_, _]) | ("list-rest" | "list*", [_, *_]):
                self._list(parts[:-1], parts[-1], subject)
            case "vector", _:
                self._require("vector?", subject)
                self._list(parts, NIL, form("vector->list", subject))
            case "?", [predicate, *patterns]:
                self.tests.append(make_list([predicate, subject]))
                self._compound("and", patterns, subject)
            case "app", [procedure, pattern]:
                self.add(pattern, make_list([procedure, subject]))
            case "and", _:
                for pattern in parts:
                    self.add(pattern, subject)
            case "not", _:
                self._require("not", form("or", *(self._apart(x, subject).test for x in parts)))
            case "or", _:
                self._either([self._apart(pattern, subject) for pattern in parts])
            case "struct", [name, fields]:
                self._struct(spelling(name), items(self.expander, fields), subject)
            case _ if kind in _LEFT_OUT:
                raise unsupported(f"The pattern {kind}")
            case _:
                self._struct(kind, parts, subject)

    def _struct(self, name: str, fields: list[Value], subject: Value) -> None:
        if not name:
            raise ill_formed(self.expander.form)
        self.tests.append(make_list([Symbol(f"{name}?"), subject]))
        label = self.form("quote", Symbol(name))
        self.tests.append(racket(self.expander, "%struct-fits?", subject, label, len(fields)))
        for index, field in enumerate(fields):
            self.add(field, racket(self.expander, "%struct-ref", subject, index))

    def _either(self, choices: list["_Match"]) -> None:
        self._require("or", *(choice.test for choice in choices))
        if any(choice.bindings.keys() != choices[0].bindings.keys() for choice in choices):
            raise ill_formed(self.expander.form, "Each side of an or must bind the same names:")
        if choices:
            for name in choices[0].bindings:
                clauses = (make_list([each.test, each.bindings[name]]) for each in choices)
                self._bind(name, self.form("cond", *clauses))

    def _list(self, patterns: Sequence[Value], tail: Value, subject: Value) -> None:
        form = self.form
        for index, pattern in enumerate(patterns):
            repeat = _ELLIPSIS.fullmatch(spelling([*patterns, None][index + 1]))
            if repeat:
                self._repeated(pattern, int(repeat[1] or 0), patterns[index + 2 :], tail, subject)
                return
            self._require("pair?", subject)
            self.add(pattern, form("car", subject))
            subject = form("cdr", subject)
        self.add(tail, subject)

    def _repeated(
        self, pattern: Value, least: int, later: Sequence[Value], tail: Value, subject: Value
    ) -> None:
        """The repeated pattern takes as many elements as leave a fit for the later ones."""
        form, element, rest = self.form, temporary("element"), temporary("rest")
        each = _Match(self.expander).add(pattern, element)
        after = _Match(self.expander, self._known | self.bindings)
        after._list(later, tail, rest)
        fits = form("lambda", make_list([element]), each.test)
        ends = form("lambda", make_list([rest]), after.test)
        count = racket(self.expander, "%longest-run", subject, least, fits, ends)
        self.tests.append(count)
        for name, value in each.bindings.items():
            chosen = form("lambda", make_list([element]), value)
            self._bind(name, form("map", chosen, form("list-head", subject, count)))
        for name, value in after.bindings.items():
            self._bind(name, let(self.expander, [(rest, form("list-tail", subject, count))], value))

    def _unquoted(self, template: Value) -> Value:
        """The ordinary pattern for a quasiquoted one."""
        if type(template) is Vector:
            return make_list([Symbol("vector"), *map(self._unquoted, template.elements)])
        if type(template) is not Pair:
            is_ellipsis = _ELLIPSIS.fullmatch(spelling(template))
            return template if is_ellipsis else make_list([Symbol("quote"), template])
        parts, tail = split_list(template)
        if len(parts) > 1 and spelling(parts[-2]) == "unquote":
            parts, last = parts[:-2], parts[-1]
        elif type(parts[-1]) is Pair and spelling(parts[-1].car) == "unquote-splicing":
            parts, last = parts[:-1], items(self.expander, parts[-1], 2, 2)[1]
        else:
            last = self._unquoted(tail)
        return make_list([Symbol("list-rest"), *map(self._unquoted, parts), last])


def _fitting(expander: Expander, patterns: Sequence[Value], subjects: Sequence[Value]) -> _Match:
    if len(patterns) != len(subjects):
        raise ill_formed(expander.form)
    found = _Match(expander)
    for pattern, subject in zip(patterns, subjects, strict=True):
        found.add(pattern, subject)
    return found


def _failure(expander: Expander, subjects: Sequence[Value]) -> Value:
    return racket(expander, "%no-match", *subjects)


@racket_form("match*", "(subject ...) ((pattern ...) body more ...) ...")
def match_several(expander: Expander, scope: Scope, subjects: Value, *clauses: Value) -> Value:
    """Like `match`, for several values at once."""
    form, values = expander.template, items(expander, subjects)
    held = [temporary("subject") for _ in values]
    branches = []
    for patterns, *body in rows(make_list(clauses)):
        found = _fitting(expander, items(expander, patterns), held)
        if type(body[0]) is Pair and spelling(body[0].car) == "=>":
            raise unsupported("=> in match")
        if body[0] is marker("#:when") and body[2:]:
            found.tests.append(found.around(body[1]))
            body = body[2:]
        branches.append(make_list([found.test, found.around(*body)]))
    choice = form("cond", *branches, form("else", _failure(expander, held)))
    return let(expander, zip(held, values, strict=True), choice)


@racket_form("match", "subject (pattern body more ...) ...")
def match(expander: Expander, scope: Scope, subject: Value, *clauses: Value) -> Value:
    """Evaluates the body of the first clause whose pattern fits. `#:when test` may follow one."""
    listed = (make_list([make_list([clause.car])], clause.cdr) for clause in clauses)
    return match_several(expander, scope, make_list([subject]), *listed)


@racket_form("match-define", "pattern value", defines=True)
def match_define(expander: Expander, scope: Scope, pattern: Value, value: Value) -> Value:
    """Defines the variables of a pattern."""
    form, held = expander.template, temporary("subject")
    found = _fitting(expander, [pattern], [held])
    values = form("values", *found.bindings.values())
    checked = let(
        expander, [(held, value)], form("if", found.test, values, _failure(expander, [held]))
    )
    return form("define-values", make_list(found.bindings), checked)


@racket_form("define/match", "header ((pattern ...) body more ...) ...", defines=True)
def define_match(expander: Expander, scope: Scope, header: Value, *clauses: Value) -> Value:
    """Defines a procedure that matches its arguments, as `match*` does."""
    parts, rest = split_list(header)
    parameters = [each for each in parts[1:] if not is_marker(each)] + (
        [rest] if rest is not NIL else []
    )
    names = make_list(each.car if type(each) is Pair else each for each in parameters)
    return racket(expander, "define", header, match_several(expander, scope, names, *clauses))
