"""Threads that take turns on one machine's continuations."""
