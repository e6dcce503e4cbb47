"""What a name means at a point in the program, and the closures that keep macros hygienic.

A macro wraps each name that it inserts in a `Closure` over the scope of the macro's definition. If
the expansion binds that closure, it is a fresh variable that no user's name can reach. If not, it
means what the name meant where the macro was defined.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable
from operator import attrgetter
from typing import Protocol, TypeAlias

from schemely.data.languages import Module
from schemely.data.types import Opaque, Pair, Symbol, Value, Vector, cons
from schemely.syntax.core import GlobalName, Variable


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


class Vocabulary(Protocol):
    """The names that a file's language puts before those of the top level."""

    module: Module

    def meaning(self, symbol: Symbol) -> Meaning | None: ...

    def define(self, symbol: Symbol) -> Symbol:
        """The name that a top-level definition of `symbol` binds."""


class _Path:
    """The frames from the top level down to the scope last used, indexed by the names they bind.

    The expander moves between neighbouring scopes, so keeping this up to date costs little, and a
    name is found at once however deeply scopes nest.
    """

    def __init__(self, root: "Scope") -> None:
        self.frames = [root]
        self.binders: defaultdict[Identifier, list[Scope]] = defaultdict(list)

    def holds(self, scope: "Scope") -> bool:
        return scope.depth < len(self.frames) and self.frames[scope.depth] is scope

    def end_at(self, scope: "Scope") -> None:
        missing = []
        while scope.parent is not None and not self.holds(scope):
            missing.append(scope)
            scope = scope.parent
        while self.frames[-1] is not scope:
            for identifier in self.frames.pop().names:
                self.binders[identifier].pop()
        for frame in reversed(missing):
            self.frames.append(frame)
            for identifier in frame.names:
                self.binders[identifier].append(frame)

    def find(self, identifier: "Identifier", scope: "Scope") -> Meaning | None:
        if identifier not in self.binders:
            return None
        if not self.holds(scope):
            self.end_at(scope)
        binders = self.binders[identifier]
        visible = bisect_right(binders, scope.depth, key=_DEPTH)
        return binders[visible - 1].names[identifier] if visible else None


_DEPTH = attrgetter("depth")


class Scope(Opaque):
    """A frame of local names, or without a parent, the top level itself."""

    def __init__(self, top: TopLevel, parent: "Scope | None" = None) -> None:
        self.top = top
        self.parent = parent
        self.depth: int = parent.depth + 1 if parent else 0
        self.names: dict[Identifier, Meaning] = {}
        self._path: _Path = parent._path if parent else _Path(self)
        self._home: Scope | None = None
        self.language: Vocabulary | None = parent.language if parent else None

    def child(self) -> "Scope":
        return Scope(self.top, self)

    def overlay(self) -> "Scope":
        """A child that takes no definitions: those made in it belong to this scope."""
        child = self.child()
        child._home = self.home
        return child

    def without_variables(self) -> "Scope":
        """The scope of code that runs during expansion, when local variables have no values."""
        self._path.end_at(self)
        scope = Scope(self.top).overlay()
        scope.language = self.language
        for identifier, binders in self._path.binders.items():
            if binders and not isinstance(meaning := binders[-1].names[identifier], Variable):
                scope.define(identifier, meaning)
        return scope

    def variables(self) -> list[Variable]:
        """The local variables that the program's text can name here."""
        self._path.end_at(self)
        meanings = (each[-1].names[name] for name, each in self._path.binders.items() if each)
        return [each for each in meanings if isinstance(each, Variable) and each.is_written]

    @property
    def home(self) -> "Scope":
        return self._home or self

    @property
    def is_top_level(self) -> bool:
        return self.home.parent is None

    def define(self, identifier: "Identifier", meaning: Meaning) -> None:
        if identifier not in self.names:
            self._path.end_at(self)
            self._path.binders[identifier].append(self)
        self.names[identifier] = meaning

    def bind(self, identifier: "Identifier") -> Variable:
        variable = Variable(symbol_of(identifier), isinstance(identifier, Symbol))
        self.define(identifier, variable)
        return variable

    def lookup(self, identifier: "Identifier") -> Meaning:
        scope = self
        while (meaning := scope._path.find(identifier, scope)) is None:
            if isinstance(identifier, Symbol):
                meaning = scope.language.meaning(identifier) if scope.language else None
                return meaning or scope.top.keyword(identifier) or GlobalName(scope.top, identifier)
            scope, identifier = identifier.scope, identifier.form
        return meaning

    def type_name(self) -> str:
        return "syntactic-environment"

    def details(self) -> list[Value]:
        return ["top-level" if self.is_top_level else "internal"]


