"""Forms to the core language. The special forms themselves are in `forms/`."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from schemely.data.dialect import Dialect
from schemely.data.errors import SchemeError
from schemely.data.languages import LEFT_OUT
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
from schemely.support.tasks import Task, complete
from schemely.syntax import core, debugging
from schemely.syntax.bodies import BodyFrames
from schemely.syntax.budget import FORM_COST, MACRO_COST, TOP_LEVEL_COST, ExpansionBudget
from schemely.syntax.core import Expression, GlobalName, Variable
from schemely.syntax.keywords import Macro, SpecialForm, ill_formed, unsupported
from schemely.syntax.reader import Form, Positions
from schemely.syntax.scope import (
    Capture,
    Closure,
    Identifier,
    Keyword,
    Meaning,
    Scope,
    TopLevel,
    is_identifier,
    strip,
    symbol_of,
)

# The innermost form in hand; the innermost one whose place in the source is known; that place; and
# the positions of the text that it came from.
Place = tuple[Value, Value, Span | None, Positions]


class ExpanderHost(Protocol):
    """What the expander needs of the running interpreter."""

    @property
    def dialect(self) -> Dialect: ...

    @property
    def library(self) -> TopLevel: ...

    def poll(self) -> None: ...

    def permitted_path(self, path: Path) -> Path: ...

    def call(self, procedure: Procedure, *arguments: Value) -> Value: ...

    def run_expression(self, expression: Expression, environment: Any) -> Value: ...


class BodyDefinition(NamedTuple):
    """Binds `name` to a keyword, or to the expression that `value(scope)` expands."""

    name: Identifier
    value: Keyword | Callable[[Scope], Expression | Task[Expression]]


class Part(Opaque):
    """A form or `BodyDefinition` that keeps its own scope and place wherever it is put."""

    def __init__(self, expander: "Expander", form: Value, scope: Scope, place: Place) -> None:
        self.expander = expander
        self.form = form
        self.scope = scope
        self.place = place
        self.has_started = False

    def type_name(self) -> str:
        return "form"

    def details(self) -> list[Value]:
        return [strip(self.form.name if type(self.form) is BodyDefinition else self.form)]


class Expander:
    """Expands one top-level form."""

    def __init__(self, host: ExpanderHost, form: Form) -> None:
        self.host = host
        self.positions = form.positions or Positions()
        self.form: Value = form.datum
        self.located: Value = None
        self.span: Span | None = form.span
        self.budget = ExpansionBudget(form.datum, host.poll)
        self._library = Scope(host.library)
        self._stripped: dict[Value, Value] = {}
        # The global whose definition is in hand.
        self._defined: GlobalName | None = None
        # The variables that the body in hand defines further on, and what their names mean so far.
        self._not_yet_defined: dict[Variable | None, Meaning] = {}

    @property
    def place(self) -> Place:
        return self.form, self.located, self.span, self.positions

    @place.setter
    def place(self, place: Place) -> None:
        self.form, self.located, self.span, self.positions = place

    def top_level(
        self, form: Value, scope: Scope, classify: Callable[[bool], None]
    ) -> Expression | list[Value]:
        """An expression to run, or a list of forms to expand and run one after another.
        `classify` hears whether the form defines or assigns, before any error inside it."""
        expander = self
        if type(form) is Part:
            # The parts of a form stay with its expander, and so draw on one budget.
            expander = form.expander
            if form.has_started:
                # A continuation has come back here, which is no sign of an endless macro.
                expander.budget.refill()
            form.has_started = True
        try:
            return complete(expander._top_level(form, scope, classify))
        except SchemeError as error:
            error.span = error.span or expander.span
            raise

    def _top_level(
        self, form: Value, scope: Scope, classify: Callable[[bool], None]
    ) -> Task[Expression | list[Value]]:
        top = scope.top
        while True:
            form, scope, special = self._reduce(form, scope)
            classify(special.defines if special else type(form) is BodyDefinition)
            if not _has_parts(special):
                break
            parts = self._parts(form, scope, special)
            if len(parts) != 1:
                self.budget.spend(TOP_LEVEL_COST * len(parts))
                return list(parts) or core.Quote(UNSPECIFIC)
            form = parts[0]
        if type(form) is not BodyDefinition:
            expression: Expression = yield self._expression(form, scope, special)
            return expression
        # A name that a macro inserts is defined under its own spelling.
        symbol = symbol_of(form.name)
        name = GlobalName(top, scope.language.define(symbol) if scope.language else symbol)
        if isinstance(form.value, Keyword):
            top.define_keyword(name.symbol, form.value)
            if type(form.name) is Closure:
                scope.home.define(form.name, form.value)
            return core.Quote(name.symbol)
        if type(form.name) is Closure:
            scope.home.define(form.name, name)
        if top.keyword(name.symbol):
            # The value is expanded with its own name already a variable.
            scope = scope.overlay()
            scope.define(name.symbol, name)
        self._defined = name
        return core.GlobalDefine(name, (yield form.value(scope)))

    def expand(self, form: Value, scope: Scope) -> Task[Expression]:
        outer = self.place
        expression: Expression = yield self._expression(*self._reduce(form, scope))
        self.place = outer
        return expression

    def expand_all(self, forms: Iterable[Value], scope: Scope) -> Task[list[Expression]]:
        expressions = []
        for form in forms:
            if type(form) is Symbol:
                # The commonest form needs no task of its own.
                self.budget.spend(FORM_COST)
                expressions.append(self.reference(form, scope))
            else:
                outer = self.place
                expressions.append((yield self._expression(*self._reduce(form, scope))))
                self.place = outer
        return expressions

    def sequence(self, forms: Iterable[Value], scope: Scope) -> Task[Expression]:
        steps = yield self.expand_all(forms, scope)
        return core.sequence(steps or [core.Quote(UNSPECIFIC)])

    def body(self, forms: Iterable[Value], scope: Scope) -> Task[Expression]:
        """Expands a body in `scope`, a fresh frame that its definitions are added to."""
        outer = self.place, self._not_yet_defined
        self._not_yet_defined = {}
        bindings: list[tuple[Variable | None, Expression]] = []
        for variable, build, place in self._scan(forms, scope):
            self.place = place
            self._not_yet_defined.pop(variable, None)
            bindings.append((variable, (yield build())))
        self.place, self._not_yet_defined = outer
        steps = []
        while bindings and bindings[-1][0] is None:
            steps.append(bindings.pop()[1])
        result = core.sequence(steps[::-1] or [core.Quote(UNSPECIFIC)])
        return core.Letrec(bindings, result) if bindings else result

    def deferred(self, form: Value, scope: Scope) -> Task[Expression]:
        """Expands an expression that runs later, and so sees all the definitions of its body."""
        outer, self._not_yet_defined = self._not_yet_defined, {}
        expression: Expression = yield self.expand(form, scope)
        self._not_yet_defined = outer
        return expression

    def meaning(self, identifier: Identifier, scope: Scope) -> Meaning:
        """What a name means as a variable. In MIT Scheme, code that runs before a definition of
        its own body still sees the name's outer meaning. R7RS calls that an error."""
        meaning = scope.lookup(identifier)
        if isinstance(meaning, Variable) and not self.host.dialect.follows_report:
            return self._not_yet_defined.get(meaning, meaning)
        return meaning

    def _scan(
        self, forms: Iterable[Value], body: Scope
    ) -> list[tuple[Variable | None, Callable[[], Any], Place]]:
        """Binds all that a body defines, so that each name is in scope for every value."""
        items: list[tuple[Variable | None, Callable[[], Any], Place]] = []
        waiting = [Part(self, form, body, self.place) for form in forms][::-1]
        frames = BodyFrames(body)
        defined: set[Variable] = set()
        while waiting:
            form, scope, special = self._reduce(waiting.pop(), body)
            if _has_parts(special):
                waiting += reversed(self._parts(form, frames.open(scope), special))
            elif type(form) is not BodyDefinition:
                # A later definition may yet take the operator's name, so it is looked up again.
                items.append((None, partial(self.expand, form, scope), self.place))
            elif isinstance(form.value, Keyword):
                frames.define(form.name, scope, form.value)
            elif (existing := frames.existing(form.name, scope)) in defined:
                # As in earlier MIT releases, defining a name again assigns to it.
                assert isinstance(existing, Variable)
                items.append((None, partial(_assign, existing, form.value, scope), self.place))
            else:
                variable = Variable(symbol_of(form.name), isinstance(form.name, Symbol))
                defined.add(variable)
                if not isinstance(so_far := scope.lookup(form.name), Keyword):
                    self._not_yet_defined[variable] = so_far
                frames.define(form.name, scope, variable)
                items.append((variable, partial(form.value, scope), self.place))
        return items

    def _operands(self, special: SpecialForm, form: Pair) -> list[Value]:
        operands = special.operands(form)
        self.budget.spend(FORM_COST * len(operands) // 2)
        return operands

    def _parts(self, form: Value, scope: Scope, special: Any) -> list[Part]:
        """The definitions and forms that a definition or splice stands for."""
        place = self.place
        parts = special.handler(self, scope, *self._operands(special, form))
        return [Part(self, part, scope, place) for part in parts]

    def _reduce(self, form: Value, scope: Scope) -> tuple[Value, Scope, SpecialForm | None]:
        """Expands macros at the head of a form until a special form or a call is left."""
        while True:
            self.budget.spend(FORM_COST)
            if type(form) is Part:
                form, scope, self.place = form.form, form.scope, form.place
                continue
            if type(form) is Closure and not is_identifier(form):
                form, scope = form.form, form.scope_within(scope)
                continue
            if type(form) is Capture:
                form = form.receive(scope)
                continue
            if type(form) is not Pair:
                return form, scope, None
            self.form = form
            if form in self.positions.lists:
                self.located, self.span = form, self.positions.lists[form]
            keyword = scope.lookup(form.car) if is_identifier(form.car) else None
            if isinstance(keyword, Macro):
                self.budget.spend(MACRO_COST)
                form = keyword.transform(form, scope, self.budget)
            elif not isinstance(keyword, SpecialForm):
                return form, scope, None
            elif keyword.role == "rewrite":
                form = keyword.handler(self, scope, *self._operands(keyword, form))
            else:
                return form, scope, keyword

    def _expression(
        self, form: Value, scope: Scope, special: SpecialForm | None
    ) -> Expression | Task[Expression]:
        if special is not None:
            if special.role == "splice":
                return self.sequence(self._parts(form, scope, special), scope)
            operands = self._operands(special, form)
            if special.role == "definition":
                raise ill_formed(form, "Definition may not be used as an expression:")
            if special.role == "transformer":
                raise _not_an_expression(special.handler(self, scope, *operands), self.span)
            result: Expression | Task[Expression] = special.handler(self, scope, *operands)
            return result
        if type(form) is Pair:
            return self._combination(form, scope)
        if is_identifier(form):
            return self.reference(form, scope)
        if type(form) is BodyDefinition:
            raise ill_formed(form.name, "Definition may not be used as an expression:")
        return self.constant(form)

    def _combination(self, form: Pair, scope: Scope) -> Task[Expression]:
        parts = list_items(form)
        if parts is None:
            raise ill_formed(form, "Combination must be a proper list:")
        self.budget.spend(len(parts))
        if type(parts[0]) is Symbol and parts[0].name in LEFT_OUT:
            self._refuse_rackets(parts, scope)
        operator, *operands = yield self.expand_all(parts, scope)
        call = core.Call(operator, operands, self.span)
        name = operator.name if type(operator) is core.GlobalRef else None
        if name and name.symbol in debugging.NAMES and name != self._defined:
            return debugging.prepared(call, name, scope, self.host.library)
        return call

    def _refuse_rackets(self, parts: list[Value], scope: Scope) -> None:
        """Refuses a form such as `module`, where a definition inside would take the blame."""
        name, heads = scope.lookup(parts[0]), [each.car for each in parts if type(each) is Pair]
        if isinstance(name, GlobalName) and name.environment.origin(name.symbol) is name.symbol:
            meanings = map(scope.lookup, filter(is_identifier, heads))
            if any(
                isinstance(each, SpecialForm) and each.role == "definition" for each in meanings
            ):
                raise unsupported(name.symbol.name, LEFT_OUT[parts[0].name])

    def reference(self, identifier: Identifier, scope: Scope) -> Expression:
        meaning = self.meaning(identifier, scope)
        span = self.positions.symbols.get((self.located, symbol_of(identifier)), self.span)
        if isinstance(meaning, SpecialForm) and meaning.procedure:
            meaning = GlobalName(self.host.library, Symbol(meaning.procedure))
        if isinstance(meaning, Keyword):
            raise _not_an_expression(meaning, span)
        if isinstance(meaning, Variable):
            return core.LocalRef(meaning, span)
        return core.GlobalRef(meaning, span)

    def transformer(self, form: Value, scope: Scope) -> Keyword:
        """The keyword that the right-hand side of a `define-syntax` describes."""
        outer = self.place
        form, scope, special = self._reduce(form, scope)
        if special is not None and special.role == "transformer":
            macro: Keyword = special.handler(self, scope, *self._operands(special, form))
            self.place = outer
            return macro
        if is_identifier(form) and isinstance(keyword := scope.lookup(form), Keyword):
            return keyword
        raise ill_formed(form, "Keyword binding value must be a keyword:")

    def is_keyword(self, form: Value, scope: Scope, name: str) -> bool:
        """Whether `form` is an identifier that means the built-in keyword `name`, like `else`."""
        if not is_identifier(form):
            return False
        meaning = scope.lookup(form)
        return isinstance(meaning, SpecialForm) and meaning.name == name

    def constant(self, form: Value) -> core.Quote:
        return core.Quote(strip(form, self._stripped), self.span)

    def environment(self, scope: Scope) -> Expression:
        """The environment in which the form in hand, which must be at top level, is evaluated."""
        if not scope.is_top_level:
            raise SchemeError("This form allowed only at top level:", strip(self.form), scope)
        return core.Quote(scope.top)

    def builtin(self, name: str) -> Closure:
        """An identifier that means the built-in `name`, whatever the program has defined."""
        return Closure(Symbol(name), self._library)

    def template(self, name: str, *operands: Value, tail: Value = NIL) -> Value:
        """The form `(name operand ...)`, with `name` meaning the built-in."""
        return make_list([self.builtin(name), *operands], tail)

    def call(self, name: str, *operands: Expression) -> core.Call:
        """A call of the built-in procedure `name`."""
        operator = core.GlobalRef(GlobalName(self.host.library, Symbol(name)), self.span)
        return core.Call(operator, list(operands), self.span)


def _has_parts(special: SpecialForm | None) -> bool:
    return special is not None and special.role in ("definition", "splice")


def _assign(variable: Variable, build: Callable[[Scope], Any], scope: Scope) -> Task[Expression]:
    return core.LocalSet(variable, (yield build(scope)))


def _not_an_expression(keyword: Keyword, span: Span | None) -> SchemeError:
    kind = keyword.type_name().removesuffix("-item").capitalize()
    return SchemeError(f"{kind} may not be used as an expression:", keyword, span=span)
