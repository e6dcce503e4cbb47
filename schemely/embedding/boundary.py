"""What every call from Python into an interpreter goes through."""

import sys
import threading
from collections.abc import Callable, Iterable
from typing import Any

from schemely.data.errors import Aborted, Interrupted, SchemeError
from schemely.data.types import Procedure
from schemely.embedding.conversion import Converter
from schemely.embedding.crossing import Result
from schemely.embedding.failures import ChecksFailed, Details, for_host
from schemely.runtime.checks import CheckCount
from schemely.runtime.machine import Machine

# Each call from a callback uses the C stack, which Python's recursion limit may fail to protect.
# Before 3.11, so does every Python call in between.
DEEPEST_NESTING = 200 if sys.version_info >= (3, 11) else 100
# Python frames that the compiler, a primitive or an import may need beyond the countdown.
_RESERVE = 120


class Boundary:
    """Admits one thread at a time, applies the limits, and hands errors over."""

    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        self.converter = Converter(self)
        self._lock = threading.RLock()
        self._nesting = 0
        self._failed_checks = machine.state(CheckCount).failures
        self.snapshots: Any = None

    def run(self, work: Callable[..., Result], *arguments: Any) -> Result:
        """Calls `work` under one allowance, which a call from a callback shares."""
        machine = self.machine
        driver, limits = machine.driver, machine.limits
        with self._lock:
            self.snapshots = None
            nesting, countdown, was_applied = self._nesting, driver.countdown, limits.is_applied
            room = _room(machine.options.countdown + _RESERVE) - _RESERVE
            try:
                with limits.applied():
                    try:
                        if room < 1 or nesting >= DEEPEST_NESTING:
                            raise Aborted
                        self._nesting, driver.countdown = nesting + 1, room
                        machine.repair()
                        limits.check()
                        result = work(*arguments)
                        if not was_applied:
                            limits.check_memory()
                        return result
                    except SchemeError as error:
                        failure = self._handed_over(error)
                    finally:
                        self._nesting, driver.countdown = nesting, countdown
            except (KeyboardInterrupt, RecursionError, MemoryError):
                machine.needs_repair = True
                if not was_applied:
                    limits.release()
                raise
            if nesting and isinstance(failure, Interrupted):
                # The outer run must stop too, whatever the callback does with this.
                limits.interrupt()
        try:
            raise failure from failure.__cause__
        finally:
            if sys.version_info < (3, 11) and failure.details:
                failure.__context__, failure.__suppress_context__ = Details(failure.details), False
            del failure

    def checked(self, work: Callable[..., Result], *arguments: Any) -> Result:
        """Inside `run`: calls `work`, and then raises if any check failed meanwhile."""
        failures, earlier = self._failed_checks, len(self._failed_checks)
        try:
            result = work(*arguments)
            if len(failures) > earlier:
                raise ChecksFailed(failures[earlier:])
            return result
        finally:
            del failures[earlier:]

    def _handed_over(self, error: SchemeError) -> SchemeError:
        if error.origin is not None:
            return error
        error.report = error.report or self.machine.printer.report(error)
        return for_host(self, error)

    def call(self, procedure: Procedure, arguments: Iterable[Any], raw: bool = False) -> Any:
        return self.run(self._call, procedure, arguments, raw)

    def _call(self, procedure: Procedure, arguments: Iterable[Any], raw: bool) -> Any:
        call, given = self.machine.call, self.converter.all_to_scheme(arguments)
        # Under a callback, the text that is running has yet to finish.
        is_outermost = self._nesting == 1
        result = self.checked(call, procedure, *given) if is_outermost else call(procedure, *given)
        return result if raw else self.converter.to_python(result)

    def written(self, value: Any) -> str:
        return self.run(lambda: self.machine.printer.write(self.converter.to_scheme(value)))


def _room(wanted: int) -> int:
    """How many more frames Python's recursion limit allows, up to `wanted`."""
    limit = sys.getrecursionlimit()
    if limit >= 2 * wanted:
        try:
            sys._getframe(limit // 4)
        except ValueError:
            return wanted
    # Calls made through C may count too, and leave no frame, so the only measure is to try.
    return _descend(wanted)


def _descend(most: int) -> int:
    try:
        return 1 + _descend(most - 1) if most else 0
    except RecursionError:
        return 0
