"""Top-level environments.

Each is one plain dict that serves as the globals of the code compiled for it. A variable that the
code inherits or imports is copied into that dict by a `Link`, and kept up to date.
"""

from collections import defaultdict
from collections.abc import Callable
from itertools import count
from typing import Any, NamedTuple

from schemely.compiler import flow
from schemely.compiler.assemble import Following, recompile
from schemely.compiler.support import SUPPORT
from schemely.data.errors import (
    USE_INSTEAD,
    Recovery,
    SchemeError,
    unassigned_variable,
    variable_error,
)
from schemely.data.procedures import is_procedure
from schemely.data.types import UNASSIGNED, UNSPECIFIC, Opaque, Symbol, Value
from schemely.runtime.postponed import Postponed
from schemely.support.weak import WeakSet
from schemely.syntax.core import GlobalName
from schemely.syntax.scope import Keyword


class Binding(NamedTuple):
    """A name in the environment that owns it."""

    environment: "Environment"
    symbol: Symbol


class Registry:
    """What the environments of one interpreter share."""

    def __init__(self) -> None:
        self.following = Following()
        self.builtins: dict[str, Any] = {**SUPPORT, "floor": 0, "following": self.following}
        self.links: defaultdict[Symbol, WeakSet[Link]] = defaultdict(WeakSet)
        # Names that some `set!` in the program assigns, and names that some environment copies.
        self.assigned: set[Symbol] = set()
        self.copied: set[Symbol] = set()
        self.serials = count()
        # Code stays here until it has been recompiled, so that Ctrl-C cannot lose track of it.
        self.stale: set[flow.Group] = set()

    def changed(self, symbol: Symbol) -> None:
        for link in list(self.links.get(symbol, ())):
            link.refresh()
        self._recompile_stale()

    def repair(self) -> None:
        """Finishes any change that was broken off."""
        for symbol in list(self.links):
            self.changed(symbol)

    def _recompile_stale(self) -> None:
        if self.stale:
            groups = self.stale.copy()
            recompile(groups)
            self.stale -= groups

    def altered(self, procedure: Value) -> None:
        """Recompiles the code that has inlined a procedure, which now behaves differently."""
        links = [link for links in self.links.values() for link in links]
        for link in links:
            if link.steady_value is procedure:
                link.retire_dependents()
        self._recompile_stale()

    def mark(self, symbol: Symbol, names: set[Symbol]) -> None:
        if symbol not in names:
            names.add(symbol)
            self.changed(symbol)


def key_of(symbol: Symbol) -> str:
    return f"g{symbol.serial}"


