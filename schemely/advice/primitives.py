"""Help at the REPL."""

from schemely.advice import catalogue
from schemely.advice.spelling import similar_names
from schemely.data.errors import wrong_type
from schemely.data.procedures import info_of, is_procedure
from schemely.data.types import String, Symbol, Value
from schemely.library.declare import primitive
from schemely.runtime.machine import Machine

_WIDTH = 79
_OVERVIEW = """\
Type an expression, such as (+ 1 2), and press Enter.

  (help 'minimax)      what a name does, and its arguments
  (apropos "coin")     every name that contains some text
  (load "game.scm")    run a file
  (self-check)         mark your homework's procedures, and show each fault
  (explain-search minimax '(1 2) nim-gc nim-end?)
                       show what your search does, and where it goes wrong
  (rate-evaluation othello-eval)
                       see how well it chooses moves, and if it has got better
                       (in a shell, `schemely match old.scm new.scm` plays two)
  (trace f)            show each call of the procedure f
  (restart 1)          after an error, go back to the first prompt
  (exit)               leave

Things to try:

{examples}

On a terminal, Tab completes a name, Up brings back earlier input, Ctrl-C stops
a running program, and Ctrl-D leaves an error level and then the REPL."""


@primitive("help")
def help_(machine: Machine, name: Value | None = None) -> None:
    """Shows what a name does and which arguments it takes, as in `(help 'minimax)`. With no name,
    shows how to use the REPL."""
    _show(machine, _overview(machine) if name is None else _about(machine, _spelling(name, "help")))


def _overview(machine: Machine) -> str:
    examples = (f"  {example}" for example in machine.parts.examples())
    return _OVERVIEW.format(examples="\n".join(examples))


@primitive("apropos")
def apropos(machine: Machine, text: Value) -> None:
    """Lists the bound names that contain the text, as in `(apropos "coin")`."""
    wanted = _spelling(text, "apropos")
    names = [name for name in catalogue.bound_names(machine) if wanted.lower() in name.lower()]
    found = [each for name in names if (each := catalogue.describe(machine, name))]
    lines = []
    for each in found:
        summary = each.summary or f"Your own {each.kind}."
        if len(summary) > _WIDTH - 4:
            summary = summary[: _WIDTH - 8].rpartition(" ")[0] + " ..."
        lines += [each.signature, f"    {summary}"]
    _show(machine, "\n".join(lines) or f'No name contains "{wanted}".')


def _spelling(value: Value, caller: str) -> str:
    if is_procedure(value) and info_of(value).name is not None:
        value = info_of(value).name
    if type(value) is Symbol:
        return value.name
    if type(value) is String:
        return value.chars
    raise wrong_type(value, caller, 0)


def _about(machine: Machine, name: str) -> str:
    text = catalogue.help_text(machine, name, _WIDTH)
    if text is not None:
        return text
    similar = similar_names(name, catalogue.bound_names(machine))[:3]
    advice = f"Did you mean {' or '.join(similar)}?" if similar else f'Try (apropos "{name}").'
    return f"Nothing is named {name}. {advice}"


def _show(machine: Machine, text: str) -> None:
    machine.output.fresh_line()
    machine.output.write(text + "\n")
