"""Errors and the debugger's stops, as events for the page."""

from schemely.advice.calls import calls_of
from schemely.advice.reports import safe_hint
from schemely.data.errors import SchemeError
from schemely.frontends.browser.course import Data
from schemely.frontends.browser.places import place_of
from schemely.runtime.machine import Machine
from schemely.session.stops import CallView, Stop, VariableView
from schemely.syntax.reader import Form


def _variable(variable: VariableView) -> Data:
    name, text, figure, is_hidden = variable
    shown = "\n".join(figure.lines()) if figure else text
    return {"name": f"outer {name}" if is_hidden else name, "text": shown}


def _call(call: CallView) -> Data:
    return {
        "title": call.title,
        "place": place_of(call.span),
        "variables": list(map(_variable, call.variables)),
        "folded": call.folded,
    }


def error_event(
    machine: Machine, error: SchemeError, restarts: tuple[str, ...], form: Form | None
) -> Data:
    """An error for the page, which offers to step through the `form` that has failed."""
    hint, calls = safe_hint(machine, error), calls_of(machine, error)
    if len(calls) == 1 and not (calls[0].procedure or calls[0].variables):
        # It would tell nothing but the place.
        calls = []
    can_step = form and form.span and form.operator != "step" and any(c.procedure for c in calls)
    return {
        "type": "error",
        "place": place_of(error.span),
        "calls": list(map(_call, calls)),
        "hint": hint and {"text": hint.text, "place": place_of(hint.span)},
        "restarts": [f"(restart {len(restarts) - at}) {each}" for at, each in enumerate(restarts)],
        "expression": form.span.text if can_step and form and form.span else None,
    }


def pause_event(stop: Stop) -> Data:
    return {
        "type": "pause",
        "reason": stop.reason,
        "pending": stop.pending,
        "place": place_of(stop.span),
        "calls": list(map(_call, stop.calls)),
        "moves": stop.moves,
    }
