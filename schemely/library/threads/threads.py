"""Threads, their events and timers, and mutexes. The rest is in the prelude's `threads` folder."""

from functools import partial
from typing import NoReturn

from schemely.compiler.convention import Request, checked_call
from schemely.data.errors import SchemeError, Words, bad_range, not_a, wrong_type
from schemely.data.numbers import REAL_TYPES, to_float
from schemely.data.procedures import info_of
from schemely.data.types import FALSE, UNSPECIFIC, Symbol, Value
from schemely.library.control.control import ContinuationInfo, is_continuation
from schemely.library.declare import AnyProcedure, Index, constant, declare_predicate, primitive
from schemely.library.threads.scheduler import (
    ALL_INTERRUPTS,
    TIMER_INTERRUPT,
    Mutex,
    Scheduler,
    Thread,
    Timer,
)
from schemely.runtime.machine import Machine


def _allow_interrupts(scheduler: Scheduler, result: Value = UNSPECIFIC) -> Value:
    """A primitive's last act, after which an event or the end of a turn may be due."""
    if scheduler.has_work:
        raise Request(partial(scheduler.attend_before, result))
    return result


def _control_error(kind: str, thread: Thread, message: str, *irritants: Value) -> SchemeError:
    return SchemeError(message, *irritants, kind=kind, fields={"thread": thread})


@primitive("%start-thread")
def start_thread(machine: Machine, continuation: Value, thunk: Value) -> Thread:
    dynamic = {}
    if not machine.is_false(continuation):
        info = info_of(continuation) if is_continuation(continuation) else None
        if not isinstance(info, ContinuationInfo):
            raise not_a(continuation, "a continuation or #f", "create-thread")
        dynamic = info.continuation.dynamic
    return machine.state(Scheduler).start(lambda depth: checked_call(depth, thunk), dynamic)


@primitive("%end-thread")
def end_thread(machine: Machine, value: Value) -> NoReturn:
    scheduler, driver = machine.state(Scheduler), machine.driver
    scheduler.running.value = value
    place = driver.continuation()
    if scheduler.running is scheduler.console:
        place = place._replace(frames=None, winds=place.root.winds, dynamic=place.root.dynamic)
        driver.throw(place, lambda depth: UNSPECIFIC)
    driver.throw(place._replace(frames=None, winds=None), partial(scheduler.leave, "dead"))


declare_predicate("thread?", Thread, "a thread")


@primitive("current-thread")
def current_thread(machine: Machine) -> Thread:
    """The thread that is running."""
    return machine.state(Scheduler).running


@primitive("console-thread")
def console_thread(machine: Machine) -> Thread:
    """The thread in which the REPL, or the main program, runs."""
    return machine.state(Scheduler).console


@primitive("threads-list")
def threads_list(machine: Machine) -> list[Thread]:
    """The threads that have not ended, oldest first."""
    return machine.state(Scheduler).threads


@primitive("other-running-threads?")
def has_ready_threads(machine: Machine) -> bool:
    """Whether another thread is ready for a turn."""
    return bool(machine.state(Scheduler).ready)


@primitive("thread-execution-state")
def execution_state(thread: Thread) -> Symbol:
    """One of `running`, `waiting`, `stopped` and `dead`."""
    return Symbol(thread.state)


@primitive("thread-dead?")
def is_dead(thread: Thread) -> bool:
    """Whether the thread has ended."""
    return thread.state == "dead"


@primitive("yield-current-thread")
def yield_thread(machine: Machine) -> NoReturn:
    """Lets each thread that is ready have a turn."""
    raise Request(machine.state(Scheduler).take_turns)


@primitive("suspend-current-thread")
def suspend_thread(machine: Machine) -> NoReturn:
    """Waits until this thread is sent an event, and runs that."""
    raise Request(machine.state(Scheduler).suspend)


@primitive("stop-current-thread")
def stop_thread(machine: Machine) -> NoReturn:
    """Waits, whatever events come, until another thread calls `restart-thread`."""
    raise Request(partial(machine.state(Scheduler).leave, "stopped"))


@primitive("restart-thread")
def restart_thread(machine: Machine, thread: Thread, discards_events: Value, event: Value) -> None:
    """Lets a stopped thread go on, starting with the event unless that is #f."""
    scheduler = machine.state(Scheduler)
    if thread.state != "stopped":
        raise bad_range(thread, "restart-thread")
    if not machine.is_false(discards_events):
        thread.events.clear()
    scheduler.signal(thread, None if machine.is_false(event) else event)
    scheduler.make_ready(thread)


