"""Takes a text through the reader and the expander, and stops there."""

import io
import os
from collections.abc import Iterator
from typing import Any

from schemely.advice.lint.findings import MOST_FINDINGS, Finding, Setting
from schemely.advice.surroundings import enclosing
from schemely.compiler.convention import Action
from schemely.compiler.options import OPTIMISATIONS, Options
from schemely.data.dialect import DIALECTS
from schemely.data.errors import SchemeError
from schemely.data.ports import ConsoleInput, ConsoleOutput, InputPort
from schemely.data.procedures import ProcedureInfo, describe
from schemely.data.source import Source, Span
from schemely.data.types import Opaque, Pair, Procedure, String, Symbol, Value
from schemely.runtime.environment import Environment
from schemely.runtime.loading import find_source, running_file
from schemely.runtime.machine import Machine
from schemely.syntax import core, outline
from schemely.syntax.core import within
from schemely.syntax.definitions import literal_operands
from schemely.syntax.files import read_source
from schemely.syntax.keywords import Macro
from schemely.syntax.reader import Form, StrayClose
from schemely.syntax.scope import strip

# The calls that are made all the same, since they only decide what names mean.
_DECLARATIONS = frozenset(
    ["features", "%library-exists?", "%import", "%define-library", "%require", "%provide"]
)
# A program that uses one of these may bind names that its text does not show.
_BINDERS = frozenset(["load", "eval", "ge", "environment-define", "environment-bound?"])


class Unknown(Opaque):
    """What only running the program would give: a value, or the expansion of a macro."""

    def type_name(self) -> str:
        return "unknown"


UNKNOWN = Unknown()


def built_in_name(expression: core.Expression) -> str | None:
    """The library's name for the variable, if the expression is a built-in one."""
    if type(expression) is not core.GlobalRef:
        return None
    binding = expression.name.environment.resolve(expression.name.symbol)
    return binding.symbol.name if binding and binding.environment.is_library else None


def stand_in(procedure: core.Lambda) -> Procedure:
    """A procedure with the same name and parameters, which does nothing."""
    least = len(procedure.required)
    most = None if procedure.rest else least + len(procedure.optional)
    info = ProcedureInfo(procedure.name, least, most)
    info.source = procedure.source
    return describe(lambda depth: UNKNOWN, info)


