"""The procedures written in Python, one module a data type or game.

Every module here is found by its file name, and imported when one of its names is first sought.
Import anything heavy inside the function that needs it.
"""

import marshal
import os
import sys
import threading
from functools import cache
from importlib import import_module

from schemely.cache import cached
from schemely.primitives.declare import DECLARED, Declaration

# A name is declared before the rest of its module has run, so other threads must wait.
_IMPORTING = threading.RLock()


@cache
def _modules() -> dict[str, str]:
    """Each module's file."""
    files = sorted(os.scandir(os.path.dirname(__file__)), key=lambda file: file.name)
    return {
        f"{__name__}.{file.name[:-3]}": file.path
        for file in files
        if file.name.endswith(".py") and file.name[0] != "_"
    }


@cache
def _import(module: str) -> None:
    declared, imported = len(DECLARED), set(filter(sys.modules.__contains__, _modules()))
    try:
        import_module(module)
    except BaseException:
        # After Ctrl-C, say, the next attempt must not find half of the names already taken.
        for name in list(DECLARED)[declared:]:
            del DECLARED[name]
        for name in set(_modules()) - imported:
            sys.modules.pop(name, None)
        raise


@cache
def _index() -> dict[str, str]:
    """The module to import for each name."""

    def build() -> bytes:
        return marshal.dumps({name: DECLARED[name].module for name in names()})

    index: dict[str, str] = marshal.loads(cached("primitives", _modules().values(), build))
    return index


def find(name: str) -> Declaration | None:
    with _IMPORTING:
        if name not in DECLARED and name in _index():
            _import(_index()[name])
        return DECLARED.get(name)


def names() -> list[str]:
    with _IMPORTING:
        for module in _modules():
            _import(module)
        return list(DECLARED)
