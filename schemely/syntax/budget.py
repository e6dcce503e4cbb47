"""Tells an expansion that will never end from one that is merely large.

Each top-level form has an allowance of work that grows with its own size, so no program is refused
for being long. The unit is about the work of copying one pair.
"""

from collections.abc import Callable

from schemely.data.errors import Aborted
from schemely.data.types import NIL, Pair, Value, Vector

FORM_COST = 10
MACRO_COST = 30
# A form that a top-level `begin` holds is also compiled and run by itself.
TOP_LEVEL_COST = 300
BASE_ALLOWANCE = 2_000_000
ALLOWANCE_PER_PAIR = 400

# How much work is done between looks at the clock and the allowance.
_INSTALMENT = 10_000


class ExpansionBudget:
    def __init__(self, source: Value, poll: Callable[[], None]) -> None:
        self._poll = poll
        self._left = _INSTALMENT
        self._reserve = BASE_ALLOWANCE
        self._sources = [source]
        # Sizes are worked out only once the base allowance has run out.
        self._measured = 0
        self._seen: set[Value] = set()
        self._proper: set[Value] = {NIL}

    def refill(self) -> None:
        self._reserve, self._measured = BASE_ALLOWANCE, 0

    def admit(self, source: Value) -> None:
        """Adds more of the program's own text, such as an included file."""
        self._sources.append(source)

    def spend(self, cost: int) -> None:
        self._left -= cost
        if self._left < 0:
            self._poll()
            self._reserve -= _INSTALMENT - self._left
            self._left = _INSTALMENT
            if self._reserve < 0:
                self._extend()

    def spend_on(self, form: Value) -> None:
        """Pays for the pairs that a macro written in Scheme has made."""
        self.spend(4 * _count_new([form], self._seen))

    def is_proper(self, form: Value) -> bool:
        """Whether this is a list. A macro that walks down a long one has it checked only once."""
        if form is NIL or type(form) is not Pair or form in self._proper:
            return form is NIL or type(form) is Pair
        walked = set()
        while type(form) is Pair and form not in self._proper and form not in walked:
            walked.add(form)
            form = form.cdr
        self.spend(len(walked))
        if form is not NIL and (type(form) is not Pair or form in walked):
            return False
        self._proper |= walked
        return True

    def _extend(self) -> None:
        size = _count_new(self._sources[self._measured :], set())
        self._measured = len(self._sources)
        self._reserve += ALLOWANCE_PER_PAIR * size
        if self._reserve < 0:
            is_circular = any(map(_is_circular, self._sources))
            raise Aborted("the code is circular" if is_circular else "macro expansion does not end")


def _children(form: Value) -> list[Value]:
    return [form.car, form.cdr] if type(form) is Pair else form.elements


def _count_new(forms: list[Value], seen: set[Value]) -> int:
    count = 0
    waiting = list(forms)
    while waiting:
        form = waiting.pop()
        if type(form) in (Pair, Vector) and form not in seen:
            seen.add(form)
            count += 1 if type(form) is Pair else len(form.elements)
            waiting += _children(form)
    return count


def _is_circular(form: Value) -> bool:
    is_open: dict[Value, bool] = {}
    waiting = [(form, True)]
    while waiting:
        form, is_entering = waiting.pop()
        if not is_entering:
            is_open[form] = False
        elif type(form) in (Pair, Vector):
            if is_open.get(form):
                return True
            if form not in is_open:
                is_open[form] = True
                waiting += [(form, False), *((child, True) for child in _children(form))]
    return False
