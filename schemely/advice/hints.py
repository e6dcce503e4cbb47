"""Advice on the usual mistakes, chosen by an error's kind and fields and the text around it."""

import os
import re
from collections import Counter
from collections.abc import Callable

from schemely.advice import catalogue, wordings
from schemely.advice.calls import repeating
from schemely.advice.catalogue import signature_of
from schemely.advice.surroundings import (
    Hint,
    as_function_call,
    enclosing,
    names_before,
    whole_list,
)
from schemely.advice.unbound import inside_unknown_form, unbound
from schemely.advice.unreadable import unreadable, windows_path
from schemely.advice.vocabulary import takes_numbers
from schemely.advice.wordings import quoted, shortened
from schemely.data.errors import Aborted, Interrupted, OutOfMemory, ReadError, SchemeError
from schemely.data.languages import layered
from schemely.data.procedures import info_of, is_procedure
from schemely.data.types import NIL, UNSPECIFIC, Pair, String, Symbol, Value, list_items
from schemely.runtime.loading import working_folder
from schemely.runtime.machine import Machine
from schemely.runtime.progress import Progress
from schemely.support.memory import MEGABYTE, system_limit
from schemely.support.text import counted, excerpt
from schemely.syntax import outline
from schemely.syntax.keywords import SPECIAL_FORMS

# A procedure that a backtrace shows this often is taken to be recursing without end.
_MOST_REPEATS = 5
_RUNAWAY = 10


def hint_for(machine: Machine, error: SchemeError) -> Hint | None:
    hint = inside_unknown_form(machine, error) or _adviser(error)(machine, error)
    if more := machine.parts.advice_on(machine, error):
        return hint._replace(text=f"{hint.text} {more}") if hint else Hint(more)
    return hint


def _adviser(error: SchemeError) -> Callable[[Machine, SchemeError], Hint | None]:
    if isinstance(error, Aborted):
        return _runaway
    if isinstance(error, Interrupted):
        return _long_search
    if isinstance(error, ReadError):
        return unreadable
    if "asserted-operands" in error.fields:
        return _failed_assertion
    return {
        "unbound-variable": unbound,
        "unassigned-variable": _unassigned,
        "inapplicable-object": _inapplicable,
        "wrong-number-of-arguments": _argument_count,
        "wrong-type-argument": _wrong_type,
        "ill-formed-special-form": _ill_formed,
        "file-operation-error": _no_file,
    }.get(error.kind, _call_syntax)


def _unassigned(machine: Machine, error: SchemeError) -> Hint:
    return Hint(wordings.used_too_early(error.fields.get("name")))


def _call_syntax(machine: Machine, error: SchemeError) -> Hint | None:
    """The hint for commas between arguments, which read as `unquote`."""
    span = error.span
    if span is None or not span.text.startswith(",") or not (lists := enclosing(span)):
        return None
    call = whole_list(span, lists[-1].bracket.start)
    return as_function_call(machine, call) or Hint("Separate arguments by spaces, not commas.")


def _inapplicable(machine: Machine, error: SchemeError) -> Hint | None:
    span = error.span
    # A built-in such as `map` may have made the call, on behalf of the one in the text.
    if span is None or not span.text.startswith(("(", "[")):
        return None
    if hint := as_function_call(machine, span):
        return hint
    items = outline.open_lists(span.text[:-1])[0].items
    operands = list_items(error.fields.get("operands", NIL)) or []
    if not items:
        return Hint("The empty list needs a quote: '().")
    head = items[0]
    if head.type == "OPEN":
        inner = whole_list(span, span.start + head.start)
        advice = "To do several things, use (begin ...)." if items[1:] else "Remove one pair."
        fault = f"The doubled parentheses call the result of {quoted(inner)} as a procedure."
        return Hint(f"{fault} {advice}")
    if operands and len(items) == 3 and is_procedure(operands[0]) and items[1].type == "ATOM":
        first, operator = (span.text[item.start : item.end] for item in items[:2])
        return Hint(wordings.operator_first(f"({operator} {first} {span.text[items[2].start :]}"))
    if head.type != "ATOM" or type(head.value) is not Symbol:
        text = quoted(span)
        return Hint(f"{text} is read as a call. For a list, quote it, '{text}, or use (list ...).")
    known = catalogue.describe(machine, head.value.name)
    if known is not None and known.kind == "procedure":
        if noun := names_before(span).get(head.value.name):
            return Hint(wordings.procedure_hidden(head.value, noun, span))
        return Hint(f"Check that each procedure is in its place: {known.signature}.")
    if items[1:]:
        return Hint(f"{head.value} is not a procedure. To make a list, use (list ...).")
    return Hint(f"Parentheses call {head.value}. For its value, write it without them.")


