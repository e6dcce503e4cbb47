"""Tracing and printing for a person at the REPL."""
