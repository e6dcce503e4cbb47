"""Nim. Its rules and dialogue are in prelude/course/nim.scm."""
