"""The special forms. Importing this package declares them all."""

from schemely.syntax.forms import (
    binding,
    conditionals,
    dynamic,
    macros,
    procedures,
    quoting,
    records,
    values,
)

__all__ = [
    "binding",
    "conditionals",
    "dynamic",
    "macros",
    "procedures",
    "quoting",
    "records",
    "values",
]
