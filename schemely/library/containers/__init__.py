"""Vectors, records, tables and cells."""
