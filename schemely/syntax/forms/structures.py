"""`define-structure`."""

from typing import NamedTuple

from schemely.data.errors import SchemeError
from schemely.data.types import (
    DEFAULT,
    FALSE,
    Pair,
    String,
    Symbol,
    Value,
    cons,
    list_items,
    make_list,
)
from schemely.syntax.expander import Expander
from schemely.syntax.forms.procedures import split_parameters
from schemely.syntax.forms.records import record_procedure
from schemely.syntax.keywords import ill_formed, special_form
from schemely.syntax.scope import Scope, is_identifier, strip, symbol_of


class _Slot(NamedTuple):
    name: Value
    default: Value
    is_read_only: bool


def _slot(spec: Value) -> _Slot:
    parts = [spec] if is_identifier(spec) else list_items(spec)
    if not parts or not is_identifier(parts[0]):
        raise ill_formed(spec, "Ill-formed structure slot:")
    is_read_only = False
    for index in range(2, len(parts), 2):
        option = [strip(each) for each in parts[index : index + 2]]
        if len(option) < 2 or option[0] not in (Symbol("read-only"), Symbol("type")):
            raise ill_formed(make_list(option), "Unrecognized structure slot option:")
        is_read_only |= option[0] is Symbol("read-only") and not _is_off(option[1])
    return _Slot(parts[0], parts[1] if parts[1:] else FALSE, is_read_only)


def _is_off(value: Value) -> bool:
    return value is FALSE or strip(value) in (Symbol("false"), Symbol("nil"))


class _Options:
    """The options that follow a structure's name. A name of None is not to be defined."""

    def __init__(self, title: str, specs: list[Value]) -> None:
        self.title = title
        self.prefix = f"{title}-"
        self.descriptor: Value = Symbol(f"rtd:{title}")
        self.predicate: Value = Symbol(f"{title}?")
        self.copier: Value = None
        # Each has a name, and its parameters, or None for all the slots, or "keywords".
        self.constructors: list[tuple[Value, Value]] = []
        self.container: str | None = None
        self.is_named = False
        self.tag: Value = None
        self.offset = 0
        self.printer: Value = None
        for spec in specs:
            option, *values = (list_items(spec) if type(spec) is Pair else None) or [spec]
            if not (is_identifier(option) and self._accept(symbol_of(option).name, values)):
                raise ill_formed(spec, "Ill-formed structure option:")
        self.constructors = self.constructors or [(Symbol(f"make-{title}"), None)]

    def _accept(self, option: str, values: list[Value]) -> bool:
        maker = Symbol(f"make-{self.title}")
        match option, values:
            case "constructor" | "keyword-constructor", [] | [_] if all(map(is_identifier, values)):
                parameters = None if option == "constructor" else "keywords"
                self.constructors.append((values[0] if values else maker, parameters))
            case "constructor", [name, parameters] if is_identifier(name):
                self.constructors.append((name, parameters))
            case "copier", []:
                self.copier = Symbol(f"copy-{self.title}")
            case "copier" | "predicate", [name] if name is FALSE or is_identifier(name):
                setattr(self, option, None if _is_off(name) else name)
            case "conc-name", [name] if type(name) is String:
                self.prefix = name.chars
            case "conc-name", [name] if name is FALSE or is_identifier(name):
                self.prefix = "" if _is_off(name) else symbol_of(name).name
            case "type-descriptor", [name] if is_identifier(name):
                self.descriptor, self.is_named = name, True
            case "type", [name] if strip(name) in (Symbol("vector"), Symbol("list")):
                self.container = symbol_of(name).name
            case "named", [] | [_]:
                self.is_named, self.tag = True, values[0] if values else None
            case "initial-offset", [int(offset)] if 0 <= offset <= 1000:
                self.offset = offset
            case "print-procedure", [printer]:
                self.printer = printer
            case ("predicate", []) | ("safe-accessors", [] | [_]):
                pass
            case _:
                return False
        return True


