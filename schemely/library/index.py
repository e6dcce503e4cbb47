"""Finds the procedures written in Python.

They are in the modules of the library's topic folders, and in any module of a later package whose
name ends in `primitives`, such as a game's. Each is found by its file name, and imported when one
of its names is first sought. Import anything heavy inside the function that needs it.
"""

import marshal
import os
import sys
import threading
from functools import cache
from importlib import import_module

from schemely.library.declare import DECLARED, Declaration
from schemely.support.cache import cached

# A name is declared before the rest of its module has run, so other threads must wait.
_IMPORTING = threading.RLock()


@cache
def _modules() -> dict[str, str]:
    """Each module's file."""
    package = os.path.dirname(os.path.dirname(__file__))
    found = {}
    for folder, folders, files in os.walk(package):
        folders[:] = [name for name in folders if name not in ("__pycache__", "prelude")]
        parts = folder[len(package) :].split(os.sep)[1:]
        is_topic = len(parts) == 2 and parts[0] == "library"
        for file in files:
            if file.endswith(".py" if is_topic else "primitives.py") and file[0] != "_":
                found[".".join(["schemely", *parts, file[:-3]])] = os.path.join(folder, file)
    return dict(sorted(found.items()))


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
