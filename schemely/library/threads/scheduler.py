"""Whose turn it is.

A thread that is not running is a saved continuation. While another thread is ready or a timer is
set, a `Ticker` unwinds the running code now and then, which is when timers fire and turns end. A
turn is measured in calls and loop turns, so a program interleaves the same way on every run.
Each method that takes `depth` is an action, and so is never interrupted itself.
"""

import time
from bisect import insort
from collections import deque
from operator import attrgetter

from schemely.compiler.convention import Action, checked_call
from schemely.data.errors import SchemeError
from schemely.data.types import UNSPECIFIC, Opaque, Procedure, Value, box
from schemely.runtime.continuations import (
    SWAPPING,
    Continuation,
    Dynamic,
    FluidWind,
    Parameter,
    route,
)
from schemely.runtime.frames import push
from schemely.runtime.limits import Ticker
from schemely.runtime.machine import Machine

ALL_INTERRUPTS = 0xFFFF
TIMER_INTERRUPT = 0x40
_CHECKS_PER_TICK = 2000
# How much of MIT's `thread-timer-interval` a tick stands for.
_MILLISECONDS_PER_TICK = 2
# In seconds: how long a wait goes without looking for Ctrl-C or a limit.
_NAP = 0.01
_MOMENT = 1.0
# Waiting counts against a step limit, which may be the only one that a host has set.
_STEPS_PER_SECOND = 1_000_000


class Thread(Opaque):
    """A Scheme thread. `state` is "running" (now or at its next turn), "waiting", "stopped" or
    "dead"."""

    def __init__(self) -> None:
        self.state = "running"
        self.saved: Continuation | None = None
        self.events: deque[Procedure] = deque()
        self.value: Value = UNSPECIFIC
        # The threads that are to hear of this one's end, each with its event.
        self.joiners: list[tuple[Thread, Procedure]] = []
        self.is_detached = False
        self.mutexes: list[Mutex] = []

    def type_name(self) -> str:
        return "thread"


class Mutex(Opaque):
    def __init__(self) -> None:
        self.owner: Thread | None = None
        self.waiters: deque[Thread] = deque()

    def type_name(self) -> str:
        return "thread-mutex"


class Timer(Opaque):
    """Fires no earlier than `deadline`, and in the order of `rank`."""

    def __init__(
        self, thread: Thread, event: Procedure | None, deadline: float, rank: float
    ) -> None:
        self.thread = thread
        self.event = event
        self.deadline = deadline
        self.rank = rank

    def type_name(self) -> str:
        return "timer-record"


