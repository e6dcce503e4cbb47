"""The debugger's procedures. A program may name one by chance, so each imports its work late."""

from functools import partial
from typing import NoReturn

from schemely.compiler.convention import Action, Request
from schemely.data.calls import Activation
from schemely.data.errors import SchemeError, bad_range, not_a
from schemely.data.procedures import info_of, is_procedure
from schemely.data.types import DEFAULT, UNSPECIFIC, Pair, Value
from schemely.debugger import tracing
from schemely.library.control.errors import simple_error
from schemely.library.declare import primitive
from schemely.runtime.machine import Machine
from schemely.runtime.notices import notify
from schemely.syntax.scope import strip


@primitive("debug")
def debug(machine: Machine) -> NoReturn:
    """After an error or Ctrl-C, or at a breakpoint: lets you go up and down the calls, see their
    source and variables, and evaluate expressions there."""
    from schemely.debugger import breakpoints

    raise Request(partial(breakpoints.debug, machine))


@primitive("where")
def where(machine: Machine) -> NoReturn:
    """Shows the variables at the breakpoint, or where the last error happened."""
    from schemely.debugger import breakpoints

    raise Request(partial(breakpoints.where, machine))


@primitive("pa")
def print_arguments(machine: Machine, procedure: Value) -> None:
    """Prints a procedure's parameters."""
    from schemely.advice.catalogue import signature_of

    if not is_procedure(procedure):
        raise not_a(procedure, "a procedure", "pa")
    source = info_of(procedure).source
    if type(source) is Pair:
        text = machine.printer.write(strip(source.car))
    elif signature := signature_of(machine.parts, info_of(procedure)):
        text = "(" + signature[:-1].partition(" ")[2] + ")"
    else:
        text = f"No documentation or debugging info for {machine.printer.write(procedure)}."
    machine.output.write(text + "\n")


@primitive("bkpt")
def breakpoint_(machine: Machine, datum: Value = DEFAULT, *irritants: Value) -> NoReturn:
    """Shows its arguments and stops the program, so that you can look at the variables there and
    change them. `(continue)` goes on, and `(step)` goes on a step at a time."""
    from schemely.debugger.breakpoints import pause

    def stop(depth: int) -> Value:
        text = machine.printer.report(simple_error(datum, irritants))
        machine.console_out.fresh_line()
        machine.console_out.write("Breakpoint\n" if datum is DEFAULT else text + "\n")
        return pause(machine, "bkpt", [], lambda depth: UNSPECIFIC, depth)

    raise Request(stop)


def _break_on_entry(
    machine: Machine, call: list[Activation], carry_on: Action, depth: int
) -> Value:
    from schemely.debugger.breakpoints import EntryBreak

    notify(machine, "Breakpoint on entry")
    EntryBreak(machine).start()
    return carry_on(depth)


def _break_on_exit(machine: Machine, call: list[Activation], carry_on: Action, depth: int) -> Value:
    from schemely.debugger.breakpoints import pause

    notify(machine, "Breakpoint on exit")
    return pause(machine, "break", call, carry_on, depth)


_ENTRY, _EXIT = tracing.Advice("entry", _break_on_entry), tracing.Advice("exit", _break_on_exit)


@primitive("break-both")
def break_both(machine: Machine, procedure: Value, *more: Value) -> NoReturn:
    """From now on, stops as each call of the procedures starts, and again as it returns.
    `(break f)` is the same."""
    tracing.advise(machine, [procedure, *more], _ENTRY, _EXIT)


@primitive("break-entry")
def break_entry(machine: Machine, procedure: Value, *more: Value) -> NoReturn:
    """From now on, stops as each call of the procedures starts."""
    tracing.advise(machine, [procedure, *more], _ENTRY)


@primitive("break-exit")
def break_exit(machine: Machine, procedure: Value, *more: Value) -> NoReturn:
    """From now on, stops as each call of the procedures returns."""
    tracing.advise(machine, [procedure, *more], _EXIT)


@primitive("unbreak")
def unbreak(machine: Machine, *procedures: Value) -> None:
    """Undoes `break` for the procedures, or with no argument, for all."""
    tracing.withdraw(machine, procedures, "unbreak", _ENTRY, _EXIT)


def _step_on(machine: Machine, move: str) -> NoReturn:
    from schemely.debugger import breakpoints

    raise Request(partial(breakpoints.step_on, machine, move))


def _refuse_alias(name: str) -> NoReturn:
    raise SchemeError(
        f"{name} works only under its own name, as in ({name} (f 2)). Any other call evaluates the "
        f"expression first, so there is nothing left for {name} to watch."
    )


@primitive("%stop-following")
def stop_following(machine: Machine, value: Value, *settings: Value) -> NoReturn:
    def finish(depth: int) -> Value:
        machine.following.close()
        return value

    raise Request(finish)


@primitive("step")
def step(machine: Machine, expression: Value = None) -> NoReturn:
    """Evaluates the expression a step at a time, showing each call and each value. At a breakpoint,
    `(step)` goes on in the same way."""
    if expression is None:
        _step_on(machine, "step")
    _refuse_alias("step")


@primitive("step-over")
def step_over(machine: Machine) -> NoReturn:
    """At a breakpoint: goes on to the next call in the same procedure, and stops there."""
    _step_on(machine, "next")


@primitive("step-out")
def step_out(machine: Machine) -> NoReturn:
    """At a breakpoint: runs until the procedure has its value, and stops there."""
    _step_on(machine, "finish")


@primitive("call-tree")
def call_tree(machine: Machine, expression: Value, depth: Value = DEFAULT) -> NoReturn:
    """Evaluates the expression, and prints an indented line for each call of your own procedures,
    with its arguments and result. Without a depth, it shows as many levels as fit on a screen."""
    _refuse_alias("call-tree")


@primitive("%begin-step")
def begin_step(machine: Machine) -> NoReturn:
    from schemely.debugger.stepper import Stepper

    raise Request(Stepper(machine).begin)


@primitive("%begin-call-tree")
def begin_call_tree(machine: Machine, deepest: Value = None) -> NoReturn:
    from schemely.debugger.call_tree import CallTree

    if deepest is not None and (type(deepest) is not int or deepest < 1):
        raise bad_range(deepest, "call-tree", 1)
    raise Request(CallTree(machine, deepest).begin)
