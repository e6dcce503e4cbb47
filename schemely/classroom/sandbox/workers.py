"""Runs jobs in processes that can be killed, so that no job can harm another."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import nullcontext, suppress
from multiprocessing.connection import Connection, wait
from typing import Any, Generic, NamedTuple, TypeVar

from schemely.classroom.sandbox.jobs import Announce, Lost
from schemely.support import memory
from schemely.support.collector import collect_rarely
from schemely.support.text import exception_text

if sys.platform == "win32":
    from schemely.support.windows import deaf_to_ctrl_c
else:
    import resource

    deaf_to_ctrl_c = nullcontext

Job = TypeVar("Job")

# Elsewhere the pool measures its workers, with so many seconds between readings.
_SYSTEM_LIMITS_MEMORY = sys.platform == "linux"
_LONGEST_WAIT = 60 if _SYSTEM_LIMITS_MEMORY else 0.02
# Windows can wait on no more pipes than this.
_MOST_PROCESSES = 60 if sys.platform == "win32" else sys.maxsize

# A worker that gets less than this much CPU time in so long is waiting for what will never come.
_LEAST_PROGRESS, _LONGEST_IDLE = 0.05, 20

# A rubric and a submission that call each other do so on Python's stack.
_RECURSION_LIMIT = 10_000


class PoolLimits(NamedTuple):
    """A pool's limits. `seconds` are CPU time, from one restart of a job's clock to the next."""

    processes: int
    seconds: float
    megabytes: int


class PoolError(Exception):
    """A worker could not get as far as its job."""


def core_count() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return len(usable(0)) if usable else os.cpu_count() or 1


class _Worker:
    def __init__(self, prepare: Callable[[], Any], megabytes: int) -> None:
        # A forked process would inherit the threads and the terminal state of the display.
        context = multiprocessing.get_context("spawn")
        self.pipe, far_end = context.Pipe()
        folder = os.getcwd()
        self.process = context.Process(
            target=_serve, args=(far_end, prepare, megabytes, folder), daemon=True
        )
        # The worker inherits this, and so cannot be hit by Ctrl-C while it starts.
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            # A new Python imports from its current folder, and ours may hold students' files.
            os.chdir(os.path.dirname(os.__file__))
            with deaf_to_ctrl_c():
                self.process.start()
        finally:
            os.chdir(folder)
            signal.signal(signal.SIGINT, handler)
        far_end.close()
        self.job: Any = None
        self.status: Any = None
        # Its CPU time when its clock was restarted, and when it last spoke.
        self.restarted_at = self.heard_at = 0.0
        # When to look at its CPU time, and the wall and CPU times at which it last made progress.
        self.deadline = float("inf")
        self._progress = 0.0, 0.0

    def restart_clock(self, seconds: float) -> None:
        self.restarted_at, self.deadline = self.heard_at, time.monotonic() + seconds
        self._progress = time.monotonic(), self.heard_at

    def cpu_time(self) -> float:
        import psutil

        with suppress(psutil.Error):
            return float(sum(psutil.Process(self.process.pid).cpu_times()[:2]))
        return self.heard_at

    def is_overdue(self, seconds: float) -> bool:
        """Whether it has used up its CPU time, or has long been idle. A busy machine is neither."""
        if (now := time.monotonic()) < self.deadline:
            return False
        used = self.cpu_time()
        if used >= self._progress[1] + _LEAST_PROGRESS:
            self._progress = now, used
        left = self.restarted_at + seconds - used
        self.deadline = now + max(_LEAST_PROGRESS, min(left, 1))
        return left <= 0 or now - self._progress[0] >= max(seconds, _LONGEST_IDLE)

    def start(self, job: Any) -> None:
        self.job, self.status, self.deadline = job, None, float("inf")
        # If the worker has died, the next read says so.
        with suppress(OSError):
            self.pipe.send(job)

    def kill(self) -> None:
        if sys.platform != "win32" and self.process.pid:
            # Its group holds whatever it started, such as an Othello engine.
            with suppress(OSError):
                os.killpg(self.process.pid, signal.SIGKILL)
        self.process.kill()
        self.process.join()
        self.pipe.close()


class Pool(Generic[Job]):
    """Each worker calls `prepare()` once, and then the function that it gave as `work(job,
    announce)`. Both `prepare` and the jobs must be picklable."""

    def __init__(
        self, prepare: Callable[[], Callable[[Job, Announce], Any]], bounds: PoolLimits
    ) -> None:
        self._prepare = prepare
        self._bounds = bounds
        self._waiting: deque[Job] = deque()
        self._idle: list[_Worker] = []
        self._busy: list[_Worker] = []

    def retry(self, job: Job) -> None:
        """Adds a job while `run` is under way."""
        self._waiting.appendleft(job)

    def run(self, jobs: Iterable[Job]) -> Generator[tuple[Job, Any], None, None]:
        """Each job with its result, or with `Lost`, as it ends. Closing this ends the workers."""
        self._waiting.extend(jobs)
        try:
            while self._waiting or self._busy:
                self._hand_out()
                patience = min(worker.deadline for worker in self._busy) - time.monotonic()
                wait([worker.pipe for worker in self._busy], max(0, min(patience, _LONGEST_WAIT)))
                for worker in list(self._busy):
                    yield from self._attend(worker)
        finally:
            while self._idle or self._busy:
                (self._idle or self._busy).pop().kill()

    def _hand_out(self) -> None:
        while self._waiting and len(self._busy) < min(self._bounds.processes, _MOST_PROCESSES):
            fresh = not self._idle
            worker = _Worker(self._prepare, self._bounds.megabytes) if fresh else self._idle.pop()
            self._busy.append(worker)
            worker.start(self._waiting.popleft())

    def _attend(self, worker: _Worker) -> Iterator[tuple[Job, Any]]:
        try:
            while worker.pipe.poll():
                kind, content, flag = worker.pipe.recv()
                if kind == "status":
                    worker.status, worker.heard_at = content
                    if flag:
                        worker.restart_clock(self._bounds.seconds)
                    continue
                if kind == "failed":
                    yield self._lose(worker, content)
                    return
                self._busy.remove(worker)
                if flag:
                    self._idle.append(worker)
                else:
                    worker.kill()
                yield worker.job, content
                return
        except (EOFError, OSError):
            yield self._lose(worker, "The process died.")
            return
        if worker.is_overdue(self._bounds.seconds):
            yield self._lose(worker, f"Time limit of {self._bounds.seconds:g} s exceeded")
        elif not _SYSTEM_LIMITS_MEMORY:
            megabytes = self._bounds.megabytes
            if memory.in_use(worker.process.pid) > megabytes * memory.MEGABYTE:
                yield self._lose(worker, _over_limit(megabytes))

    def _lose(self, worker: _Worker, cause: str) -> tuple[Job, Lost]:
        was_stuck = worker.cpu_time() - worker.heard_at > self._bounds.seconds / 2
        self._busy.remove(worker)
        worker.kill()
        if worker.status is None:
            raise PoolError(cause)
        return worker.job, Lost(worker.status, cause, was_stuck)


def _over_limit(megabytes: int) -> str:
    return f"Memory limit of {megabytes} MB exceeded"


def _serve(pipe: Connection, prepare: Callable[[], Any], megabytes: int, folder: str) -> None:
    def announce(status: Any, restarts_clock: bool = True) -> None:
        pipe.send(("status", (status, time.process_time()), restarts_clock))

    try:
        os.chdir(folder)
        _confine(megabytes)
        work = prepare()
        gc.freeze()
        collect_rarely()
        while True:
            result = work(pipe.recv(), announce)
            gc.collect()
            pipe.send(("done", result, _has_room(megabytes)))
    except Exception as error:
        memory.RESERVE.clear()
        cause = _over_limit(megabytes) if memory.is_exhaustion(error) else exception_text(error)
    with suppress(OSError, MemoryError):
        pipe.send(("failed", cause, False))
    # There may be no memory left for an orderly exit.
    os._exit(1)


def _confine(megabytes: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.setrecursionlimit(max(sys.getrecursionlimit(), _RECURSION_LIMIT))
    # Python's own complaints about a full memory would spoil the display.
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    # A command that is killed cannot end its workers, so they watch for that themselves.
    if sys.platform == "win32":
        threading.Thread(target=_leave_with_parent, daemon=True).start()
    else:
        os.setpgid(0, 0)
        # A thread would use up address space, and wait for any long step in C.
        signal.signal(signal.SIGALRM, _leave_if_orphaned)
        signal.setitimer(signal.ITIMER_REAL, 1, 1)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        if _SYSTEM_LIMITS_MEMORY:
            # A lower limit may be in force already.
            with suppress(ValueError, OSError):
                ceiling = resource.getrlimit(resource.RLIMIT_AS)[1]
                resource.setrlimit(resource.RLIMIT_AS, (megabytes * memory.MEGABYTE, ceiling))


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _leave_if_orphaned(number: int, frame: object) -> None:
    parent = multiprocessing.parent_process()
    if sys.platform != "win32" and parent and os.getppid() != parent.pid:
        os.killpg(0, signal.SIGKILL)


def _has_room(megabytes: int) -> bool:
    """Whether the worker has stayed so small that its next job has the memory of a new one."""
    used = memory.in_use()
    if sys.platform == "linux":
        # The limit is on address space, which a peak may leave taken.
        used = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss << 10
    return used < megabytes * memory.MEGABYTE // 4
