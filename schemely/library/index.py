"""Finds a primitive by its name, and imports no module but the one that declares it."""

import marshal
import os
import sys
import threading
from collections.abc import Callable
from functools import cached_property, partial
from importlib import import_module

from schemely.library.declare import DECLARED, Declaration
from schemely.support.cache import cached

# A name is declared before the rest of its module has run, so other threads must wait.
_IMPORTING = threading.RLock()
_ROOT = os.path.dirname(os.path.dirname(os.path.dirname(__file__)))


class Index:
    """The primitives of the modules that `import_all` imports. What it finds is cached."""

    def __init__(self, import_all: Callable[[], None]) -> None:
        self._import_all = import_all

    def find(self, name: str) -> Declaration | None:
        with _IMPORTING:
            if name not in DECLARED and name in self._modules:
                _declare(partial(import_module, self._modules[name]))
            return DECLARED.get(name)

    def names(self) -> list[str]:
        return list(self._modules)

    @cached_property
    def _modules(self) -> dict[str, str]:
        """The module to import for each name."""
        listing = self._import_all.__code__.co_filename
        modules = cached("modules", [listing], lambda: marshal.dumps({*self._survey().values()}))
        files = [os.path.join(_ROOT, *each.split(".")) + ".py" for each in marshal.loads(modules)]
        table = cached("primitives", sorted(files), lambda: marshal.dumps(self._survey()))
        return dict(marshal.loads(table))

    def _survey(self) -> dict[str, str]:
        with _IMPORTING:
            _declare(self._import_all)
            return dict(sorted(((n, d.module) for n, d in DECLARED.items()), key=lambda x: x[1]))


def _declare(import_modules: Callable[[], object]) -> None:
    try:
        import_modules()
    except BaseException:
        # After Ctrl-C, say, the next attempt must not find half of a module's names taken.
        for name in [name for name, each in DECLARED.items() if each.module not in sys.modules]:
            del DECLARED[name]
        raise
