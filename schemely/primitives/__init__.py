"""The procedures written in Python, one module a data type or game.

Every module here is found by its file name, and imported when a name is sought that the modules
before it lack. Import anything heavy inside the function that needs it.
"""

import os
from functools import cache
from importlib import import_module

from schemely.primitives.declare import DECLARED, Declaration

# The modules that nearly every program needs.
_FIRST = ("pairs", "arithmetic", "predicates", "control", "output")


@cache
def _modules() -> list[str]:
    files = os.listdir(os.path.dirname(__file__))
    others = sorted(name[:-3] for name in files if name.endswith(".py") and name[0] != "_")
    return [f"{__name__}.{name}" for name in dict.fromkeys([*_FIRST, *others])]


@cache
def _import(module: str) -> None:
    import_module(module)


def find(name: str) -> Declaration | None:
    for module in _modules():
        if name in DECLARED:
            break
        _import(module)
    return DECLARED.get(name)


def names() -> list[str]:
    for module in _modules():
        _import(module)
    return list(DECLARED)
