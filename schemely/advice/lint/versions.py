"""What has changed between two versions of a file, for `reload`."""

from collections.abc import Iterator

from schemely.advice.lint.findings import Setting
from schemely.advice.lint.program import Program
from schemely.advice.lint.survey import Survey, symbols_in
from schemely.data.equality import is_equal
from schemely.data.procedures import info_of, is_compound
from schemely.data.source import Source
from schemely.data.types import Symbol
from schemely.runtime.environment import Environment
from schemely.runtime.machine import Machine
from schemely.syntax import core
from schemely.syntax.scope import strip


def left_behind(machine: Machine, old: list[Source], environment: Environment) -> set[Symbol]:
    """The names that still have the values which these files gave them."""
    setting = Setting.of(machine)._replace(folders=())
    return {symbol for source in old for symbol in _left_by(source, environment, setting)}


def departures(
    machine: Machine, names: set[Symbol], new: Source, environment: Environment
) -> list[str]:
    """A notice for each of the names that a file's new version does not define."""
    survey = Survey(new.text, new.name, Setting.of(machine))
    if survey.failures:
        # A form that is broken may yet define anything.
        return []
    program, departed = (
        Program(survey),
        names.difference(survey.user.bound_names(), survey.uncertain),
    )
    return [_farewell(symbol, environment, program) for symbol in sorted(departed, key=str)]


def _left_by(source: Source, environment: Environment, setting: Setting) -> Iterator[Symbol]:
    """The names that a text defines, but for procedures that have been typed anew since."""
    survey = Survey(source.text, source.name, setting)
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
