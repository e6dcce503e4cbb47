"""`struct` and its relatives, on top of record types."""

from schemely.data.languages import is_marker, marker
from schemely.data.types import FALSE, Symbol, Value, boolean, make_list
from schemely.racket.forms.writing import items, racket, racket_form, spelling
from schemely.syntax.expander import Expander
from schemely.syntax.forms.records import record_procedure
from schemely.syntax.keywords import ill_formed, special_form, unsupported
from schemely.syntax.scope import Scope, is_identifier, symbol_of

_MUTABLE, _TRANSPARENT, _PREFAB = map(marker, ("#:mutable", "#:transparent", "#:prefab"))
_INSPECTOR = marker("#:inspector")


def _type_of(name: Value) -> Symbol:
    return Symbol(f"struct:{spelling(name)}")


def _check_options(expander: Expander, options: list[Value], *allowed: Value) -> None:
    for option in options:
        if option not in allowed:
            if is_marker(option):
                raise unsupported(f"The struct option {option.spelling}")
            raise ill_formed(expander.form)


def _definitions(
    expander: Expander, names: list[Value], field_list: Value, options: list[Value], *makers: str
) -> list[Value]:
    """A struct's definitions. `names` are the type's and perhaps its parent's. `makers` are
    prefixes for constructors."""
    form, name = expander.template, spelling(names[0])
    specs = items(expander, field_list)
    fields = [[spec] if is_identifier(spec) else items(expander, spec, 1) for spec in specs]
    if not all(map(is_identifier, [*names, *(field[0] for field in fields)])):
        raise ill_formed(expander.form)
    if _INSPECTOR in options[:-1]:
        # An older way to ask for transparency.
        at = options.index(_INSPECTOR)
        options = [*options[:at], _TRANSPARENT, *options[at + 2 :]]
    _check_options(expander, options, _MUTABLE, _TRANSPARENT, _PREFAB)
    procedures: list[tuple[str, str, Value]] = [
        ("constructor", prefix + name, FALSE) for prefix in makers
    ]
    labels = []
    for field, *traits in fields:
        _check_options(expander, traits, _MUTABLE)
        labels.append(label := symbol_of(field))
        procedures.append(("accessor", f"{name}-{label}", label))
        if traits or _MUTABLE in options:
            procedures.append(("modifier", f"set-{name}-{label}!", label))
    kind, parent = _type_of(names[0]), _type_of(names[1]) if names[1:] else FALSE
    shows = boolean(_TRANSPARENT in options or _PREFAB in options)
    quoted = form("quote", Symbol(name)), form("quote", make_list(labels))
    test = Symbol(f"{name}?")
    return [
        form("define", kind, form("%make-struct-type", *quoted, parent, shows)),
        form("define", test, record_procedure(expander, "predicate", kind, test)),
        *(
            form("define", Symbol(title), record_procedure(expander, role, kind, Symbol(title), at))
            for role, title, at in procedures
        ),
    ]


@racket_form("struct", "name fields option ...", role="definition")
def struct(expander: Expander, scope: Scope, name: Value, *more: Value) -> list[Value]:
    """Defines a type, as in `(struct point (x y) #:transparent #:mutable)`. A parent's name may
    come before the fields."""
    parents = [more[0]] if is_identifier(more[0]) and more[1:] else []
    fields, *options = more[len(parents) :]
    return _definitions(expander, [name, *parents], fields, options, "")


@racket_form("define-struct", "header fields option ...", role="definition")
def define_struct(
    expander: Expander, scope: Scope, header: Value, fields: Value, *options: Value
) -> list[Value]:
    """Like `struct`, and the constructor is also called `make-point`."""
    names = [header] if is_identifier(header) else items(expander, header, 2, 2)
    return _definitions(expander, names, fields, list(options), "", "make-")


@special_form("define-struct", "name (field-name ...)", role="definition", layer="teaching")
def define_open_struct(expander: Expander, scope: Scope, name: Value, fields: Value) -> list[Value]:
    """Defines a type whose instances are `equal?` if their fields are."""
    return _definitions(expander, [name], fields, [_TRANSPARENT, _MUTABLE], "make-")


@racket_form("struct-copy", "name instance (field-name value) ...")
def struct_copy(
    expander: Expander, scope: Scope, name: Value, instance: Value, *changes: Value
) -> Value:
    """A copy of the instance with some fields changed."""
    form = expander.template
    pairs = (form("cons", form("quote", each.car), each.cdr.car) for each in changes)
    return racket(expander, "%struct-copy", _type_of(name), instance, *pairs)
