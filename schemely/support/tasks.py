"""Recursion that does not use Python's stack, for passes over code of any depth.

A recursive step is a generator. It calls another by yielding it, and receives the result.
"""

from collections.abc import Generator
from types import GeneratorType
from typing import Any, TypeAlias, TypeVar, cast

Result = TypeVar("Result")
Task: TypeAlias = Generator[Any, Any, Result]

DEEPEST_NESTING = 1_100_000


def complete(task: Task[Result]) -> Result:
    """Runs a task to its end. A yielded value that is not a task is sent straight back."""
    callers: list[Task[Any]] = []
    result = None
    while True:
        try:
            result = task.send(result)
        except StopIteration as finished:
            if not callers:
                return cast(Result, finished.value)
            task, result = callers.pop(), finished.value
        else:
            if type(result) is GeneratorType:
                if len(callers) > DEEPEST_NESTING:
                    raise RecursionError
                callers.append(task)
                task, result = result, None
