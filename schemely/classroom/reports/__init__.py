"""Marks as people read them: on the terminal, as pages, and in other programs' formats."""
