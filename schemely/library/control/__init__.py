"""Procedures, continuations, errors, environments and libraries."""
