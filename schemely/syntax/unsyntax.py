"""A procedure's text as `pp` shows it.

MIT Scheme prints a procedure from its expanded code, so its conditionals and `let*` come back in a
standard form. The same rewriting is done here on the text; other forms stay as they were written.
"""

from schemely.data.procedures import ProcedureInfo
from schemely.data.types import FALSE, NIL, Pair, Symbol, Value, cons, list_items, make_list
from schemely.syntax.scope import strip

_DEEPEST = 50
_ELSE = Symbol("else")


def procedure_text(info: ProcedureInfo) -> Value:
    source = strip(info.source)
    body = _body(list_items(source.cdr) or [], 0)
    if info.name is None:
        return _form("lambda", source.car, *body)
    return _form("named-lambda", cons(info.name, source.car), *body)


def _form(keyword: str, *operands: Value) -> Value:
    return make_list([Symbol(keyword), *operands])


def _operands(keyword: str, form: Value) -> list[Value] | None:
    return list_items(form.cdr) if type(form) is Pair and form.car is Symbol(keyword) else None


def _body(forms: list[Value], depth: int) -> list[Value]:
    return _spliced("begin", [_rewrite(form, depth + 1) for form in forms])


def _spliced(keyword: str, forms: list[Value]) -> list[Value]:
    return [part for form in forms for part in _operands(keyword, form) or [form]]


def _sequence(forms: list[Value]) -> Value:
    return forms[0] if len(forms) == 1 else _form("begin", *forms)


def _rewrite(form: Value, depth: int) -> Value:
    items = list_items(form)
    if not items or depth > _DEEPEST:
        return form
    keyword = items[0].name if type(items[0]) is Symbol else ""

    def each(forms: list[Value]) -> list[Value]:
        return [_rewrite(part, depth + 1) for part in forms]

    match keyword, items[1:]:
        case (("quote" | "quasiquote" | "define-syntax" | "let-syntax" | "letrec-syntax"), _):
            return form
        case "if", [test, consequent, *alternative]:
            return _conditional(*each([test, consequent, *alternative[:1]]))
        case (("when" | "unless"), [test, first, *rest]):
            test = test if keyword == "when" else _form("not", test)
            return _conditional(_rewrite(test, depth + 1), _sequence(_body([first, *rest], depth)))
        case "cond", clauses:
            return _cond(clauses, depth) or form
        case (("and" | "or"), [first, *rest]):
            operands = _spliced(keyword, each([first, *rest]))
            return _form(keyword, *operands) if rest else operands[0]
        case "begin", [first, *rest]:
            return _sequence(_body([first, *rest], depth))
        case "let*", [bindings, *body]:
            if type(bindings) is Pair and bindings.cdr is not NIL:
                bindings, body = make_list([bindings.car]), [_form("let*", bindings.cdr, *body)]
            return _rewrite(_form("let", bindings, *body), depth + 1)
        case (("lambda" | "named-lambda" | "define"), [heading, *body]):
            return _form(keyword, heading, *_body(body, depth))
    return make_list(each(items))


def _cond(clauses: list[Value], depth: int) -> Value | None:
    """The clauses as `if`s; None if one has no body, or has `=>`."""
    result: list[Value] = []
    for clause in reversed(clauses):
        parts = list_items(clause) or []
        if len(parts) < 2 or parts[1] is Symbol("=>"):
            return None
        body = _sequence(_body(parts[1:], depth))
        is_else = parts[0] is _ELSE
        result = [body if is_else else _conditional(_rewrite(parts[0], depth + 1), body, *result)]
    return result[0] if result else None


def _conditional(test: Value, consequent: Value, alternative: Value = None) -> Value:
    """An `if`; but a chain of them is a `cond`, and one that otherwise gives #f is an `and`."""

    def clause(test: Value, body: Value) -> Value:
        return make_list([test, *_spliced("begin", [body])])

    if alternative is None:
        return _form("if", test, consequent)
    if alternative is FALSE:
        return _form("and", *_spliced("and", [test, consequent]))
    if (later := _operands("cond", alternative)) is not None:
        return _form("cond", clause(test, consequent), *later)
    match _operands("and", alternative):
        case [next_test, *rest] if rest:
            body = rest[0] if len(rest) == 1 else _form("and", *rest)
            alternative = _form("if", next_test, body, FALSE)
    match _operands("if", alternative):
        case [next_test, next_body, *last]:
            later = [clause(next_test, next_body), *(clause(_ELSE, body) for body in last)]
            return _form("cond", clause(test, consequent), *later)
    return _form("if", test, consequent, alternative)
