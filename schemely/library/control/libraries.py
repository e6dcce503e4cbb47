"""R7RS libraries: importing them, and the environments that are made from them."""

from functools import partial
from typing import NoReturn, TypeAlias

from schemely.compiler.convention import Action, Request
from schemely.data.errors import SchemeError, Words
from schemely.data.types import UNSPECIFIC, Symbol, Value, list_items, make_list
from schemely.library.declare import primitive
from schemely.runtime.environment import Binding, Environment
from schemely.runtime.machine import Machine
from schemely.syntax.forms.libraries import LibrarySource
from schemely.syntax.standard_libraries import MIT_LIBRARY, R5RS_SYNTAX, STANDARD_LIBRARIES

Exports: TypeAlias = dict[Symbol, Binding]

_MODIFIERS = frozenset(map(Symbol, ("only", "except", "prefix", "rename")))


class _Libraries:
    """One interpreter's libraries. The methods that take `depth` last are actions."""

    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        self.sources: dict[str, LibrarySource] = {}
        self.loaded: dict[LibrarySource, Exports] = {}

    def has(self, key: str | None) -> bool:
        return key in self.sources or key in STANDARD_LIBRARIES or key == MIT_LIBRARY

    def built_in(self, names: str) -> Exports:
        system, library = self.machine.system, self.machine.library
        return {
            name: Binding(system if name.name in system.withheld else library, name)
            for name in map(Symbol, names.split())
        }

    def exports(self, key: str) -> Exports:
        if key in self.sources:
            return self.loaded[self.sources[key]]
        if key == MIT_LIBRARY:
            # Asking the system environment keeps hidden and private names out.
            offered = filter(self.machine.system.offers, self.machine.library.bound_names())
            return self.built_in(" ".join(map(str, offered)))
        return self.built_in(STANDARD_LIBRARIES[key])

    def import_sets(
        self, target: Environment, sets: list[Value], loading: tuple[str, ...], depth: int
    ) -> Value:
        """Imports into the target. `loading` names the libraries that are waiting for this."""
        parsed = [_parse(each) for each in sets]
        missing = [name for name, _, _ in parsed if not self.has(_key(name))]
        if missing:
            raise SchemeError("Unregistered import libraries:", make_list(missing))
        for name, key, _ in parsed:
            if key in loading:
                raise SchemeError("This library imports itself:", name)
            if key in self.sources and self.sources[key] not in self.loaded:
                self.machine.driver.push(
                    lambda depth, _: self.import_sets(target, sets, loading, depth)
                )
                return self._load(self.sources[key], (*loading, key))
        imported: Exports = {}
        for _, key, modifiers in parsed:
            exports = self.exports(key)
            for modifier in modifiers:
                exports = modified(exports, modifier)
            for symbol, binding in exports.items():
                self._choose(imported, symbol, binding)
        for symbol, binding in imported.items():
            target.import_binding(symbol, *binding)
        return UNSPECIFIC

    def _choose(self, imported: Exports, symbol: Symbol, binding: Binding) -> None:
        """Adds one name to an import. A program's own library may replace a built-in name."""
        other = imported.setdefault(symbol, binding)
        if other == binding:
            return
        if other.environment.is_library == binding.environment.is_library:
            raise SchemeError("Two different things are imported under the name", symbol)
        if other.environment.is_library:
            imported[symbol] = binding

    def _load(self, source: LibrarySource, loading: tuple[str, ...]) -> Value:
        """Leaves the driver with the work of running a library's body."""
        machine = self.machine
        environment = Environment(machine.library.registry)

        def finish(depth: int) -> Value:
            exports = {}
            for outside, inside in source.exports.items():
                binding = environment.resolve(inside)
                if binding is None:
                    complaint = Words("exports a name that it does not define:")
                    raise SchemeError("The library", source.name, complaint, inside)
                exports[outside] = binding
            self.loaded[source] = exports
            return UNSPECIFIC

        steps: list[Action] = [partial(self.import_sets, environment, source.imports, loading)]
        steps += [machine.evaluation(form, environment) for form in source.body]
        for step in reversed([*steps, finish]):
            machine.driver.push(partial(_ignoring_value, step))
        return UNSPECIFIC


