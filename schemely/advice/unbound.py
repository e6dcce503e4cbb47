"""Advice on a name that is not bound."""

import re
from itertools import pairwise

from schemely.advice import catalogue, foreign, spelling, wordings
from schemely.advice.surroundings import (
    Hint,
    as_function_call,
    enclosing,
    names_before,
    token_span,
    whole_list,
)
from schemely.advice.unreadable import closed_early
from schemely.advice.wordings import shortened
from schemely.data.errors import Interrupted, ReadError, SchemeError
from schemely.data.languages import Module
from schemely.data.source import Span
from schemely.data.types import Symbol
from schemely.runtime.loading import LastLoad
from schemely.runtime.machine import Machine
from schemely.syntax import outline
from schemely.syntax.definitions import definitions

_INFIX = re.compile(r"(\w+)([-+*/<>=])(\w+)")
# As they are typed at the stepper's prompt.
_WAYS_ON = ("c", "s", "n", "f", "next", "finish")


def unbound(machine: Machine, error: SchemeError) -> Hint | None:
    name, span = str(error.fields.get("name")), error.span
    if catalogue.is_withheld(machine, name):
        # Whoever has withheld it says why.
        return None
    if span and (hint := _steppers_word(machine, name, span)):
        return hint
    if span and (hint := _bound_beside(name, span) or _defined_elsewhere(machine, name, span)):
        return hint
    module = span.source.module if span else None
    translation = foreign.translation(machine.parts, name, module)
    if span and not translation and (hint := closed_early(span)):
        return hint
    own = {*catalogue.own_names(machine), *(names_before(span) if span else ())} - {name}
    known = (own | _built_in_names(machine, module)) - {name}
    if not translation and (hint := _infix(name, known)):
        return hint
    is_written = span is not None and span.text.lower() == name.lower()
    innermost = next(reversed(enclosing(span)), None) if span and is_written else None
    call = whole_list(span, innermost.bracket.start) if span and innermost else None
    count = _operand_count(call) if call and innermost and not innermost.items else None
    origin = translation or foreign.absence(name, module)
    advice = _guess(machine, module, name, own if origin else known, count) + (origin or "")
    # A plain word that another language has may still have been meant as a symbol.
    if not is_written or (advice and count is not None) or (origin and not name.isalpha()):
        return Hint(advice.rstrip()) if advice else None
    if call and innermost and innermost.operator not in known:
        return Hint(f"{advice} {_unknown_operator(machine, name, call, innermost).text}".strip())
    return Hint(f"{advice.strip()} For the symbol and not a variable, quote it: '{name}.".strip())


def _steppers_word(machine: Machine, name: str, span: Span) -> Hint | None:
    is_waiting = machine.driver.root.is_at_breakpoint
    if is_waiting and name in _WAYS_ON and span.text == name and not enclosing(span):
        return Hint("From here, (continue), (step), (step-over) and (step-out) go on.")
    return None


def _bound_beside(name: str, span: Span) -> Hint | None:
    """The hint for `(let ((a 1) (b a)) ...)`, in which a bare `a` has the whole form's place."""
    text, symbol = span.source.text, Symbol(name)
    for token, lists in outline.walk(text[: span.end], outline.form_start(text, span.start)):
        if token.start < span.start or token.value is not symbol:
            continue
        for outer, bindings in pairwise(lists):
            is_named = len(outer.items) == 3 and outer.items[1].type == "ATOM"
            if outer.operator == "let" and len(outer.items) == 2 + is_named:
                earlier = (next(outline.tokens(text, it.end)) for it in bindings.items[:-1])
                if any(each.value is symbol for each in earlier):
                    advice = "Bind it outside the loop." if is_named else "With let*, they can."
                    return Hint(f"The values in a let cannot use its variable {name}. {advice}")
    return None


def _built_in_names(machine: Machine, module: Module | None) -> set[str]:
    layers = module.language.layers if module else ()
    return set(catalogue.bound_names(machine)).union(
        *(catalogue.layer_names(machine.parts, layer) for layer in layers)
    )


