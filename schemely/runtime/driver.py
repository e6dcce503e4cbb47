"""The loop beneath all running Scheme code.

It calls emitted code on Python's own stack. When that unwinds, it saves the frames on the heap and
feeds them their values one by one. That one mechanism gives tail calls, deep recursion, `call/cc`,
interrupts, and errors whose handlers run where they were raised.
"""

import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, NoReturn, Protocol

from schemely.compiler.convention import HOP, SPENT, Action, Escape, Request, Unwind, checked_call
from schemely.compiler.options import Options
from schemely.data.calls import Activation
from schemely.data.errors import (
    Aborted,
    Exit,
    InternalError,
    Interrupted,
    OutOfMemory,
    SchemeError,
    from_python,
)
from schemely.data.types import NIL, UNSPECIFIC, Box, Procedure, Value, box
from schemely.runtime import descent
from schemely.runtime import frames as stack
from schemely.runtime.continuations import Continuation, Dynamic, Parameter, Root, Wind, route
from schemely.runtime.frames import HEIGHT, POINT, Frames
from schemely.runtime.limits import Limits
from schemely.runtime.stacks import StackUse
from schemely.support.memory import RESERVE, is_exhaustion

_SIGNS_OF_EXHAUSTION = (MemoryError, SystemError)
# An unwind that saves so many frames shows that the program is in a recursion.
_MANY_FRAMES = 30


class _Halt(BaseException):
    """Ends a run of the driver, which raises `args[0]` to its caller."""


class Scheduling(Protocol):
    """What the driver tells the threads' scheduler, once a program has used one."""

    def begin_run(self) -> None:
        """An outermost run is about to start."""

    def attend(self, depth: int) -> Value:
        """Lets another thread go on, now that the stack has been saved between two steps."""

    def settle(self, depth: int) -> Value:
        """Lets the other threads run for a moment, or until they have nothing to do."""

    def cancel(self) -> None:
        """The program has been stopped, and its threads are to end with it."""


