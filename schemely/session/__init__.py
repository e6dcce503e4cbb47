"""Reads, evaluates and reports one form at a time, for every front end."""
