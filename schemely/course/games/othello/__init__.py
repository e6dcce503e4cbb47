"""Othello: the rules, evaluations, searches and players."""
