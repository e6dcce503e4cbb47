"""The special forms. Importing this package declares them all."""

from schemely.syntax.forms import binding, conditionals, procedures, quoting

__all__ = ["binding", "conditionals", "procedures", "quoting"]
