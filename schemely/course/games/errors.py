"""How the games refuse bad input and bad players."""


class RuleError(ValueError):
    """A position, move or tree that cannot be. The message is a sentence for the user."""


class PlayerFailed(Exception):
    """A player could not give a legal move. The message is a sentence for the user."""
