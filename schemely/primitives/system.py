"""The process and the clock."""

import time
from typing import NoReturn

from schemely.data.errors import Exit
from schemely.data.types import FALSE, TRUE, Value
from schemely.primitives.declare import primitive

# MIT Scheme's status for `(exit #f)`.
_FAILURE = 24


def _status(code: Value) -> int:
    return code % 256 if type(code) is int else _FAILURE if code is FALSE else 0


@primitive("exit")
def exit_(code: Value = TRUE) -> NoReturn:
    """Ends the program, after the exit thunks of any `dynamic-wind` in progress."""
    raise Exit(_status(code))


@primitive("emergency-exit")
def emergency_exit(code: Value = TRUE) -> NoReturn:
    """Ends the program at once."""
    raise Exit(_status(code), runs_exit_thunks=False)


@primitive("runtime")
def runtime() -> float:
    """The processor time used so far, in seconds."""
    return time.process_time()
