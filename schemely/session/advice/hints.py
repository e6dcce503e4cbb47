"""Advice on the usual mistakes, chosen by an error's kind and fields and the text around it."""

import os
import re
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from schemely.data.errors import (
    Aborted,
    InputEndedEarly,
    Interrupted,
    OutOfMemory,
    ReadError,
    SchemeError,
)
from schemely.data.languages import Module, layered
from schemely.data.procedures import is_procedure
from schemely.data.source import Span
from schemely.data.types import NIL, UNSPECIFIC, Pair, String, Symbol, list_items
from schemely.games.registry import assignments, games
from schemely.runtime.loading import working_folder
from schemely.runtime.machine import Machine
from schemely.runtime.progress import Progress
from schemely.session.advice import catalogue, foreign, spelling
from schemely.session.advice.calls import repeating
from schemely.support.memory import MEGABYTE, system_limit
from schemely.support.text import COLOUR_ADVICE, counted, excerpt
from schemely.syntax import outline
from schemely.syntax.keywords import SPECIAL_FORMS
from schemely.syntax.reader import StrayClose, WrongClose
from schemely.syntax.scanner import Token

_INFIX = re.compile(r"(\w+)([-+*/<>=])(\w+)")
_BARE_COLOUR_CODE = re.compile(r"\[\d\d?(;\d{1,3})*m")
_WINDOWS_PATH = re.compile(r'"([A-Za-z]:\\[^"\n]*|[^"\n\\]*\\[^"\n]*\.\w+)"')
_LONGEST_SEARCH = 2000
_LONGEST_QUOTATION = 40
# A procedure that a backtrace shows this often is taken to be recursing without end.
_MOST_REPEATS = 5
_RUNAWAY = 10
# As they are typed at the stepper's prompt.
_WAYS_ON = ("c", "s", "n", "f", "next", "finish")


class Hint(NamedTuple):
    """`span` is a second place to show."""

    text: str
    span: Span | None = None


def hint_for(machine: Machine, error: SchemeError) -> Hint | None:
    hint = _inside_unknown_form(machine, error) or _adviser(error)(machine, error)
    for game in games().values():
        with suppress(SchemeError):
            if game.advise is not None and (more := game.advise(error)):
                return hint._replace(text=f"{hint.text} {more}") if hint else Hint(more)
    return hint


def _adviser(error: SchemeError) -> Callable[[Machine, SchemeError], Hint | None]:
    if isinstance(error, Aborted):
        return _runaway
    if isinstance(error, Interrupted):
        return _long_search
    if isinstance(error, ReadError):
        return _unreadable
    if "asserted-operands" in error.fields:
        return _failed_assertion
    return {
        "unbound-variable": _unbound,
        "unassigned-variable": _unassigned,
        "inapplicable-object": _inapplicable,
        "wrong-number-of-arguments": _argument_count,
        "wrong-type-argument": _wrong_type,
        "ill-formed-special-form": _ill_formed,
        "file-operation-error": _no_file,
    }.get(error.kind, _call_syntax)


