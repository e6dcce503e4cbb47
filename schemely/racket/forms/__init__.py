"""Racket's special forms. Importing this package declares them all."""

from schemely.racket.forms import basics, loops, matching, modules, structs

__all__ = ["basics", "loops", "matching", "modules", "structs"]
