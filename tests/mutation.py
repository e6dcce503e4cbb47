"""Mutates Scheme programs mechanically, to test that a rubric tells right from wrong.

for mutant in mutants(text):
    assert loses_marks(mutant.text) or is_still_right(mutant.text), mutant.change
"""

from typing import NamedTuple

from schemely.data.dialect import DIALECTS
from schemely.data.ports import InputPort
from schemely.data.printer import Printer
from schemely.data.types import Pair, list_items
from schemely.syntax.reader import read_form

_GROUPS = ["> >= <", "< <= >", ">= > <=", "<= < >=", "= <= >="]
_PAIRS = "+ -, max min, and or, car cadr, cdr cddr, list cons, null? pair?, even? odd?, #t #f"
_PAIRS += ", any every, filter remove, when unless, first second, alpha beta, +inf.0 -inf.0"
_REPLACEMENTS = {first: others for first, *others in map(str.split, _GROUPS)}
for _one, _other in map(str.split, _PAIRS.split(",")):
    _REPLACEMENTS |= {_one: [_other], _other: [_one]}
# In these, the second element names things, and a change to it would only be a slip of syntax.
_BINDERS = ("define", "lambda", "named-lambda")
_LETS = ("let", "let*", "letrec", "do")
_KEYWORDS = (*_BINDERS, *_LETS, "if", "cond", "else", "set!", "quote", "case")


class Mutant(NamedTuple):
    change: str
    text: str


def _nested(datum, printer):
    items = list_items(datum) if type(datum) is Pair else None
    return printer.write(datum) if items is None else [_nested(each, printer) for each in items]


def _text(form):
    return form if type(form) is str else f"({' '.join(map(_text, form))})"


def _changed_atom(atom):
    yield from _REPLACEMENTS.get(atom, ())
    if atom.lstrip("-").isdecimal():
        number = int(atom)
        numbers = {number + 1, number - 1, -number} if abs(number) < 1000 else {-number, 0, 100}
        yield from map(str, sorted(numbers - {number}))


def _changed_call(form):
    head, *operands = form
    if head == "if":
        yield from ([head, operands[0], operands[2], operands[1]] for _ in operands[2:])
        yield from operands[1:]
    elif head == "cond" and len(operands) > 1:
        yield from (form[:at] + form[at + 1 :] for at in range(1, len(operands)))
    elif head == "set!":
        yield "#f"
    elif head not in _KEYWORDS:
        if head in ("not", "-", "+", "*", "max", "min", "and", "or", "reverse"):
            yield from operands
        elif operands:
            yield form[:-1]
        for at in range(1, len(operands)):
            yield [*form[:at], form[at + 1], form[at], *form[at + 2 :]]


def _changes(form, is_call=True):
    """Each changed form, with the part that was changed and what it became."""
    if type(form) is str:
        yield from ((new, form, new) for new in _changed_atom(form))
        return
    head = form[0]
    if head == "quote":
        return
    if is_call:
        yield from ((new, form, new) for new in _changed_call(form))
    for at, part in enumerate(form):
        if at == 1 and head in (*_BINDERS, "set!"):
            continue
        if head in _LETS and at == 1 + (type(form[1]) is str and form[1] != "()"):
            inner = _changed_bindings(part)
        else:
            inner = _changes(part, is_call=head != "cond")
        for new, old, replacement in inner:
            if type(part) is list and type(new) is list and len(part) == len(new) and at:
                old, replacement = (part, new) if type(old) is str else (old, replacement)
            yield [*form[:at], new, *form[at + 1 :]], old, replacement


def _changed_bindings(bindings):
    for at, (name, *values) in enumerate(bindings if type(bindings) is list else ()):
        for (_, *new), old, replacement in _changes(["begin", *values], is_call=False):
            yield [*bindings[:at], [name, *new], *bindings[at + 1 :]], old, replacement


def mutants(program):
    """Each program that differs in one operator or constant, one dropped or swapped argument, or
    one swapped or dropped branch."""
    port, printer, forms = InputPort(program), Printer(DIALECTS["handout"]), []
    while (form := read_form(port)) is not None:
        forms.append(_nested(form.datum, printer))
    seen = {"\n".join(map(_text, forms))}
    for (_, *changed), old, new in _changes(["begin", *forms], is_call=False):
        text = "\n".join(map(_text, changed))
        if text not in seen:
            seen.add(text)
            yield Mutant(f"{_text(old)[:90]} -> {_text(new)[:90]}", text)
