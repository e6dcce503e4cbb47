"""The calls of a program's own procedures, as a backtrace and the debugger show them."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, NamedTuple

from schemely.data.source import Span
from schemely.data.types import UNASSIGNED, Box, Symbol, Value


class Slot(NamedTuple):
    """A variable in one call. One that the program assigns has a `box`, and any other is `fixed`.
    It `is_own` unless it belongs to a procedure around this one."""

    name: Symbol
    fixed: Value
    box: Box | None = None
    is_own: bool = True

    @property
    def value(self) -> Value:
        """Its value: `UNASSIGNED` if it has none yet, and None if the compiled code did not keep
        it."""
        return self.fixed if self.box is None else getattr(self.box, "value", UNASSIGNED)

    @property
    def has_value(self) -> bool:
        return self.value is not None and self.value is not UNASSIGNED


class _Place(NamedTuple):
    procedure: str | None
    span: Span


class Activation(_Place):
    """One line of a backtrace: a user's procedure (None at top level), where it stood, and its
    `variables`. Those are looked up when first asked for, since most errors are never shown."""

    # Whether it stands in a procedure without a name, as opposed to a top-level form.
    is_anonymous = False
    # The procedure's whole text.
    definition: Span | None = None
    read_slots: Callable[[], list[Slot]] = list
    # Set where the values go to a host, which wants its own kind.
    convert: Callable[[Value], Any] | None = None

    @cached_property
    def slots(self) -> list[Slot]:
        """Its variables, outermost first. Of two with one name, the later hides the earlier."""
        return self.read_slots()

    @cached_property
    def variables(self) -> dict[str, Any]:
        """The value of each variable that is in scope and has one, by name."""
        visible = {slot.name.name: slot for slot in self.slots}
        convert = self.convert or (lambda value: value)
        return {name: convert(slot.value) for name, slot in visible.items() if slot.has_value}

    def converted(self, convert: Callable[[Value], Any]) -> "Activation":
        """The same call, for a host. One that already belongs to a host stays as it is."""
        if self.convert is not None:
            return self
        twin = Activation(*self)
        slots = [slot._replace(fixed=slot.value, box=None) for slot in self.slots]
        vars(twin).update(is_anonymous=self.is_anonymous, slots=slots, convert=convert)
        return twin

    def __reduce__(self) -> tuple[object, ...]:
        variables = {name: portable(value) for name, value in self.variables.items()}
        return Activation, tuple(self), {"variables": variables, "is_anonymous": self.is_anonymous}


def portable(value: object) -> object:
    """The value if it pickles, and otherwise a text for it."""
    import pickle
    import reprlib

    try:
        pickle.dumps(value)
    except Exception:
        return reprlib.repr(value)
    return value
