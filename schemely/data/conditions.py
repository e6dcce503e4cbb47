"""MIT's conditions and restarts: how errors look from inside Scheme."""

from schemely.data.errors import SchemeError
from schemely.data.types import FALSE, NIL, Opaque, String, Value, list_items


class ConditionType(Opaque):
    """A kind of condition. `reporter` is a Scheme string or procedure; the built-in types need
    none."""

    __slots__ = ("field_names", "name", "parent", "reporter")

    def __init__(
        self,
        name: str,
        parent: "ConditionType | None",
        field_names: tuple[str, ...] = (),
        reporter: Value = FALSE,
    ) -> None:
        self.name = name
        self.parent = parent
        self.field_names: tuple[str, ...] = (parent.field_names if parent else ()) + field_names
        self.reporter: Value = parent.reporter if parent and reporter is FALSE else reporter

    def is_a(self, other: "ConditionType") -> bool:
        ancestor: ConditionType | None = self
        while ancestor is not None and ancestor is not other:
            ancestor = ancestor.parent
        return ancestor is other

    def type_name(self) -> str:
        return "condition-type"

    def details(self) -> list[Value]:
        return [String(self.name)]


def _built_in_types() -> dict[str, ConditionType]:
    types: dict[str, ConditionType] = {}
    for name, parent, fields in (
        ("serious-condition", "", ""),
        ("warning", "", ""),
        ("simple-condition", "", "message irritants"),
        ("simple-warning", "warning", "message irritants"),
        ("error", "serious-condition", ""),
        ("simple-error", "error", "message irritants"),
        ("r7rs-tunnel", "error", "payload"),
        ("illegal-datum", "error", "datum"),
        ("wrong-type-datum", "illegal-datum", "type"),
        ("wrong-type-argument", "wrong-type-datum", "operator operand"),
        ("datum-out-of-range", "illegal-datum", ""),
        ("bad-range-argument", "datum-out-of-range", "operator operand"),
        ("inapplicable-object", "illegal-datum", "operands"),
        ("wrong-number-of-arguments", "wrong-type-datum", "operands"),
        ("arithmetic-error", "error", "operator operands"),
        ("divide-by-zero", "arithmetic-error", ""),
        ("floating-point-overflow", "arithmetic-error", ""),
        ("floating-point-underflow", "arithmetic-error", ""),
        ("primitive-procedure-error", "error", "operator operands"),
        ("system-call-error", "primitive-procedure-error", "system-call error-type"),
        ("cell-error", "error", "location"),
        ("variable-error", "cell-error", "environment name"),
        ("unbound-variable", "variable-error", ""),
        ("unassigned-variable", "variable-error", ""),
        ("ill-formed-special-form", "error", "form"),
        ("parse-error", "error", ""),
        ("premature-eof", "parse-error", ""),
        ("file-error", "error", "filename"),
        ("file-operation-error", "file-error", "verb noun reason operator operands"),
        ("derived-file-error", "file-error", "condition"),
        ("port-error", "error", "port"),
        ("derived-port-error", "port-error", "condition"),
        ("not-loading", "error", ""),
        ("illegal-pathname-component", "illegal-datum", "type"),
        ("control-error", "error", ""),
        ("no-such-restart", "control-error", "name"),
        ("thread-control-error", "control-error", "thread"),
        ("thread-dead", "thread-control-error", "verb operator operands"),
        ("thread-deadlock", "thread-control-error", "description operator operand"),
        ("thread-detached", "thread-control-error", ""),
        ("thread-error", "error", "thread"),
        ("derived-thread-error", "thread-error", "condition"),
    ):
        types[name] = ConditionType(name, types.get(parent), tuple(fields.split()))
    return types


CONDITION_TYPES = _built_in_types()


class Condition(Opaque):
    """What a handler receives. `error` holds the message and the place; `restarts` is a Scheme
    list. `continuation` is the driver's, or a Scheme procedure for it, or `#f`."""

    __slots__ = ("continuation", "error", "fields", "restarts", "type")

    def __init__(
        self,
        condition_type: ConditionType,
        fields: dict[str, Value],
        error: SchemeError,
        restarts: Value = NIL,
        continuation: Value = FALSE,
    ) -> None:
        self.continuation = continuation
        self.type = condition_type
        self.fields = fields
        self.error = error
        self.restarts = restarts

    @property
    def is_error(self) -> bool:
        return self.type.is_a(CONDITION_TYPES["error"])

    def type_name(self) -> str:
        return "condition"

    def details(self) -> list[Value]:
        return [String(self.type.name)]


class ConditionHandler(Opaque):
    """A handler from `bind-condition-handler`. With no `types`, it takes every condition."""

    __slots__ = ("procedure", "types")

    def __init__(self, types: list[ConditionType], procedure: Value) -> None:
        self.types = types
        self.procedure = procedure

    def takes(self, condition: Condition) -> bool:
        return not self.types or any(map(condition.type.is_a, self.types))


class Restart(Opaque):
    """A way out of an error.

    `reporter` is a string or a procedure of a port. `interactor` is `#f`, a thunk that gives the
    effector's arguments, or a string with which to prompt for its one argument. The REPL lists a
    restart only if it `is_offered`; a program can invoke any.
    """

    __slots__ = ("effector", "interactor", "is_offered", "name", "reporter")

    def __init__(
        self,
        name: Value,
        reporter: Value,
        effector: Value,
        interactor: Value,
        is_offered: bool = True,
    ) -> None:
        self.is_offered = is_offered
        self.name = name
        self.reporter = reporter
        self.effector = effector
        self.interactor = interactor

    def type_name(self) -> str:
        return "restart"

    def details(self) -> list[Value]:
        return [self.name]


def offered_restarts(restarts: Value) -> list[Restart]:
    """Those in a Scheme list that the REPL numbers, innermost (the highest number) first."""
    return [restart for restart in list_items(restarts) or [] if restart.is_offered]