def _argument_count(machine: Machine, error: SchemeError) -> Hint | None:
    procedure: Value = error.fields.get("datum")
    if is_procedure(procedure) and (call := signature_of(machine.parts, info_of(procedure))):
        return Hint(wordings.called_as(call))
    return None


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
        known = catalogue.built_in(machine.parts, operator)
        if known is not None and re.search("proc|pred", known.signature):
            return Hint(f"Check the order of the arguments: {known.signature}.")
        if call := signature_of(machine.parts, info_of(datum)):
            return Hint(f"That is the procedure itself. For its result, call it: {call}.")
    if type(datum) is String and (operator.startswith("integer-") or takes_numbers(operator)):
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
    if module:
        for layer in module.language.layers:
            if special := SPECIAL_FORMS.get(layered(layer, form.car.name)):
                return Hint(f"It is written {special.signature}.")
    known = catalogue.describe(machine, form.car.name)
    if known is None or known.kind != "syntax" or not known.topic:
        return None
    return Hint(f"It is written {known.signature}. See (help '{known.name}).")


def _failed_assertion(machine: Machine, error: SchemeError) -> Hint | None:
    write = machine.printer.write
    facts = [
        f"{shortened(write(fact.car))} is {excerpt(write(fact.cdr, breadth=30, depth=8), 200)}"
        for fact in list_items(error.fields["asserted-operands"]) or []
    ]
    return Hint(f"Here {', and '.join(facts)}.") if facts else None


def _no_file(machine: Machine, error: SchemeError) -> Hint | None:
    name = error.fields.get("filename")
    is_mangled = type(name) is String and not name.chars.isprintable()
    if is_mangled and error.span and (hint := windows_path(error.span)):
        return hint
    # An interpreter that is kept from the files must learn nothing about them.
    if type(name) is not String or machine.folders is not None:
        return None
    working = working_folder(machine).value.absolute()
    if os.path.isdir(working / name.chars) and error.fields["noun"].chars != "directory":
        return Hint(f"{name.chars} is a folder, not a file.")
    return None if os.path.isabs(name.chars) else Hint(f"The working directory is {working}.")


def _runaway(machine: Machine, error: SchemeError) -> Hint | None:
    limit = machine.limits.max_memory
    if isinstance(error, OutOfMemory) and limit and not limit.is_for_growth:
        bound = f"The limit on all data is {limit.size // MEGABYTE} MB"
        bound += "; --max-memory changes it." if machine.has_flags else "."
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
            flag = (
                " If it is meant to go this deep, raise --max-depth." if machine.has_flags else ""
            )
            return Hint(
                f"{name} keeps calling itself{same and ', with '}{same}. Check that it has a base "
                f"case, and that each call comes closer to it.{flag}"
            )
    return None


def _long_search(machine: Machine, error: SchemeError) -> Hint | None:
    if not (states := machine.state(Progress).states()):
        return None
    return Hint(
        f"The search had evaluated {counted(states, 'state')}. Each further move multiplies the "
        "work, so try a smaller game or depth."
    )
