"""Asking about procedures, and procedures that carry a value."""

from schemely.compiler.convention import Request, checked_call
from schemely.data.errors import not_a, wrong_argument_count, wrong_type
from schemely.data.procedures import ProcedureInfo, describe, info_of, is_compound, is_procedure
from schemely.data.types import FALSE, NIL, Pair, Procedure, Value, cons
from schemely.library.declare import AnyProcedure, primitive
from schemely.library.operands import declare_as


class _Carrier(ProcedureInfo):
    """What an "entity" or an "apply-hook" holds. An entity passes itself as the first argument."""

    def __init__(self, kind: str, procedure: Procedure, extra: Value) -> None:
        super().__init__(None, 0, None, kind)
        self.extra = extra
        self.change(procedure)

    def change(self, procedure: Procedure) -> None:
        inner, own = info_of(procedure), int(self.kind == "entity")
        self.procedure = procedure
        self.least = max(inner.least - own, 0)
        self.most = None if inner.most is None else max(inner.most - own, 0)


def _carrier(value: Value) -> _Carrier | None:
    info = info_of(value) if is_procedure(value) else None
    return info if isinstance(info, _Carrier) else None


@primitive("make-entity")
def make_entity(procedure: AnyProcedure, extra: Value) -> Procedure:
    """A procedure that carries `extra`, and calls `procedure` with itself and its arguments."""
    info = _Carrier("entity", procedure, extra)

    def entity(depth: int, *arguments: Value) -> Value:
        if not info.accepts(len(arguments)):
            raise wrong_argument_count(entity, arguments)
        return _pass_on(depth, info.procedure, entity, *arguments)

    return describe(entity, info)


@primitive("make-apply-hook")
def make_apply_hook(procedure: AnyProcedure, extra: Value) -> Procedure:
    """A procedure that carries `extra`, and calls `procedure` with its arguments."""
    info = _Carrier("apply-hook", procedure, extra)
    return describe(lambda depth, *arguments: _pass_on(depth, info.procedure, *arguments), info)


def _pass_on(depth: int, procedure: Procedure, *arguments: Value) -> Value:
    # Carriers may stand in a long chain, or a ring, with no emitted code to unwind between them.
    if depth <= 0 and _carrier(procedure):
        raise Request(lambda depth: checked_call(depth, procedure, *arguments))
    return checked_call(depth - 2, procedure, *arguments)


def _declare_accessors(kind: str) -> None:
    def is_one(value: Value) -> bool:
        return (info := _carrier(value)) is not None and info.kind == kind

    def checked(value: Value, caller: str) -> _Carrier:
        info = _carrier(value)
        if info is None or info.kind != kind:
            raise not_a(value, f"an {kind}", caller)
        return info

    def procedure_of(carrier: Value) -> Procedure:
        return checked(carrier, f"{kind}-procedure").procedure

    def extra_of(carrier: Value) -> Value:
        return checked(carrier, f"{kind}-extra").extra

    def set_procedure(carrier: Value, procedure: AnyProcedure) -> None:
        checked(carrier, f"set-{kind}-procedure!").change(procedure)

    def set_extra(carrier: Value, extra: Value) -> None:
        checked(carrier, f"set-{kind}-extra!").extra = extra

    noun = kind.replace("-", " ")
    declare_as(f"{kind}?", f"Whether the value came from `make-{kind}`.", is_one)
    declare_as(f"{kind}-procedure", f"The procedure that the {noun} calls.", procedure_of)
    declare_as(f"{kind}-extra", f"The value that the {noun} carries.", extra_of)
    declare_as(f"set-{kind}-procedure!", f"Changes what the {noun} calls.", set_procedure)
    declare_as(f"set-{kind}-extra!", f"Changes the value that the {noun} carries.", set_extra)


_declare_accessors("entity")
_declare_accessors("apply-hook")


@primitive("thunk?")
def is_thunk(value: Value) -> bool:
    """Whether the value is a procedure that can be called with no arguments."""
    return is_procedure(value) and info_of(value).accepts(0)


@primitive("compound-procedure?")
def is_compound_procedure(value: Value) -> bool:
    """Whether the value is a procedure that the program wrote."""
    seen = set()
    while (info := _carrier(value)) and info not in seen:
        seen.add(info)
        value = info.procedure
    return is_compound(value)


@primitive("compiled-procedure?")
def is_compiled_procedure(value: Value) -> bool:
    """Whether the value is a built-in procedure."""
    return is_procedure(value) and not is_compound_procedure(value)


@primitive("primitive-procedure?")
def is_primitive_procedure(value: Value) -> bool:
    """Always #f: as in MIT Scheme, even `car` counts as a compiled procedure."""
    return False


@primitive("procedure-arity")
def procedure_arity(procedure: AnyProcedure) -> Pair:
    """A pair of the fewest and the most arguments that the procedure takes; #f for no limit."""
    info = info_of(procedure)
    return cons(info.least, FALSE if info.most is None else info.most)


def _bounds(arity: Value, caller: str) -> tuple[int, Value]:
    least, most = (arity.car, arity.cdr) if type(arity) is Pair else (arity, arity)
    # Under `mit7`, no limit is `()`.
    most = FALSE if most is NIL else most
    has_least = type(least) is int and least >= 0
    if not has_least or not (most is FALSE or (type(most) is int and most >= least)):
        raise wrong_type(arity, caller)
    return least, most


@primitive("procedure-arity-min")
def procedure_arity_min(arity: Value) -> int:
    """The fewest arguments that an arity allows."""
    return _bounds(arity, "procedure-arity-min")[0]


@primitive("procedure-arity-max")
def procedure_arity_max(arity: Value) -> Value:
    """The most arguments that an arity allows, or #f if there is no limit."""
    return _bounds(arity, "procedure-arity-max")[1]


@primitive("procedure-of-arity?")
def is_procedure_of_arity(value: Value, arity: Value) -> bool:
    """Whether the value is a procedure that takes that many arguments, or every number of them in
    a range `(fewest . most)`."""
    if not is_procedure(value):
        return False
    least, most = _bounds(arity, "procedure-arity-min")
    info = info_of(value)
    return info.accepts(least) and (info.most is None if most is FALSE else info.accepts(most))
