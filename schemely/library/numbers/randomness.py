"""Random numbers. Each interpreter has its own generator, which `--seed` makes repeatable."""

import math
from contextlib import suppress
from typing import TYPE_CHECKING

from schemely.data.errors import SchemeError, bad_range, check_size, not_a, wrong_type
from schemely.data.numbers import Ratio
from schemely.data.procedures import ProcedureInfo, describe
from schemely.data.types import FALSE, Bytevector, Opaque, Procedure, Symbol, Value, Vector
from schemely.library.declare import Flag, Index, constant, primitive
from schemely.library.operands import real_operand, span
from schemely.runtime.machine import Machine

if TYPE_CHECKING:
    from random import Random

_CURRENT = Symbol("*random-state*")
_EXPORTED = Symbol("random-state-mt")
_EXPORTED_BY_MIT = Symbol("random-state-v2")


class RandomState(Opaque):
    # Set on the default state, once the program has named `*random-state*`.
    may_be_replaced = False

    def __init__(self, seed: int | None) -> None:
        from random import Random

        self.generator: Random = Random(seed)

    def type_name(self) -> str:
        return "random-state"


def default_state(machine: Machine) -> RandomState:
    return RandomState(machine.seed)


def _checked(state: Value, caller: str) -> RandomState:
    if not isinstance(state, RandomState):
        raise not_a(state, "a random state", caller)
    return state


def _generator(machine: Machine, state: Value) -> "Random":
    if state is FALSE:
        default = machine.state(default_state)
        state = machine.system.peek(_CURRENT) if default.may_be_replaced else FALSE
        if not isinstance(state, RandomState):
            return default.generator
    return _checked(state, "random-bytevector").generator


@constant("*random-state*")
def current_state(machine: Machine) -> Value:
    """If this is a random state, `random` uses it in place of `default-random-source`."""
    machine.state(default_state).may_be_replaced = True
    return FALSE


@constant("default-random-source")
def default_source(machine: Machine) -> RandomState:
    """The state that `random` uses when it is given none."""
    return machine.state(default_state)


@primitive("random")
def random(machine: Machine, limit: Value, state: Value = FALSE) -> Value:
    """A random number from 0 up to, but never, the limit. An exact integer if the limit is one."""
    if type(limit) is not int:
        limit = real_operand(limit, "random")
    if not 0 < limit < math.inf:
        raise bad_range(limit, "random")
    if type(limit) is Ratio:
        raise SchemeError("Unsupported modulus:", limit)
    generator = _generator(machine, state)
    if type(limit) is int:
        return generator.randrange(limit)
    return min(generator.random() * limit, math.nextafter(limit, 0))


@primitive("random-integer")
def random_integer(machine: Machine, limit: int) -> Value:
    """A random integer from 0 up to, but never, the limit."""
    return random(machine, limit)


@primitive("random-real")
def random_real(machine: Machine) -> Value:
    """A random float between 0 and 1."""
    return random(machine, 1.0)


@primitive("make-random-state")
def make_random_state(machine: Machine, state: Value = FALSE) -> RandomState:
    """A state for `random`: a copy of the given or the current one, or for `#t` a new one."""
    if state is FALSE or isinstance(state, RandomState):
        copy = RandomState(0)
        copy.generator.setstate(_generator(machine, state).getstate())
        return copy
    # Drawing the seed from the current state keeps a run with `--seed` repeatable.
    return RandomState(_generator(machine, FALSE).getrandbits(256))


@primitive("random-state?", "random-source?")
def is_random_state(value: Value) -> bool:
    """Whether the value came from `make-random-state`."""
    return isinstance(value, RandomState)


@primitive("flo:random-unit", "flo:random-unit-open", "flo:random-unit-closed")
def random_unit(machine: Machine, state: Flag) -> Value:
    """A random float between 0 and 1, from the state, or for #f from the current one."""
    return random(machine, 1.0, state) or math.ulp(0.0)


@primitive("random-bytevector")
def random_bytevector(machine: Machine, length: Index, state: Value = FALSE) -> Bytevector:
    """A bytevector of random bytes."""
    check_size(length)
    return Bytevector(bytearray(_generator(machine, state).randbytes(length)))


@primitive("random-bytevector!")
def randomise_bytevector(
    machine: Machine,
    bytevector: Bytevector,
    start: Value = 0,
    end: Value = None,
    state: Value = FALSE,
) -> None:
    """Fills a bytevector, or a part of it, with random bytes."""
    part = span(start, end, len(bytevector.octets), "random-bytevector!")
    bytevector.octets[part] = _generator(machine, state).randbytes(part.stop - part.start)


@primitive("export-random-state", "random-source-state-ref")
def export_state(state: Value) -> Vector:
    """The state as a vector that can be written and read back."""
    return Vector([_EXPORTED, *_checked(state, "export-random-state").generator.getstate()[1]])


@primitive("random-source-state-set!")
def set_state(source: Value, vector: Value) -> None:
    """Puts the source in a state that `export-random-state` gave, here or in MIT Scheme."""
    generator = _checked(source, "random-source-state-set!").generator
    elements: list[Value] = vector.elements if type(vector) is Vector else []
    tag, *words = elements or [None]
    if all(type(each) is int and 0 <= each < 1 << 32 for each in words):
        # Python refuses a state of the wrong size, and `bytes` a number that is too large.
        with suppress(ValueError):
            if tag is _EXPORTED:
                return generator.setstate((generator.VERSION, tuple(words), None))
            if tag is _EXPORTED_BY_MIT:
                return generator.seed(bytes(words))
    raise not_a(vector, "an external random state v2", "import-random-state")


@primitive("import-random-state")
def import_state(vector: Value) -> RandomState:
    """A new state, from a vector that `export-random-state` gave."""
    state = RandomState(0)
    set_state(state, vector)
    return state


@primitive("make-random-source")
def make_source() -> RandomState:
    """A state for `random` that always starts the same way."""
    return RandomState(0)


@primitive("random-source-randomize!")
def randomise(machine: Machine, source: Value) -> None:
    """Puts the source in a state that only `--seed` makes repeatable."""
    seed = _generator(machine, FALSE).getrandbits(256)
    _checked(source, "random-source-randomize!").generator.seed(seed)


@primitive("random-source-pseudo-randomize!")
def pseudo_randomise(source: Value, i: Index, j: Index) -> None:
    """Puts the source in a state that depends only on the two numbers."""
    _checked(source, "random-source-pseudo-randomize!").generator.seed(f"{i:x} {j:x}")


@primitive("random-source-make-integers")
def integer_maker(machine: Machine, source: Value) -> Procedure:
    """A procedure like `random-integer` that draws on the source."""
    _checked(source, "random-source-make-integers")

    def draw(depth: int, limit: Value) -> Value:
        if type(limit) is not int:
            raise wrong_type(limit, "integer-greater?", 0)
        return random(machine, limit, source)

    return describe(draw, ProcedureInfo(None, 1, 1))


@primitive("random-source-make-reals")
def real_maker(machine: Machine, source: Value, unit: Value = FALSE) -> Procedure:
    """A procedure like `random-real` that draws on the source. Its floats are as fine as can be,
    whatever the `unit`."""
    _checked(source, "random-source-make-reals")
    return describe(lambda depth: random_unit(machine, source), ProcedureInfo(None, 0, 0))
