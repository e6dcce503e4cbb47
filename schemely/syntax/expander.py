"""Forms to the core language. The special forms themselves are in `forms/`."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, Protocol

from schemely.data.dialect import Dialect
from schemely.data.errors import Aborted, SchemeError
from schemely.data.source import Span
from schemely.data.types import (
    NIL,
    UNSPECIFIC,
    Opaque,
    Pair,
    Procedure,
    Symbol,
    Value,
    list_items,
    make_list,
)
from schemely.syntax import core
from schemely.syntax.core import Expression, GlobalName, Variable
from schemely.syntax.keywords import Macro, SpecialForm, ill_formed
from schemely.syntax.reader import Form, Positions
from schemely.syntax.scope import (
    Closure,
    Identifier,
    Keyword,
    Scope,
    TopLevel,
    is_identifier,
    strip,
    symbol_of,
)
from schemely.tasks import Task, complete

# One top-level form may use macros this often before it is taken for an endless expansion.
MOST_EXPANSIONS = 50_000


class Host(Protocol):
    """What the expander needs of the running interpreter."""

    @property
    def dialect(self) -> Dialect: ...

    @property
    def library(self) -> TopLevel: ...

    def poll(self) -> None: ...

    def call(self, procedure: Procedure, *arguments: Value) -> Value: ...

    def run_expression(self, expression: Expression, environment: Any) -> Value: ...


class Definition(NamedTuple):
    """Binds `name` to a keyword, or to the expression that `value(scope)` expands."""

    name: Identifier
    value: Keyword | Callable[[Scope], Expression | Task[Expression]]


class Inline(Opaque):
    """A form that stands for whatever `build(scope)` expands to. Rewrites use it to hold core."""

    def __init__(self, build: Callable[[Scope], Expression | Task[Expression]]) -> None:
        self.build = build

    def type_name(self) -> str:
        return "expression"


class Expander:
    """Expands one top-level form."""

    def __init__(self, host: Host, form: Form) -> None:
        self.host = host
        self.positions = form.positions or Positions()
        # The innermost form in hand, and the innermost one whose place in the source is known.
        self.form: Value = form.datum
        self.located: Value = None
        self.span: Span | None = form.span
        self._expansions = 0

    def top_level(self, form: Value, scope: Scope) -> Expression | list[Value]:
        """An expression to run, or a list of forms to expand and run one after another."""
        try:
            return complete(self._top_level(form, scope))
        except SchemeError as error:
            error.span = error.span or self.span
            raise

    def _top_level(self, form: Value, scope: Scope) -> Task[Expression | list[Value]]:
        top = scope.top
        if type(form) is not Definition:
            form, inner, special = self._reduce(form, scope)
            if special is None or special.role != "definition":
                expression: Expression = yield self._expression(form, inner, special)
                return expression
            parts = self._parts(form, inner, special, scope)
            if len(parts) != 1 or type(parts[0]) is not Definition:
                return parts or core.Quote(UNSPECIFIC)
            form = parts[0]
        symbol = symbol_of(form.name)
        if isinstance(form.value, Keyword):
            top.define_keyword(symbol, form.value)
            return core.Quote(symbol)
        # The value is expanded with its own name already a variable, not a keyword.
        scope = scope.child()
        scope.names[symbol] = GlobalName(top, symbol)
        return core.GlobalDefine(GlobalName(top, symbol), (yield form.value(scope)))

    def expand(self, form: Value, scope: Scope) -> Task[Expression]:
        outer = self.form, self.located, self.span
        expression: Expression = yield self._expression(*self._reduce(form, scope))
        self.form, self.located, self.span = outer
        return expression

    def expand_all(self, forms: Iterable[Value], scope: Scope) -> Task[list[Expression]]:
        expressions = []
        for form in forms:
            expression = yield self.expand(form, scope)
            expressions.append(expression)
        return expressions

    def sequence(self, forms: Iterable[Value], scope: Scope) -> Task[Expression]:
        steps = yield self.expand_all(forms, scope)
        return core.sequence(steps or [core.Quote(UNSPECIFIC)])

    def body(self, forms: Iterable[Value], scope: Scope) -> Task[Expression]:
        """Expands a body in `scope`, a fresh frame that its definitions are added to."""
        outer = self.form, self.located, self.span
        waiting = [(form, outer) for form in forms][::-1]
        items: list[tuple[Variable | None, Callable[[Scope], Any], Any]] = []
        # First find every definition, so that each is in scope for all the others.
        while waiting:
            form, place = waiting.pop()
            self.form, self.located, self.span = place
            if type(form) is Definition:
                if isinstance(form.value, Keyword):
                    scope.names[form.name] = form.value
                else:
                    items.append((*self._declare(form.name, form.value, scope), place))
                continue
            reduced = self._reduce(form, scope)
            place = self.form, self.located, self.span
            if reduced[2] is not None and reduced[2].role == "definition":
                waiting += [(part, place) for part in self._parts(*reduced, scope)][::-1]
            else:
                items.append((None, self._later(*reduced), place))
        bindings: list[tuple[Variable | None, Expression]] = []
        for variable, build, place in items:
            self.form, self.located, self.span = place
            bindings.append((variable, (yield build(scope))))
        self.form, self.located, self.span = outer
        steps = []
        while bindings and bindings[-1][0] is None:
            steps.append(bindings.pop()[1])
        result = core.sequence(steps[::-1] or [core.Quote(UNSPECIFIC)])
        return core.Letrec(bindings, result) if bindings else result

    def _later(
        self, form: Value, scope: Scope, special: SpecialForm | None
    ) -> Callable[[Scope], Task[Expression]]:
        # A later definition may yet take the operator's name, so it is looked up again.
        return lambda _: self.expand(form, scope)

    def _declare(
        self, name: Identifier, build: Callable[[Scope], Any], scope: Scope
    ) -> tuple[Variable | None, Callable[[Scope], Any]]:
        existing = scope.names.get(name)
        if not isinstance(existing, Variable):
            return scope.bind(name), build

        # As in MIT Scheme, defining a parameter again assigns to it.
        def assign(scope: Scope) -> Task[Expression]:
            return core.LocalSet(existing, (yield build(scope)))

        return None, assign

    def _parts(self, form: Value, scope: Scope, special: Any, outer: Scope) -> list[Value]:
        """The definitions and forms that a definition form stands for, as seen from `outer`."""
        parts = list(special.handler(self, scope, *special.operands(form)))
        if scope is outer:
            return parts
        return [_enclose(part, scope, outer) for part in parts]

    def _reduce(self, form: Value, scope: Scope) -> tuple[Value, Scope, SpecialForm | None]:
        """Expands macros at the head of a form until a special form or a call is left."""
        while True:
            if type(form) is Closure and not is_identifier(form):
                form, scope = form.form, form.scope_within(scope)
                continue
            if type(form) is not Pair:
                return form, scope, None
            self.form = form
            if form in self.positions.lists:
                self.located, self.span = form, self.positions.lists[form]
            keyword = scope.lookup(form.car) if is_identifier(form.car) else None
            if isinstance(keyword, Macro):
                self._count_expansion()
                form = keyword.transform(form, scope)
            elif not isinstance(keyword, SpecialForm):
                return form, scope, None
            elif keyword.role == "rewrite":
                self._count_expansion()
                form = keyword.handler(self, scope, *keyword.operands(form))
            else:
                return form, scope, keyword

    def _count_expansion(self) -> None:
        self.host.poll()
        self._expansions += 1
        if self._expansions > MOST_EXPANSIONS:
            raise Aborted("macro expansion does not end")

    def _expression(
        self, form: Value, scope: Scope, special: SpecialForm | None
    ) -> Expression | Task[Expression]:
        if special is not None:
            operands = special.operands(form)
            if special.name == "begin":
                return self.sequence(operands, scope)
            if special.role == "definition":
                raise ill_formed(form, "Definition may not be used as an expression:")
            if special.role == "transformer":
                raise ill_formed(form, "Transformer may not be used as an expression:")
            result: Expression | Task[Expression] = special.handler(self, scope, *operands)
            return result
        if type(form) is Pair:
            return self._combination(form, scope)
        if is_identifier(form):
            return self.reference(form, scope)
        if type(form) is Inline:
            return form.build(scope)
        if type(form) is Definition:
            raise ill_formed(form.name, "Definition may not be used as an expression:")
        return core.Quote(strip(form))

    def _combination(self, form: Pair, scope: Scope) -> Task[Expression]:
        parts = list_items(form)
        if parts is None:
            raise ill_formed(form, "Combination must be a proper list:")
        operator, *operands = yield self.expand_all(parts, scope)
        return core.Call(operator, operands, self.span)

    def reference(self, identifier: Identifier, scope: Scope) -> Expression:
        meaning = scope.lookup(identifier)
        span = self.positions.symbols.get((self.located, symbol_of(identifier)), self.span)
        if isinstance(meaning, Keyword):
            kind = meaning.type_name().removesuffix("-item").capitalize()
            raise SchemeError(f"{kind} may not be used as an expression:", meaning, span=span)
        if isinstance(meaning, Variable):
            return core.LocalRef(meaning, span)
        return core.GlobalRef(meaning, span)

    def transformer(self, form: Value, scope: Scope) -> Keyword:
        """The keyword that the right-hand side of a `define-syntax` describes."""
        whole = self.form
        form, scope, special = self._reduce(form, scope)
        if special is not None and special.role == "transformer":
            macro: Keyword = special.handler(self, scope, *special.operands(form))
            return macro
        if is_identifier(form) and isinstance(keyword := scope.lookup(form), Keyword):
            return keyword
        raise ill_formed(whole)

    def is_keyword(self, form: Value, scope: Scope, name: str) -> bool:
        """Whether `form` is an identifier that means the built-in keyword `name`, like `else`."""
        if not is_identifier(form):
            return False
        meaning = scope.lookup(form)
        return isinstance(meaning, SpecialForm) and meaning.name == name

    def builtin(self, name: str) -> Closure:
        """An identifier that means the built-in `name`, whatever the program has defined."""
        return Closure(Symbol(name), Scope(self.host.library))

    def template(self, name: str, *operands: Value, tail: Value = NIL) -> Value:
        """The form `(name operand ...)`, with `name` meaning the built-in."""
        return make_list([self.builtin(name), *operands], tail)

    def call(self, name: str, *operands: Expression) -> Expression:
        """A call of the built-in procedure `name`."""
        operator = core.GlobalRef(GlobalName(self.host.library, Symbol(name)), self.span)
        return core.Call(operator, list(operands), self.span)


def _enclose(part: Value, scope: Scope, outer: Scope) -> Value:
    """Ties a part of a definition form to `scope`, which a closure around the form had named."""
    if type(part) is not Definition:
        return Closure(part, scope)
    name = part.name if scope.parent is None or outer.parent is None else Closure(part.name, scope)
    build = part.value
    return Definition(name, build if isinstance(build, Keyword) else lambda _: build(scope))
