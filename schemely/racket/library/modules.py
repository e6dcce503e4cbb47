"""`require` and `provide`. A required file runs once while its text stays the same."""

import os
from collections.abc import Iterable
from functools import partial
from typing import NoReturn

from schemely.compiler.convention import Request
from schemely.data.errors import SchemeError
from schemely.data.languages import Module
from schemely.data.ports import InputPort
from schemely.data.procedures import ProcedureInfo, describe
from schemely.data.records import RecordType
from schemely.data.types import UNSPECIFIC, Pair, String, Symbol, Value, list_items, make_list
from schemely.library.control.libraries import Exports, modified
from schemely.library.declare import primitive
from schemely.runtime.checks import tally_of
from schemely.runtime.continuations import Parameter
from schemely.runtime.environment import Binding, Environment
from schemely.runtime.loading import file_error, find_source, run_port
from schemely.runtime.machine import Machine
from schemely.syntax.files import read_source
from schemely.syntax.keywords import ill_formed, unsupported
from schemely.syntax.reader import Form

# Their names, as far as they are here at all, are in every Racket file already.
_LIBRARIES = frozenset(
    {"racket", "scheme", "scheme/base", "scheme/list", "srfi/1", "rackunit", "rackunit/text-ui"}
    | {"test-engine/racket-tests"}
    | {f"racket/{part}" for part in ("base", "list", "string", "match", "format", "function")}
    | {f"racket/{part}" for part in ("math", "vector", "bool", "local", "port", "pretty", "set")}
    | {f"racket/{part}" for part in ("random", "trace", "hash", "file", "sequence", "promise")}
)


class _Instance:
    """A required file. It has `exports` once it has run to its end."""

    def __init__(self, machine: Machine, text: str) -> None:
        self.text = text
        self.environment = Environment(machine.library.registry, machine.system)
        self.provided: list[Value] = []
        self.exports: Exports | None = None


class Modules:
    """One interpreter's required files."""

    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        self.instances: dict[str, _Instance] = {}
        self.submodules: dict[tuple[Module | None, Symbol], Environment] = {}

    def instance_in(self, environment: Environment) -> _Instance | None:
        return next((x for x in self.instances.values() if x.environment is environment), None)

    def require(self, target: Environment, module: Module, specs: list[Value], depth: int) -> Value:
        def again(rest: list[Value], depth: int, previous: Value) -> Value:
            return self.require(target, module, rest, depth)

        for index, spec in enumerate(specs):
            name, modifiers = _parse(spec)
            if type(name) is Symbol:
                _check_library(name, modifiers)
                continue
            key, text = self._find(name.chars)
            instance = self.instances.get(key)
            is_current = instance and instance.exports is not None and instance.text == text
            if text is not None and not is_current:
                # The file runs first, and then this is tried again.
                self.machine.driver.push(partial(again, specs[index:]))
                return self._run(key, text, depth)
            exports = instance.exports or {} if instance else {}
            if instance:
                for modifier in modifiers:
                    exports = modified(exports, modifier)
            for symbol, binding in exports.items():
                target.import_binding(symbol, *binding)
            if module.own_names is not None:
                module.own_names.update(exports)
        return UNSPECIFIC

    def _find(self, name: str) -> tuple[str, str | None]:
        if self.machine.find_required is not None:
            source = self.machine.find_required(name)
            return (source.name, source.text) if source else (name, None)
        path = find_source(self.machine, name)
        if path is None:
            raise file_error("find", name, "File does not exist")
        return os.path.normpath(path), read_source(path)

    def _run(self, key: str, text: str, depth: int) -> Value:
        driver, underway = self.machine.driver, self.machine.state(_underway)
        outer, waiting = driver.dynamic, driver.cell(underway).value
        if key in waiting:
            raise SchemeError("This file requires itself:", String(key))
        instance = self.instances[key] = _Instance(self.machine, text)

        def finish(depth: int, value: Value) -> Value:
            driver.dynamic = outer
            instance.exports = {}
            for spec in instance.provided:
                instance.exports |= self._exports(instance.environment, spec)
            return UNSPECIFIC

        driver.bind(underway, (*waiting, key))
        driver.push(finish)
        return run_port(self.machine, InputPort(text, key), instance.environment)(depth)

    def _exports(self, home: Environment, spec: Value) -> Exports:
        def own(*pairs: tuple[Value, Value]) -> Exports:
            for inside, _ in pairs:
                if type(inside) is not Symbol or inside not in home.bindings:
                    raise SchemeError("provide: this file does not define", inside)
            return {outside: Binding(home, inside) for inside, outside in pairs}

        def chosen(names: Iterable[Symbol]) -> Exports:
            return own(*((name, name) for name in names))

        imported = {name for name, it in home.bindings.items() if isinstance(it, Binding)}
        match list_items(spec):
            case None:
                return chosen([spec])
            case [Symbol(name="all-defined-out")]:
                return chosen(home.bindings.keys() - imported)
            case [Symbol(name="all-from-out"), *_]:
                return chosen(imported)
            case [Symbol(name="struct-out"), Symbol() as name]:
                kind = home.lookup(Symbol(f"struct:{name}"))
                words = [f"{name}", f"struct:{name}", f"make-{name}", f"{name}?"]
                if isinstance(kind, RecordType):
                    for field in kind.fields:
                        words += [f"{name}-{field}", f"set-{name}-{field}!"]
                return chosen(filter(home.binds, map(Symbol, words)))
            case [Symbol(name="rename-out"), *pairs]:
                return own(*((pair.car, pair.cdr.car) for pair in pairs if _is_renaming(pair)))
            case [Symbol(name="except-out"), whole, *names]:
                return {k: it for k, it in self._exports(home, whole).items() if k not in names}
        raise ill_formed(spec, "Ill-formed provide:")


