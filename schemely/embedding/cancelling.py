"""A call from a coroutine, which runs in a thread and stops when the coroutine is cancelled."""

import asyncio
import threading
from collections.abc import Callable

from schemely.data.errors import Interrupted
from schemely.embedding.crossing import Crossing, Result
from schemely.runtime.limits import GRACE


async def run_in_thread(boundary: Crossing, work: Callable[[], Result]) -> Result:
    limits, loop = boundary.machine.limits, asyncio.get_running_loop()
    # The call may still be waiting for its turn, and then it is another's program that is running.
    lock, is_cancelled, is_running = threading.Lock(), False, False

    def take_turn() -> Result:
        nonlocal is_running
        with lock:
            if is_cancelled:
                raise Interrupted
            is_running = True
        try:
            return work()
        finally:
            with lock:
                is_running = False

    call = loop.run_in_executor(None, boundary.run, take_turn)
    try:
        return await asyncio.shield(call)
    except asyncio.CancelledError:
        with lock:
            is_cancelled = True
            if is_running:
                limits.interrupt()
        if is_running:
            await asyncio.wait([call], timeout=GRACE)
        raise
    finally:
        call.cancel()
        with lock:
            if is_running:
                # Its exit thunks have had their time.
                final = Interrupted()
                final.runs_exit_thunks = False
                limits.stop(final)
