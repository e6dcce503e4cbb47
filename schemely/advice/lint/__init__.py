"""Finds likely mistakes in a program without running it. `linter.py` is the way in."""
