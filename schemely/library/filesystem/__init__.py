"""Pathnames, folders and what is known about files."""