def _brief(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= _LONGEST_QUOTATION else text[: _LONGEST_QUOTATION - 5] + " ...)"


def _token_span(near: Span, token: Token) -> Span:
    return Span(near.source, token.start, token.end)


def _enclosing(span: Span) -> list[outline.OpenList]:
    text = span.source.text
    return outline.open_lists(text[: span.start], outline.form_start(text, span.start))


def _whole_list(span: Span, bracket: Token) -> Span:
    text = span.source.text
    for token, stack in outline.walk(text, bracket.start):
        if token.type == "CLOSE" and len(stack) == 1:
            break
    return Span(span.source, bracket.start, token.end)


def _unbound(machine: Machine, error: SchemeError) -> Hint | None:
    name, span = str(error.fields.get("name")), error.span
    if catalogue.is_withheld(machine, name):
        return _withheld(name)
    if span and (hint := _steppers_word(machine, name, span)):
        return hint
    if span and (hint := _bound_beside(name, span) or _defined_elsewhere(name, span)):
        return hint
    module = span.source.module if span else None
    translation = foreign.translation(name, module)
    if span and not translation and (hint := _closed_early(span)):
        return hint
    own = {*catalogue.own_names(machine), *(_names_before(span) if span else ())} - {name}
    known = (own | _built_in_names(machine, module)) - {name}
    if not translation and (hint := _infix(name, known)):
        return hint
    is_written = span is not None and span.text.lower() == name.lower()
    innermost = next(reversed(_enclosing(span)), None) if span and is_written else None
    call = _whole_list(span, innermost.bracket) if span and innermost else None
    count = _operand_count(call) if call and innermost and not innermost.items else None
    origin = translation or foreign.absence(name, module)
    advice = _guess(machine, module, name, own if origin else known, count) + (origin or "")
    # A plain word that another language has may still have been meant as a symbol.
    if not is_written or (advice and count is not None) or (origin and not name.isalpha()):
        return Hint(advice.rstrip()) if advice else None
    if call and innermost and innermost.operator not in known:
        return Hint(f"{advice} {_unknown_operator(machine, name, call, innermost).text}".strip())
    return Hint(f"{advice.strip()} For the symbol and not a variable, quote it: '{name}.".strip())


def _withheld(name: str) -> Hint:
    if any(name in each.stand_ins for each in assignments().values()):
        return Hint(f"In this assignment, {name} is left unbound: it would do the work for you.")
    return Hint(
        f"In this assignment, {name} is yours to write: define "
        f"{catalogue.built_in()[name].signature}, or load the file that does. (help '{name}) says "
        "what it must do."
    )


def _steppers_word(machine: Machine, name: str, span: Span) -> Hint | None:
    is_waiting = machine.driver.root.is_at_breakpoint
    if is_waiting and name in _WAYS_ON and span.text == name and not _enclosing(span):
        return Hint("From here, (continue), (step), (step-over) and (step-out) go on.")
    return None


def _bound_beside(name: str, span: Span) -> Hint | None:
    """For `(let ((a 1) (b a)) ...)`, in which the place of a bare `a` is the whole form."""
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
    return set(catalogue.bound_names(machine)).union(*map(catalogue.layer_names, layers))


def _infix(name: str, known: set[str]) -> Hint | None:
    infix = _INFIX.fullmatch(name)
    if not infix or not all(side.isdigit() or side in known for side in (infix[1], infix[3])):
        return None
    if infix[2] == "-" and not (infix[1].isdigit() or infix[3].isdigit()):
        return None
    operator_first = f"({infix[2]} {infix[1]} {infix[3]})"
    return Hint(f"{name} reads as one name. The operator comes first: {operator_first}.")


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


def _inside_unknown_form(machine: Machine, error: SchemeError) -> Hint | None:
    """Operands run before their operator, so an unknown operator shows first as a fault in them."""
    span = error.span
    if span is None or isinstance(error, ReadError | Interrupted):
        return None
    module, lists = span.source.module, _enclosing(span)
    known = _built_in_names(machine, module) | _names_before(span)
    for around in lists:
        if around.operator is None:
            continue
        where = _token_span(span, around.items[0])
        name = where.text if module else around.operator
        if name in known:
            found = catalogue.describe(machine, name)
            if found and found.kind == "syntax" and not found.topic:
                # What the parts of the program's own macro mean is not known.
                return None
        elif not _defined_elsewhere(name, where):
            is_operand = around is lists[-1] and error.kind == "unbound-variable"
            origin = foreign.translation(name, module) or foreign.absence(name, module)
            if origin and (is_operand or foreign.is_syntax(name, module)):
                return Hint(origin, where)
            keywords = {each for each in known if spelling.is_keyword(each, module)}
            if guess := _guess(machine, module, name, keywords, 0):
                return Hint(f"{name} is not defined. {guess}", where)
    return None


def _unknown_operator(machine: Machine, name: str, call: Span, so_far: outline.OpenList) -> Hint:
    if before := _as_function_call(machine, call):
        return before
    if so_far.items:
        text = _brief(call.text)
        missing = f"{so_far.operator} is not defined either. " * bool(so_far.operator)
        return Hint(f"{missing}If {text} is data and not a call, quote it: '{text}.")
    return Hint(f"No procedure {name} is defined yet: write it, or load the file that has it.")


def _names_before(span: Span) -> set[str]:
    """The names that the form around a place seems to bind before it."""
    text = span.source.text
    names = set()
    for token, stack in outline.walk(text[: span.start], outline.form_start(text, span.start)):
        if token.type == "ATOM" and type(token.value) is Symbol:
            is_parameter = len(stack) > 1 and stack[-2].has_body and len(stack[-2].items) == 2
            is_named = bool(stack) and stack[-1].has_body and len(stack[-1].items) == 1
            is_let = len(stack) > 2 and stack[-3].has_body and not stack[-1].items
            if is_parameter or is_named or (is_let and stack[-2].operator is None):
                names.add(text[token.start : token.end] if span.source.module else token.value.name)
    return names


def _defined_elsewhere(name: str, span: Span) -> Hint | None:
    text = span.source.text
    found = re.search(rf"^[ \t]*(\()define\s+\(?({re.escape(name)})[\s)]", text, re.MULTILINE)
    if found is None:
        return None
    where = Span(span.source, *found.span(2))
    around = outline.open_lists(text[: found.start(1)])
    users = [each.bracket.start for each in _enclosing(span)]
    if around and around[-1].bracket.start in users and span.start < where.start:
        return Hint(f"{name} is used before its definition has run.", where)
    if any(each.operator == "define" for each in around):
        outer = _token_span(span, around[0].bracket)
        problem = f"is defined inside the form that opens on line {outer.line}"
        return Hint(f"{name} {problem}, and is known only there.", where)
    if not around and outline.form_start(text, span.start) != found.start(1):
        return Hint(f"{name} is used before its definition has run.", where)
    return None


def _unassigned(machine: Machine, error: SchemeError) -> Hint:
    name = error.fields.get("name")
    return Hint(f"{name} is used before it has a value. Definitions run from top to bottom.")


def _as_function_call(machine: Machine, call: Span) -> Hint | None:
    """For `f(3)`, where `call` is the `(3)`."""
    text = call.source.text
    name = outline.word_before(text, call.start)
    start = call.start - len(name)
    # In `(f(g 3))`, the name is in its right place.
    if not name or not call.text.startswith("(") or text[start - 1 : start] in ("(", "["):
        return None
    found = catalogue.describe(machine, name.lower() if machine.dialect.folds_case else name)
    if found is not None and found.kind == "variable":
        return None
    meant = _brief(f"({name} {call.text[1:].replace(',', ' ')}")
    return Hint(f"The procedure goes inside the parentheses, and there are no commas: {meant}.")


def _call_syntax(machine: Machine, error: SchemeError) -> Hint | None:
    """For commas between arguments, which read as `unquote`."""
    span = error.span
    if span is None or not span.text.startswith(",") or not (lists := _enclosing(span)):
        return None
    call = _whole_list(span, lists[-1].bracket)
    return _as_function_call(machine, call) or Hint("Separate arguments by spaces, not commas.")


def _inapplicable(machine: Machine, error: SchemeError) -> Hint | None:
    span = error.span
    # A built-in such as `map` may have made the call, on behalf of the one in the text.
    if span is None or not span.text.startswith(("(", "[")):
        return None
    if hint := _as_function_call(machine, span):
        return hint
    items = outline.open_lists(span.text[:-1])[0].items
    operands = list_items(error.fields.get("operands", NIL)) or []
    call = _brief(span.text)
    if not items:
        return Hint("The empty list needs a quote: '().")
    head = items[0]
    if head.type == "OPEN":
        inner = _whole_list(span, Token("OPEN", "(", span.start + head.start, 0))
        return Hint(
            f"The doubled parentheses call the result of {_brief(inner.text)} as a procedure. "
            + ("Remove one pair." if len(items) == 1 else "To do several things, use (begin ...).")
        )
    if operands and len(items) == 3 and is_procedure(operands[0]) and items[1].type == "ATOM":
        first, operator = (span.text[item.start : item.end] for item in items[:2])
        meant = _brief(f"({operator} {first} {span.text[items[2].start :]}")
        return Hint(f"The operator comes first: {meant}.")
    if head.type != "ATOM" or type(head.value) is not Symbol:
        return Hint(f"{call} is read as a call. For a list, quote it, '{call}, or use (list ...).")
    known = catalogue.describe(machine, head.value.name)
    if known is not None and known.kind == "procedure":
        if head.value.name in _names_before(span):
            return Hint(f"A local variable named {head.value} hides the procedure of that name.")
        return Hint(f"Check that each procedure is in its place: {known.signature}.")
    if len(items) == 1:
        return Hint(f"Parentheses call {head.value}. For its value, write it without them.")
    return Hint(f"{head.value} is not a procedure. To make a list, use (list ...).")


def _argument_count(machine: Machine, error: SchemeError) -> Hint | None:
    procedure = error.fields.get("datum")
    if not is_procedure(procedure):
        return None
    assert procedure is not None
    signature = catalogue.signature_of(procedure)
    if signature is None:
        return None
    return Hint(f"It is called as {signature}.")


def _wrong_type(machine: Machine, error: SchemeError) -> Hint | None:
    datum, operator = error.fields.get("datum"), str(error.fields.get("operator"))
    if datum is UNSPECIFIC:
        return Hint(
            "That is what display returns, and an if or cond none of whose branches applies."
        )
    if datum is NIL and re.fullmatch("c[ad]+r|first", operator):
        return Hint("The list is empty. Test with null? before taking it apart.")
    if datum is not None and is_procedure(datum):
        if operator in ("trace", "untrace", "break", "unbreak"):
            return Hint(f"{operator} is for your own procedures, and this one is built in.")
        known = catalogue.built_in().get(operator)
        if known is not None and re.search("proc|pred", known.signature):
            return Hint(f"Check the order of the arguments: {known.signature}.")
        if call := catalogue.signature_of(datum):
            return Hint(f"That is the procedure itself. For its result, call it: {call}.")
    if type(datum) is String and operator.startswith("integer-"):
        return Hint("Convert a string to a number with string->number.")
    return None


def _ill_formed(machine: Machine, error: SchemeError) -> Hint | None:
    form = error.fields.get("form")
    if hint := _call_syntax(machine, error):
        return hint
    if type(form) is not Pair or type(form.car) is not Symbol:
        return None
    if form.car.name == "else":
        return Hint("else starts the last clause of a cond or case. Count the ) just before it.")
    module = error.span and error.span.source.module
    for layer in module.language.layers if module else ():
        if special := SPECIAL_FORMS.get(layered(layer, form.car.name)):
            return Hint(f"It is written {special.signature}.")
    known = catalogue.describe(machine, form.car.name)
    if known is None or known.kind != "syntax" or not known.topic:
        return None
    return Hint(f"It is written {known.signature}. See (help '{known.name}).")


def _failed_assertion(machine: Machine, error: SchemeError) -> Hint | None:
    write = machine.printer.write
    facts = [
        f"{_brief(write(fact.car))} is {excerpt(write(fact.cdr, breadth=30, depth=8), 200)}"
        for fact in list_items(error.fields["asserted-operands"]) or []
    ]
    return Hint(f"Here {', and '.join(facts)}.") if facts else None


def _no_file(machine: Machine, error: SchemeError) -> Hint | None:
    name = error.fields.get("filename")
    is_mangled = type(name) is String and not name.chars.isprintable()
    if is_mangled and error.span and (hint := _windows_path(error.span)):
        return hint
    # An interpreter that is kept from the files must learn nothing about them.
    if type(name) is not String or machine.folders is not None:
        return None
    working = working_folder(machine).value.absolute()
    if os.path.isdir(working / name.chars) and "directory" not in error.message:
        return Hint(f"{name.chars} is a folder, not a file.")
    return None if os.path.isabs(name.chars) else Hint(f"The working directory is {working}.")


def _runaway(machine: Machine, error: SchemeError) -> Hint | None:
    limit = machine.limits.max_memory
    if isinstance(error, OutOfMemory) and limit and not limit.is_for_growth:
        bound = f"The limit on all data is {limit.size // MEGABYTE} MB; --max-memory changes it."
        if (allowed := system_limit()) is not None and allowed < limit.size:
            bound = f"The system allows this process {allowed // MEGABYTE} MB (ulimit -v)."
        return Hint(
            "Look for a loop that keeps adding to a list or table, or for a size that is far too "
            f"large. {bound}"
        )
    callers = Counter(call.procedure for call in error.backtrace if call.procedure)
    for name, count in callers.most_common(1):
        if count >= _RUNAWAY:
            # The innermost call may have stopped before it had all its variables.
            calls = [call for call in error.backtrace if call.procedure == name][1:]
            same = ", and ".join(repeating(machine, calls)[:_MOST_REPEATS])
            return Hint(
                f"{name} keeps calling itself{same and ', with '}{same}. Check that it has a base "
                "case, and that each call comes closer to it. If it is meant to go this deep, "
                "raise --max-depth."
            )
    return None


def _long_search(machine: Machine, error: SchemeError) -> Hint | None:
    if not (states := machine.state(Progress).states()):
        return None
    return Hint(
        f"The search had evaluated {counted(states, 'state')}. Each further move multiplies the "
        "work, so try a smaller game or depth."
    )


def _unreadable(machine: Machine, error: SchemeError) -> Hint | None:
    span = error.span
    if span is None:
        return None
    if hint := _pasted_colour(span) or _windows_path(span):
        return hint
    if isinstance(error, WrongClose):
        return Hint("The bracket that is still open is this one.", error.opening)
    if isinstance(error, StrayClose):
        return _closed_early(span) or Hint("There is one ) too many, or a ( is missing before it.")
    if isinstance(error, InputEndedEarly):
        return _unclosed_string(span) if span.text in '"“”„' else _unclosed_list(span)
    if span.text in ("{", "}"):
        return Hint("Scheme groups with parentheses, not braces.")
    if span.text.startswith("#:"):
        return Hint(
            f"{span.text} is a keyword of Racket's, which needs the first line #lang racket."
        )
    if span.text.startswith(("#hash", "#'", "#&")) and span.source.module:
        return Hint(
            "schemely's Racket has no literals for tables, boxes or syntax. Make a table with"
            " (hash key value ...), and a box with (box value)."
        )
    if span.text == "#":
        return Hint("A comment starts with a semicolon.")
    return None


def _pasted_colour(span: Span) -> Hint | None:
    """Copying may spell out a code's first character, or drop it. Its `[` is then never closed."""
    text = span.source.text
    for token in outline.tokens(text, outline.form_start(text, span.start)):
        if token.type == "OPEN" and (code := _BARE_COLOUR_CODE.match(text, token.start)):
            return Hint(f"This looks like {COLOUR_ADVICE}", Span(span.source, *code.span()))
        if token.start > span.end + _LONGEST_SEARCH:
            break
    return None


def _windows_path(span: Span) -> Hint | None:
    """For a string whose backslashes part folders, and were taken for escapes."""
    found = _WINDOWS_PATH.search(span.source.text, span.start, span.end + 1)
    if found is None:
        return None
    forward = re.sub(r"(?<=.)\\+|\\", "/", found[1])
    return Hint(
        "In a string, a backslash starts an escape. Write the file's name with / instead, as in "
        f'"{forward}", or double each backslash.'
    )


def _unclosed_list(span: Span) -> Hint | None:
    found = outline.likely_unclosed(span.source.text, span.start)
    if found is None:
        return None
    opening, last = (_token_span(span, token) for token in found)
    closer = "]" if opening.text == "[" else ")"
    return Hint(
        f"Going by the indentation, a {closer} is probably missing here, to close the "
        f"{opening.text} at line {opening.line}, column {opening.column}.",
        Span(span.source, last.end, last.end),
    )


def _unclosed_string(span: Span) -> Hint:
    # After a missing quote, every later one changes sides, and the last is left over.
    text = span.source.text
    for token in outline.tokens(text[: span.start]):
        if type(token.value) is String and "\n" in text[token.start : token.end]:
            where = Span(span.source, token.start, token.start + 1)
            return Hint("This earlier string runs past its line, and may lack its quote.", where)
    return Hint('The string that opens here needs a closing ".')


def _closed_early(span: Span) -> Hint | None:
    text = span.source.text
    start = outline.form_start(text, span.start)
    if not text.startswith("(define", start):
        return None
    previous = None
    for token, stack in outline.walk(text[: span.end], start):
        if previous and not stack:
            is_indented = re.search(r"\n[^\S\n]+\Z", text[previous.end : token.start])
            if token.type in ("END", "CLOSE") or not is_indented:
                return None
            message = "The definition ends here, though indented code follows: one ) too many?"
            return Hint(message, _token_span(span, previous))
        previous = token
    return None
