"""Breakpoints, the stepper, `debug` and `call-tree`. Nothing here needs a terminal or a thread."""