class Scheduler:
    """Runs threads in turn. The `console` one's result is what the REPL or the host awaits."""

    def __init__(self, machine: Machine) -> None:
        self._driver, self._limits, self._call = machine.driver, machine.limits, machine.call
        self.console = self.running = Thread()
        self.threads = [self.console]
        self.ready: deque[Thread] = deque()
        self.timers: list[Timer] = []
        self.interrupts = Parameter(ALL_INTERRUPTS)
        self.blocks_events = Parameter(False)
        # The length of a turn in milliseconds; None lets a thread run until it waits.
        self.interval: int | None = 100
        self._ticker = Ticker(_CHECKS_PER_TICK)
        self._is_tick_owed = False
        self._turn_used = 0
        # Timers are ranked by a clock that stands still between ticks. So sleepers wake in the
        # order that the program implies, however long compiling or a busy computer holds them up.
        self._clock = 0.0
        self._patience: Timer | None = None
        machine.driver.scheduler = self

    def start(self, action: Action, dynamic: Dynamic) -> Thread:
        thread = Thread()
        dynamic = dynamic | {self.interrupts: box(ALL_INTERRUPTS), self.blocks_events: box(False)}
        frames = push(None, lambda depth, value: action(depth))
        thread.saved = Continuation(frames, None, dynamic, self._driver.root)
        self.threads.append(thread)
        self.make_ready(thread)
        return thread

    def make_ready(self, thread: Thread) -> None:
        thread.state = "running"
        if thread is not self.running:
            self.ready.append(thread)
            self._set_ticker()

    def signal(self, thread: Thread, event: Procedure | None) -> None:
        """Wakes the thread if it waits, and has it call the event."""
        if event is not None and thread.state != "dead":
            thread.events.append(event)
        if thread.state == "waiting":
            self.make_ready(thread)

    def set_timer(self, seconds: float, event: Procedure | None) -> Timer:
        now = time.monotonic()
        self._clock = self._clock if self.timers else now
        timer = Timer(self.running, event, now + seconds, self._clock + seconds)
        insort(self.timers, timer, key=attrgetter("rank"))
        self._set_ticker()
        return timer

    def clear_timer(self, timer: Timer | None) -> None:
        if timer in self.timers:
            self.timers.remove(timer)
        self._set_ticker()

    def give(self, mutex: Mutex, thread: Thread | None) -> None:
        if mutex.owner is not None:
            mutex.owner.mutexes.remove(mutex)
        mutex.owner = thread
        if thread is not None:
            thread.mutexes.append(mutex)
            self.signal(thread, None)

    def release(self, mutex: Mutex) -> None:
        """Hands the mutex to the thread that has waited longest."""
        while mutex.waiters and mutex.waiters[0].state == "dead":
            mutex.waiters.popleft()
        self.give(mutex, mutex.waiters.popleft() if mutex.waiters else None)

    def end(self, thread: Thread) -> None:
        thread.state, thread.saved = "dead", None
        self.threads.remove(thread)
        self.timers = [timer for timer in self.timers if timer.thread is not thread]
        for mutex in list(thread.mutexes):
            self.release(mutex)
        while thread.joiners:
            self.signal(*thread.joiners.pop(0))

    def begin_run(self) -> None:
        """Makes the console thread the running one: the last run may have ended in another."""
        if self.running is not self.console:
            self.end(self.running)
            self._return_to_console()
        self.console.state = "running"
        self.clear_timer(self._patience)

    def cancel(self) -> None:
        """Ends the other threads and all timers. What runs next is in the console's place."""
        if self.running is not self.console and self.console.saved is not None:
            self._restore(self.console)
        for thread in self.threads[1:]:
            self.end(thread)
        self._return_to_console()
        self.ready.clear()
        self.timers.clear()
        self.console.events.clear()
        self._set_ticker()

    def _return_to_console(self) -> None:
        self.running, self.console.state, self.console.saved = self.console, "running", None
        if self.console in self.ready:
            self.ready.remove(self.console)

    def _set_ticker(self) -> None:
        self._limits.use_ticker(self._ticker if self.ready or self.timers else None)

    @property
    def _is_interruptible(self) -> bool:
        is_allowed = self._driver.cell(self.interrupts).value & TIMER_INTERRUPT
        return bool(is_allowed) and self._driver.dynamic.keys().isdisjoint(SWAPPING)

    @property
    def _has_event(self) -> bool:
        return bool(self.running.events) and not self._driver.cell(self.blocks_events).value

    @property
    def has_work(self) -> bool:
        """Whether `attend` has anything to do."""
        return (self._is_tick_owed or self._has_event) and self._is_interruptible

    def attend(self, depth: int) -> Value:
        """Fires the timers that are due, ends the turn if that is used up, and runs events."""
        if self._ticker.is_due:
            self._ticker.reset()
            self._is_tick_owed = True
            self._turn_used += _MILLISECONDS_PER_TICK
        if not self.has_work or self._limits.is_suspended:
            return UNSPECIFIC
        if self._is_tick_owed:
            self._is_tick_owed = False
            self._clock, waiting = time.monotonic(), len(self.ready)
            while self.timers and self.timers[0].deadline <= self._clock:
                self._fire()
            self._set_ticker()
            has_woken = len(self.ready) > waiting
            if self.interval is not None and (has_woken or self._turn_used >= self.interval):
                return self.take_turns(depth)
        return self._run_events(depth) if self._has_event else UNSPECIFIC

    def attend_before(self, result: Value, depth: int) -> Value:
        self._driver.push(lambda depth, value: result)
        return self.attend(depth)

    def _fire(self) -> None:
        timer = self.timers.pop(0)
        self._clock = max(self._clock, timer.rank)
        self.signal(timer.thread, timer.event)

    def _run_events(self, depth: int) -> Value:
        driver, events, outer = self._driver, self.running.events, self._driver.dynamic

        def run_next(depth: int, value: Value) -> Value:
            driver.dynamic = outer
            if not events:
                return UNSPECIFIC
            driver.push(run_next)
            driver.bind(self.blocks_events, True)
            driver.bind(self.interrupts, ALL_INTERRUPTS)
            return checked_call(depth, events.popleft())

        return run_next(depth, UNSPECIFIC)

    def take_turns(self, depth: int) -> Value:
        """Lets each thread that is ready have a turn before the running one goes on."""
        if self.ready and not self._driver.root.is_nested:
            self.ready.append(self.running)
            return self._switch(depth)
        return self._run_events(depth) if self._has_event else UNSPECIFIC

    def suspend(self, depth: int) -> Value:
        """Waits for an event or a wake-up, and runs the events even if they are blocked."""
        if self.running.events:
            return self._run_events(depth)
        self._driver.push(lambda depth, value: self._run_events(depth))
        return self.leave("waiting", depth)

    def leave(self, state: str, depth: int) -> Value:
        """Takes the running thread out of the round."""
        if self._driver.root.is_nested:
            return self._wait_alone(state)
        if state == "dead":
            self.end(self.running)
        else:
            self.running.state = state
        return self._switch(depth)

    def _wait_alone(self, state: str) -> Value:
        """Waits without giving way, since no thread can run on top of Python's own frames."""
        thread = self.running
        thread.state = state
        try:
            while thread.state == "waiting" and any(x.thread is thread for x in self.timers):
                self._await_timer()
            if thread.state != "running":
                raise SchemeError("Threads cannot take turns inside a call from Python or a macro.")
        finally:
            thread.state = "running"
        return UNSPECIFIC

    def _await_timer(self) -> None:
        # There is no use in waiting out a moment in which nothing is due.
        is_idle = self.timers[0] is self._patience
        while not is_idle and (left := self.timers[0].deadline - time.monotonic()) > 0:
            time.sleep(nap := min(left, _NAP))
            self._limits.spend(int(nap * _STEPS_PER_SECOND))
        self._fire()

    def _switch(self, depth: int) -> Value:
        left = self.running
        if left.state != "dead":
            left.saved = self._driver.continuation()
        # Nobody runs while the next thread is sought, so whoever is woken joins the queue.
        self.running = _NOBODY
        try:
            while not self.ready and self.timers:
                self._await_timer()
        finally:
            is_stuck = not self.ready
            self._restore(self.console if is_stuck else self.ready.popleft())
        if is_stuck:
            raise SchemeError(
                "Deadlock: every thread is waiting for another.", kind="thread-deadlock"
            )
        return self._run_events(depth) if self._has_event else UNSPECIFIC

    def _restore(self, thread: Thread) -> None:
        driver = self._driver
        assert thread.saved is not None
        # What a `fluid-let` binds is its thread's alone. No `dynamic-wind` hears of the change.
        for swap, wind in route(driver.winds, thread.saved.winds):
            if type(wind) is FluidWind:
                with self._limits.suspended():
                    self._call(swap)
        driver.frames, driver.winds, driver.dynamic, root = thread.saved
        # The others go on in whichever run is in progress.
        driver.root = root if thread is self.console else driver.root
        self.running, thread.state, thread.saved = thread, "running", None
        self._turn_used = 0
        self._set_ticker()

    def settle(self, depth: int) -> Value:
        """Lets the other threads run until all have ended or wait, for at most a moment."""
        patience = self._patience = self.set_timer(_MOMENT, None)

        def wait(depth: int, value: Value) -> Value:
            if patience not in self.timers:
                return UNSPECIFIC
            self._driver.push(wait)
            return self.suspend(depth)

        return wait(depth, UNSPECIFIC)


_NOBODY = Thread()
