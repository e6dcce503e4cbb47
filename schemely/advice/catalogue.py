"""What each built-in name is for. `help`, `apropos`, completion and the manual all read this."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from schemely.data.languages import Module, layered
from schemely.data.procedures import ProcedureInfo, info_of, is_procedure
from schemely.data.types import NIL, OPTIONAL, REST, Pair, Symbol, Value, split_list
from schemely.library.declare import DECLARED, Primitive
from schemely.runtime import prelude
from schemely.runtime.environment import Environment
from schemely.runtime.machine import Machine, Parts
from schemely.syntax.keywords import SPECIAL_FORMS
from schemely.syntax.scope import strip


class Description(NamedTuple):
    """What a name is for. `kind` is "procedure", "syntax" or "variable". `topic` is the file that
    defines the name, and is empty for the user's own."""

    name: str
    kind: str
    signature: str
    text: str = ""
    topic: str = ""

    @property
    def summary(self) -> str:
        """The first sentence."""
        return re.split(r"(?<=[^.]\.) (?=[A-Z`])", self.text, maxsplit=1)[0]


@cache
def built_in_names(parts: Parts) -> dict[str, None]:
    """Every public built-in name, in the order of its file."""
    names = [name for name in parts.primitives.names() if not name.startswith("%")]
    names += [name for name, entry in prelude.entries().items() if entry.comment]
    names += [name for name in SPECIAL_FORMS if not name.startswith("%")]
    return dict.fromkeys(names)


@lru_cache(maxsize=4096)
def built_in(parts: Parts, name: str) -> Description | None:
    """What a public built-in name is for."""
    return _describe_built_in(parts, name, name) if name in built_in_names(parts) else None


@cache
def layer_names(parts: Parts, layer: str) -> dict[str, str]:
    """The names that a layer gives a `#lang` file, each with its kind."""
    parts.declare_languages()
    kinds = dict.fromkeys(parts.primitives.names(), "procedure")
    kinds |= dict.fromkeys(SPECIAL_FORMS, "syntax")
    for name, entry in prelude.entries(layer).items():
        kinds[name] = "syntax" if entry.is_macro else "procedure"
    prefix = layered(layer, "")
    found = {name.removeprefix(prefix): kinds[name] for name in kinds if name.startswith(prefix)}
    return {name: kind for name, kind in found.items() if not name.startswith("%")}


def is_keyword(parts: Parts, name: str, module: Module | None) -> bool:
    """Whether the name is a built-in special form."""
    layers, entry = module.language.layers if module else (), prelude.entries().get(name)
    if name in SPECIAL_FORMS or (entry and entry.is_macro):
        return True
    return any(layer_names(parts, layer).get(name) == "syntax" for layer in layers)


def _describe_built_in(parts: Parts, name: str, shown_as: str) -> Description:
    if name in SPECIAL_FORMS:
        form = SPECIAL_FORMS[name]
        text = " ".join((form.handler.__doc__ or "").split())
        topic = form.handler.__module__.rpartition(".")[2]
        return Description(shown_as, "syntax", form.signature, text, topic)
    if name in prelude.entries():
        return _describe_entry(parts, prelude.entries()[name], shown_as)
    parts.primitives.find(name)
    declared = DECLARED[name]
    kind = "procedure" if isinstance(declared, Primitive) else "variable"
    signature = declared.signature(shown_as)
    return Description(shown_as, kind, signature, declared.description, declared.topic)


def _describe_entry(parts: Parts, entry: prelude.PreludeDefinition, name: str) -> Description:
    kind, signature = "variable", name
    if entry.is_macro:
        examples = (each for each in entry.description.split("`") if each.startswith(f"({name} "))
        kind, signature = "syntax", next(examples, f"({name} ...)")
    elif entry.is_procedure:
        kind, signature = "procedure", _signature(name, next(entry.operands()).cdr)
    elif type(alias := [*entry.operands()][1]) is Symbol and (
        alias.name in prelude.entries() or parts.primitives.find(alias.name)
    ):
        _, kind, signature, *_ = _describe_built_in(parts, alias.name, name)
    return Description(name, kind, signature, entry.description, entry.topic)


