"""Evaluating an expression among the variables of a call."""

from schemely.compiler.convention import Action
from schemely.data.calls import Activation, Slot
from schemely.data.errors import SchemeError, Words
from schemely.data.procedures import ProcedureInfo, describe
from schemely.data.types import UNASSIGNED, UNSPECIFIC, Value
from schemely.runtime.machine import Machine, Observer
from schemely.syntax import core
from schemely.syntax.reader import Form
from schemely.syntax.scope import Scope, close


def evaluation_in(
    machine: Machine, call: Activation | None, form: Form, observer: Observer | None = None
) -> Action:
    """The action that runs a form as if it stood in the call. Its definitions are global."""
    scope = Scope(machine.environment).overlay()
    slots = {scope.bind(slot.name): slot for slot in (call.slots if call else ())}
    enclosed = form._replace(datum=close(form.datum, scope))
    return machine.evaluation(enclosed, None, _InCall(slots, observer or Observer()))


class _InCall(Observer):
    def __init__(self, slots: dict[core.Variable, Slot], outer: Observer) -> None:
        self._slots = slots
        self._outer = outer

    def classify(self, defines: bool) -> None:
        self._outer.classify(defines)

    def adjust(self, expression: core.Expression) -> core.Expression:
        return core.rewrite(self._outer.adjust(expression), self._connected)

    def _connected(self, use: core.Expression) -> core.Expression:
        if not isinstance(use, core.LocalRef | core.LocalSet) or use.variable not in self._slots:
            return use
        slot = self._slots[use.variable]

        def access(depth: int, value: Value = None) -> Value:
            return _read(slot) if value is None else _assign(slot, value)

        procedure = core.Quote(describe(access, ProcedureInfo(slot.name, 0, 1)))
        return core.Call(procedure, [use.value] if isinstance(use, core.LocalSet) else [])


def _read(slot: Slot) -> Value:
    if slot.value is UNASSIGNED:
        raise SchemeError("Unassigned variable:", slot.name)
    if slot.value is None:
        why = "is not kept here. A (bkpt) in the procedure would keep every variable."
        raise SchemeError("The variable", slot.name, Words(why))
    return slot.value


def _assign(slot: Slot, value: Value) -> Value:
    if slot.box is None:
        why = "cannot be changed here. At a (bkpt) in the procedure, every variable can."
        raise SchemeError("The variable", slot.name, Words(why))
    old = slot.value
    slot.box.value = value
    return UNSPECIFIC if old is UNASSIGNED else old
