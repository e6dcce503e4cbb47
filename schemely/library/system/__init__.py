"""Ports, files and the operating system."""