def _signature(name: str, parameters: Value) -> str:
    """A parameter list as the manual shows it: `(name required [optional] rest ...)`."""
    words, shape = [name], "{}"
    items, tail = split_list(parameters)
    for parameter in items if tail is NIL else [*items, REST, tail]:
        if parameter is OPTIONAL or parameter is REST:
            shape = "[{}]" if parameter is OPTIONAL else "{} ..."
        else:
            words.append(shape.format(parameter))
    return f"({' '.join(words)})"


def signature_of(parts: Parts, info: ProcedureInfo, name: str | None = None) -> str | None:
    """How a call of a procedure looks, if the names of its parameters are known."""
    own_name = "procedure" if info.name is None else info.name.name
    if type(info.source) is Pair:
        return _signature(name or own_name, strip(info.source.car))
    if info.name is not None and own_name in built_in_names(parts):
        known = _describe_built_in(parts, own_name, name or own_name)
        return known.signature if known.kind == "procedure" else None
    return None


def is_withheld(machine: Machine, name: str) -> bool:
    """Whether this built-in name is left unbound, as one of the homework's solutions."""
    return name in machine.system.withheld


def own_names(machine: Machine) -> list[str]:
    """The names that the user has defined."""
    names: list[str] = []
    environment: Environment | None = machine.environment
    while environment is not None and environment is not machine.system:
        names += [symbol.name for symbol in environment.bindings]
        environment = environment.parent
    return names


def bound_names(machine: Machine) -> list[str]:
    """Every name that means something at the REPL, sorted."""
    offered = (name for name in built_in_names(machine.parts) if not is_withheld(machine, name))
    return sorted({*offered, *own_names(machine)})


def describe(machine: Machine, name: str) -> Description | None:
    """What a name means now: the user's own definition if there is one, else the built-in."""
    symbol, environment = Symbol(name), machine.environment
    # Looking a built-in up would compile it, which completion has no time for.
    while symbol not in environment.bindings:
        if environment.parent is None or environment.parent is machine.system:
            return built_in(machine.parts, name)
        environment = environment.parent
    binding = environment.resolve(symbol)
    if (
        binding is not None
        and binding.environment.is_library
        and name in built_in_names(machine.parts)
    ):
        return built_in(machine.parts, name)
    if environment.keyword(symbol):
        return Description(name, "syntax", f"({name} ...)")
    if not is_procedure(value := environment.peek(symbol)):
        return Description(name, "variable", name)
    signature = signature_of(machine.parts, info_of(value), name)
    return Description(name, "procedure", signature or f"({name} ...)")


def completions(machine: Machine, prefix: str) -> list[Description]:
    """The bound names that start with a prefix."""
    prefix = prefix.lower() if machine.dialect.folds_case else prefix
    names = (name for name in bound_names(machine) if name.startswith(prefix))
    return [found for name in names if (found := describe(machine, name))]


def help_text(machine: Machine, name: str, width: int = 79) -> str | None:
    """What `(help 'name)` prints, or None for an unknown name."""
    import textwrap

    found = describe(machine, name)
    if found is None:
        return None
    paragraphs = [found.text]
    if not found.topic:
        paragraphs = [f"Your own {found.kind}."]
        if original := built_in(machine.parts, name):
            paragraphs.append(f"It takes the place of {original.signature}: {original.text}")
    elif is_withheld(machine, name):
        flag = ", or with --no-solutions" if machine.has_flags else ""
        paragraphs.append(f"It is unbound once its assignment is begun{flag}.")
    lines = [f"{found.signature}    [{found.kind}]"]
    for paragraph in paragraphs:
        lines += textwrap.wrap(
            paragraph, width, initial_indent="  ", subsequent_indent="  ", break_on_hyphens=False
        )
    return "\n".join(lines)
