"""Loads and calls students' code so that it can harm neither the marks nor another student."""
