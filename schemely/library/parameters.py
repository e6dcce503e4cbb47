"""Parameter objects, for the topics that have some."""

from functools import partial

from schemely.compiler.convention import Request, checked_call
from schemely.data.procedures import describe
from schemely.data.types import DEFAULT, FALSE, UNSPECIFIC, Procedure, Value
from schemely.runtime.continuations import Parameter
from schemely.runtime.machine import Machine


def parameter_procedure(machine: Machine, parameter: Parameter) -> Procedure:
    """The Scheme procedure that reads, and perhaps sets, a parameter."""
    driver = machine.driver

    def read(depth: int) -> Value:
        return driver.cell(parameter).value

    def store(depth: int, value: Value) -> Value:
        driver.cell(parameter).value = value
        return UNSPECIFIC

    def convert_and_store(value: Value, depth: int) -> Value:
        driver.push(store)
        converter = parameter.converter
        return value if converter is FALSE else checked_call(depth, converter, value)

    def read_or_set(depth: int, value: Value = DEFAULT) -> Value:
        if value is DEFAULT:
            return read(depth)
        raise Request(partial(convert_and_store, value))

    return describe(read_or_set if parameter.most else read, parameter)
