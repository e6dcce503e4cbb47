"""What a name means at a point in the program, and the closures that keep macros hygienic.

A macro wraps each name that it inserts in a `Closure` over the scope of the macro's definition. If
the expansion binds that closure, it is a fresh variable that no user's name can reach. If not, it
means what the name meant where the macro was defined.
"""

from typing import Protocol, TypeAlias

from schemely.data.types import Opaque, Pair, Symbol, Value, Vector, cons
from schemely.syntax.core import GlobalName, Variable
from schemely.tasks import Task, complete


class Keyword(Opaque):
    """What the name of a special form or macro is bound to."""

    def type_name(self) -> str:
        return "transformer-item"


Meaning: TypeAlias = Variable | Keyword | GlobalName


class TopLevel(Protocol):
    """What the expander needs of a top-level environment."""

    def keyword(self, symbol: Symbol) -> Keyword | None: ...

    def define_keyword(self, symbol: Symbol, keyword: Keyword) -> None: ...

    def origin(self, symbol: Symbol) -> object:
        """The same for two names, in any environments, that share a binding or both lack one."""


class Scope(Opaque):
    """A frame of local names, or without a parent, the top level itself."""

    def __init__(self, top: TopLevel, parent: "Scope | None" = None) -> None:
        self.top = top
        self.parent = parent
        self.names: dict[Identifier, Meaning] = {}

    def child(self) -> "Scope":
        return Scope(self.top, self)

    def bind(self, identifier: "Identifier") -> Variable:
        variable = self.names[identifier] = Variable(symbol_of(identifier))
        return variable

    def lookup(self, identifier: "Identifier") -> Meaning:
        scope = self
        while True:
            frame: Scope | None = scope
            while frame is not None:
                if identifier in frame.names:
                    return frame.names[identifier]
                frame = frame.parent
            if isinstance(identifier, Symbol):
                return scope.top.keyword(identifier) or GlobalName(scope.top, identifier)
            scope, identifier = identifier.scope, identifier.form

    def type_name(self) -> str:
        return "syntactic-environment"


class Closure(Opaque):
    """A form that is expanded in `scope` wherever it is put, but for the names in `free`."""

    __slots__ = ("form", "free", "scope")

    def __init__(self, form: Value, scope: Scope, free: tuple["Identifier", ...] = ()) -> None:
        self.form = form
        self.scope = scope
        self.free = free

    def scope_within(self, user: Scope) -> Scope:
        """The scope in which to expand the form, when it is met in `user`."""
        if not self.free:
            return self.scope
        scope = self.scope.child()
        scope.names = {name: user.lookup(name) for name in self.free}
        return scope

    def type_name(self) -> str:
        return "syntactic-closure"

    def details(self) -> list[Value]:
        return [self.form]


Identifier: TypeAlias = Symbol | Closure


def is_identifier(form: Value) -> bool:
    while type(form) is Closure:
        form = form.form
    return type(form) is Symbol


def symbol_of(identifier: Value) -> Symbol:
    while type(identifier) is Closure:
        identifier = identifier.form
    assert type(identifier) is Symbol
    return identifier


def same_meaning(first: Meaning, second: Meaning) -> bool:
    if isinstance(first, GlobalName) and isinstance(second, GlobalName):
        origins = [name.environment.origin(name.symbol) for name in (first, second)]
        return bool(origins[0] == origins[1])
    return first is second


def strip(form: Value) -> Value:
    """The form with its closures unwrapped. Parts that hold none are shared, not copied."""
    return complete(_strip(form, {})) if _holds_closure(form) else form


def _holds_closure(form: Value) -> bool:
    waiting = [form]
    seen = set()
    while waiting:
        item = waiting.pop()
        if type(item) is Closure:
            return True
        if type(item) in (Pair, Vector) and item not in seen:
            seen.add(item)
            waiting += (item.car, item.cdr) if type(item) is Pair else item.elements
    return False


def _strip(form: Value, done: dict[Value, Value]) -> Task[Value]:
    while type(form) is Closure:
        form = form.form
    if type(form) not in (Pair, Vector):
        return form
    if form not in done:
        # Only the reader makes cycles, and what it makes holds no closures.
        done[form] = form
        old = [form.car, form.cdr] if type(form) is Pair else form.elements
        new = []
        for part in old:
            new.append((yield _strip(part, done)))
        if any(before is not after for before, after in zip(old, new, strict=True)):
            done[form] = cons(*new) if type(form) is Pair else Vector(new)
    return done[form]
