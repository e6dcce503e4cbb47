"""An embeddable, MIT-compatible Scheme for courses on game search."""

from schemely.support.version import __version__

# `python -m schemely` runs this file while the current folder leads Python's path. An import from
# the standard library, even of `typing`, could then run a file that a student has left there.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from schemely.data.errors import Exit, Interrupted, LimitExceeded, SchemeError
    from schemely.data.types import Char, Symbol
    from schemely.embedding.failures import ChecksFailed, UnboundName
    from schemely.embedding.plain import plain
    from schemely.embedding.values import (
        HashTable,
        Opaque,
        Pair,
        Procedure,
        Record,
        SchemeObject,
        Values,
        Vector,
    )
    from schemely.interpreter import Interpreter

__all__ = [
    "Char",
    "ChecksFailed",
    "Exit",
    "HashTable",
    "Interpreter",
    "Interrupted",
    "LimitExceeded",
    "Opaque",
    "Pair",
    "Procedure",
    "Record",
    "SchemeError",
    "SchemeObject",
    "Symbol",
    "UnboundName",
    "Values",
    "Vector",
    "__version__",
    "plain",
]

# Each name is imported when first used, so that the command can prepare the process before that.
_HOMES = "embedding.values", "embedding.failures", "data.errors", "interpreter", "embedding.plain"

# Hidden from type checkers, which would otherwise accept any misspelt name.
if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        from importlib import import_module

        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        modules = (import_module(f"{__name__}.{home}") for home in _HOMES)
        found = next(vars(module)[name] for module in modules if name in vars(module))
        return globals().setdefault(name, found)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