@primitive("signal-thread-event")
def signal_event(machine: Machine, thread: Thread, event: Value, no_error: Value = FALSE) -> Value:
    """Wakes the thread if it waits, and has it call the thunk `event`, unless that is #f."""
    scheduler, thunk = machine.state(Scheduler), None if machine.is_false(event) else event
    if thread.state == "dead" and thunk is not None and no_error is FALSE:
        message, reason = "Unable to signal event to thread", Words("because it is dead.")
        raise _control_error("thread-dead", thread, message, thread, reason)
    scheduler.signal(thread, thunk)
    return _allow_interrupts(scheduler)


@primitive("%join-thread", blame="join-thread")
def join_thread(machine: Machine, thread: Thread, event: AnyProcedure) -> Value:
    scheduler = machine.state(Scheduler)
    if thread is scheduler.running:
        message = "Deadlock detected while trying to join thread:"
        raise _control_error("thread-deadlock", thread, message, thread, Words("."))
    if thread.is_detached:
        message = "Attempt to join detached thread:"
        raise _control_error("thread-detached", thread, message, thread, Words("."))
    if thread.state == "dead":
        return signal_event(machine, scheduler.running, event)
    thread.joiners.append((scheduler.running, event))
    return UNSPECIFIC


@primitive("%thread-value")
def thread_value(thread: Thread) -> Value:
    return thread.value


@primitive("detach-thread")
def detach_thread(thread: Thread) -> None:
    """Declares that no thread will join this one."""
    thread.is_detached = True


@primitive("register-timer-event")
def register_timer(machine: Machine, milliseconds: Value, event: Value) -> Timer:
    """Has this thread call the thunk `event` after that long, whatever it is doing then. The
    result is for `deregister-timer-event`."""
    if type(milliseconds) not in REAL_TYPES or milliseconds != milliseconds:
        raise wrong_type(milliseconds, "integer-add", 1)
    seconds = max(0, to_float(milliseconds)) / 1000
    return machine.state(Scheduler).set_timer(seconds, None if machine.is_false(event) else event)


@primitive("deregister-timer-event", "deregister-time-event")
def deregister_timer(machine: Machine, registration: Value) -> None:
    """Withdraws a timer event, unless it has fired."""
    if not isinstance(registration, Timer):
        raise not_a(registration, "a timer event registration", "deregister-timer-event")
    machine.state(Scheduler).clear_timer(registration)


@primitive("deregister-all-events")
def deregister_all(machine: Machine) -> None:
    """Withdraws this thread's timer events, and drops the events that it has not yet run."""
    scheduler = machine.state(Scheduler)
    scheduler.running.events.clear()
    for timer in [each for each in scheduler.timers if each.thread is scheduler.running]:
        scheduler.clear_timer(timer)


@primitive("%timer-pending?")
def is_pending(machine: Machine, timer: Timer) -> bool:
    return timer in machine.state(Scheduler).timers


@primitive("thread-timer-interval")
def timer_interval(machine: Machine) -> Value:
    """How long a turn is, in notional milliseconds of 1,000 calls or loop turns each; or #f."""
    return machine.state(Scheduler).interval or FALSE


@primitive("set-thread-timer-interval!")
def set_timer_interval(machine: Machine, interval: Value) -> None:
    """Sets how long a turn is. With #f, a thread runs until it yields or waits."""
    if not machine.is_false(interval) and (type(interval) is not int or interval <= 0):
        raise wrong_type(interval, "set-thread-timer-interval!")
    machine.state(Scheduler).interval = interval if type(interval) is int else None


@primitive("block-thread-events")
def block_events(machine: Machine) -> bool:
    """Holds this thread's events back, and says whether they were held back already."""
    cell = machine.driver.cell(machine.state(Scheduler).blocks_events)
    was_blocking, cell.value = cell.value, True
    return bool(was_blocking)


@primitive("unblock-thread-events")
def unblock_events(machine: Machine) -> Value:
    """Lets this thread's events run again."""
    scheduler = machine.state(Scheduler)
    machine.driver.cell(scheduler.blocks_events).value = False
    return _allow_interrupts(scheduler)