def _underway(machine: Machine) -> Parameter:
    return Parameter(())


def _is_renaming(form: Value) -> bool:
    return [type(part) for part in list_items(form) or ()] == [Symbol, Symbol]


def _parse(spec: Value) -> tuple[Value, list[Value]]:
    """The library or file, and R7RS's forms for what is done to its names, innermost first."""
    modifiers: list[Value] = []
    steps: list[list[Value]]
    while type(spec) not in (Symbol, String):
        match list_items(spec):
            case [Symbol(name="file"), String() as inner]:
                steps = []
            case [Symbol(name="prefix-in"), Symbol() as prefix, inner]:
                steps = [["prefix", prefix]]
            case [Symbol(name="except-in" | "rename-in" as kind), inner, *names]:
                steps = [[kind.removesuffix("-in"), *names]]
            case [Symbol(name="only-in"), inner, *names]:
                renamings = list(filter(_is_renaming, names))
                kept = [name.car if name in renamings else name for name in names]
                steps = [["only", *kept], *([["rename", *renamings]] if renamings else [])]
            case [Symbol() as kind, *_]:
                raise unsupported(f"{kind} in require")
            case _:
                raise ill_formed(spec, "Ill-formed require:")
        modifiers[:0] = [make_list([Symbol(kind), inner, *rest]) for kind, *rest in steps]
        spec = inner
    return spec, modifiers


def _check_library(name: Symbol, modifiers: list[Value]) -> None:
    if name.name not in _LIBRARIES:
        raise unsupported(f"The library {name}")
    if any(each.car.name in ("prefix", "rename") for each in modifiers):
        raise unsupported(f"Renaming what {name} provides")


@primitive("%require")
def require(machine: Machine, target: Environment, module: Module, specs: list[Value]) -> NoReturn:
    raise Request(partial(machine.state(Modules).require, target, module, specs))


@primitive("%provide")
def provide(machine: Machine, home: Environment, module: Module, specs: list[Value]) -> None:
    if any(type(spec) is Pair and spec.car is Symbol("contract-out") for spec in specs):
        raise unsupported("contract-out", "contracts")
    if instance := machine.state(Modules).instance_in(home):
        instance.provided += specs


@primitive("%submodule")
def submodule(machine: Machine, home: Environment, name: Symbol, forms: list[Form]) -> None:
    modules = machine.state(Modules)
    if not forms or modules.instance_in(home) or machine.find_required is not None:
        return
    key = forms[0].module, name
    inner = modules.submodules.setdefault(key, Environment(home.registry, home))

    def run(depth: int) -> Value:
        return machine.run_in_turn([machine.evaluation(form, inner) for form in forms], depth)

    def thunk(depth: int) -> NoReturn:
        raise Request(run)

    tally = tally_of(machine)
    if tally is None or not tally.postpone(describe(thunk, ProcedureInfo(None, 0, 0))):
        raise Request(run)
