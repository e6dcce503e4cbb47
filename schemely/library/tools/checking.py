"""Counting and reporting the checks of the prelude's `checks.scm`, and failed assertions."""

from collections.abc import Callable
from itertools import takewhile
from typing import NoReturn

from schemely.data.conditions import Condition
from schemely.data.errors import SchemeError, Words
from schemely.data.types import FALSE, Pair, String, Symbol, Value, list_items
from schemely.library.control.errors import simple_error
from schemely.library.declare import AnyProcedure, Flag, primitive
from schemely.runtime.checks import CheckCount, FailedCheck, tally_of
from schemely.runtime.environment import Environment
from schemely.runtime.machine import Machine
from schemely.support.text import excerpt, printable
from schemely.syntax.forms.checks import CheckSite
from schemely.syntax.keywords import SPECIAL_FORMS

_LONGEST_FORM = 100
_LONGEST_VALUE = 300
# How much of two long values shows before their first difference.
_LEAD = 40


@primitive("%count-check!")
def count_check(machine: Machine, name: Symbol, site: CheckSite, problem: Flag) -> None:
    tally, has_passed = tally_of(machine), problem is FALSE
    if tally is not None:
        tally.passed += has_passed
        tally.failed += not has_passed
    if has_passed:
        # In a file, the summary says so.
        lines = [] if tally else ["The check passed."]
    else:
        machine.state(CheckCount).unmet += 1
        lines = [_heading(name, site, tally is not None), *_details(machine, site, problem)]
        machine.state(CheckCount).failures.append(FailedCheck(site.span, "\n".join(lines)))
    for line in lines:
        machine.console_out.fresh_line()
        machine.console_out.write(line + "\n")


def _heading(name: Symbol, site: CheckSite, is_in_file: bool) -> str:
    if site.span is None:
        return f"Failed: ({name} ...)"
    form = excerpt(" ".join(site.span.text.split()), _LONGEST_FORM)
    is_typed = site.span.source.name == "console" and not is_in_file
    return f"Failed: {form}" if is_typed else f"{printable(str(site.span))}: Failed: {form}"


def _writer(machine: Machine, site: CheckSite) -> Callable[[Value], str]:
    module = site.span.source.module if site.span else None
    if module is None or "racket" not in module.language.layers:
        return machine.printer.write
    return machine.parts.racket_writer(machine)


def _details(machine: Machine, site: CheckSite, problem: Value) -> list[str]:
    items, write = list_items(problem) or [], _writer(machine, site)
    texts = {it: write(it.cdr) for it in items if type(it) is Pair}
    long_texts = [text for text in texts.values() if len(text) > _LONGEST_VALUE]
    alike = takewhile(lambda column: len(set(column)) == 1, zip(*long_texts, strict=False))
    skipped = max(0, sum(1 for _ in alike) - _LEAD) if len(long_texts) > 1 else 0
    width = max((len(item.car.chars) for item in texts), default=0) + 1

    def line(item: Value) -> str:
        if item not in texts:
            return excerpt(item.chars)
        text = texts[item]
        shown = f"... {text[skipped:]}" if skipped and text in long_texts else text
        return f"{item.car.chars + ':':{width}} {excerpt(shown, _LONGEST_VALUE)}"

    return [f"  {line(item)}" for item in items]


@primitive("%postpone-check!")
def postpone_check(machine: Machine, thunk: AnyProcedure) -> bool:
    tally = tally_of(machine)
    return tally is not None and tally.postpone(thunk)


@primitive("%to-do-name")
def to_do_name(raised: Value) -> Value:
    """The name in the `to-do` that has raised a condition, or else #f."""
    return raised.error.fields.get("to-do", FALSE) if type(raised) is Condition else FALSE


@primitive("%await-writing!")
def await_writing(machine: Machine, name: Value) -> bool:
    """Whether a check waits for the procedure of this name, as it does in a file."""
    tally = tally_of(machine)
    if tally is None or type(name) is not Symbol:
        return False
    tally.unwritten.append(name.name)
    return True


@primitive("%hush-summary!")
def hush_summary(machine: Machine) -> None:
    if tally := tally_of(machine):
        tally.tells_success = False


@primitive("%is-variable?")
def is_variable(environment: Environment, name: Symbol) -> bool:
    return environment.resolve(name) is not None and environment.keyword(name) is None


@primitive("%refuse-check")
def refuse_check(name: Symbol, site: CheckSite) -> NoReturn:
    usage = Words(SPECIAL_FORMS[name.name].signature)
    raise SchemeError("Ill-formed check: it is written", usage, span=site.span)


@primitive("%assertion-failed")
def assertion_failed(test: Value, operands: Value, *irritants: Value) -> NoReturn:
    error = simple_error(String("Assertion failed:"), (test, *irritants))
    error.fields["asserted-operands"] = operands
    raise error