@primitive("%bind-events-blocked!")
def bind_events_blocked(machine: Machine) -> None:
    machine.driver.bind(machine.state(Scheduler).blocks_events, True)


@primitive("get-interrupt-enables")
def interrupt_mask(machine: Machine) -> Value:
    """The mask of the interrupts that are allowed. Only `interrupt-bit/timer` has any effect."""
    return machine.driver.cell(machine.state(Scheduler).interrupts).value


@primitive("set-interrupt-enables!")
def set_interrupt_mask(machine: Machine, mask: Index) -> Value:
    """Sets the mask of allowed interrupts, and gives the old one."""
    scheduler = machine.state(Scheduler)
    cell = machine.driver.cell(scheduler.interrupts)
    old, cell.value = cell.value, mask & ALL_INTERRUPTS
    return _allow_interrupts(scheduler, old)


@primitive("%bind-interrupts!", blame="with-interrupt-mask")
def bind_interrupts(machine: Machine, mask: Index) -> None:
    machine.driver.bind(machine.state(Scheduler).interrupts, mask & ALL_INTERRUPTS)


@primitive("%allow-interrupts")
def allow_interrupts(machine: Machine, result: Value) -> Value:
    return _allow_interrupts(machine.state(Scheduler), result)


def _declare_mask(name: str, mask: int, what: str) -> None:
    def value(machine: Machine) -> int:
        return mask

    value.__doc__ = what
    constant(name)(value)


_declare_mask(
    "interrupt-bit/timer", TIMER_INTERRUPT, "The bit that lets turns end and timers fire."
)
_declare_mask("interrupt-mask/all", ALL_INTERRUPTS, "The mask that allows every interrupt.")
_declare_mask("interrupt-mask/timer-ok", TIMER_INTERRUPT | 7, "A mask that allows the timer's.")
_declare_mask("interrupt-mask/gc-ok", 7, "The mask inside `without-interrupts`.")
_declare_mask("interrupt-mask/none", 0, "The mask that allows no interrupt.")


def _mutex(value: Value, caller: str) -> Mutex:
    if not isinstance(value, Mutex):
        raise not_a(value, "a thread-mutex", caller)
    return value


@primitive("make-thread-mutex")
def make_mutex() -> Mutex:
    """A mutex, which one thread at a time can lock. A thread's end unlocks those that it owns."""
    return Mutex()


declare_predicate("thread-mutex?", Mutex, "a mutex")


@primitive("thread-mutex-owner")
def mutex_owner(mutex: Value) -> Value:
    """The thread that has locked the mutex, or #f."""
    return _mutex(mutex, "thread-mutex-owner").owner or FALSE


@primitive("try-lock-thread-mutex")
def try_lock(machine: Machine, mutex: Value) -> bool:
    """Locks the mutex if it is free, and says whether it was."""
    scheduler = machine.state(Scheduler)
    is_free = _mutex(mutex, "try-lock-thread-mutex").owner is None
    if is_free:
        scheduler.give(mutex, scheduler.running)
    return is_free


@primitive("%lock-or-queue")
def lock_or_queue(machine: Machine, mutex: Value) -> bool:
    thread = current_thread(machine)
    if _mutex(mutex, "lock-thread-mutex").owner is thread:
        message = "Deadlock detected while trying to lock thread mutex:"
        raise _control_error("thread-deadlock", thread, message, mutex, Words("."))
    if mutex.owner is not None:
        mutex.waiters.append(thread)
    return try_lock(machine, mutex)


@primitive("%leave-queue")
def leave_queue(machine: Machine, mutex: Mutex) -> None:
    if current_thread(machine) in mutex.waiters:
        mutex.waiters.remove(current_thread(machine))


@primitive("assert-thread-mutex-owned")
def assert_owned(machine: Machine, mutex: Value, *caller: Value) -> None:
    """Signals an error unless this thread has locked the mutex."""
    if _mutex(mutex, "assert-thread-mutex-owned").owner is not current_thread(machine):
        raise SchemeError("Don't own mutex:", mutex, *caller)


@primitive("unlock-thread-mutex")
def unlock(machine: Machine, mutex: Value) -> None:
    """Unlocks the mutex, which passes to the thread that has waited longest for it."""
    assert_owned(machine, _mutex(mutex, "unlock-thread-mutex"))
    machine.state(Scheduler).release(mutex)
