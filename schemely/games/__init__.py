"""The games in plain Python, which knows nothing of Scheme."""
