"""The special forms. Importing this package declares them all."""

from schemely.syntax.forms import (
    binding,
    checks,
    conditionals,
    delaying,
    dynamic,
    inclusion,
    libraries,
    macros,
    procedures,
    quoting,
    records,
    structures,
    values,
)

__all__ = [
    "binding",
    "checks",
    "conditionals",
    "delaying",
    "dynamic",
    "inclusion",
    "libraries",
    "macros",
    "procedures",
    "quoting",
    "records",
    "structures",
    "values",
]
