"""How far a long search has come, for whoever is waiting on it."""

from schemely.data.types import Procedure
from schemely.runtime.machine import Machine


class Progress:
    """The search at work hands over a `counter`, a procedure that only reads a variable. So the
    search pays nothing for being watched, and any thread may ask."""

    def __init__(self, machine: Machine) -> None:
        self.counter: Procedure | None = None

    def states(self) -> int | None:
        counter = self.counter
        return None if counter is None else int(counter(1))
