"""Asking about procedures, and procedures that carry a value."""

from schemely.compiler.convention import checked_call
from schemely.data.errors import not_a, wrong_argument_count, wrong_type
from schemely.data.procedures import ProcedureInfo, describe, info_of, is_compound, is_procedure
from schemely.data.types import FALSE, NIL, Pair, Procedure, Value, cons
from schemely.library.declare import AnyProcedure, primitive


class _Entity(ProcedureInfo):
    def __init__(self, procedure: Procedure, extra: Value) -> None:
        inner = info_of(procedure)
        most = None if inner.most is None else max(inner.most - 1, 0)
        super().__init__(None, max(inner.least - 1, 0), most, "entity")
        self.procedure = procedure
        self.extra = extra


def _entity(value: Value, caller: str) -> _Entity:
    info = info_of(value) if is_procedure(value) else None
    if not isinstance(info, _Entity):
        raise not_a(value, "an entity", caller)
    return info


@primitive("make-entity")
def make_entity(procedure: AnyProcedure, extra: Value) -> Procedure:
    """A procedure that carries `extra`, and calls `procedure` with itself and its arguments."""
    info = _Entity(procedure, extra)

    def entity(depth: int, *arguments: Value) -> Value:
        if not info.accepts(len(arguments)):
            raise wrong_argument_count(entity, arguments)
        return checked_call(depth - 1, procedure, entity, *arguments)

    return describe(entity, info)


@primitive("entity?")
def is_entity(value: Value) -> bool:
    """Whether the value came from `make-entity`."""
    return is_procedure(value) and isinstance(info_of(value), _Entity)


@primitive("entity-procedure")
def entity_procedure(entity: Value) -> Procedure:
    """The procedure that the entity calls."""
    return _entity(entity, "entity-procedure").procedure


@primitive("entity-extra")
def entity_extra(entity: Value) -> Value:
    """The value that the entity carries."""
    return _entity(entity, "entity-extra").extra


@primitive("set-entity-extra!")
def set_entity_extra(entity: Value, extra: Value) -> None:
    """Changes the value that the entity carries."""
    _entity(entity, "set-entity-extra!").extra = extra


@primitive("thunk?")
def is_thunk(value: Value) -> bool:
    """Whether the value is a procedure that can be called with no arguments."""
    return is_procedure(value) and info_of(value).accepts(0)


@primitive("compound-procedure?")
def is_compound_procedure(value: Value) -> bool:
    """Whether the value is a procedure that the program wrote."""
    while is_entity(value):
        value = entity_procedure(value)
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
