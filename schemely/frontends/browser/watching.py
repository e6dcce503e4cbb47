"""The examiner's record of a search, for the page to play."""

from schemely.course.catalogue import SEARCHES
from schemely.course.examiner.primitives import explanation_for
from schemely.course.examiner.wording import expression_text
from schemely.data.errors import SchemeError
from schemely.data.types import Symbol, list_items
from schemely.frontends.browser.course import Data, Visit, Work
from schemely.frontends.browser.loading import Program

_MOST_NODES = 130


def searches(visit: Visit, work: Work) -> list[Data]:
    """Some searches to watch. Calls of those that the student has written come first."""
    program = Program(visit.course, work)
    own = tuple(f"({name} " for name in ("minimax", "ab-minimax") if program.attempts(name))
    ordered = sorted(SEARCHES, key=lambda it: (not it[1].startswith(own), it))
    return [{"title": title, "call": call} for title, call in ordered]


def watch(visit: Visit, work: Work, call: str) -> Data:
    """The record of a text's last form. Any others are run first."""
    program = Program(visit.course, work)
    forms = list(program.session.forms(call, "the call"))
    parts = list_items(forms[-1].datum) if forms else None
    if not parts or type(parts[0]) is not Symbol:
        raise SchemeError("Give a call of a search, such as (minimax '(1 3) nim-gc nim-end?).")
    with program.running() as machine:
        for form in forms[:-1]:
            machine.evaluate(form)
    name = parts[0].name
    is_ours = program.homework.whose(name) == "ours"
    search = machine.user_value(name) if is_ours else program.own(name)
    texts = [expression_text(part) for part in parts[1:]]
    with program.running():
        arguments = [machine.evaluate(forms[-1]._replace(datum=part)) for part in parts[1:]]
        explanation = explanation_for(machine, search, arguments, _MOST_NODES, texts)
    whose = f"The built-in {name}" if is_ours else f"Your {name}"
    return {
        "whose": whose,
        "notes": program.notes,
        "preamble": call[: forms[-1].span.start] if forms[-1].span else "",
        "explanation": explanation.as_json(),
    }
