"""What Racket's forms share. Each is rewritten to the built-in forms."""

from collections.abc import Callable, Iterable

from schemely.data.languages import layered
from schemely.data.types import NIL, Symbol, Value, list_items, make_list
from schemely.syntax.expander import Expander
from schemely.syntax.keywords import Handler, ill_formed, special_form
from schemely.syntax.scope import is_identifier, symbol_of


def racket_form(
    name: str, shape: str, role: str = "rewrite", defines: bool = False
) -> Callable[[Handler], Handler]:
    return special_form(name, shape, role, defines, layer="racket")


def racket(expander: Expander, name: str, *operands: Value) -> Value:
    """The form `(name operand ...)`, with `name` meaning Racket's."""
    return expander.template(layered("racket", name), *operands)


def let(
    expander: Expander, bindings: Iterable[Iterable[Value]], *body: Value, kind: str = "let"
) -> Value:
    return expander.template(kind, make_list(map(make_list, bindings)), *body)


def block(expander: Expander, *body: Value) -> Value:
    """A body, in which definitions may stand."""
    return expander.template("let", NIL, *body)


def temporary(name: str) -> Symbol:
    return Symbol.uninterned(name)


def items(expander: Expander, form: Value, least: int = 0, most: int | None = None) -> list[Value]:
    """The elements of a list that is part of the form in hand."""
    parts = list_items(form)
    if parts is None or len(parts) < least or (most is not None and len(parts) > most):
        raise ill_formed(expander.form)
    return parts


def spelling(form: Value) -> str:
    """An identifier's name, or "" for any other form."""
    return symbol_of(form).name if is_identifier(form) else ""