class _Structure:
    """Writes the definitions for a structure that is a record."""

    def __init__(self, expander: Expander, options: _Options, slots: list[_Slot]) -> None:
        self.expander = expander
        self.form = expander.template
        self.options = options
        self.slots = slots
        self.labels = self.quoted(make_list(slot.name for slot in slots))
        self.has_type = True

    def quoted(self, datum: Value) -> Value:
        return self.form("quote", datum)

    def definitions(self) -> list[Value]:
        options = self.options
        values = []
        if self.has_type:
            title = self.quoted(Symbol(options.title))
            kind = self.form("%make-record-type", title, self.labels, FALSE)
            values.append((options.descriptor, kind))
        values += [(name, self.constructor(name, given)) for name, given in options.constructors]
        for index, slot in enumerate(self.slots):
            name = Symbol(options.prefix + symbol_of(slot.name).name)
            values.append((name, self.accessor(name, index)))
            if not slot.is_read_only:
                name = Symbol(f"set-{name}!")
                values.append((name, self.modifier(name, index)))
        if options.predicate and self.has_type:
            values.append((options.predicate, self.predicate(options.predicate)))
        if options.copier:
            values.append((options.copier, self.copier()))
        forms = [self.form("define", name, value) for name, value in values]
        if self.has_type and (printer := self.printer()) is not None:
            test = self.predicate(options.descriptor)
            forms.append(self.form("begin", self.form("define-print-method", test, printer), FALSE))
        return forms

    def constructor(self, name: Value, parameters: Value) -> Value:
        form, maker = self.form, self.maker(name)
        if parameters is None:
            return maker
        make, parse, given = map(Symbol.uninterned, ("make", "parse", "given"))
        parsing = []
        if parameters == "keywords":
            parameters = given
            parsing = [
                make_list([given, make_list([parse, given, self.labels, self.quoted(name)])])
            ]
            sources = [form("vector-ref", given, index) for index in range(len(self.slots))]
        else:
            taken = [each for part in split_parameters(self.expander, parameters) for each in part]
            for each in taken:
                if all(each is not slot.name for slot in self.slots):
                    raise ill_formed(each, "Not a defined structure slot:")
            sources = [slot.name if slot.name in taken else DEFAULT for slot in self.slots]
        values = [
            form("if", form("default-object?", source), slot.default, source)
            for source, slot in zip(sources, self.slots, strict=True)
        ]
        helpers = [[make, maker], [parse, self.expander.builtin("%keyword-values")]]
        body = form("let", make_list(parsing), make_list([make, *values]))
        procedure = form("named-lambda", cons(name, parameters), body)
        return form("let", make_list(map(make_list, helpers)), procedure)

    def _procedure(self, role: str, name: Value, *details: Value) -> Value:
        return record_procedure(self.expander, role, self.options.descriptor, name, *details)

    def maker(self, name: Value) -> Value:
        """A constructor that takes every slot."""
        return self._procedure("constructor", name, FALSE)

    def accessor(self, name: Value, index: int) -> Value:
        return self._procedure("accessor", name, self.slots[index].name, String("%record-ref"))

    def modifier(self, name: Value, index: int) -> Value:
        return self._procedure("modifier", name, self.slots[index].name, String("%record-set!"))

    def predicate(self, name: Value) -> Value:
        return self._procedure("predicate", name)

    def copier(self) -> Value:
        return self.expander.builtin("copy-record")

    def printer(self) -> Value:
        return self.options.printer


class _Sequence(_Structure):
    """A structure that is a vector or a list: perhaps a tag, then unused places, then the slots."""

    def __init__(self, expander: Expander, options: _Options, slots: list[_Slot]) -> None:
        super().__init__(expander, options, slots)
        self.has_type = options.is_named
        self.tag = options.descriptor if options.tag is None else options.tag
        self.lead = ([self.tag] if options.is_named else []) + [FALSE] * options.offset
        self.container = str(options.container)

    def _lambda(self, name: Value, parameters: list[Value], body: Value) -> Value:
        return self.form("named-lambda", make_list([name, *parameters]), body)

    def maker(self, name: Value) -> Value:
        values = [Symbol.uninterned(symbol_of(slot.name).name) for slot in self.slots]
        return self._lambda(name, values, self.form(self.container, *self.lead, *values))

    def accessor(self, name: Value, index: int) -> Value:
        whole = Symbol("structure")
        read = self.form(f"{self.container}-ref", whole, len(self.lead) + index)
        return self._lambda(name, [whole], read)

    def modifier(self, name: Value, index: int) -> Value:
        whole, value = Symbol("structure"), Symbol("value")
        store = self.form(f"{self.container}-set!", whole, len(self.lead) + index, value)
        return self._lambda(name, [whole, value], store)

    def predicate(self, name: Value) -> Value:
        size = len(self.lead) + len(self.slots)
        return self.form(f"tagged-{self.container}-predicate", self.tag, size)

    def copier(self) -> Value:
        return self.expander.builtin(f"{self.container}-copy")

    def printer(self) -> Value:
        if self.options.printer is None:
            return self.form("structure-printer", String(self.options.title))
        return self.options.printer


@special_form("define-structure", "header slot ...", role="definition")
def define_structure(expander: Expander, scope: Scope, header: Value, *specs: Value) -> list[Value]:
    """Defines a type: `(define-structure point x y)` gives `make-point`, `point?`, `point-x`,
    `set-point-x!` and so on. The header may be `(name option ...)`, and a slot `(name default)`."""
    name, *option_specs = (list_items(header) if type(header) is Pair else None) or [header]
    if not is_identifier(name):
        raise ill_formed(name, "Structure name must be a symbol:")
    options = _Options(symbol_of(name).name, option_specs)
    slots = [_slot(spec) for spec in specs]
    labels = [symbol_of(slot.name) for slot in slots]
    if len(set(labels)) < len(labels):
        raise SchemeError("Structure slots must not have duplicate names:", *labels)
    return (_Sequence if options.container else _Structure)(expander, options, slots).definitions()