class Driver:
    """Runs actions and saved frames. `signal(error, depth)` offers an error to the program's
    handlers."""

    signal: Callable[[SchemeError, int], Value]
    scheduler: Scheduling | None = None
    # Handlers that come after all others, and then an action for a condition that none took.
    default_handlers: Value = NIL
    last_resort: Callable[[Any, int], Value] | None = None

    def __init__(self, builtins: dict[str, Any], limits: Limits, options: Options) -> None:
        self.limits = limits
        self.countdown = options.countdown
        self._new_stack_use = partial(StackUse, builtins, options.may_deepen)
        self._stack_use = self._new_stack_use(None)
        builtins.update(hop=HOP, run_out=self._run_out, bare=None)
        self._descend = partial(descent.descend, self, builtins)
        self._unwinder = stack.Unwinder()
        self.frames: Frames = None
        self.winds: Wind | None = None
        self.dynamic: Dynamic = {}
        self.root = Root(None, {})
        self.is_running = False
        # Lists of the current exception handlers and restarts, innermost first.
        self.handlers = Parameter(NIL)
        self.restarts = Parameter(NIL)
        # The user's call in which a line has just failed, should the line fail again carefully.
        self._suspect: list[Activation] = []

    def execute(self, action: Action, level: Root | None = None) -> Value:
        """Runs an action to its end. At a REPL `level`, `root` then holds the level it ended at."""
        (frames, winds, dynamic, outer), was_running = self.continuation(), self.is_running
        root = level or Root(self.winds, self.dynamic, is_nested=self.is_running)
        self.frames, self.winds, self.dynamic, self.root = None, root.winds, root.dynamic, root
        outer_use = self._stack_use
        self._stack_use, self.is_running = (
            self._new_stack_use(outer_use if was_running else None),
            True,
        )
        if self.cell(self.handlers).value is not NIL:
            self.bind(self.handlers, NIL)
        if self.scheduler is not None and not was_running:
            self.scheduler.begin_run()
        keeps_winds = False
        try:
            with self.limits.applied():
                try:
                    return self._stack_use.run(self._drive, action)
                except KeyboardInterrupt:
                    if level is None and self.winds is not root.winds:
                        # The exit thunks run, as for any interrupt. A second Ctrl-C ends them.
                        with suppress(_Halt):
                            self._stack_use.run(self._drive, partial(self.halt, Interrupted()))
                    raise
        except _Halt as halt:
            outcome = halt.args[0]
            keeps_winds = isinstance(outcome, Escape)
        finally:
            root.has_returned = True
            self.frames, self.is_running, self._stack_use = frames, was_running, outer_use
            if level is None:
                self.winds = self.winds if keeps_winds else winds
                self.dynamic, self.root = dynamic, outer
        raise outcome

    def _drive(self, action: Action) -> Value:
        limits, capture, stack_use = self.limits, self._unwinder.capture, self._stack_use
        has_unwound = False
        while True:
            try:
                height = self.frames[HEIGHT] if self.frames else 0
                room = limits.max_depth - limits.depth_used - height
                if has_unwound:
                    has_unwound = False
                    # One frame may be that of the procedure that was about to run.
                    if room < -1:
                        raise Aborted
                    limits.poll()
                depth = stack_use.depth(self.countdown, room)
                value = action(depth)
                while self.frames is not None:
                    point, saved, self.frames, _ = self.frames
                    value = point.function(depth, value, saved)
                return value
            except Escape as escape:
                action = escape.args[0]
            except Unwind as unwind:
                before = self.frames
                self.frames, _, _ = capture(unwind.__traceback__, before, False)
                self._suspect, has_unwound = [], True
                if type(unwind) is Request:
                    action = unwind.args[0]
                else:
                    action = self._after_unwinding(stack.height(before))
            except Exception as exception:
                if type(exception) in _SIGNS_OF_EXHAUSTION:
                    RESERVE.clear()
                    if exception.__traceback__ is None:
                        # There was no room even for that.
                        action = partial(self.halt, OutOfMemory())
                        continue
                action = self._recover(exception)

    def _after_unwinding(self, old_height: int) -> Action:
        """How to carry on once the countdown has run out, or `floor` has stopped the code."""
        height, stack_use = stack.height(self.frames), self._stack_use
        is_recursing = height - old_height >= _MANY_FRAMES
        stack_use.adapt(is_recursing)
        if self.scheduler is not None:
            return self.scheduler.attend
        # The last countdowns before the depth limit run as usual, so that it stays exact.
        room = self.limits.max_depth - self.limits.depth_used - height - 3 * self.countdown
        if is_recursing and not stack_use.level and height > descent.LEAST_HEIGHT and room > 0:
            descent.mark_recursive_calls(self.frames)
            return partial(self._descend, room)
        return _carry_on

    def _run_out(self, left: int) -> bool:
        """Whether emitted code, whose `depth` is down to `floor`, is to return.

        Returning is much faster than unwinding, and will do if every call on the stack is a tail
        call. Each of those takes `HOP` from the countdown and no call takes more, so the number of
        frames tells.
        """
        stack_use = self._stack_use
        if not (stack_use.grace and SPENT // 2 < left <= 0):
            raise Unwind
        hops, odd = divmod(stack_use.start - left, HOP)
        if odd or sys._getframe(hops + 2).f_code is not _DRIVE:
            # This may be a helper, called from the end of a chain of tail calls.
            stack_use.grace -= 1
            return False
        self.frames = self._unwinder.postpone(sys._getframe(1), self.frames)
        stack_use.grace, self._suspect = self.countdown >> 4, []
        return True

    def _recover(self, exception: Exception) -> Action:
        """What to do about an exception from emitted code, a primitive or an action."""
        traceback = exception.__traceback__
        self.frames, site, was_in_line = self._unwinder.capture(traceback, self.frames, failed=True)
        # A line that raised by itself has been saved, tail call or not.
        is_saved = site is not None and was_in_line and site.calls({})
        innermost = [] if is_saved else stack.tail_caller(traceback)
        is_fatal = is_exhaustion(exception) or not getattr(exception, "catchable", True)
        if site and was_in_line and not site.is_careful and not is_fatal:
            self._suspect = innermost
            return _carry_on
        error = from_python(exception) or InternalError(exception)
        error.__traceback__ = None
        if error.stack is None:
            suspect = self._suspect if site and site.is_careful else []
            error.stack = stack.Stack(innermost or suspect, self.frames)
        self._suspect = []
        error.span = error.span or next((call.span for call in error.stack), None)
        if self.frames and self.frames[POINT].is_in_prelude:
            # MIT Scheme offers to replace an argument only where the program gets the result.
            error.retry = None
        return partial(self.signal if error.catchable else self.halt, error)

    def halt(self, error: SchemeError, depth: int) -> Value:
        """Ends the run with an error, after whatever exit thunks are due."""

        def finish(depth: int) -> NoReturn:
            raise _Halt(error)

        if self.scheduler is not None and not (error.catchable or self.root.is_nested):
            self.scheduler.cancel()
        root = self.root
        if isinstance(error.stack, stack.Stack):
            error.stack.abridge()
            if isinstance(error, OutOfMemory):
                error.stack.drop_variables()
        if (root.is_level and error.catchable) or not error.runs_exit_thunks:
            finish(depth)
        winds = None if isinstance(error, Exit) and not root.is_nested else root.winds
        return self._enter(Continuation(None, winds, root.dynamic, root), finish, depth)

    def push(self, function: Callable[[int, Value], Value]) -> None:
        """Inside an action: has the action's result passed to `function(depth, value)`."""
        self.frames = stack.push(self.frames, function)

    def continuation(self) -> Continuation:
        """Inside an action: the continuation that awaits its result."""
        # Going round the class's own `__new__` saves a Python call on every `call/cc`.
        return tuple.__new__(Continuation, (self.frames, self.winds, self.dynamic, self.root))

    def throw(self, continuation: Continuation, action: Action) -> NoReturn:
        """Abandons what is running, and runs `action` with the given continuation."""
        raise self.escape(continuation, action)

    def escape(self, continuation: Continuation, action: Action) -> Escape:
        """What `throw` raises. The caller must raise it at once."""
        frames, winds, dynamic, root = continuation
        if root is self.root and winds is self.winds:
            self.frames, self.dynamic = frames, dynamic
            return Escape(action)
        if root.is_nested and root.has_returned:
            raise SchemeError("This continuation belongs to a call from Python that has returned.")
        return Escape(partial(self._enter, continuation, action))

    def _enter(self, continuation: Continuation, action: Action, depth: int) -> Value:
        frames, winds, dynamic, root = continuation
        if root is not self.root and self.root.is_nested:
            raise _Halt(Escape(partial(self._enter, continuation, action)))
        self.frames, self.root = frames, root
        if winds is self.winds:
            self.dynamic = dynamic
            return action(depth)

        def arrive(depth: int, value: Value) -> Value:
            self.winds, self.dynamic = winds, dynamic
            return action(depth)

        self.push(arrive)
        for thunk, wind in reversed(route(self.winds, winds)):
            self.push(partial(self._run_wind_thunk, thunk, wind))
        return UNSPECIFIC

    def _run_wind_thunk(self, thunk: Procedure, wind: Wind, depth: int, value: Value) -> Value:
        self.winds, self.dynamic = wind.outer, wind.dynamic
        return checked_call(depth, thunk)

    def cell(self, parameter: Parameter) -> Box:
        """Where a parameter's current value is."""
        return self.dynamic.get(parameter, parameter.outermost)

    def bind(self, parameter: Parameter, value: Value) -> None:
        """Binds a parameter until `dynamic` is next restored."""
        self.dynamic = {**self.dynamic, parameter: box(value)}


_DRIVE = Driver._drive.__code__


def _carry_on(depth: int) -> Value:
    return UNSPECIFIC
