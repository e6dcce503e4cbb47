"""The built-in names: special forms, primitives and the prelude, each bound when first needed."""

from collections.abc import Callable, Iterable
from typing import Any, Protocol

from schemely.compiler.convention import Action
from schemely.data.languages import layer_of
from schemely.data.ports import InputPort
from schemely.data.types import Symbol, Value
from schemely.runtime import prelude
from schemely.runtime.driver import Driver
from schemely.runtime.environment import Binding, Environment, Registry, key_of
from schemely.runtime.limits import Limits
from schemely.syntax import forms  # noqa: F401 (declares the special forms)
from schemely.syntax.keywords import SPECIAL_FORMS
from schemely.syntax.reader import Form, read_form


class LibraryOwner(Protocol):
    """What the library needs of its `Machine`."""

    limits: Limits
    driver: Driver

    def compile(self, form: Form, environment: Environment) -> Action: ...


class Builtin(Protocol):
    """A value that Python provides."""

    def instantiate(self, machine: Any) -> Value: ...


class Builtins(Protocol):
    """The primitives. A name that starts with `%` is for the prelude alone."""

    def find(self, name: str) -> Builtin | None: ...

    def names(self) -> Iterable[str]: ...


class Library(Environment):
    """Where the prelude runs. Programs see it only through `SystemEnvironment`."""

    is_library = True

    def __init__(
        self,
        registry: Registry,
        machine: LibraryOwner,
        builtins: Builtins,
        declare_languages: Callable[[], None],
    ) -> None:
        super().__init__(registry)
        self._machine = machine
        self._builtins = builtins
        self._declare_languages = declare_languages
        self._unloaded: dict[Symbol, prelude.PreludeDefinition | Builtin] = {}
        self._instances: dict[Builtin, Value] = {}
        # While one definition compiles, those that it names wait here.
        self._queue: list[prelude.PreludeDefinition] = []
        self._is_compiling = False
        self._nesting = 0

    def binds(self, symbol: Symbol) -> bool:
        if symbol in self.bindings:
            return True
        name = symbol.name
        if not symbol.is_interned:
            return False
        if layer := layer_of(name):
            self._declare_languages()
        if name in SPECIAL_FORMS:
            self.bindings[symbol] = SPECIAL_FORMS[name]
            return True
        source = prelude.entries(layer).get(name) or self._builtins.find(name)
        if source is None:
            return False
        self.bindings[symbol] = None
        if isinstance(source, prelude.PreludeDefinition) and source.is_macro:
            with self._machine.limits.suspended():
                self._compile(source)
        else:
            self._unloaded[symbol] = source
        return True

    def is_public(self, name: str) -> bool:
        entry = prelude.entries().get(name)
        return bool(entry.comment) if entry else not name.startswith("%")

    def bound_names(self) -> list[Symbol]:
        names = {*SPECIAL_FORMS, *prelude.entries(), *self._builtins.names()}
        return [Symbol(name) for name in sorted(names)]

    def own_value(self, symbol: Symbol) -> Value:
        source = self._unloaded.pop(symbol, None)
        if (
            isinstance(source, prelude.PreludeDefinition)
            and source.is_procedure
            and self._is_compiling
            and self._nesting < 4
        ):
            # Loaded before its caller, a small procedure can be inlined there.
            self._compile(source)(2)
        elif isinstance(source, prelude.PreludeDefinition):
            self._queue.append(source)
            if not self._is_compiling:
                with self._machine.limits.suspended():
                    self._load_queue()
        elif source is not None:
            if source not in self._instances:
                self._instances[source] = source.instantiate(self._machine)
            self.namespace[key_of(symbol)] = self._instances[source]
        return super().own_value(symbol)

    def forget_half_loaded(self) -> None:
        """Has each built-in whose loading was broken off loaded afresh when it is next named."""
        for symbol, meaning in list(self.bindings.items()):
            if meaning is None and key_of(symbol) not in self.namespace:
                del self.bindings[symbol]

    def _load_queue(self) -> None:
        variables = []
        self._is_compiling = True
        try:
            while self._queue:
                entry = self._queue.pop()
                thunk = self._compile(entry)
                if entry.is_procedure:
                    thunk(2)
                else:
                    variables.append((entry.order, thunk))
        finally:
            self._is_compiling = False
        # A variable's value may call the procedures, and read the variables above it.
        for _, thunk in sorted(variables):
            self._machine.driver.execute(thunk)

    def _compile(self, entry: prelude.PreludeDefinition) -> Action:
        layer = layer_of(entry.name)
        form = read_form(InputPort(f"#lang {layer}\n{entry.text}" if layer else entry.text))
        assert form is not None
        # Without positions, the prelude never shows in an error's place or backtrace.
        self._nesting += 1
        try:
            return self._machine.compile(Form(form.datum, module=form.module), self)
        finally:
            self._nesting -= 1


class SystemEnvironment(Environment):
    """`system-global-environment`: the library's public names, less the `withheld` ones."""

    def __init__(self, library: Library, withheld: frozenset[str]) -> None:
        super().__init__(library.registry)
        self._library = library
        self.withheld = withheld
        self._not_offered: set[Symbol] = set()

    def withhold(self, names: frozenset[str]) -> None:
        """Unbinds more of the built-in names. See `define` for a caution."""
        self.withheld |= names
        for symbol in map(Symbol, names):
            if self.bindings.get(symbol) == Binding(self._library, symbol):
                self.forget(symbol)

    def offers(self, symbol: Symbol) -> bool:
        """Whether the name is one of the built-in ones that programs may use."""
        name = symbol.name
        library = self._library
        return name not in self.withheld and library.is_public(name) and library.binds(symbol)

    def binds(self, symbol: Symbol) -> bool:
        if symbol not in self.bindings and symbol not in self._not_offered:
            if self.offers(symbol):
                self.bindings[symbol] = Binding(self._library, symbol)
            elif symbol.is_interned:
                self._not_offered.add(symbol)
        return symbol in self.bindings

    def bound_names(self) -> list[Symbol]:
        built_in = filter(self.offers, self._library.bound_names())
        return list(dict.fromkeys([*built_in, *self.bindings]))
