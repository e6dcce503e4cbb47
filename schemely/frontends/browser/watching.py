"""The examiner's record of a search, for the page to play."""

from schemely.course.catalogue import SEARCHES
from schemely.course.examiner.primitives import explanation_for
from schemely.data.errors import SchemeError
from schemely.data.types import Symbol, list_items
from schemely.frontends.browser import solutions
from schemely.frontends.browser.course import Course, Data, Work
from schemely.frontends.browser.loading import loaded, undefined, value_of

_MOST_NODES = 130


def offered(work: Work) -> list[Data]:
    """Some searches to watch. Calls of those that the file defines come first."""
    own = tuple(f"({name} " for name in solutions.defined_names(work.text))
    searches = sorted(SEARCHES, key=lambda search: (not search[1].startswith(own), search))
    return [{"title": title, "call": call} for title, call in searches]


def record(course: Course, work: Work, call: str) -> Data:
    session, notes = loaded(course, work)
    machine = session.machine
    forms = list(session.forms(call, "the call"))
    parts = list_items(forms[0].datum) if len(forms) == 1 else None
    if not parts or type(parts[0]) is not Symbol:
        raise SchemeError("Give one call of a search, such as (minimax '(1 3) nim-gc nim-end?).")
    name = parts[0].name
    if name in machine.system.withheld and not solutions.is_own(machine, name):
        raise undefined(work, name, notes)
    search, *arguments = (value_of(session, forms[0]._replace(datum=part)) for part in parts)
    with session.interrupts.handling_interrupts():
        explanation = explanation_for(machine, search, arguments, _MOST_NODES)
    whose = f"Your {name}" if solutions.is_own(machine, name) else f"The built-in {name}"
    return {"whose": whose, "notes": notes, "explanation": explanation.as_json()}
