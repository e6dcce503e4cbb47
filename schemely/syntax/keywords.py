"""The kinds of keyword, and how a special form declares itself."""

from collections.abc import Callable
from typing import Any, TypeVar

from schemely.data.errors import SchemeError
from schemely.data.languages import layered
from schemely.data.types import NIL, Pair, Value, list_items, split_list
from schemely.syntax.budget import ExpansionBudget
from schemely.syntax.scope import Keyword, Scope, is_identifier, strip

Handler = TypeVar("Handler", bound=Callable[..., Any])


class SpecialForm(Keyword):
    """A form built into the expander.

    `role` says what `handler(expander, scope, *operands)` gives:

    - "expression": a core expression, or a task that makes one;
    - "rewrite": another form, to be expanded in its place;
    - "transformer": the `Macro` that a `define-syntax` binds;
    - "definition": `Definition`s and forms, which a body or the top level takes in turn;
    - "splice": the same, but where an expression is wanted they make one.
    """

    def __init__(
        self, name: str, shape: str, role: str, handler: Callable[..., Any], defines: bool
    ) -> None:
        self.name = name
        # Whether it is used to give a name a meaning or a value, and not for its own value.
        self.defines = defines or role == "definition"
        self.shape = shape
        self.role = role
        self.handler = handler
        # The built-in procedure that the name stands for when it is used as a variable.
        self.procedure: str | None = None

    @property
    def signature(self) -> str:
        return f"({self.name} {self.shape})".replace(" )", ")")

    def operands(self, form: Pair) -> list[Value]:
        """The form's operands, once they are seen to fit the shape."""
        operands = list_items(form.cdr)
        if operands is None or not _fits(operands, _parse_shape(self.shape)):
            kind = "special form" if self.name in _DERIVED_FORMS else "syntax"
            raise ill_formed(form, f"Ill-formed {kind}:")
        return operands

    def type_name(self) -> str:
        return "classifier-item" if self.name in _PRIMITIVE_FORMS else "transformer-item"


# MIT Scheme's wording depends on how it happens to implement a form.
_DERIVED_FORMS = frozenset(
    {"and", "when", "unless", "quasiquote", "parameterize", "assert", "define-structure", "delay"}
    | {"syntax-rules", "er-macro-transformer", "sc-macro-transformer", "rsc-macro-transformer"}
)
_PRIMITIVE_FORMS = frozenset(
    {"if", "quote", "begin", "set!", "or", "access", "define", "define-syntax", "lambda"}
    | {"named-lambda", "let-syntax", "letrec-syntax", "the-environment", "declare"}
    | {"else", "=>", "_", "...", "unquote", "unquote-splicing"}
    | {"sc-macro-transformer", "rsc-macro-transformer", "er-macro-transformer"}
)


class Macro(Keyword):
    """A keyword defined by a program. `transform` gives the form to use in place of a use."""

    def __init__(self, transform: Callable[[Pair, Scope, ExpansionBudget], Value]) -> None:
        self.transform = transform


SPECIAL_FORMS: dict[str, SpecialForm] = {}


def special_form(
    name: str, shape: str, role: str = "expression", defines: bool = False, layer: str = ""
) -> Callable[[Handler], Handler]:
    """Declares a special form. The handler's docstring is its description in the manual.

    The shape is checked before the handler runs, and shown by `help`. In it, a word that ends in
    "name" stands for an identifier and any other word for any form; `[word]` is optional, `...`
    repeats what precedes it zero or more times, and parentheses stand for a list. A form in a
    `layer` is known only to the languages that have that layer.
    """

    def declare(handler: Handler) -> Handler:
        SPECIAL_FORMS[layered(layer, name)] = SpecialForm(name, shape, role, handler, defines)
        return handler

    return declare


def ill_formed(form: Value, message: str = "Ill-formed syntax:") -> SchemeError:
    plain = strip(form)
    return SchemeError(message, plain, kind="ill-formed-special-form", fields={"form": plain})


def rows(form: Value) -> list[list[Value]]:
    """The items of a list of lists, which a shape has already checked."""
    return [split_list(row)[0] for row in split_list(form)[0]]


_parsed_shapes: dict[str, list[Any]] = {}


def _parse_shape(shape: str) -> list[Any]:
    if shape not in _parsed_shapes:
        nests: list[list[Any]] = [[]]
        for word in shape.replace("(", " ( ").replace(")", " ) ").split():
            if word == "(":
                nests.append([])
            else:
                part = nests.pop() if word == ")" else word
                nests[-1].append(part)
        _parsed_shapes[shape] = nests[0]
    return _parsed_shapes[shape]


def _fits(forms: list[Value], shape: list[Any]) -> bool:
    taken = 0
    for index, part in enumerate(shape):
        if part == "...":
            continue
        if shape[index + 1 : index + 2] == ["..."]:
            count = max(0, len(forms) - taken - len(shape[index + 2 :]))
        else:
            count = 0 if part[:1] == "[" and taken == len(forms) else 1
        chosen = forms[taken : taken + count]
        if len(chosen) < count or not all(_fits_part(form, part) for form in chosen):
            return False
        taken += count
    return taken == len(forms)


def _fits_part(form: Value, part: Any) -> bool:
    if isinstance(part, list):
        items = list_items(form) if type(form) is Pair or form is NIL else None
        return items is not None and _fits(items, part)
    return is_identifier(form) or not part.rstrip("]").endswith("name")


def unsupported(what: str, topic: str = "") -> SchemeError:
    """The refusal of a part of Racket."""
    without = f", without {topic}" if topic else ""
    reason = f"schemely has only the Racket of a first course{without}"
    return SchemeError(f"{what} is not supported: {reason}.")
