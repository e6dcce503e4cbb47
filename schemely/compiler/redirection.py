"""Changing what a procedure does while it stays the same object, which may be held anywhere."""

from collections.abc import Callable
from functools import cache
from types import CodeType, FunctionType
from typing import Any

from schemely.data.types import Value


def redirect(function: FunctionType, call: Callable[..., Value]) -> None:
    """Has the function pass its `depth` and arguments to `call`."""
    function.__code__ = _forwarding_code(len(function.__code__.co_freevars))
    function.__defaults__, function.__kwdefaults__ = None, {"call": call}


def imitate(function: FunctionType, model: FunctionType) -> None:
    """Gives the function the code of another, whose free variables must be the same."""
    function.__code__ = model.__code__
    function.__defaults__, function.__kwdefaults__ = model.__defaults__, model.__kwdefaults__


@cache
def _forwarding_code(free_variables: int) -> CodeType:
    """Code that passes its call on. It must have as many free variables as the code it replaces."""
    names = ", ".join(f"unused{index}" for index in range(free_variables))
    text = f"""def enclosing({names}):
        def forward(depth, *arguments, call):
            {f"nonlocal {names}" if names else ""}
            return call(depth, *arguments)
        return forward"""
    namespace: dict[str, Any] = {}
    exec(text, namespace)
    code: CodeType = namespace["enclosing"](*range(free_variables)).__code__
    return code
