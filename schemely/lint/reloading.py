"""Loading a file again without what it left behind the last time."""

import os
from collections.abc import Iterator

from schemely.data.equality import is_equal
from schemely.data.errors import SchemeError
from schemely.data.procedures import info_of, is_compound
from schemely.data.source import Source
from schemely.data.types import Symbol, Value
from schemely.lint.findings import Setting
from schemely.lint.program import Program
from schemely.lint.survey import Survey, symbols_in
from schemely.runtime.checks import tally_of
from schemely.runtime.environment import Environment
from schemely.runtime.loading import LastLoad, load_file
from schemely.runtime.machine import Machine
from schemely.runtime.notices import notify
from schemely.support.text import printable
from schemely.syntax import core
from schemely.syntax.files import read_source
from schemely.syntax.scope import strip


def reload_last(machine: Machine, depth: int) -> Value:
    """An action, given the machine."""
    last = machine.state(LastLoad)
    if tally_of(machine) is not None:
        raise SchemeError("A file that is being loaded cannot use reload.")
    if not last.sources:
        raise SchemeError('No file has been loaded yet. Use (load "name") first.')
    name = last.sources[0].name
    # The working directory may have changed.
    name = name if os.path.abspath(name) == str(last.path) else str(last.path)
    environment = last.environment or machine.environment
    setting = Setting(machine.dialect.name, machine.folders, machine.system.withheld)
    new = Program(Survey(read_source(machine.permitted_path(last.path)), name, setting))
    old = {symbol for each in last.sources for symbol in _left_by(each, environment, setting)}
    for symbol in old:
        environment.forget(symbol)
    departed = old.difference(new.survey.user.bound_names(), new.survey.uncertain)
    # A form that is broken may yet define anything.
    for symbol in () if new.survey.failures else sorted(departed, key=str):
        notify(machine, printable(_farewell(symbol, environment, new)))
    return load_file(machine, name, last.environment, False, depth)


def _left_by(source: Source, environment: Environment, setting: Setting) -> Iterator[Symbol]:
    """The names that a text defines, but for procedures that have been typed anew since."""
    survey = Survey(source.text, source.name, setting._replace(folders=()))
    values = {
        each.name.symbol: each.value
        for each in survey.expressions
        if isinstance(each, core.GlobalDefine)
    }
    for symbol in filter(environment.binds, survey.user.bound_names()):
        written, present = values.get(symbol), environment.peek(symbol)
        if not (isinstance(written, core.Lambda) and is_compound(present)) or is_equal(
            strip(written.source), strip(info_of(present).source)
        ):
            yield symbol


def _farewell(symbol: Symbol, environment: Environment, new: Program) -> str:
    places = (
        f"at {use.span}"
        for use in new.order
        if isinstance(use, core.GlobalRef | core.GlobalSet)
        if use.name == (new.survey.user, symbol) and use.span
    )
    callers = (
        f"by {name}"
        for name in environment.bound_names()
        if is_compound(value := environment.peek(name))
        if symbol in symbols_in(info_of(value).source)
    )
    use = next(places, None) or next(callers, None)
    news = f"{symbol} is no longer defined in {new.survey.source.name}"
    if use is None:
        return f"{news}, and is forgotten."
    fate = "The built-in one takes its place." if environment.resolve(symbol) else "It is unbound."
    return f"Warning: {news}, but is still used {use}. {fate}"
