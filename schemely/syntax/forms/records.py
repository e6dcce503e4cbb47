"""`define-record-type`."""

from schemely.data.types import FALSE, TRUE, Pair, Symbol, Value, list_items, make_list
from schemely.syntax.expander import Expander
from schemely.syntax.keywords import ill_formed, special_form
from schemely.syntax.scope import Scope, is_identifier, symbol_of


def _names(expander: Expander, spec: Value, most: int | None = None) -> list[Value]:
    """A name, or a list of at least one."""
    names = [spec] if is_identifier(spec) else list_items(spec)
    if not names or not all(map(is_identifier, names)) or len(names) > (most or len(names)):
        raise ill_formed(expander.form)
    return names


@special_form("define-record-type", "type constructor predicate field ...", role="definition")
def define_record_type(
    expander: Expander,
    scope: Scope,
    header: Value,
    constructor: Value,
    predicate: Value,
    *field_specs: Value,
) -> list[Value]:
    """Defines a new type, as in `(define-record-type point (make-point x y) point? (x point-x)
    (y point-y set-point-y!))`. Each field lists its name, its accessor and perhaps a modifier."""
    form = expander.template
    lineage = [header] if is_identifier(header) else list_items(header) or []
    if len(lineage) not in (1, 2) or not is_identifier(lineage[0]):
        raise ill_formed(expander.form)
    kind, parent, *_ = *lineage, FALSE
    title = symbol_of(kind).name.removeprefix("<").removesuffix(">") or symbol_of(kind).name
    fields = [_names(expander, spec, most=3) for spec in field_specs]
    # A macro may insert several fields that are spelt alike, and yet differ.
    labels: dict[Value, Symbol] = {}
    spellings = set()
    for name, *_ in fields:
        symbol = symbol_of(name)
        labels.setdefault(name, Symbol.uninterned(symbol.name) if symbol in spellings else symbol)
        spellings.add(symbol)
    procedures: list[tuple[Value, str, list[Value]]] = []
    if constructor is not FALSE:
        name, *taken = _names(
            expander, Symbol(f"make-{title}") if constructor is TRUE else constructor
        )
        chosen = make_list(labels.get(each) or symbol_of(each) for each in taken)
        procedures.append((name, "constructor", [chosen if type(constructor) is Pair else FALSE]))
    if predicate is not FALSE:
        name = Symbol(f"{title}?") if predicate is TRUE else predicate
        if not is_identifier(name):
            raise ill_formed(expander.form)
        procedures.append((name, "predicate", []))
    for field, *names in fields:
        for name, role in zip(names, ("accessor", "modifier"), strict=False):
            procedures.append((name, role, [labels[field]]))
    # A procedure that takes over the type's name must wait until the others have used it.
    procedures.sort(key=lambda procedure: procedure[0] is kind)
    field_list = form("quote", make_list(labels[field[0]] for field in fields))
    made = form("%make-record-type", form("quote", Symbol(title)), field_list, parent)
    return [
        form("define", kind, made),
        *(
            form("define", name, record_procedure(expander, role, kind, name, *details))
            for name, role, details in procedures
        ),
    ]


def record_procedure(expander: Expander, role: str, kind: Value, *details: Value) -> Value:
    """The form that makes a constructor, predicate, accessor or modifier for the type `kind`."""
    quoted = [expander.template("quote", detail) for detail in details]
    return expander.template(f"%record-{role}", kind, *quoted)
