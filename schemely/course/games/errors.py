"""How the games refuse bad input and bad players."""

from schemely.data.errors import SchemeError


class RuleError(SchemeError):
    """A position, move or tree that cannot be. The message is a sentence for the user."""


class PlayerFailed(SchemeError):
    """A player could not give a legal move. The message is a sentence for the user."""
