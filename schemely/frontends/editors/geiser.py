"""The REPL for Geiser. Its own support code needs MIT Scheme's compiler and packages, so this
answers its requests in place of that: forms that start with `geiser:`."""

import io
import re
import sys
from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from schemely.advice import catalogue, reports
from schemely.data.errors import Exit, SchemeError
from schemely.data.types import UNSPECIFIC, Pair, String, Symbol, Value, list_items, make_list
from schemely.frontends.editors.repl import EditorRepl
from schemely.runtime.machine import Machine
from schemely.session.outcomes import Outcome
from schemely.session.session import Session
from schemely.syntax.reader import Form

_NAME = re.compile(r"\.\.\.|[\w?!*<=>+/-]+")

# What Emacs can read: a string, a symbol, a list, or a tuple for a dotted pair.
Answer: TypeAlias = "str | Symbol | list[Answer] | tuple[Answer, Answer]"


def _lisp(answer: Answer) -> str:
    match answer:
        case str():
            # A line end could be taken for the start of a prompt.
            return '"' + answer.translate({92: "\\\\", 34: '\\"', 10: "\\n"}) + '"'
        case list():
            return f"({' '.join(map(_lisp, answer))})"
        case (first, second):
            return f"({_lisp(first)} . {_lisp(second)})"
    return answer.name


def _signature(machine: Machine, name: str) -> list[Answer]:
    found = catalogue.describe(machine, name)
    if found is None or found.kind == "variable":
        return []
    before, _, after = found.signature[1:].removeprefix(name).partition("[")
    required, optional = (map(Symbol, _NAME.findall(part)) for part in (before, after))
    return [Symbol(name), ["args", [["required", *required], ["optional", *optional], ["key"]]]]


def _completions(machine: Machine, prefix: Value) -> Answer:
    start = prefix.chars if isinstance(prefix, String) else ""
    return [each.name for each in catalogue.completions(machine, start)]


def _autodoc(machine: Machine, names: Value) -> Answer:
    return [found for name in list_items(names) or [] if (found := _signature(machine, str(name)))]


def _documentation(machine: Machine, name: Value) -> Answer:
    text = catalogue.help_text(machine, str(name))
    signature = _signature(machine, str(name)) or [Symbol(str(name)), ["args"]]
    return [] if text is None else [("signature", signature), ("docstring", text)]


# Any other question is about modules or places, and gets an empty answer.
_QUESTIONS: dict[str, Callable[[Machine, Value], Answer]] = {
    "geiser:completions": _completions,
    "geiser:autodoc": _autodoc,
    "geiser:symbol-documentation": _documentation,
}


def _operand(form: Form, index: int) -> Value:
    """One of a request's operands, which are constants."""
    operand = next(iter((list_items(form.datum) or [])[1:][index : index + 1]), UNSPECIFIC)
    items = list_items(operand) if type(operand) is Pair else None
    return items[-1] if items and items[0] is Symbol("quote") else operand


class GeiserRepl(EditorRepl):
    # Geiser can ask nothing at an error level.
    opens_levels = False
    is_silent = False

    def __init__(self, session: Session) -> None:
        super().__init__(session, sys.stdout)
        # While a request is being answered: what it has printed, and how to give its result.
        self._printed: io.StringIO | None = None
        self._answer: Callable[[], Answer] | None = None

    def prompt(self) -> None:
        self.out.fresh_line()
        self.out.write("\n1 (user) => ")

    def read(self) -> Form:
        form = super().read()
        if not (form.operator or "").startswith("geiser:"):
            return form
        self.out.stream = self._printed = io.StringIO()
        self.out.column, self._answer = 0, None
        if form.operator == "geiser:eval":
            form = form._replace(datum=_operand(form, 1))
        if form.operator == "geiser:load-file":
            return Form(make_list([Symbol("load"), _operand(form, 0)]))
        if form.operator and form.operator.startswith("geiser:"):
            ask = _QUESTIONS.get(form.operator)
            self._answer = partial(ask, self.machine, _operand(form, 0)) if ask else list
            return Form(UNSPECIFIC)
        return form

    def show(self, outcome: Outcome) -> None:
        printed, error = self._printed, outcome.error
        if printed is None or isinstance(error, Exit):
            self.out.stream, self._printed = self.output, None
            super().show(outcome)
            return
        if error is not None:
            self.out.fresh_line()
            self.out.write(reports.error_report(self.machine, error))
            ending: Answer = [Symbol("error"), (Symbol("key"), Symbol(error.kind))]
        elif self._answer is not None:
            ending = [Symbol("result"), _lisp(self._answer())]
        else:
            ending = [Symbol("result"), self.machine.printer.write(outcome.value)]
        self.out.stream, self._printed = self.output, None
        self.out.write(_lisp([ending, (Symbol("output"), printed.getvalue())]))

    def report(self, error: SchemeError, restarts: tuple[str, ...]) -> None:
        self.say(f";{error}")
        self.session.explain(error, self.output)

    def finish(self) -> int:
        self.out.fresh_line()
        return 0
