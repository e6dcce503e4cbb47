"""The ways in which a person reaches a session."""
