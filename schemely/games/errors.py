"""How the games refuse bad input."""


class RuleError(ValueError):
    """A position, move or tree that cannot be. The message is a sentence for the user."""
