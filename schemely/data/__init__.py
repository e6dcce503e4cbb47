"""Scheme's values, and how they print. Knows nothing of evaluation."""