def _infix(name: str, known: set[str]) -> Hint | None:
    infix = _INFIX.fullmatch(name)
    if not infix or not all(side.isdigit() or side in known for side in (infix[1], infix[3])):
        return None
    if infix[2] == "-" and not (infix[1].isdigit() or infix[3].isdigit()):
        return None
    call = f"({infix[2]} {infix[1]} {infix[3]})"
    return Hint(f"{name} reads as one name. {wordings.operator_first(call)}")


def _operand_count(call: Span) -> int:
    lists = outline.open_lists(call.text[:-1])
    return max(len(lists[0].items) - 1, 0) if lists else 0


def _guess(
    machine: Machine, module: Module | None, name: str, known: set[str], count: int | None
) -> str:
    near = spelling.similar_names(name, sorted(known))
    fitting = [each for each in near if spelling.fits(machine, module, each, count)][:2]
    is_folded = module is None and machine.dialect.folds_case
    shown = [f"|{each}|" if is_folded and each != each.lower() else each for each in fitting]
    return f"Did you mean {' or '.join(shown)}? " if shown else ""


def inside_unknown_form(machine: Machine, error: SchemeError) -> Hint | None:
    """The hint for an unknown operator, which shows first as a fault in its operands."""
    span = error.span
    if span is None or isinstance(error, ReadError | Interrupted):
        return None
    module, lists = span.source.module, enclosing(span)
    known = _built_in_names(machine, module) | names_before(span).keys()
    for around in lists:
        if around.operator is None:
            continue
        where = token_span(span, around.items[0])
        name = where.text if module else around.operator
        if name in known:
            found = catalogue.describe(machine, name)
            if found and found.kind == "syntax" and not found.topic:
                # What the parts of the program's own macro mean is not known.
                return None
        elif not _defined_elsewhere(machine, name, where):
            is_operand = around is lists[-1] and error.kind == "unbound-variable"
            origin = foreign.translation(machine.parts, name, module) or foreign.absence(
                name, module
            )
            if origin and (is_operand or foreign.is_syntax(machine.parts, name, module)):
                return Hint(origin, where)
            keywords = {each for each in known if catalogue.is_keyword(machine.parts, each, module)}
            if guess := _guess(machine, module, name, keywords, 0):
                return Hint(f"{name} is not defined. {guess}", where)
    return None


def _unknown_operator(machine: Machine, name: str, call: Span, so_far: outline.OpenList) -> Hint:
    if before := as_function_call(machine, call):
        return before
    if so_far.items:
        text = shortened(call.text)
        missing = f"{so_far.operator} is not defined either. " if so_far.operator else ""
        return Hint(f"{missing}If {text} is data and not a call, quote it: '{text}.")
    return Hint(f"No procedure {name} is defined yet: write it, or load the file that has it.")


def _defined_elsewhere(machine: Machine, name: str, span: Span) -> Hint | None:
    named = (each for each in definitions(span.source.text) if each.names[0].value.name == name)
    if (found := next(named, None)) is None:
        return None
    where, around = token_span(span, found.names[0]), found.around
    users = [each.bracket.start for each in enclosing(span)]
    if around and around[-1].bracket.start in users and span.start < where.start:
        return Hint(wordings.used_too_early(name), where)
    if any(each.operator == "define" for each in around):
        outer = token_span(span, around[0].bracket)
        problem = f"is defined inside the form that opens on line {outer.line}"
        return Hint(f"{name} {problem}, and is known only there.", where)
    if not around and outline.form_start(span.source.text, span.start) != found.start:
        last = machine.state(LastLoad)
        if (stop := last.stop) and stop != span and span.source in last.sources:
            return Hint(f"{name} is not defined: loading stopped at {stop.line_in_words}.", stop)
        return Hint(wordings.used_too_early(name), where)
    return None