def _ignoring_value(action: Action, depth: int, value: Value) -> Value:
    return action(depth)


def _key(name: Value) -> str | None:
    """A library's name as text, or None if it is not a name."""
    parts = list_items(name)
    if parts and all(type(part) is Symbol or (type(part) is int and part >= 0) for part in parts):
        return " ".join(str(part).replace(" ", "\0") for part in parts)
    return None


def _parse(import_set: Value) -> tuple[Value, str, list[Value]]:
    """The library's name, its key, and the forms around it that change names, innermost first."""
    modifiers: dict[Value, None] = {}
    while (key := _key(import_set)) is None:
        parts = list_items(import_set) or []
        if len(parts) < 2 or parts[0] not in _MODIFIERS or import_set in modifiers:
            raise _unparsable(import_set)
        modifiers[import_set] = None
        import_set = parts[1]
    return import_set, key, list(reversed(modifiers))


def _unparsable(import_set: Value) -> SchemeError:
    return SchemeError("Unable to parse import set:", import_set)


def modified(exports: Exports, modifier: Value) -> Exports:
    kind, inner, *operands = list_items(modifier) or []
    is_renaming = kind.name == "rename"
    pairs = [(list_items(each) or []) if is_renaming else [each, each] for each in operands]
    is_sound = all([type(name) for name in pair] == [Symbol, Symbol] for pair in pairs)
    if not is_sound or (kind.name == "prefix" and len(operands) != 1):
        raise _unparsable(modifier)
    if kind.name == "prefix":
        return {Symbol(operands[0].name + name.name): each for name, each in exports.items()}
    named = {old for old, _ in pairs}
    for old, _ in pairs:
        if old not in exports:
            raise SchemeError("The import set", inner, Words("does not have the name"), old)
    chosen = {new: exports[old] for old, new in pairs}
    if kind.name == "only":
        return chosen
    others = {name: binding for name, binding in exports.items() if name not in named}
    return others | chosen if is_renaming else others


@primitive("%define-library")
def define_library(machine: Machine, source: LibrarySource) -> None:
    key = _key(source.name)
    if key is None:
        raise SchemeError("Ill-formed library name:", source.name)
    machine.state(_Libraries).sources[key] = source


@primitive("%library-exists?")
def library_exists(machine: Machine, name: Value) -> bool:
    return machine.state(_Libraries).has(_key(name))


@primitive("%import")
def import_(machine: Machine, target: Environment, sets: list[Value]) -> NoReturn:
    raise Request(partial(machine.state(_Libraries).import_sets, target, sets, ()))


@primitive("environment")
def environment(machine: Machine, *import_sets: Value) -> NoReturn:
    """A new environment, for `eval`, that holds only what the import sets give."""
    made = Environment(machine.library.registry)

    def fill(depth: int) -> Value:
        machine.driver.push(lambda depth, _: made)
        return machine.state(_Libraries).import_sets(made, list(import_sets), (), depth)

    raise Request(fill)


def _report_environment(machine: Machine, version: Value, names: str) -> NoReturn:
    if type(version) is not int or version != 5:
        raise SchemeError("Unsupported version:", version)

    def make(depth: int) -> Value:
        made = Environment(machine.library.registry)
        for symbol, binding in machine.state(_Libraries).built_in(names).items():
            made.import_binding(symbol, *binding)
        return made

    raise Request(make)


@primitive("scheme-report-environment")
def scheme_report_environment(machine: Machine, version: Value = 5) -> NoReturn:
    """A new environment that holds the names of R5RS. The version must be 5."""
    _report_environment(machine, version, STANDARD_LIBRARIES["scheme r5rs"])


@primitive("null-environment")
def null_environment(machine: Machine, version: Value = 5) -> NoReturn:
    """A new environment that holds only the special forms of R5RS. The version must be 5."""
    _report_environment(machine, version, R5RS_SYNTAX)
