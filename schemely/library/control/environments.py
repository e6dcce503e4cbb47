"""`eval`, and top-level environments."""

from functools import partial
from typing import NoReturn

from schemely.compiler.convention import Request
from schemely.data.errors import bad_range, not_a, variable_error, wrong_type
from schemely.data.procedures import is_compound
from schemely.data.types import (
    DEFAULT,
    FALSE,
    NIL,
    UNASSIGNED,
    UNSPECIFIC,
    Symbol,
    Value,
    list_items,
)
from schemely.library.declare import constant, declare_predicate, primitive
from schemely.runtime.environment import Environment
from schemely.runtime.machine import Machine
from schemely.runtime.notices import notify
from schemely.runtime.repeats import Repeats


def _environment(machine: Machine, value: Value, caller: str) -> Environment:
    # In MIT Scheme, the global environment is #f.
    if machine.is_false(value):
        return machine.system
    if not isinstance(value, Environment):
        raise wrong_type(value, caller)
    return value


# Of MIT's packages, those into which SICP's support code reaches.
_PACKAGES = [Symbol("runtime")], [Symbol("runtime"), Symbol("thread")]


def to_environment(machine: Machine, value: Value, caller: str = "->environment") -> Environment:
    if isinstance(value, Environment):
        return value
    if value is NIL or value is FALSE or list_items(value) in _PACKAGES:
        return machine.system
    if is_compound(value) or list_items(value) == [Symbol("user")]:
        return machine.user
    raise not_a(value, "an environment", caller)


@primitive("eval")
def eval_(machine: Machine, expression: Value, environment: Value) -> NoReturn:
    """Evaluates a datum as code, in an environment such as `user-initial-environment`."""
    target = _environment(machine, environment, "runtime-environment->syntactic")
    raise Request(partial(machine.state(Repeats).evaluate, expression, target))


@constant("system-global-environment")
def system_global_environment(machine: Machine) -> Environment:
    """The environment of the built-in names."""
    return machine.system


@constant("user-initial-environment")
def user_initial_environment(machine: Machine) -> Environment:
    """The environment that the REPL starts in, where your definitions go."""
    return machine.user


@primitive("nearest-repl/environment", "interaction-environment")
def repl_environment(machine: Machine) -> Environment:
    """The environment that the REPL evaluates in."""
    return machine.environment


@primitive("->environment")
def coerce_to_environment(machine: Machine, value: Value) -> Environment:
    """The environment that a value stands for: `()` for the global one, `(user)` for yours."""
    return to_environment(machine, value)


@primitive("procedure-environment")
def procedure_environment(machine: Machine, procedure: Value) -> Environment:
    """`user-initial-environment`, for any procedure of yours. Its local variables are out of
    reach."""
    if not is_compound(procedure):
        raise wrong_type(procedure, "procedure-environment")
    return machine.user


@primitive("ge")
def go_to_environment(machine: Machine, environment: Value) -> Environment:
    """Has the REPL evaluate in another environment from now on."""
    target = machine.environment = to_environment(machine, environment, "ge")
    if target is machine.user or target is machine.system:
        notify(machine, "package: (user)" if target is machine.user else "package: ()")
    return target


declare_predicate("environment?", Environment, "an environment")


def _extend(parent: Environment, names: Value, values: Value, caller: str) -> NoReturn:
    symbols = list_items(names)
    if symbols is None or any(type(each) is not Symbol for each in symbols):
        raise not_a(names, "a list of symbols", caller)
    contents = [UNASSIGNED] * len(symbols) if values is DEFAULT else list_items(values)
    if contents is None:
        raise not_a(values, "a list", caller)
    if len(contents) != len(symbols):
        raise bad_range(values, caller)

    def make(depth: int) -> Environment:
        environment = Environment(parent.registry, parent)
        for symbol, value in zip(symbols, contents, strict=True):
            environment.define(symbol, value)
        return environment

    raise Request(make)


@primitive("extend-top-level-environment")
def extend_top_level_environment(
    machine: Machine, environment: Value, names: Value = NIL, values: Value = DEFAULT
) -> NoReturn:
    """A new environment inside the given one, which binds the names to the values."""
    caller = "extend-top-level-environment"
    _extend(_environment(machine, environment, caller), names, values, caller)


@primitive("make-top-level-environment")
def make_top_level_environment(
    machine: Machine, names: Value = NIL, values: Value = DEFAULT
) -> NoReturn:
    """A new environment with the built-in names, which binds the names to the values."""
    _extend(machine.system, names, values, "make-top-level-environment")


@primitive("environment-bound?")
def is_bound(machine: Machine, environment: Value, name: Symbol) -> bool:
    """Whether the name is bound in the environment or its parents."""
    frame = _environment(machine, environment, "environment-reference-type")
    return frame.resolve(name) is not None


@primitive("environment-assigned?")
def is_assigned(machine: Machine, environment: Value, name: Symbol) -> bool:
    """Whether the variable, which must be bound, has a value."""
    frame = _environment(machine, environment, "environment-assigned?")
    if frame.resolve(name) is None:
        raise variable_error("Unbound", name)
    if frame.keyword(name):
        frame.lookup(name)
    return frame.peek(name) is not UNASSIGNED


@primitive("environment-lookup")
def environment_lookup(machine: Machine, environment: Value, name: Symbol) -> Value:
    """The value of a variable in the environment."""
    frame = _environment(machine, environment, "environment-lookup")
    if frame.resolve(name) and not is_assigned(machine, frame, name):
        raise variable_error("Unassigned", name)
    return frame.lookup(name)


@primitive("environment-assign!")
def environment_assign(
    machine: Machine, environment: Value, name: Symbol, value: Value
) -> NoReturn:
    """Changes a variable of the environment, as `set!` does."""
    frame = _environment(machine, environment, "environment-assign!")

    def assign(depth: int) -> Value:
        frame.assign(name, value)
        return UNSPECIFIC

    raise Request(assign)


@primitive("environment-define")
def environment_define(
    machine: Machine, environment: Value, name: Symbol, value: Value
) -> NoReturn:
    """Binds a variable in the environment, as `define` does."""
    frame = _environment(machine, environment, "environment-define")

    def define(depth: int) -> Symbol:
        frame.define(name, value)
        return name

    raise Request(define)


@primitive("environment-bound-names")
def environment_bound_names(machine: Machine, environment: Value) -> list[Symbol]:
    """The names that the environment itself binds, without its parents'."""
    return _environment(machine, environment, "environment-bound-names").bound_names()


@primitive("environment-bindings")
def environment_bindings(machine: Machine, environment: Value) -> list[list[Value]]:
    """A list `(name value)` for each variable of the environment itself; `(name)` if unassigned."""
    frame = _environment(machine, environment, "environment-bindings")
    found = [(name, frame.peek(name)) for name in frame.bound_names() if not frame.keyword(name)]
    return [[name] if value is UNASSIGNED else [name, value] for name, value in found]


@primitive("environment-has-parent?")
def has_parent(machine: Machine, environment: Value) -> bool:
    """Whether the environment lies inside another."""
    return _environment(machine, environment, "environment-has-parent?").parent is not None


@primitive("environment-parent")
def environment_parent(machine: Machine, environment: Value) -> Environment:
    """The environment that this one lies inside."""
    parent = _environment(machine, environment, "environment-parent").parent
    if parent is None:
        raise bad_range(environment, "environment-parent")
    return parent
