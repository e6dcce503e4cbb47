"""The special forms. Importing this package declares them all."""

from schemely.syntax.forms import (  # noqa: F401 (each declares its forms as it is imported)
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