class Closure(Opaque):
    """A form that is expanded in `scope` wherever it is put, but for the names in `free`.

    `free` is None for a name that a macro has renamed, as opposed to one that it has closed.
    """

    __slots__ = ("form", "free", "scope")

    def __init__(
        self, form: Value, scope: Scope, free: tuple["Identifier", ...] | None = None
    ) -> None:
        self.form = form
        self.scope = scope
        self.free = free

    def scope_within(self, user: Scope) -> Scope:
        """The scope in which to expand the form, when it is met in `user`."""
        if not self.free:
            return self.scope
        meanings = [user.lookup(name) for name in self.free]
        scope = self.scope.overlay()
        for name, meaning in zip(self.free, meanings, strict=True):
            scope.define(name, meaning)
        return scope

    def type_name(self) -> str:
        return "syntactic-closure"

    def details(self) -> list[Value]:
        return [self.form]


class Capture(Opaque):
    """Stands for the form that `receive` makes from the scope in which it is met."""

    def __init__(self, receive: Callable[[Scope], Value]) -> None:
        self.receive = receive

    def type_name(self) -> str:
        return "syntactic-capture"


Identifier: TypeAlias = Symbol | Closure


def is_identifier(form: Value) -> bool:
    while type(form) is Closure:
        form = form.form
    return type(form) is Symbol


def close(form: Value, scope: Scope, free: tuple[Identifier, ...] = ()) -> Value:
    """A form that means what `form` does in `scope`. A constant means the same everywhere."""
    if type(form) not in (Pair, Symbol, Closure, Capture) or form in free:
        return form
    return Closure(form, scope, free)


def symbol_of(identifier: Value) -> Symbol:
    symbol: Symbol = _inside(identifier)
    return symbol


def same_meaning(first: Meaning, second: Meaning) -> bool:
    if isinstance(first, GlobalName) and isinstance(second, GlobalName):
        origins = [name.environment.origin(name.symbol) for name in (first, second)]
        return bool(origins[0] == origins[1])
    return first is second


def strip(form: Value, done: dict[Value, Value] | None = None) -> Value:
    """The form with its closures unwrapped. Parts that hold none are shared, not copied.

    `done` remembers the results for parts, so that a later call need not walk them again.
    """
    done = {} if done is None else done
    waiting = [form]
    plain: dict[Value, Value] = {}
    while waiting:
        item = waiting.pop()
        is_compound = type(item) in (Pair, Vector)
        if type(item) is Closure or (is_compound and done.get(item, item) is not item):
            return _unwrapped(form, done)
        if is_compound and item not in plain and item not in done:
            plain[item] = item
            waiting += (item.car, item.cdr) if type(item) is Pair else item.elements
    done.update(plain)
    return form


def _unwrapped(form: Value, done: dict[Value, Value]) -> Value:
    def result(item: Value) -> Value:
        item = _inside(item)
        return done[item] if type(item) in (Pair, Vector) else item

    # Each pair or vector is met twice: before its parts are done, and after.
    waiting = [(_inside(form), False)]
    while waiting:
        item, has_parts_done = waiting.pop()
        if type(item) not in (Pair, Vector):
            continue
        old = [item.car, item.cdr] if type(item) is Pair else item.elements
        if has_parts_done:
            new = [result(part) for part in old]
            if any(before is not after for before, after in zip(old, new, strict=True)):
                done[item] = cons(*new) if type(item) is Pair else Vector(new)
        elif item not in done:
            # This stops at a cycle, which is left as it is: those from the reader hold no closures.
            done[item] = item
            waiting += [(item, True), *((_inside(part), False) for part in old)]
    return result(form)


def _inside(form: Value) -> Value:
    while type(form) is Closure:
        form = form.form
    return form
