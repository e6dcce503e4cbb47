"""Marking submissions by a rubric."""
