"""The second handout's homework."""

from schemely.games.records import Assignment

ASSIGNMENT = Assignment("sim", handed_in=("sim-choose",), stand_ins=("sim-solve",))
