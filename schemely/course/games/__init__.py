"""Nim, the coin strip, Othello and Sim: their rules, players, pictures and primitives."""