class Survey(Machine):
    """A machine that keeps a program's `expressions` in place of running them.

    `failures` are the forms that could not be read or expanded. The `uncertain` names occur in
    code that it cannot see into. If it `is_open`, any name at all may be defined. `sources` are
    the text and the files that it loads, where an `edited` one replaces its namesake."""

    def __init__(
        self, text: str, name: str, setting: Setting, edited: Source | None = None
    ) -> None:
        borrowed = {name for call, name in literal_operands(text) if call == "use-built-in"}
        super().__init__(
            setting.parts,
            DIALECTS[setting.dialect],
            ConsoleInput(),
            ConsoleOutput(io.StringIO()),
            options=Options(OPTIMISATIONS),
            withheld=setting.withheld - borrowed,
            folders=setting.folders,
        )
        self.setting, self.has_flags = setting, setting.has_flags
        self.expressions: list[core.Expression] = []
        # The top-level form of each.
        self.places: list[Span | None] = []
        self.failures: list[Finding] = []
        self.uncertain: set[Symbol] = set()
        self.is_open = False
        # Whether it loads a file that cannot be seen, which may define macros.
        self._lacks_file = False
        self.sources: list[Source] = []
        self._edited = edited
        for symbol in setting.former_keywords:
            self.user.define(symbol, UNKNOWN)
        for symbol in setting.macros:
            self.user.define_keyword(symbol, Macro(lambda form, *_: self._pass_over(form)))
        self._take_file(text, name)
        self.source = self.sources[0]

    @property
    def macros(self) -> set[Symbol]:
        return {symbol for symbol in self.user.bound_names() if self.user.keyword(symbol)}

    def compile_expression(self, expression: core.Expression, environment: Environment) -> Action:
        if environment.is_library or _is_declaration(expression):
            return super().compile_expression(expression, environment)
        self.expressions.append(expression)
        if isinstance(expression, core.GlobalDefine):
            value = expression.value
            home, symbol = expression.name
            home.define(symbol, stand_in(value) if isinstance(value, core.Lambda) else UNKNOWN)
        return lambda depth: UNKNOWN

    def call(self, procedure: Any, *arguments: Value) -> Value:
        # The program's own macro transformers have not been run, so there is nothing to call.
        if procedure is UNKNOWN:
            return self._pass_over(arguments[0])
        return super().call(procedure, *arguments)

    def _pass_over(self, form: Value) -> Value:
        self.is_open = True
        self.uncertain.update(symbols_in(form))
        return UNKNOWN

    def _take_file(self, text: str, name: str) -> None:
        edited = self._edited
        port = InputPort(edited.text if edited and edited.name == name else text, name)
        self.sources.append(port.source)
        with running_file(self, name):
            for form in self._forms(port):
                first = len(self.expressions)
                try:
                    self.evaluate(form)
                except SchemeError as error:
                    self._refuse(form, error)
                self.places += [form.span] * (len(self.expressions) - first)
                for expression in self.expressions[first:]:
                    self._follow_loads(expression)

    def _refuse(self, form: Form, error: SchemeError) -> None:
        self.uncertain.update(symbols_in(form.datum))
        span = error.span = error.span or form.span
        is_doubtful = self._lacks_file and span is not None and self._is_in_unknown_form(span)
        # A failed `import` or `define-structure` leaves names unbound that it does not spell out.
        self.is_open |= form.operator != "define"
        if span is not None and not is_doubtful and not error.kind.startswith("file-"):
            self.failures.append(Finding("syntax", span, str(error), error))

    def _is_in_unknown_form(self, span: Span) -> bool:
        around = enclosing(span)
        return any(it.operator and not self.user.resolve(Symbol(it.operator)) for it in around)

    def _forms(self, port: InputPort) -> Iterator[Form]:
        """The forms that can be read, going on after a fault from the next `(` at the margin."""
        text, errors = port.source.text, 0
        while errors <= MOST_FINDINGS:
            start = port.offset
            try:
                form = self.read(port)
            except SchemeError as error:
                span = error.span = error.span or Span(port.source, start, port.offset)
                # Where reading went on may have been the middle of a form.
                if not (errors and isinstance(error, StrayClose)):
                    report = self.printer.report(error)
                    self.failures.append(Finding("unreadable", span, report, error))
                errors += 1
                port.index = text.find("\n(", span.start) + 1 or len(text)
                start = min(start, outline.form_start(text, span.start))
                skipped = outline.tokens(text[start : port.index])
                self.uncertain.update(each.value for each in skipped if type(each.value) is Symbol)
                continue
            if form is None:
                return
            yield form
        self.is_open = True

    def _follow_loads(self, root: core.Expression) -> None:
        followed = set()
        for expression in within(root):
            match expression:
                case core.Call(operands=[core.Quote(value=String() as file)]):
                    if built_in_name(expression.operator) == "load" and self._load(file.chars):
                        followed.add(expression.operator)
                case core.GlobalRef() if expression not in followed:
                    is_written = not expression.name.environment.is_library
                    name = built_in_name(expression) if is_written else None
                    self.is_open |= name in _BINDERS
                    self._lacks_file |= name == "load"

    def _load(self, name: str) -> bool:
        try:
            path = find_source(self, name)
            if path is None or not path.is_file():
                return False
            if os.path.realpath(path) in (os.path.realpath(each.name) for each in self.sources):
                return True
            text = read_source(path)
        except SchemeError:
            return False
        self._take_file(text, str(path))
        return True


def _is_declaration(expression: core.Expression) -> bool:
    return (
        isinstance(expression, core.Call)
        and built_in_name(expression.operator) in _DECLARATIONS
        and all(type(operand) is core.Quote for operand in expression.operands)
    )


def symbols_in(form: Value) -> Iterator[Symbol]:
    waiting, seen = [strip(form)], set()
    while waiting:
        item = waiting.pop()
        if type(item) is Symbol:
            yield item
        elif type(item) is Pair and item not in seen:
            seen.add(item)
            waiting += (item.car, item.cdr)
