"""Sim: two players colour the edges between points, and a triangle in one colour loses."""