class Environment(Opaque):
    # Whether this is the library, which programs cannot change.
    is_library = False

    def __init__(self, registry: Registry, parent: "Environment | None" = None) -> None:
        self.registry = registry
        self.parent = parent
        self.serial = next(registry.serials)
        # A keyword, the place that the name was imported from, or None for a variable.
        self.bindings: dict[Symbol, Keyword | Binding | None] = {}
        self.links: dict[str, Link] = {}
        self.postponed = Postponed()
        self.namespace: dict[str, Any] = {
            "__builtins__": registry.builtins,
            "fetch": lambda depth, key: self.links[key].fetch(),
            "assign": lambda depth, key, value: self.links[key].assign(value),
            "define": lambda depth, key, value: self.links[key].define(value),
        }

    def type_name(self) -> str:
        return "environment"

    def binds(self, symbol: Symbol) -> bool:
        """Whether the name is bound in this very frame."""
        return symbol in self.bindings

    def bound_names(self) -> list[Symbol]:
        """The names bound in this very frame."""
        return list(self.bindings)

    def holder(self, symbol: Symbol) -> "Environment | None":
        """The nearest frame that binds the name."""
        environment: Environment | None = self
        while environment is not None and not environment.binds(symbol):
            environment = environment.parent
        return environment

    def resolve(self, symbol: Symbol) -> Binding | None:
        """The binding that a name refers to, through parents and imports."""
        holder = self.holder(symbol)
        if holder is None:
            return None
        imported = holder.bindings[symbol]
        if isinstance(imported, Binding):
            return imported.environment.resolve(imported.symbol)
        return Binding(holder, symbol)

    def origin(self, symbol: Symbol) -> object:
        return self.resolve(symbol) or symbol

    def keyword(self, symbol: Symbol) -> Keyword | None:
        holder = self.holder(symbol)
        meaning = holder.bindings[symbol] if holder else None
        if isinstance(meaning, Binding):
            return meaning.environment.keyword(meaning.symbol)
        return meaning

    def own_value(self, symbol: Symbol) -> Value:
        if symbol in self.postponed:
            self.postponed.run(symbol)
        return self.namespace.get(key_of(symbol), UNASSIGNED)

    def peek(self, symbol: Symbol) -> Value:
        """The variable's value, or `UNASSIGNED` if it has none or is not a variable."""
        binding = self.resolve(symbol)
        return UNASSIGNED if binding is None else binding.environment.own_value(binding.symbol)

    def lookup(self, symbol: Symbol) -> Value:
        value = self.peek(symbol)
        if value is not UNASSIGNED:
            return value
        if self.resolve(symbol) is None:
            raise variable_error("Unbound", symbol, USE_INSTEAD, self._definer(symbol))
        if self.keyword(symbol):
            raise SchemeError("Variable reference to a syntactic keyword:", symbol)

        def store(value: Value) -> Value:
            self.assign(symbol, value)
            return value

        raise unassigned_variable(symbol, store)

    def _definer(self, symbol: Symbol, then: Value = None) -> Recovery:
        def define(value: Value) -> Value:
            self.define(symbol, value)
            return value if then is None else self.assign(symbol, then)

        return Recovery("store-value", "Define {} to a given value.", "Define {} as", define)

    def define(self, symbol: Symbol, value: Value) -> None:
        """Binds the name. Code may be recompiled, so a primitive must do this inside a
        `Request`."""
        self._bind(symbol, None, value)

    def define_later(self, symbol: Symbol, uses: list[Symbol], run: Callable[[], object]) -> Symbol:
        """Binds the name, and leaves `run` to define it once its value is needed."""
        if any(self.registry.links.get(symbol, ())):
            run()
        else:
            self.postponed.add(symbol, uses, run)
            self.bindings[symbol] = None
            self.namespace.pop(key_of(symbol), None)
        return symbol

    def define_keyword(self, symbol: Symbol, keyword: Keyword) -> None:
        self._bind(symbol, keyword, UNASSIGNED)

    def forget(self, symbol: Symbol) -> None:
        """Takes back a definition in this frame. See `define` for a caution."""
        del self.bindings[symbol]
        self.namespace.pop(key_of(symbol), None)
        self.registry.changed(symbol)

    def import_binding(self, symbol: Symbol, source: "Environment", name: Symbol) -> None:
        """Makes `symbol` another name for what `name` refers to in `source`."""
        # The library imports nothing, and resolving there would load the name for no reason.
        binding = (None if source.is_library else source.resolve(name)) or Binding(source, name)
        if binding != (self, symbol):
            self._bind(symbol, binding, UNASSIGNED)

    def _bind(self, symbol: Symbol, meaning: Keyword | Binding | None, value: Value) -> None:
        self.bindings[symbol] = meaning
        _put(self.namespace, key_of(symbol), value)
        self.postponed.pop(symbol, None)
        self.registry.changed(symbol)

    def assign(self, symbol: Symbol, value: Value) -> Value:
        """Changes an existing variable and gives its old value. See `define` for a caution."""
        binding, holder = self.resolve(symbol), self.holder(symbol)
        if binding is None or holder is None:
            raise variable_error("Unbound", symbol, self._definer(symbol, then=value))
        old = binding.environment.own_value(binding.symbol)
        if binding.environment.is_library and not self.is_library:
            holder.define(symbol, value)
        else:
            binding.environment.define(binding.symbol, value)
        return UNSPECIFIC if old is UNASSIGNED else old

    def link(self, name: GlobalName) -> "Link":
        """Makes a variable, of this environment or another, readable by code compiled here."""
        home, symbol = name
        key = key_of(symbol) if home is self else f"{key_of(symbol)}_{home.serial}"
        if key not in self.links:
            self.links[key] = Link(self, key, home, symbol)
            self.links[key].refresh()
        return self.links[key]


def _put(namespace: dict[str, Any], key: str, value: Value) -> None:
    if value is UNASSIGNED:
        namespace.pop(key, None)
    else:
        namespace[key] = value


class Link:
    """The variable `symbol` of `home`, under the name `key` in the namespace of `user`."""

    def __init__(self, user: Environment, key: str, home: Environment, symbol: Symbol) -> None:
        self.user = user
        self.key = key
        self.home = home
        self.symbol = symbol
        self.steady_value: Value | None = None
        self.is_private = False
        self._dependents: WeakSet[flow.Group] | None = None
        if not home.is_library:
            home.registry.links[symbol].add(self)

    def refresh(self) -> None:
        """Brings the copy up to date, and marks the compiled code that no longer holds."""
        registry = self.home.registry
        if (binding := self.home.resolve(self.symbol)) is None:
            # What is left under the key is a copy of a variable that has gone.
            self.user.namespace.pop(self.key, None)
        owner, symbol = binding or (self.home, self.symbol)
        value = owner.own_value(symbol) if binding else UNASSIGNED
        is_copy = owner is not self.user or self.key != key_of(symbol)
        if is_copy:
            _put(self.user.namespace, self.key, value)
            if not owner.is_library:
                registry.links[symbol].add(self)
                registry.mark(symbol, registry.copied)
        may_change = not self.home.is_library and not registry.assigned.isdisjoint(
            (symbol, self.symbol)
        )
        is_steady = is_procedure(value) and not may_change
        facts = (
            value if is_steady else None,
            not is_copy and (owner.is_library or symbol not in registry.copied),
        )
        if facts != (self.steady_value, self.is_private):
            self.retire_dependents()
            self.steady_value, self.is_private = facts

    def retire_dependents(self) -> None:
        self.home.registry.stale.update(self._dependents or ())
        self._dependents = None

    def watch(self, group: flow.Group) -> None:
        if not self.home.is_library:
            if self._dependents is None:
                self._dependents = WeakSet()
            self._dependents.add(group)

    def expect_assignment(self) -> None:
        if not self.home.is_library:
            registry = self.home.registry
            binding = self.home.resolve(self.symbol)
            for symbol in (self.symbol, binding.symbol if binding else self.symbol):
                registry.mark(symbol, registry.assigned)

    def fetch(self) -> Value:
        return self.home.lookup(self.symbol)

    def assign(self, value: Value) -> Value:
        return self.home.assign(self.symbol, value)

    def define(self, value: Value) -> Symbol:
        self.home.define(self.symbol, value)
        return self.symbol
