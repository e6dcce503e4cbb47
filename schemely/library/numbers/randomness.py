"""Random numbers. Each interpreter has its own generator, which `--seed` makes repeatable."""

import math
from typing import TYPE_CHECKING

from schemely.data.errors import SchemeError, bad_range
from schemely.data.numbers import Ratio
from schemely.data.types import FALSE, Opaque, Value
from schemely.library.declare import primitive
from schemely.library.operands import not_a, real_operand
from schemely.runtime.machine import Machine

if TYPE_CHECKING:
    from random import Random


class RandomState(Opaque):
    __slots__ = ("generator",)

    def __init__(self, seed: int | None) -> None:
        from random import Random

        self.generator: Random = Random(seed)

    def type_name(self) -> str:
        return "random-state"


def default_state(machine: Machine) -> RandomState:
    return RandomState(machine.seed)


def _generator(machine: Machine, state: Value) -> "Random":
    if state is FALSE:
        return machine.state(default_state).generator
    if not isinstance(state, RandomState):
        raise not_a("a random state", state, "random-bytevector")
    return state.generator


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


@primitive("random-state?")
def is_random_state(value: Value) -> bool:
    """Whether the value came from `make-random-state`."""
    return isinstance(value, RandomState)
