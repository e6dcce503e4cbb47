"""Pairs, lists and promises."""
