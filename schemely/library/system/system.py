"""The process and the clock."""

import gc
import os
import sys
import time
from typing import NoReturn

from schemely.data.errors import Exit
from schemely.data.types import FALSE, TRUE, Pair, String, Symbol, Value, cons
from schemely.library.declare import primitive
from schemely.runtime.machine import Machine
from schemely.support.clock import processor_time
from schemely.syntax.standard_libraries import STANDARD_LIBRARIES

# MIT Scheme's status for `(exit #f)`, and for anything else that is not a status.
_FAILURE = 24
_JIFFIES_PER_SECOND = 1_000_000
_FEATURES = "schemely mit mit/gnu r7rs exact-closed exact-complex ieee-float full-unicode ratios"


def _status(code: Value) -> int:
    return 0 if code is TRUE else code if type(code) is int and 0 <= code < 256 else _FAILURE


@primitive("exit")
def exit_(code: Value = TRUE) -> NoReturn:
    """Ends the program, after the exit thunks of any `dynamic-wind` in progress."""
    raise Exit(_status(code))


@primitive("emergency-exit", "%exit")
def emergency_exit(code: Value = TRUE) -> NoReturn:
    """Ends the program at once."""
    raise Exit(_status(code), runs_exit_thunks=False)


@primitive("command-line")
def command_line(machine: Machine) -> list[str]:
    """The command's name, followed by the arguments meant for the program."""
    return ["schemely", *machine.arguments]


@primitive("command-line-arguments")
def command_line_arguments(machine: Machine) -> list[str]:
    """The arguments that followed `--args`."""
    return list(machine.arguments)


def _variables(machine: Machine) -> dict[str, str]:
    return dict(os.environ) if machine.folders is None else {}


@primitive("get-environment-variable")
def get_environment_variable(machine: Machine, name: str) -> Value:
    """The value of one of the process's environment variables, or #f."""
    return _variables(machine).get(name, FALSE)


@primitive("get-environment-variables")
def get_environment_variables(machine: Machine) -> list[Pair]:
    """The process's environment variables, as a list of `(name . value)` pairs."""
    return [cons(String(name), String(value)) for name, value in _variables(machine).items()]


@primitive("features")
def features() -> list[Symbol]:
    """The symbols that `cond-expand` takes to be true."""
    system = ["windows"] if os.name == "nt" else ["unix", "posix"]
    srfis = [name.replace(" ", "-") for name in STANDARD_LIBRARIES if name.startswith("srfi ")]
    return [
        Symbol(name) for name in (*_FEATURES.split(), *srfis, *system, f"{sys.byteorder}-endian")
    ]


@primitive("runtime")
def runtime() -> float:
    """The processor time used so far, in seconds."""
    return processor_time()


@primitive("real-time")
def real_time() -> float:
    """The time in milliseconds, counted from an arbitrary moment."""
    return time.perf_counter() * 1000


@primitive("real-time-clock")
def real_time_clock() -> int:
    """The time in whole milliseconds, counted from an arbitrary moment."""
    return time.perf_counter_ns() // 1_000_000


@primitive("current-time", "current-file-time")
def current_time() -> int:
    """The whole seconds since the start of 1970."""
    return int(time.time())


@primitive("current-second")
def current_second() -> float:
    """The seconds since the start of 1970."""
    return time.time()


@primitive("current-jiffy")
def current_jiffy() -> int:
    """The time in jiffies, counted from an arbitrary moment."""
    return time.perf_counter_ns() * _JIFFIES_PER_SECOND // 1_000_000_000


@primitive("jiffies-per-second")
def jiffies_per_second() -> int:
    """How many jiffies make a second."""
    return _JIFFIES_PER_SECOND


@primitive("gc-flip")
def gc_flip(margin: Value = FALSE) -> int:
    """Collects garbage now, and says how many objects that freed."""
    return gc.collect()
