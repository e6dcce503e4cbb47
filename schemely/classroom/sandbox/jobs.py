"""What a job knows of the worker that runs it. Work in the REPL's own process uses this too."""

from typing import Any, NamedTuple, Protocol


class Announce(Protocol):
    """Tells the pool what a job is about to do, and unless told not to, restarts its clock."""

    def __call__(self, status: Any, restarts_clock: bool = True) -> None: ...


class Lost(NamedTuple):
    """Stands for the result of a job whose worker died: what it last announced, and the cause.
    It `was_stuck` if it had spent most of its time since that announcement."""

    status: Any
    cause: str
    was_stuck: bool = False
