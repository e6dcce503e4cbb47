"""Stopping a program at `bkpt` and `break`, and looking at one that has stopped."""

from functools import partial
from typing import NoReturn

from schemely.advice import reports
from schemely.advice.calls import calls_of, numbered
from schemely.compiler import scopes
from schemely.compiler.convention import Action
from schemely.data.calls import Activation
from schemely.data.conditions import Restart
from schemely.data.errors import SchemeError
from schemely.data.procedures import ProcedureInfo, describe
from schemely.data.types import FALSE, UNSPECIFIC, String, Symbol, Value, box, cons
from schemely.debugger.console import Console
from schemely.debugger.conversation import Conversation, StepMode, show_variables
from schemely.debugger.following import Follower, Frame
from schemely.debugger.stepper import go_on_by
from schemely.runtime.frames import Stack
from schemely.runtime.machine import Machine
from schemely.session.levels import Level
from schemely.session.session import Session
from schemely.session.stops import Breakpoint, Stop

_MOVES_AT_THE_REPL = {
    "step": "(step)",
    "next": "(step-over)",
    "finish": "(step-out)",
    "continue": "(continue)",
}


def pause(
    machine: Machine, word: str, innermost: list[Activation], carry_on: Action, depth: int
) -> Value:
    """Inside an action: waits for the user, and then runs `carry_on`. The REPL opens a level, as
    MIT's does. Elsewhere the debugger's prompt appears, if there is any input to read."""
    driver = machine.driver
    stack = Stack(innermost, driver.frames)
    if not driver.root.is_level:
        if machine.console_in.next_line is not None:
            machine.following.close()
            move = Conversation(machine, word).about(stack, "At a breakpoint.", can_move=True)
            go_on_by(machine, move or StepMode.CONTINUE)
        return carry_on(depth)
    continuation, front_end = driver.continuation(), Session.of(machine).front_end

    def resume() -> NoReturn:
        front_end.show_stop(None)
        driver.throw(continuation, carry_on)

    effector = describe(lambda depth: resume(), ProcedureInfo(None, 0, 0))
    text = String("Return from BKPT." if word == "bkpt" else "Continue from breakpoint.")
    restart = Restart(Symbol("continue"), text, effector, FALSE)
    driver.bind(driver.restarts, cons(restart, driver.cell(driver.restarts).value))
    stopped = Breakpoint(word, stack, resume)
    front_end.show_stop(Stop(word, stopped.span, calls_of(machine, stopped), _MOVES_AT_THE_REPL))
    return driver.halt(stopped, depth)


class EntryBreak(Follower):
    """Stops at the next entry of a procedure, where the user may change its arguments."""

    def enter(self, frame: Frame, depth: int) -> Value:
        self.machine.following.close()
        point = frame.point
        calls = point.calls(frame.saved, frame.entry.definition)
        if not calls:
            # The procedure came from `eval`, and has no text.
            return pause(self.machine, "break", [], partial(frame.run, stepwise=False), depth)
        (call,) = calls
        call.slots = [
            slot._replace(box=box(slot.value)) if slot.is_own else slot for slot in call.slots
        ]
        boxes = {slot.name: slot for slot in call.slots if slot.is_own}

        def carry_on(depth: int) -> Value:
            variables = scopes.unpacked(point.live, frame.saved)
            for link in scopes.links(frame.node.scope):
                if link.entry is frame.entry and link.name and link.atom:
                    variables[link.atom.name] = boxes[link.name].value
            return point.function(depth, None, scopes.saver(point.live, point.live)(variables))

        return pause(self.machine, "break", [call], carry_on, depth)

    def go_on(self, frame: Frame, depth: int) -> Value:
        return frame.run(depth, stepwise=False)


def _breakpoint(machine: Machine) -> Breakpoint | None:
    root = machine.driver.root
    return root.breakpoint if isinstance(root, Level) else None


def step_on(machine: Machine, move: str, depth: int) -> NoReturn:
    """An action: goes on from the breakpoint at which the REPL stands."""
    if (stopped := _breakpoint(machine)) is None:
        raise SchemeError("No program is waiting at a breakpoint. Try (step expression).")
    go_on_by(machine, StepMode(move))
    stopped.resume()


def _subject(machine: Machine) -> SchemeError | None:
    root = machine.driver.root
    failure = root.failure if isinstance(root, Level) else None
    failure = failure or Session.of(machine).failure
    if failure is None:
        Console(machine).say("There is nothing to look at: no error, Ctrl-C or breakpoint yet.")
    return failure


def debug(machine: Machine, depth: int) -> Value:
    if (failure := _subject(machine)) is None:
        return UNSPECIFIC
    console, message = Console(machine), reports.message(machine, failure)
    if not isinstance(failure, Breakpoint):
        console.say(console.paint("message", message))
    if not failure.backtrace and failure.span:
        console.say(*reports.excerpt(failure.span, console.paint, console.width))
        console.say("No procedure of yours was running.")
    can_move = failure is _breakpoint(machine)
    move = Conversation(machine, "debug").about(failure.stack or (), message, can_move)
    return UNSPECIFIC if move is None else step_on(machine, move.value, depth)


def where(machine: Machine, depth: int) -> Value:
    if (failure := _subject(machine)) is not None:
        if call := numbered(failure.stack).get(0):
            show_variables(machine, call)
        else:
            Console(machine).say("No procedure of yours was running.")
    return UNSPECIFIC
